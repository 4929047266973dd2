"""The `strong` bot: it searches for its orders, and for where each move should end.

Cards, dice and tokens are left to `tactical`, whose answers to those need no look-ahead.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from msgspec.structs import replace

from runewars_core.engine.analysis import card_value
from runewars_core.engine.analysis.forecast.field import Position, from_enemy
from runewars_core.engine.analysis.forecast.fighters import BANE, Fighter
from runewars_core.engine.analysis.forecast.fighting import strike
from runewars_core.engine.analysis.forecast.plans import Act
from runewars_core.engine.analysis.forecast.rounds import End
from runewars_core.engine.analysis.search import Search, Step
from runewars_core.engine.analysis.unit_value import Strengths
from runewars_core.engine.board import Board
from runewars_core.engine.bots import battle_line, tactical
from runewars_core.engine.bots.random_bot import choosing
from runewars_core.engine.catalogue.model import AttackKind, Clause
from runewars_core.engine.commands import AnyCommand, Choose, Dials, SetOrders
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rules import paths, space
from runewars_core.engine.rules.frames import DECLINE
from runewars_core.engine.rules.phases.activation import MOVES
from runewars_core.engine.rules.position import contacts_of
from runewars_core.engine.setup import ROUNDS

_STEP_SAMPLES = 4


def answer(board: Board, decision: Decision, rng: Random) -> AnyCommand:
    if decision.form == "orders":
        orders = Search(board, decision.seat, rng).best_orders()
        units = [option.unit for option in decision.options]
        return SetOrders(decision.id, {key: orders.get(key, Dials(0, 0)) for key in units})
    if len(decision.options) == 1 and decision.form == "choice":
        return choosing(decision, decision.options[0])
    if decision.kind in battle_line.ANSWERS and board.phase == "setup":
        return battle_line.ANSWERS[decision.kind](board, decision)
    if decision.kind == "spend-panic":
        return choosing(decision, _panic_to_spend(board, decision))
    if decision.kind == "choose-morale":
        return choosing(decision, max(decision.options, key=lambda o: _harm(board, decision, o)))
    if decision.kind == "activate":
        return choosing(decision, _first_to_act(board, decision))
    unit = board.units.get(decision.unit)
    if decision.kind in _STEPS and unit and unit.in_play and board.phase != "setup":
        search = Search(board, decision.seat, rng, _STEP_SAMPLES)
        if fighter := search.field.by_id.get(unit.id):
            steps = [_STEPS[decision.kind](search, fighter, o) for o in decision.options]
            return choosing(decision, decision.options[search.best_step(steps)])
    command = tactical.answer(board, decision, rng)
    if isinstance(command, Choose) and decision.kind in ("use-ability", "spend-surges"):
        wanted = next(option for option in decision.options if option.id == command.option)
        others = tuple(o for o in decision.options if o.id == DECLINE or o.detail != wanted.detail)
        if others and _moves_for_the_worse(board, decision.seat, wanted, rng):
            return answer(board, replace(decision, options=others), rng)
    return command


def _moves_for_the_worse(board: Board, seat: int, option: Option, rng: Random) -> bool:
    """Whether an ability would move its unit, when the unit is better where it stands."""
    card, unit = board.setup.cards.get(option.card), board.units.get(option.unit)
    abilities = [a for a in (card and card.abilities) or () if a.id == option.detail]
    moves = [move for ability in abilities for move in _own_moves(ability.do)]
    if not (moves and unit and unit.in_play) or board.phase == "setup":
        return False
    search = Search(board, seat, rng, _STEP_SAMPLES)
    fighter = search.field.by_id.get(unit.id)
    if fighter is None:
        return False
    speed = moves[0].get("speed", 1)
    move = fighter.planner.act(
        moves[0]["action"], speed if isinstance(speed, int) else option.count or 1
    )
    later = [act for act in _acts_from(board, fighter, ()) if act]

    def doing(acts: list[Act]) -> Step:
        return lambda position, luck: search.forecaster.perform(
            position, fighter, acts, luck[fighter.index]
        )

    return search.best_step([doing([move, *later]), doing(later)]) == 1


def _own_moves(clauses: Iterable[Clause]) -> Iterator[Clause]:
    for clause in clauses:
        if clause["do"] == "after-attack":
            yield from _own_moves(clause["then"])
        elif clause["do"] == "act" and clause["action"] in MOVES and "unit" not in clause:
            yield clause


def _first_to_act(board: Board, decision: Decision) -> Option:
    """The unit nearest the enemy, as the search took it to be."""
    return min(decision.options, key=lambda option: from_enemy(board, board.units[option.unit]))


def _panic_to_spend(board: Board, decision: Decision) -> Option:
    """The mildest morale cards do little, so a lone token waits for a test that it can raise."""
    options, attack = sorted(decision.options, key=lambda option: option.count or 0), board.attack
    mild = options[-1].count == 1 and attack is not None and not attack.icons("morale")
    return options[0] if mild and board.round < ROUNDS - 1 else options[-1]


def _harm(board: Board, decision: Decision, option: Option) -> float:
    """Roughly the points that a morale card would cost the unit, if the choice is the enemy's."""
    card, unit = board.catalogue.morale.get(option.card), board.units.get(decision.unit)
    if card is None or unit is None or not unit.trays:
        return 0.0
    worth = Strengths(board)[unit].worth
    costs = [
        board.catalogue.upgrades[u.card].cost or 0 for u in unit.upgrades if u.state != "discarded"
    ]
    harms = {
        "remove-tray": worth / len(unit.trays) if len(unit.trays) > 1 else 0.0,
        "attack-itself": worth / 4,
        "discard-upgrade": 1.5 * max(costs, default=0),
        "act": 4.0 if unit.engaged else 3.0,
    }
    harm = sum(harms.get(clause["do"], 1.0) for clause in card.do) + 0.1 * card_value.weight(
        card.do
    )
    return harm if unit.seat != decision.seat else -harm


