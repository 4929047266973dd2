"""The course of a game: who hurt whom, and where the lead moved most."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.analysis.attacks import wounds_left
from runewars_core.engine.board import Board
from runewars_core.engine.history import log
from runewars_core.engine.history.apply import apply
from runewars_core.engine.rules.score import totals
from runewars_core.engine.value import Value

TURNING_POINTS = 3
_SCORING = (ev.FormationChanged, ev.UnitDestroyed, ev.UpgradeChanged, ev.ObjectiveScored)


class UnitWounds(Value, frozen=True):
    """In wounds. A figure removed without any counts as the wounds that it had left."""

    unit: str
    dealt: int
    taken: int


class TurningPoint(Value, frozen=True):
    entry: int  # where the score last moved
    round: int
    seat: int  # who gained
    swing: int
    unit: str  # whose activation it was, if anyone's


def damage_by_unit(board: Board, entries: Sequence[log.Logged]) -> tuple[UnitWounds, ...]:
    dealt: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    for entry in entries:
        for event in entry.events:
            after = apply(board, event)
            if isinstance(event, ev.FiguresWounded):
                taken[event.unit] += event.wounds
                by = board.units.get(event.by)
                if by and by.seat != board.units[event.unit].seat:
                    dealt[by.id] += event.wounds
            elif isinstance(event, ev.FormationChanged) and board.phase != "setup":
                had, has = (wounds_left(b, b.units[event.unit]) for b in (board, after))
                taken[event.unit] += max(0, had - has)
            board = after
    return tuple([UnitWounds(unit, dealt[unit], taken[unit]) for unit in board.units])


def _lead(board: Board) -> int:
    """Seat 0's, on the mat: giving up is not a turning point."""
    first, second = totals(replace(board, result=None))
    return first - second


def turning_points(board: Board, entries: Sequence[log.Logged]) -> tuple[TurningPoint, ...]:
    """The activations, end phases or checkpoints that moved the lead most, in the order played."""
    spans: list[TurningPoint] = []  # here `swing` is seat 0's, and may be negative
    lead = _lead(board)
    for entry in entries:
        if log.opens(board, entry) or not spans:
            started = [e.unit for e in entry.events if isinstance(e, ev.ActivationStarted)]
            spans.append(TurningPoint(entry.sequence, board.round, 0, 0, "".join(started[:1])))
        for event in entry.events:
            if isinstance(event, ev.PhaseStarted) and event.phase == "end":
                spans.append(TurningPoint(entry.sequence, board.round, 0, 0, ""))
            board = apply(board, event)
            change = _lead(board) - lead if isinstance(event, _SCORING) else 0
            lead += change
            if change and board.round:
                spans[-1] = replace(spans[-1], entry=entry.sequence, swing=spans[-1].swing + change)
    largest = sorted(spans, key=lambda span: -abs(span.swing))[:TURNING_POINTS]
    return tuple(
        [
            replace(span, seat=int(span.swing < 0), swing=abs(span.swing))
            for span in sorted(largest, key=lambda span: span.entry)
            if span.swing
        ]
    )
