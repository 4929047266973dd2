"""The `tactical` bot: it looks one round ahead, and weighs everything in points.

Each kind of decision that it knows has a way to rate an option. Any other is rated by what its
options stand for on the board, so a new card needs nothing here.
"""

from collections.abc import Callable
from random import Random

from runewars_core.engine import odds
from runewars_core.engine.analysis import card_value
from runewars_core.engine.board import BLANK, Board, Die
from runewars_core.engine.bots import cardplay, deploying
from runewars_core.engine.bots.orders import OrderPlanner, plan_orders
from runewars_core.engine.bots.position_value import PANIC, Outlook
from runewars_core.engine.bots.random_bot import choosing
from runewars_core.engine.catalogue.model import AttackKind
from runewars_core.engine.commands import AnyCommand, ChooseMany, SetOrders
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.stats import defense
from runewars_core.engine.rules.frames import DECLINE

Rating = Callable[[Outlook, Decision, Option], float]


def answer(board: Board, decision: Decision, rng: Random) -> AnyCommand:
    if decision.form == "many":
        return ChooseMany(decision.id, _several(board, decision))
    outlook = Outlook(board)
    if decision.form == "orders":
        units = [board.units[option.unit] for option in decision.options]
        return SetOrders(decision.id, plan_orders(outlook, units, rng))
    rate = _RATINGS.get(decision.kind, _any_option)
    best = max(decision.options, key=lambda o: rate(outlook, decision, o) + 1e-6 * rng.random())
    return choosing(decision, best)


def _for_me(outlook: Outlook, decision: Decision, unit: str) -> int:
    """1 for the bot's own unit; -1 when it steers an enemy's, as a morale card allows."""
    return 1 if outlook.board.units[unit].seat == decision.seat else -1


def _any_option(outlook: Outlook, decision: Decision, option: Option) -> float:
    board = outlook.board
    unit = board.units.get(decision.unit)
    if unit and unit.in_play and any(each.pose for each in decision.options):
        plan, shape = OrderPlanner(outlook, unit), outlook.shape(unit)
        if option.pose:
            shape = space.trays_at(board, unit, option.pose)
        return _for_me(outlook, decision, unit.id) * plan.value(shape)
    if option.id == DECLINE:
        return 0.0
    if decision.default == (option.id,):
        return 1000.0
    if option.unit in board.units and board.units[option.unit].in_play:
        return 1 + cardplay.interest(outlook, board.units[option.unit], decision.seat)
    return 1.0 + (option.count or 0) - 0.5 * option.minor


def _path(outlook: Outlook, decision: Decision, option: Option) -> float:
    board = outlook.board
    unit = board.units[decision.unit]
    order, plan = unit.order if unit.revealed else None, OrderPlanner(outlook, unit)
    if option.id == DECLINE:
        return _for_me(outlook, decision, unit.id) * plan.value(outlook.shape(unit))
    modifier = order.modifier if order and not unit.modifier_cancelled else None
    charge = bool(modifier and modifier.kind.endswith("charge"))
    collided = tuple(key for key in (option.unit, option.terrain) if key)
    outcome = plan.arrival(space.trays_at(board, unit, option.pose), collided, charge)
    parted = unit.engaged and not outlook.met(unit, outcome.shape)
    return _for_me(outlook, decision, unit.id) * (plan.total(outcome) - PANIC * parted)


def _enter_terrain(outlook: Outlook, decision: Decision, option: Option) -> float:
    """Outside, the piece is in the way; from inside, a unit can leave by any side."""
    unit = outlook.board.units[decision.unit]
    if option.id == DECLINE:
        worth = outlook.of(unit, outlook.shape(unit))
    else:
        worth = 1 + outlook.of(unit, outlook.obstacles[option.terrain])
    return _for_me(outlook, decision, unit.id) * worth


def _target(outlook: Outlook, decision: Decision, option: Option) -> float:
    if not option.unit:
        return 0.0
    unit, enemy = outlook.board.units[decision.unit], outlook.board.units[option.unit]
    kind: AttackKind = "melee" if enemy.id in unit.contacts else "ranged"
    blow = outlook.strengths.blow(unit, enemy, kind, flanking=space.flanks(unit, enemy))
    friends = len(enemy.contacts) if kind == "ranged" else 0
    # Finishing a unit also takes away its attacks.
    return 10 + blow * (1 + blow / max(1.0, outlook.strengths[enemy].worth)) - 0.5 * friends


def _spend_all(outlook: Outlook, decision: Decision, option: Option) -> float:
    return float(option.count or 0)


def _spend_stun(outlook: Outlook, decision: Decision, option: Option) -> float:
    """Keep the token unless the modifier would do something."""
    unit = outlook.board.units[decision.unit]
    if option.id == DECLINE or unit.order is None:
        return 0.5
    moving = unit.order.action.kind in ("march", "shift")
    return float(not (moving and unit.engaged))


def _spend_immobilize(outlook: Outlook, decision: Decision, option: Option) -> float:
    unit = outlook.board.units[decision.unit]
    if option.id == DECLINE:
        return 0.5
    cancelled_anyway = unit.engaged and unit.order and unit.order.action.kind == "march"
    return 0.0 if cancelled_anyway else 1.0 + (option.id == "action")


def _morale_card(outlook: Outlook, decision: Decision, option: Option) -> float:
    card = outlook.board.catalogue.morale[option.card]
    return card.icons + 0.1 * card_value.weight(card.do)


