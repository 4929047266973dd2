"""The `strong` bot: it searches for its orders, and for where each move should end.

Cards, dice and tokens are left to `tactical`, whose answers to those need no look-ahead.
"""

from collections.abc import Callable, Sequence
from random import Random

from runewars_core.engine.analysis.forecast.field import Position, from_enemy
from runewars_core.engine.analysis.forecast.fighters import Fighter
from runewars_core.engine.analysis.forecast.plans import Act
from runewars_core.engine.analysis.forecast.rounds import End
from runewars_core.engine.analysis.search import Search, Step
from runewars_core.engine.board import Board
from runewars_core.engine.bots import battle_line, tactical
from runewars_core.engine.bots.random_bot import choosing
from runewars_core.engine.commands import AnyCommand, Dials, SetOrders
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rules import paths, space
from runewars_core.engine.rules.position import contacts_of

_STEP_SAMPLES = 4


def answer(board: Board, decision: Decision, rng: Random) -> AnyCommand:
    if decision.form == "orders":
        orders = Search(board, decision.seat, rng).best_orders()
        units = [option.unit for option in decision.options]
        return SetOrders(decision.id, {key: orders.get(key, Dials(0, 0)) for key in units})
    if len(decision.options) == 1 and decision.form != "many":
        return choosing(decision, decision.options[0])
    if rate := battle_line.RATINGS.get(decision.kind):
        ratings = rate(board, decision)
        return choosing(decision, decision.options[ratings.index(max(ratings))])
    if decision.kind == "activate":
        return choosing(decision, _first_to_act(board, decision))
    unit = board.units.get(decision.unit)
    if decision.kind in _STEPS and unit and unit.in_play and board.phase != "setup":
        search = Search(board, decision.seat, rng, _STEP_SAMPLES)
        if fighter := search.field.by_id.get(unit.id):
            steps = [_STEPS[decision.kind](search, fighter, o) for o in decision.options]
            return choosing(decision, decision.options[search.best_step(steps)])
    return tactical.answer(board, decision, rng)


def _first_to_act(board: Board, decision: Decision) -> Option:
    """The unit nearest the enemy, as the search took it to be."""
    return min(decision.options, key=lambda option: from_enemy(board, board.units[option.unit]))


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
    """A reform, a squaring up or a closing in: the unit is put down, and touches what it does."""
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


_STEPS: dict[str, Callable[[Search, Fighter, Option], Step]] = {
    "path": _moving,
    "leave-terrain": _moving,
    "reform": _standing,
    "engaged-reform": _standing,
    "square-up": _standing,
    "close-in": _standing,
    "enter-terrain": _entering,
}
