"""Where an undo goes back to, and whether the opponent must agree.

It is free for one's own entries until a roll, a draw, a reveal or the opponent's answer. Past any
of those it would be a peek or a reroll. A request can be withdrawn until it is answered.
"""

from collections.abc import Sequence

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.errors import Refused
from runewars_core.engine.history.log import Entry, not_undone
from runewars_core.engine.text import _

_TELLING = (
    ev.OrderRevealed,
    ev.ActivationStarted,
    ev.PhaseStarted,
    ev.ConsentAsked,
    ev.OrderSeen,
    ev.MoralePeeked,
)


def undo_target(entries: Sequence[Entry], seat: int | None, to: int, *, in_person: bool) -> int:
    to = _asked_target(entries, seat, to, in_person=in_person)
    # A held result goes with the ending that it was held for.
    kept = [entry for entry in not_undone(entries) if entry.sequence <= to]
    return next(e.sequence for e in reversed(kept) if not isinstance(e.command, cmd.HoldResult))


def _asked_target(entries: Sequence[Entry], seat: int | None, to: int, *, in_person: bool) -> int:
    kept = not_undone(entries)
    if to:
        if not any(entry.sequence == to for entry in kept[:-1]):
            raise Refused("GAME-8", _("The game cannot go back to that moment."))
        return to
    for index in range(len(kept) - 1, 0, -1):
        entry = kept[index]
        rolled = isinstance(entry.command, cmd.Draw) and not entry.command.typed
        asking = any(isinstance(e, ev.ConsentAsked | ev.ConsentAnswered) for e in entry.events)
        if (in_person or seat in (None, entry.seat)) and not rolled and not asking:
            return kept[index - 1].sequence
    raise Refused("GAME-8", _("There is nothing to take back."))


def withdrawal_point(entries: Sequence[Entry], seat: int | None) -> int:
    """Where an undo goes to withdraw the seat's request that still waits; 0 if none does."""
    *earlier, last = not_undone(entries)[-2:]
    asked = any(isinstance(event, ev.ConsentAsked) for event in last.events)
    waits = asked and not any(isinstance(event, ev.ConsentAnswered) for event in last.events)
    return earlier[0].sequence if waits and last.seat == seat else 0


def undo_is_free(entries: Sequence[Entry], seat: int, to: int) -> bool:
    if to == withdrawal_point(entries, seat):
        return True
    undone = (entry for entry in not_undone(entries) if entry.sequence > to)
    return all(entry.seat == seat and not is_telling(entry) for entry in undone)


def is_telling(entry: Entry) -> bool:
    """Whether it shows somebody something new, so that its player cannot take it back alone."""
    drawn = isinstance(entry.command, cmd.Draw)
    return drawn or any(isinstance(event, _TELLING) for event in entry.events)
