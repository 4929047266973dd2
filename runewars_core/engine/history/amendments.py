"""Reading a log's amendments: which stand, what they leave out of the story, and what moved where.

An amendment is an `Amend` entry, which goes back like an undo, then the correction, then the later
entries again. A file's may be forged, so nothing here trusts its numbers: the check judges them.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine.history import log
from runewars_core.engine.history.log import Entry


class Commanded(log.Logged, Protocol):
    """An entry, whole or as a viewer sees it."""

    @property
    def command(self) -> cmd.AnyCommand | None: ...


class Amendment(NamedTuple):
    sequence: int  # of its `Amend` entry
    command: cmd.Amend

    @property
    def last(self) -> int:
        return self.sequence + len(self.command.origins)

    @property
    def corrected(self) -> int:
        """The last entry of the correction, or with none, the entry that it went back to."""
        count = self.command.corrected
        return self.sequence + count if count else self.command.to

    @property
    def origins(self) -> dict[int, int]:
        """For each entry that it carried over, the one that it stands for."""
        numbered = enumerate(self.command.origins, self.sequence + 1)
        return {now: was for now, was in numbered if 0 < was < self.sequence}


def amendments(entries: Sequence[Commanded]) -> list[Amendment]:
    """All that the log holds, earliest first."""
    return [
        Amendment(entry.sequence, entry.command)
        for entry in entries
        if isinstance(entry.command, cmd.Amend) and log.retraction(entry) == entry.command.to
    ]


def in_force(entries: Sequence[Commanded]) -> list[Amendment]:
    """Those that the game as it stands came through, with any that undid another."""
    found, back_to = [], len(entries)
    made = {amendment.sequence: amendment for amendment in amendments(entries)}
    for entry in reversed(entries if made else ()):
        to = log.retraction(entry)
        if to is None or entry.sequence > back_to:
            continue
        amendment = made.get(entry.sequence)
        if amendment:
            found.append(amendment)
        if amendment is None or amendment.command.undoes:
            back_to = to
    return found[::-1]


def undoable(entries: Sequence[Commanded]) -> Amendment | None:
    """The latest amendment, unless an undo has since gone back into it."""
    made = [amendment for amendment in in_force(entries) if not amendment.command.undoes]
    if not made or made[-1].last > len(entries):
        return None
    then = [entry.sequence for entry in log.not_undone(entries[: made[-1].last])]
    now = [entry.sequence for entry in log.not_undone(entries)]
    return made[-1] if now[: len(then)] == then else None


def just_made(entries: Sequence[Commanded]) -> int:
    """The amendment that an Undo takes back, since nothing stands after it; or 0."""
    latest = undoable(entries)
    if latest and log.not_undone(entries)[-1].sequence <= latest.last:
        return latest.sequence
    return 0


def mended_away(entries: Sequence[Commanded]) -> frozenset[int]:
    """The entries that an amended game's story leaves out: all that do not stand."""
    if not any(isinstance(entry.command, cmd.Amend) for entry in entries):
        return frozenset()
    kept = {entry.sequence for entry in log.not_undone(entries)}
    return frozenset(entry.sequence for entry in entries if entry.sequence not in kept)


def moment_now(entries: Sequence[Commanded]) -> Callable[[int], int]:
    """For whatever is pinned to an entry: the entry at which the mended story has that moment."""
    made = amendments(entries)
    if not made:
        return lambda sequence: sequence
    standing = in_force(entries)
    forced = {amendment.sequence for amendment in standing}
    kept = [entry.sequence for entry in log.not_undone(entries)]

    def now(sequence: int) -> int:
        if not 1 <= sequence <= len(entries):
            return sequence
        for undone in reversed(made):
            if undone.sequence not in forced and undone.sequence <= sequence <= undone.last:
                sequence = _before(undone, sequence)
        for amendment in standing:
            if amendment.command.to < sequence < amendment.sequence:
                sequence = _after(amendment, sequence)
        return kept[max(0, bisect_right(kept, sequence) - 1)]

    return now


def _before(amendment: Amendment, sequence: int) -> int:
    earlier = [was for now, was in amendment.origins.items() if now <= sequence]
    return max(earlier, default=amendment.command.through)


def _after(amendment: Amendment, sequence: int) -> int:
    reached = [now for now, was in amendment.origins.items() if was <= sequence]
    return max(reached, default=amendment.corrected)


def first_recorded(entries: Sequence[Commanded]) -> dict[int, int]:
    """For each entry in an amendment: where it was first recorded, or 0 if in an amendment."""
    first: dict[int, int] = {}
    for amendment in amendments(entries):
        origins = amendment.origins
        for now in range(amendment.sequence + 1, min(amendment.last, len(entries)) + 1):
            was = origins.get(now, 0)
            first[now] = first.get(was, was)
    return first


def uncut(entries: Sequence[Commanded], length: int) -> int:
    """A length for a start of the log: this one, or less if it would end inside an amendment."""
    cut = (a.sequence - 1 for a in amendments(entries) if a.sequence <= length < a.last)
    return next(cut, length)


def straightened(entries: Sequence[Entry]) -> list[Entry]:
    """The entries that stand, numbered and hashed as a log of their own with no way back in it."""
    straight: list[Entry] = []
    for sequence, entry in enumerate(log.not_undone(entries), 1):
        if entry.sequence != sequence:
            command = entry.command
            if isinstance(command, cmd.Answer) and command.decision.isdigit():
                command = replace(command, decision=str(sequence - 1))
            moved = replace(entry, sequence=sequence, command=command, hash="")
            entry = log.sealed(moved, straight[-1].hash)
        straight.append(entry)
    return straight
