"""The lines of each entry."""

from collections.abc import Iterable, Iterator, Sequence

from runewars_core.engine import events as ev
from runewars_core.engine import log
from runewars_core.engine.apply import apply
from runewars_core.engine.board import Board
from runewars_core.engine.narration.telling import TELLINGS, Line, Teller
from runewars_core.engine.recording import Players, player_names
from runewars_core.engine.value import Value
from runewars_core.engine.view import SeenEntry


class Passage(Value, frozen=True):
    """An entry that changed nothing, such as declining an ability, has no lines."""

    sequence: int
    seat: int | None
    lines: tuple[Line, ...]
    undone: bool = False


def _merged(events: Iterable[ev.Event]) -> Iterator[ev.Event]:
    """Wounds are stored tray by tray, but read better as one sum. Only for telling."""
    held: ev.FiguresWounded | None = None
    for event in events:
        if isinstance(event, ev.FiguresWounded) and held and held.unit == event.unit:
            wounds, lost = held.wounds + event.wounds, held.figures_lost + event.figures_lost
            held = ev.FiguresWounded(event.unit, event.tray, wounds, lost, event.by)
            continue
        if held:
            yield held
        held = event if isinstance(event, ev.FiguresWounded) else None
        if held is None:
            yield event
    if held:
        yield held


def lines_of(board: Board, events: Iterable[ev.Event], players: Players = ("", "")) -> list[Line]:
    """What these events say, when they follow that board."""
    names = player_names(board, players)
    lines = []
    for event in _merged(events):
        if line := TELLINGS[type(event)](Teller(board, names), event):
            lines.append(line)
        board = apply(board, event)
    return lines


def narrate(
    entries: Sequence[SeenEntry], players: Players = ("", ""), since: int = 0
) -> list[Passage]:
    """A passage for each entry after sequence `since`. `entries` start from the first."""
    history = [log.opening(entries), *log.boards(entries)]
    standing = {entry.sequence for entry in log.standing(entries)}
    return [
        Passage(
            entry.sequence,
            entry.seat,
            tuple(lines_of(board, entry.events, players)),
            entry.sequence not in standing and log.retraction(entry) is None,
        )
        for entry, board in zip(entries[since:], history[since:], strict=False)
    ]