def _assign_damage(outlook: Outlook, decision: Decision, option: Option) -> float:
    """A figure upgrade's points are worth more than an ordinary figure's."""
    return 2.0 if option.card else float(decision.default == (option.id,))


def _flanking_die(outlook: Outlook, decision: Decision, option: Option) -> float:
    return _hits(outlook.board, option.die)


def _worst_die(outlook: Outlook, decision: Decision, option: Option) -> float:
    surges = option.die.face.count("surge") if option.die else 0
    return -_hits(outlook.board, option.die) - 0.3 * surges


def _swap(outlook: Outlook, decision: Decision, option: Option) -> float:
    return _hits(outlook.board, Die(option.detail, "")) - _hits(outlook.board, option.die)


def _icon(outlook: Outlook, decision: Decision, option: Option) -> float:
    return {"hit": 3.0, "mortal_strike": 2.0, "morale": 1.0}.get(option.detail, 0.0)


def _keep_shape(outlook: Outlook, decision: Decision, option: Option) -> float:
    """Three wide, where that leaves a rank behind."""
    trays = len(outlook.board.units[decision.unit].trays)
    return 2.0 if option.count == 3 and trays > 3 else float(option.id == DECLINE)


def _hits(board: Board, die: Die | None) -> float:
    """What a die shows, or what it averages when it has not been rolled."""
    if die is None:
        return 0.0
    faces = [tuple(die.face.split())] if die.face else board.catalogue.dice[die.colour]
    return sum(f.count("hit") + 1.5 * f.count("mortal_strike") for f in faces) / len(faces)


def _several(board: Board, decision: Decision) -> tuple[str, ...]:
    options, attack = list(decision.options), board.attack
    if attack and all(option.die for option in options):
        ours = board.units[attack.attacker].seat == decision.seat
        options.sort(key=lambda option: _hits(board, option.die), reverse=not ours)
        if decision.kind == "reroll" and ours and len(options) <= odds.MOST_DICE // 2:
            options = _rerolled(board, decision)
        elif decision.kind == "reroll":
            options = [o for o in options if (_hits(board, o.die) == 0) == ours]
        else:
            options = options[: decision.least]
    elif decision.kind == "recast-energy":
        options = [option for option in options if len(option.detail.split()) < 2]
    elif decision.default is not None and decision.kind != "pick-units":
        return decision.default
    spare = [option for option in decision.options if option not in options]
    picked = options[: decision.most] + spare[: max(0, decision.least - len(options))]
    return tuple(option.id for option in picked)


def _rerolled(board: Board, decision: Decision) -> list[Option]:
    attack, faces = board.attacks[-1], board.catalogue.dice
    attacker, defender = board.units[attack.attacker], board.units[attack.defender]
    ours, dice = Outlook(board).strengths[attacker], [o.die for o in decision.options if o.die]
    colours = [die.colour for die in dice]
    shown = [() if die.face == BLANK else tuple(die.face.split()) for die in dice]
    pool = {colour: colours.count(colour) for colour in colours}
    changed = any(icons not in faces[c] for c, icons in zip(colours, shown, strict=True))
    if changed or not odds.is_workable(pool, faces):
        return [option for option in decision.options if _hits(board, option.die) == 0]
    chosen = odds.best_reroll(
        odds.Attack(
            dice=pool,
            threat=max(0, attack.threat + ours.brutal),
            defense=max(1, defense(board, defender, attacked=True)),
            rerolls=int(decision.most > 1),
            partial_rank=decision.most == 1,
            hits=max(0, attack.extra_icons.get("hit", 0)),
            lethal=max(0, ours.lethal),
        ),
        faces,
        [(c, faces[c].index(icons)) for c, icons in zip(colours, shown, strict=True)],
    )
    keeps_surges = card_value.spends_surges(board, attacker, attack.kind)
    return [decision.options[die] for die in chosen if not (keeps_surges and "surge" in shown[die])]


_RATINGS: dict[str, Rating] = {
    "path": _path,
    "enter-terrain": _enter_terrain,
    "target": _target,
    "spend-blight": _spend_all,
    "spend-panic": _spend_all,
    "spend-stun": _spend_stun,
    "spend-immobilize": _spend_immobilize,
    "choose-morale": _morale_card,
    "assign-damage": _assign_damage,
    "flanking-die": _flanking_die,
    "use-ability": cardplay.rate_ability,
    "spend-surges": cardplay.rate_ability,
    "skill": cardplay.rate_ability,
    "pick-upgrade": cardplay.rate_discard,
    "pick-unit": cardplay.rate_unit,
    "pick-effect": cardplay.rate_unit,
    "add-tray": cardplay.rate_tray,
    "shift-initiative": cardplay.rate_initiative,
    "reshape": _keep_shape,
    "pick-die": _worst_die,
    "pick-face": _flanking_die,
    "swap-die": _swap,
    "pick-icon": _icon,
    "pick-bane": cardplay.rate_bane,
    "inspire-bane": cardplay.rate_bane,
    "deploy-unit": deploying.rate_next_unit,
    "deploy": deploying.rate_position,
    "place-token": deploying.rate_token,
    "mark-unit": deploying.rate_marked_unit,
    "score-by-hand": deploying.rate_claim,
    "allow-tokens": lambda outlook, decision, option: option.id != DECLINE,
    "scout": deploying.rate_scouting,
}
