"""What players or a judge did that the rules alone would not have: each is listed by the check."""

from collections.abc import Iterator, Sequence

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.checking.findings import Override
from runewars_core.engine.history import log
from runewars_core.engine.history.log import Entry


def interventions(entries: Sequence[Entry], boards: Sequence[Board]) -> tuple[Override, ...]:
    """`boards` are those after each entry."""
    found = [override for entry in log.not_undone(entries) for override in _by_hand(entry)]
    found += _undos(entries, boards)
    return tuple(sorted(found, key=lambda override: override.entry))


def _by_hand(entry: Entry) -> Iterator[Override]:
    for event in entry.events:
        if isinstance(event, ev.Overruled):
            yield Override(entry.sequence, event.rule, event.what, event.unit, event.note)
    match entry.command:
        case cmd.Checkpoint():
            yield Override(entry.sequence, "GAME-3", "checkpoint")
        case cmd.CallTime():
            yield Override(entry.sequence, "GAME-1", "time")
        case cmd.Forfeit():
            yield Override(entry.sequence, "SCO-5", "forfeit")


def _rolled(entry: Entry) -> bool:
    return isinstance(entry.command, cmd.Draw) and not entry.command.typed


def _undos(entries: Sequence[Entry], boards: Sequence[Board]) -> Iterator[Override]:
    """Any that takes back a roll of the site's, and online any that a judge orders.

    The rest mend a slip: a player's own choice, a die mistyped, or what both agree to.
    """
    rolls: list[int] = []  # those that still stand
    for entry, board in zip(entries, boards, strict=True):
        to = log.retraction(entry)
        if isinstance(entry.command, cmd.Amend) and to is not None:
            if {roll for roll in rolls if roll > to} - set(entry.command.origins):
                yield Override(entry.sequence, "GAME-8", "reroll")
            rolls = [e.sequence for e in log.not_undone(entries[:to]) if _rolled(e)]
        elif to is None:
            if _rolled(entry):
                rolls.append(entry.sequence)
        elif rolls and rolls[-1] > to:
            rolls = [roll for roll in rolls if roll <= to]
            yield Override(entry.sequence, "GAME-8", "reroll")
        elif entry.seat is None and board.mode == "online":
            yield Override(entry.sequence, "GAME-8", "undo")
