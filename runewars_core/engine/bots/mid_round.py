"""How `strong` chooses in the middle of a round: it plays the rest out after each option."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from runewars_core.engine.analysis.forecast.field import Position
from runewars_core.engine.analysis.forecast.fighters import BANE, Fighter
from runewars_core.engine.analysis.forecast.fighting import strike
from runewars_core.engine.analysis.forecast.plans import Act
from runewars_core.engine.analysis.forecast.rounds import End
from runewars_core.engine.analysis.search import Search, Step
from runewars_core.engine.board import Board
from runewars_core.engine.bots.expecting import search_for
from runewars_core.engine.catalogue.model import AttackKind, Clause
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rules import paths, space
from runewars_core.engine.rules.phases.activation import MOVES
from runewars_core.engine.rules.position import contacts_of

_SAMPLES = 6


def best_option(board: Board, decision: Decision, rng: Random) -> Option | None:
    """None for a kind of decision that the look-ahead does not model."""
    unit = board.units.get(decision.unit)
    if decision.kind not in _STEPS or not (unit and unit.in_play) or board.phase == "setup":
        return None
    search = search_for(board, decision.seat, rng, _SAMPLES)
    fighter = search.field.by_id.get(unit.id)
    if fighter is None:
        return None
    steps = [_STEPS[decision.kind](search, fighter, option) for option in decision.options]
    return decision.options[search.best_step(steps)]


def moves_for_the_worse(board: Board, seat: int, option: Option, rng: Random) -> bool:
    """Whether an ability would move its unit, when the unit is better where it stands."""
    card, unit = board.setup.cards.get(option.card), board.units.get(option.unit)
    abilities = [a for a in (card and card.abilities) or () if a.id == option.detail]
    moves = [move for ability in abilities for move in _own_moves(ability.do)]
    if not (moves and unit and unit.in_play) or board.phase == "setup":
        return False
    search = search_for(board, seat, rng, _SAMPLES)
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
