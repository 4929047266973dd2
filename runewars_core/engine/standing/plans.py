"""Answers by what a player said with their dials. A plan that no longer fits gives none."""

from collections.abc import Sequence
from math import atan2, degrees, dist

from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.errors import Refused
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.abilities.windows import Window
from runewars_core.engine.rules.frames import DECLINE, Frame, Referee
from runewars_core.engine.rules.movement.marching import ChoosePath
from runewars_core.engine.rules.phases.activation import ActivationStep
from runewars_core.engine.rules.phases.rounds import dialled
from runewars_core.engine.standing.defaults import topic_of
from runewars_core.engine.standing.model import NEAREST, Plans, UnitPlan
from runewars_core.engine.unit import Unit

# The step that an activation goes on with, while it is in its action or its bonus action.
IN_ACTION, IN_BONUS_ACTION = "bonus action", "after"


def planned_answer(
    board: Board, stack: Sequence[Frame], decision: Decision, plans: Plans
) -> cmd.AnyCommand | None:
    """`board` is the spectators', on which a unit has no order until it is revealed."""
    unit, plan = board.units.get(board.active), plans.units.get(board.active)
    if not (unit and plan and unit.order and unit.in_play):
        return None
    step = next((f.step for f in reversed(stack) if isinstance(f, ActivationStep)), "")
    own = (decision.seat, decision.unit) == (unit.seat, unit.id)
    same = _carries_out(board, unit, plan.dials)
    if not (own and same and step in (IN_ACTION, IN_BONUS_ACTION)):
        return None
    modifier, bonus = unit.order.modifier, step == IN_BONUS_ACTION
    action = (modifier and modifier.action) if bonus else unit.order.action.kind
    option, asking = None, stack[-1]
    if isinstance(asking, ChoosePath) and asking.manoeuvre.kind == action:
        option = None if _granted(stack) else _path(board, unit, decision, asking, plan, bonus)
    elif decision.kind in ("reform", "engaged-reform") and action == "reform":
        return None if _granted(stack) else _reform(board, unit, decision, plan)
    elif decision.kind == "target" or (decision.kind == "pick-unit" and action == "skill"):
        option = _target(board, unit, decision, plan.target)
    elif decision.kind == "skill":
        option = next((o for o in decision.options if f"{o.card} {o.detail}" == plan.skill), None)
    elif decision.kind == "enter-terrain" and plan.enter_terrain is not None:
        ways = [o for o in decision.options if (o.id != DECLINE) == plan.enter_terrain]
        option = ways[0] if len(ways) == 1 else None
    return cmd.Choose(decision.id, option.id) if option else None


def skills_of(board: Board, unit: Unit) -> dict[str, str]:
    """Those that a plan may name, each with its card's name."""
    held = [unit.card, *(u.card for u in unit.upgrades if u.state != "discarded")]
    return {
        topic_of(key, ability): card_name(board, key)
        for key in held
        for ability in board.setup.cards[key].abilities or ()
        if ability.when == "skill"
    }


def may_curve(board: Board, unit: Unit) -> bool:
    """Whether a card gives a choice of path to a march that is dialled straight."""
    return any(stat(board, unit, name) > 0 for name in ("march-may-turn", "march-may-wheel"))


def _carries_out(board: Board, unit: Unit, dials: cmd.Dials) -> bool:
    """A card may have changed the order, or even the unit's dials."""
    try:
        meant = dialled(Referee(board), unit, dials)
    except Refused:
        return False
    return unit.order is not None and replace(unit.order, sooner=0) == meant


def _granted(stack: Sequence[Frame]) -> bool:
    """Whether a card is being resolved, so that this is not the move on the dials."""
    return any(isinstance(frame, Window) and frame.firing for frame in stack)


def _path(
    board: Board, unit: Unit, decision: Decision, asking: ChoosePath, plan: UnitPlan, bonus: bool
) -> Option | None:
    move = asking.manoeuvre
    direction = "front" if move.kind == "march" else plan.bonus_shift if bonus else plan.shift
    if direction == "stay":
        return next((option for option in decision.options if option.id == DECLINE), None)
    side = plan.side if plan.side in ("left", "right") and not bonus else None
    if move.kind == "march" and (bonus or not plan.side):
        return None
    ways = [option for option in decision.options if option.template]
    meant = [
        way
        for way in ways
        if way.template and (way.template.direction, way.template.side) == (direction, side)
    ]
    planned = meant[0] if len(meant) == 1 else None  # A card may give more ways than were meant.
    if planned and _goes_wrong(board, unit, planned, move.charge):
        return planned if all(_goes_wrong(board, unit, o, move.charge) for o in ways) else None
    return planned


def _goes_wrong(board: Board, unit: Unit, way: Option, charge: bool) -> bool:
    """It runs into an ally, or meets an enemy without a charge, or is a charge that meets none."""
    met = board.units.get(way.unit)
    return (met.seat == unit.seat or not charge) if met else charge


def _enemy(board: Board, unit: Unit, among: Sequence[Unit], wanted: str) -> Unit | None:
    if wanted != NEAREST:
        return next((enemy for enemy in among if enemy.id == wanted), None)
    own = space.body(board, unit)

    def away(enemy: Unit) -> tuple[float, float]:
        other = space.body(board, enemy)
        return round(geometry.distance(own, other)), dist(own.centre, other.centre)

    return min(among, key=away, default=None)


def _target(board: Board, unit: Unit, decision: Decision, wanted: str) -> Option | None:
    """Only where every choice is an enemy: a card may as well mean to help the unit chosen."""
    offered = [board.units[option.unit] for option in decision.options if option.unit]
    if any(other.seat == unit.seat or not other.in_play for other in offered):
        return None
    enemy = _enemy(board, unit, offered, wanted)
    ways = [option for option in decision.options if enemy and option.unit == enemy.id]
    return ways[0] if len(ways) == 1 else None


def _reform(board: Board, unit: Unit, decision: Decision, plan: UnitPlan) -> cmd.AnyCommand | None:
    assert unit.pose is not None
    shape = space.trays_at(board, unit)
    if enemy := _enemy(board, unit, board.in_play(1 - unit.seat), plan.face):
        (x, y), (to_x, to_y) = shape.centre, space.body(board, enemy).centre
        facing = degrees(atan2(to_y - y, to_x - x))
    elif plan.turn is not None and not plan.face:
        facing = unit.pose.facing + plan.turn
    else:
        return None
    if decision.kind == "reform":
        return cmd.Place(decision.id, geometry.reformed(shape, facing))
    # An engaged unit turns only by right angles. The first of its ways moves it least.
    for option in decision.options:
        if option.pose and abs((option.pose.facing - facing + 180) % 360 - 180) < 45:
            return cmd.Choose(decision.id, option.id)
    return None
