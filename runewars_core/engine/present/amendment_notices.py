"""Amendments, and the parts of a game that they name, in words. Nothing secret is told."""

from collections.abc import Sequence

from msgspec import Struct

from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Board
from runewars_core.engine.checking.amendments_check import amendment_facts, conflicts_of
from runewars_core.engine.history import amendments, log
from runewars_core.engine.history.amendments import Amendment
from runewars_core.engine.history.log import Entry
from runewars_core.engine.history.parts import Part, is_scaffolding, parts_of
from runewars_core.engine.present.narration import Line, lines_of
from runewars_core.engine.present.recording import Players
from runewars_core.engine.rulebook.names import unit_name
from runewars_core.engine.text import _
from runewars_core.engine.view import seen_entries


class ConflictNotice(Struct):
    entry: int
    text: str


class AmendmentNotice(Struct):
    entry: int
    time: int
    seat: int | None  # None: staff
    at: int  # where the story has its correction now
    text: str
    was: list[Line]
    now: list[Line]
    conflicts: list[ConflictNotice]
    fills_in: bool
    undone: bool
    undoable: bool


def part_name(board: Board, part: Part) -> str:
    number = {"round": part.round}
    if part.kind == "ending":
        return _("The result")
    if part.unit in board.units:
        return _("%(unit)s, round %(round)d") % {"unit": unit_name(board, part.unit), **number}
    if part.kind == "checkpoint":
        return checkpoint_name(part.round)
    if not part.round:
        return _("Set-up")
    if part.kind == "adjustment":
        return _("Changes by hand, round %(round)d") % number
    if isinstance(part.entries[0].command, cmd.CallTime):
        return _("Time called, round %(round)d") % number
    if part.phase == "command":
        return _("Start of round %(round)d") % number
    return _("End of round %(round)d") % number


def checkpoint_name(number: int) -> str:
    if not number:
        return _("Checkpoint after set-up")
    return _("Checkpoint after round %(round)d") % {"round": number}


def told(entries: Sequence[Entry], boards: Sequence[Board], players: Players) -> list[Line]:
    """What some entries say to a spectator. `boards` are those after each entry of their log."""
    return [
        line
        for entry in seen_entries(entries, None)
        for line in lines_of(boards[entry.sequence - 2], entry.events, players)
        if line.weight not in ("minor", "heading")
    ]


def conflict_notices(entries: Sequence[Entry], sequence: int) -> list[ConflictNotice]:
    """Of the amendment that begins at that entry, if one does."""
    found = amendments.amendments(entries[sequence - 1 : sequence])
    conflicts = conflicts_of(entries, found[0]) if found else ()
    if not conflicts:
        return []
    board, parts = log.opening(entries), parts_of(entries[: found[0].last])
    notices: list[ConflictNotice] = []
    for entry in conflicts:
        text = _("The mended record gives another result. The recorded one stands.")
        part = next((part for part in parts if part.last >= entry), None)
        again = any(notice.entry == entry for notice in notices)
        if part and isinstance(entries[entry - 1].command, cmd.KeepOutcome) and not again:
            text = _("%(part)s: this no longer fits, and is kept as it was recorded.")
            text %= {"part": part_name(board, part)}
        notices.append(ConflictNotice(entry, text))
    return notices


def what_changed(
    entries: Sequence[Entry], amendment: Amendment
) -> tuple[Sequence[Entry], Sequence[Entry]]:
    """The entries that it replaced, and those of its correction."""
    header, stood = amendment.command, log.not_undone(entries[: amendment.sequence - 1])
    if header.result:
        return stood[-1:], entries[: amendment.last][-1:]
    replaced = [entry for entry in stood if header.to < entry.sequence <= header.through]
    return replaced, entries[amendment.sequence : amendment.sequence + header.corrected]


def amendment_notices(entries: Sequence[Entry], players: Players) -> list[AmendmentNotice]:
    made = {amendment.sequence: amendment for amendment in amendments.amendments(entries)}
    if not made:
        return []
    boards, now = list(log.boards(entries)), amendments.moment_now(entries)
    latest = amendments.undoable(entries)
    notices = []
    for facts in amendment_facts(entries):
        amendment, entry = made[facts.entry], entries[facts.entry - 1]
        header = amendment.command
        replaced, added = what_changed(entries, amendment)
        notices.append(
            AmendmentNotice(
                entry=entry.sequence,
                time=entry.time,
                seat=entry.seat,
                at=now(added[-1].sequence if added else header.to),
                text=_summary(boards[0], entries, amendment, replaced, added),
                was=told(replaced, boards, players),
                now=told(added, boards, players),
                conflicts=conflict_notices(entries, entry.sequence),
                fills_in=facts.fills_in,
                undone=facts.undone,
                undoable=amendment == latest,
            )
        )
    return notices


def _summary(
    board: Board,
    entries: Sequence[Entry],
    amendment: Amendment,
    replaced: Sequence[Entry],
    added: Sequence[Entry],
) -> str:
    def named(some: Sequence[Entry], length: int) -> str:
        numbers = {entry.sequence for entry in some if not is_scaffolding(entry.command)}
        parts = [part for part in parts_of(entries[:length]) if part.last in numbers]
        return "; ".join(part_name(board, part) for part in parts)

    if amendment.command.result:
        return _("Corrected: %(part)s") % {"part": _("The result")}
    was = named(replaced, amendment.sequence - 1)
    now = named(added, amendment.sequence + len(added))
    if was and now:
        return _("Corrected: %(part)s") % {"part": now}
    return _("Removed: %(part)s") % {"part": was} if was else _("Added: %(part)s") % {"part": now}
