"""The lines of each entry."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.history import log
from runewars_core.engine.history.amendments import mended_away
from runewars_core.engine.history.apply import apply
from runewars_core.engine.present.narration.moves import placed_together
from runewars_core.engine.present.narration.narrator import TELLINGS, Line, Teller
from runewars_core.engine.present.recording import Players, player_names
from runewars_core.engine.value import Value
from runewars_core.engine.view import SeenEntry


class Passage(Value, frozen=True):
    """An entry that changed nothing, such as declining an ability, has no lines."""

    sequence: int
    seat: int | None
    lines: tuple[Line, ...]
    undone: bool = False
    opens: bool = False  # the first of an activation, or of anything else told as one piece


_MANY_PLACED = 3


def leading_up_to(passages: Sequence[Passage]) -> tuple[Line, ...]:
    """The lines before the last passage's that belong with it."""
    earlier: list[Line] = []
    for index in range(len(passages) - 1, 0, -1):
        if passages[index].opens:
            break
        earlier[:0] = passages[index - 1].lines
    return tuple(earlier)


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
    events = list(_merged(events))
    placed = [event for event in events if isinstance(event, ev.UnitMoved) and event.how == "place"]
    together = placed if len(placed) >= _MANY_PLACED else []
    lines = []
    for event in events:
        tell = Teller(board, names)
        if together and event is together[0]:
            lines.append(placed_together(tell, together))
        elif event not in together and (line := TELLINGS[type(event)](tell, event)):
            lines.append(line)
        board = apply(board, event)
    return lines


def narrate(
    entries: Sequence[SeenEntry], players: Players = ("", ""), since: int = 0
) -> list[Passage]:
    """A passage for each entry after sequence `since`. `entries` start from the first.

    In an amended game, the entries that no longer stand have nothing to say.
    """
    silent = mended_away(entries)
    history = [log.opening(entries), *log.boards(entries)]
    kept = {entry.sequence for entry in log.not_undone(entries)}
    return [
        Passage(entry.sequence, entry.seat, (), undone=True)
        if entry.sequence in silent
        else Passage(
            entry.sequence,
            entry.seat,
            tuple(lines_of(board, entry.events, players)),
            entry.sequence not in kept and log.retraction(entry) is None,
            log.opens(board, entry),
        )
        for entry, board in zip(entries[since:], history[since:], strict=False)
    ]


def without_repeated_names(lines: Iterable[Line]) -> list[Line]:
    """For running text: a unit is named only when the line before was about something else."""
    shortened, subject = [], ""
    for line in lines:
        name, colon, rest = line.text.partition(": ")
        again = colon and line.units and name == subject
        shortened.append(replace(line, text=rest[:1].upper() + rest[1:]) if again else line)
        subject = name
    return shortened
