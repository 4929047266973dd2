"""The score at any moment, and the end of the game (SCO-4 to SCO-6, GAME-7, GAME-9)."""

from typing import Literal

from runewars_core.engine import events as ev
from runewars_core.engine.board import SEATS, Board, Ending, Result
from runewars_core.engine.catalogue.model import UnitCard
from runewars_core.engine.rules import hand_scoring, objective_tokens
from runewars_core.engine.rules.frames import Referee, Step
from runewars_core.engine.value import Value


class ScoreLine(Value, frozen=True):
    kind: Literal["unit", "upgrade", "objective"]
    card: str
    points: int
    unit: str = ""
    count: int = 1  # trays left, or objective tokens


class Score(Value, frozen=True):
    total: int
    lines: tuple[ScoreLine, ...]
    held_tokens: int = 0  # not in the total until the game ends


def unit_value(card: UnitCard, trays_left: int, trays_bought: int) -> int:
    """What a unit scores, without its upgrades (SCO-6). It never gains value (Q21).

    >>> from runewars_core.engine.cards import builtin_catalogue
    >>> unit_value(builtin_catalogue().units["spearmen"], 8, 9)
    40
    """
    trays = min(trays_left, trays_bought)
    sizes = [(c.trays, c.cost) for c in card.configurations if c.trays <= trays]
    return max(sizes, default=(0, 0))[1]


def score(board: Board, seat: int) -> Score:
    """A seat's score, by unit, upgrade and objective. The introductory battle counts trays."""
    by_trays = board.setup.settings.kind == "introductory"
    result = board.result
    gave_up = result and result.ending in ("concession", "abandoned") and result.winner != seat
    lines = []
    for unit in board.units.values():
        if unit.seat != seat:
            continue
        trays = 0 if gave_up else len(unit.trays)
        card = board.catalogue.units[unit.bought_as or unit.card]
        points = trays if by_trays else unit_value(card, trays, unit.trays_bought)
        lines.append(ScoreLine("unit", card.id, points, unit.id, trays))
        for upgrade in unit.upgrades:
            cost = board.catalogue.upgrades[upgrade.card].cost or 0
            kept = trays > 0 and upgrade.state != "discarded"
            lines.append(ScoreLine("upgrade", upgrade.card, cost if kept else 0, unit.id))
    if board.objective:
        tokens = board.objective_tokens[seat]
        value = objective_tokens.objective(board).value or 0
        lines.append(ScoreLine("objective", board.objective, tokens * value, count=tokens))
    held = 0 if result else objective_tokens.held_tokens(board, seat)
    return Score(sum([line.points for line in lines]), tuple(lines), held)


def totals(board: Board) -> tuple[int, int]:
    """Both scores: the final ones if the game is over."""
    return board.result.scores if board.result else (score(board, 0).total, score(board, 1).total)


def totals_differ(before: Board, after: Board) -> bool:
    """Most moves change nothing that is scored, and then neither board is totalled."""
    return _scored(before) != _scored(after) and totals(before) != totals(after)


def _scored(board: Board) -> tuple[object, ...]:
    """All that `totals` reads of what can change in a game."""
    units = [
        (len(unit.trays), unit.upgrades, unit.card, unit.bought_as, unit.trays_bought)
        for unit in board.units.values()
    ]
    return units, board.objective, board.objective_tokens, board.result


def survivors(board: Board) -> list[int]:
    return sorted({unit.seat for unit in board.units.values() if not unit.destroyed})


def end_game(ref: Referee, ending: Ending, *, loser: int | None = None) -> None:
    """A `loser` has given up, so their army counts as destroyed (OP-7)."""
    if loser is not None:
        objective_tokens.give_up(ref, loser)
    for seat in SEATS:
        if seat != loser and (held := objective_tokens.held_tokens(ref.board, seat)):
            ref.emit(ev.ObjectiveScored(seat, held))
    first, second = (
        sum([s.points for s in score(ref.board, seat).lines if seat != loser or not s.unit])
        for seat in SEATS
    )
    alive = survivors(ref.board)
    winner: int | None
    if loser is not None:
        winner = 1 - loser
    elif len(alive) == 1:
        winner = alive[0]
    else:
        winner = None if first == second else int(second > first)
    if ref.board.held_result:
        ref.emit(ev.Overruled("SCO-5", "result"))
    ref.emit(ev.GameEnded(ref.board.held_result or Result(winner, (first, second), ending)))


class CheckVictory(Step, frozen=True):
    """GAME-7. A tournament game plays on to the end of the round (OP-8)."""

    claimed: bool = False  # the players have scored this round's objective by hand

    def run(self, ref: Referee) -> None:
        if len(survivors(ref.board)) == 2 or ref.board.setup.settings.tournament:
            return
        if not self.claimed and (claims := hand_scoring.claims(ref.board)):
            ref.push(*claims, CheckVictory(claimed=True))
        else:
            end_game(ref, "destroyed")