def _acts_from(board: Board, fighter: Fighter, kinds: tuple[str, ...]) -> Sequence[Act | None]:
    """The act under way, if it is one of the unit's order, and then those to come."""
    unit = fighter.unit
    if board.active != unit.id or unit.order is None or board.attacks:
        return [None]
    acts = fighter.planner.plan(unit.order).acts[len(fighter.planner.forced) :]
    if not unit.revealed:
        return [None, *acts]
    places = [place for place, act in enumerate(acts) if act.kind in kinds]
    if not places:
        return [None]
    return acts[places[-1] if board.done(unit.id, "march") else places[0] :]


def _moving(search: Search, fighter: Fighter, option: Option) -> Step:
    board, template = search.board, option.template
    now, *later = _acts_from(board, fighter, ("march", "shift"))
    met = search.field.by_id.get(option.unit)

    def step(position: Position, luck: Sequence[float]) -> None:
        if option.pose and fighter.unit.engaged and _still_engaged(board, fighter, option):
            position.boxes[fighter.index] = fighter.box_at(option.pose)
        elif option.pose:
            stopper = met.index if met else _jammed_by(search, fighter, option)
            leading = template.direction if template else "front"
            end = End(fighter.box_at(option.pose), stopper, "" if met else option.terrain, leading)
            charge = bool(now and now.charge)
            search.forecaster.arrive(position, fighter, end, charge, luck[fighter.index])
        box = position.boxes.get(fighter.index)
        if box and not box.piece:
            search.forecaster.perform(position, fighter, filter(None, later), luck[fighter.index])

    return step


def _still_engaged(board: Board, fighter: Fighter, option: Option) -> bool:
    unit = fighter.unit
    touched = contacts_of(board, unit, space.trays_at(board, unit, option.pose))
    return any(contact.enemy in unit.contacts for contact in touched)


def _jammed_by(search: Search, fighter: Fighter, option: Option) -> int | None:
    """An option names only what the unit newly meets, and so not an ally that it stands against."""
    if option.template is None or option.fraction == 1:
        return None
    stop = paths.travel(search.board, fighter.unit, option.template)
    other = search.field.by_id.get(stop.touching[0]) if stop.touching else None
    return other.index if other and other.seat == fighter.seat else None


def _standing(search: Search, fighter: Fighter, option: Option) -> Step:
    """A reform or a closing in: the unit is put down, and touches what it does."""
    board, unit, by_id = search.board, fighter.unit, search.field.by_id
    _now, *later = _acts_from(board, fighter, ("reform",))
    contacts = contacts_of(board, unit, space.trays_at(board, unit, option.pose))

    def step(position: Position, luck: Sequence[float]) -> None:
        if option.pose:
            position.boxes[fighter.index] = fighter.box_at(option.pose)
            position.disengage(fighter.index)
            for contact in contacts:
                if enemy := by_id.get(contact.enemy):
                    edges = contact.edges[0], contact.enemy_edges[0]
                    position.engage(fighter.index, edges[0], enemy.index, edges[1])
            search.forecaster.take_prizes(position, fighter)
        search.forecaster.perform(position, fighter, filter(None, later), luck[fighter.index])

    return step


def _entering(search: Search, fighter: Fighter, option: Option) -> Step:
    def step(position: Position, luck: Sequence[float]) -> None:
        if option.terrain:
            position.boxes[fighter.index] = search.field.pieces[option.terrain]

    return step


def _attacking(search: Search, fighter: Fighter, option: Option) -> Step:
    now, *later = _acts_from(search.board, fighter, ("melee", "ranged"))
    enemy, icons = search.field.by_id.get(option.unit), now.icons if now else ()
    kind: AttackKind = "melee" if option.unit in fighter.unit.contacts else "ranged"
    if kind not in fighter.dice:  # a card lets it reach
        kind = "melee"

    def step(position: Position, luck: Sequence[float]) -> None:
        if enemy:
            strike(position, fighter, enemy.index, kind, icons, luck[fighter.index])
        else:
            position.burden[fighter.index] += 2 * BANE  # an attack is never worse than none
        search.forecaster.perform(position, fighter, filter(None, later), luck[fighter.index])

    return step


_STEPS: dict[str, Callable[[Search, Fighter, Option], Step]] = {
    "path": _moving,
    "target": _attacking,
    "leave-terrain": _moving,
    "reform": _standing,
    "engaged-reform": _standing,
    "close-in": _standing,
    "enter-terrain": _entering,
}
