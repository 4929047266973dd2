"""Simple opponents for the bots, each with one idea. Cards and dice are left to `tactical`."""

from math import atan2, degrees, dist

from runewars_core.engine.analysis.unit_value import orders_of
from runewars_core.engine.bots import tactical
from runewars_core.engine.bots.random_bot import choosing
from runewars_core.engine.commands import Dials, SetOrders
from runewars_core.engine.rules import paths, space
from runewars_core.engine.rules.abilities.amounts import printed
from runewars_core.engine.rules.combat.targets import legal_targets
from runewars_core.engine.rules.phases.actions import CURVES


def nearest_enemy(board, unit):
    centre = space.body(board, unit).centre
    bodies = [space.body(board, enemy) for enemy in board.in_play(1 - unit.seat)]
    return min(bodies, key=lambda body: dist(body.centre, centre), default=None)


def head_on(board, unit):
    enemy = nearest_enemy(board, unit)
    return enemy.centre if enemy else (0, 0)


def round_the_side(board, unit):
    """A point off the nearest enemy's nearer flank, until the unit is past its front."""
    enemy, centre = nearest_enemy(board, unit), space.body(board, unit).centre
    if enemy is None or enemy.pose.local(centre)[1] < 60:
        return head_on(board, unit)
    aside = enemy.radius + 150
    return min((enemy.pose.point(x, -40) for x in (aside, -aside)), key=lambda p: dist(p, centre))


def _remoteness(pose, aim):
    bearing = degrees(atan2(aim[1] - pose.y, aim[0] - pose.x))
    return dist((pose.x, pose.y), aim) + 2.5 * abs((bearing - pose.facing + 180) % 360 - 180)


def _order_worth(board, unit, order, aim, advances):
    action, modifier = order.action, order.modifier
    if action.kind in ("melee", "ranged"):
        hits = modifier.icons.count("hit") + 0.1 * len(modifier.icons) if modifier else 0
        return (
            5000 + 10 * hits - action.initiative
            if legal_targets(board, unit, action.kind)
            else -9000
        )
    if action.kind == "reform":
        return -dist((unit.pose.x, unit.pose.y), aim) - 20
    if action.kind != "march" or unit.engaged:
        return -8000 + (action.kind == "rally")
    name = modifier.kind if modifier else ""
    speed = printed(board, action.speed) + (modifier.speed_change if modifier else 0)
    charge, worth = name.endswith("charge"), -9000
    if unit.terrain:
        return -100 * charge if advances and speed > 0 else worth
    for template in (
        paths.templates(board, speed, [CURVES.get(name, "straight")], ["front"])
        if speed > 0
        else ()
    ):
        stop = paths.travel(board, unit, template)
        met = [board.units.get(key) or board.occupant(key) for key in stop.collided]
        if charge and any(other and other.seat != unit.seat for other in met):
            worth = max(worth, 4000 - action.initiative)
        elif advances and stop.fraction > 0:
            worth = max(worth, -_remoteness(stop.pose, aim) - 100 * charge)
    return worth


def script(aim_of, advances=True):
    """It attacks if it can, charges if it would hit, and otherwise heads for its aim."""

    def best_dials(board, unit):
        aim = aim_of(board, unit)
        best = max(
            orders_of(board, unit), key=lambda o: _order_worth(board, unit, o[2], aim, advances)
        )
        return Dials(*best[:2])

    def answer(board, decision, rng):
        if decision.form == "orders":
            units = [board.units[option.unit] for option in decision.options]
            return SetOrders(decision.id, {unit.id: best_dials(board, unit) for unit in units})
        unit, placed = board.units.get(decision.unit), [o for o in decision.options if o.pose]
        steering = decision.kind in ("path", "reform", "leave-terrain")
        if steering and placed and unit.seat == decision.seat and not unit.engaged:
            aim, enemies = aim_of(board, unit), [e.id for e in board.in_play(1 - unit.seat)]
            return choosing(
                decision,
                min(placed, key=lambda o: (o.unit not in enemies, _remoteness(o.pose, aim))),
            )
        return tactical.answer(board, decision, rng)

    return answer


SCRIPTS = {
    "rusher": script(head_on),
    "flanker": script(round_the_side),
    "gunline": script(head_on, advances=False),
}
