"""The game file: UTF-8 JSON Lines, a header and then one log entry a line.

A damaged file is read as far as it can be, and says where it stops.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from runewars_core.engine.board import Board
from runewars_core.engine.checking.file_bounds import check_opening, checked_fold
from runewars_core.engine.decoding import json_encoding
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.game import Game
from runewars_core.engine.history import log
from runewars_core.engine.history.log import MAX_ENTRIES, Entry
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.engine.text import _

FORMAT = "runewars-game"
VERSION = 1
MAX_BYTES = 20_000_000  # a long 200-point game takes about 600,000
FOLD_ERRORS = (LookupError, ValueError, TypeError, RecursionError)


class Header(msgspec.Struct, frozen=True, kw_only=True):
    """Not part of the hash chain, so that a name can be changed or erased."""

    format: str = FORMAT
    version: int = VERSION
    entries: int | None = None  # how many were written, so that a cut shows
    title: str = ""
    players: tuple[str, str] = ("", "")
    simulated: bool = False


class Damage(NamedTuple):
    entry: int  # the first that is missing or cannot be used
    message: str
    cut_off: bool = False


class NoOpening(Unreadable):
    """A game file whose first entry is missing or damaged, so that no board can be shown."""


class GameFile(NamedTuple):
    header: Header
    game: Game  # as far as the file is sound
    lines: tuple[bytes, ...]  # those entries as they were stored, for hashing and keeping
    damage: Damage | None = None

    @property
    def flaw(self) -> Damage | None:
        """Why it fails the check as a file, whatever its entries say."""
        promised = self.header.entries
        if self.damage is None and promised is not None and len(self.lines) > promised:
            return Damage(len(self.lines) + 1, _("The file has more entries than its header says."))
        return self.damage


def write_lines(lines: Iterable[bytes], header: Header | None = None) -> bytes:
    stored = list(lines)
    first = msgspec.structs.replace(header or Header(), entries=len(stored))
    return b"\n".join([msgspec.json.encode(first), *stored, b""])


def write_game(entries: Iterable[Entry], header: Header | None = None) -> bytes:
    return write_lines(map(log.encode_entry, entries), header)


def read_game_file(path: Path) -> GameFile:
    with path.open("rb") as file:
        return read_game(file.read(MAX_BYTES + 1), str(path))


def read_game(data: bytes, name: str = "game") -> GameFile:
    """Raises `Unreadable` unless at least the header and the first entry are sound."""
    if len(data) > MAX_BYTES:
        message = _("%(name)s: a game file may be at most %(size)d MB.")
        raise Unreadable(message % {"name": name, "size": MAX_BYTES // 1_000_000})
    if (encoding := json_encoding(data)) != "utf-8":
        data = data.decode(encoding, "replace").encode()
    numbered = [(n, line.strip()) for n, line in enumerate(data.splitlines(), 1)]
    numbered = [(n, line) for n, line in numbered if line]
    header = _header(numbered[0][1] if numbered else b"", name)
    if len(numbered) - 1 > MAX_ENTRIES:
        message = _("%(name)s: a game holds at most %(most)d entries.")
        raise Unreadable(message % {"name": name, "most": MAX_ENTRIES})
    entries: list[Entry] = []
    history: list[Board] = []
    damage = None
    for number, line in numbered[1:]:
        try:
            entry = _next_entry(line, entries, history)
        except _Unusable as problem:
            if not entries and _from_newer_release(line):
                message = _("%(name)s cannot be checked or shown: it is from a newer release.")
                raise Unreadable(message % {"name": name}) from None
            cut = number == numbered[-1][0] and problem.truncated
            cause = _("the file is cut off") if cut else str(problem)
            values = {"line": number, "entry": len(entries) + 1, "cause": cause}
            damage = Damage(
                len(entries) + 1, _("line %(line)d, entry %(entry)d: %(cause)s") % values, cut
            )
            break
        entries.append(entry)
    if damage is None and (not entries or len(entries) < (header.entries or 0)):
        values = {"entry": len(entries) + 1, "total": header.entries or 1}
        message = _("entry %(entry)d of %(total)d is missing: the file is cut off") % values
        damage = Damage(len(entries) + 1, message, True)
    if damage and not entries:
        raise NoOpening(f"{name}: {damage.message}")
    lines = tuple(line for _number, line in numbered[1 : len(entries) + 1])
    return GameFile(header, Game(tuple(entries), history[-1]), lines, damage)


def _header(line: bytes, name: str) -> Header:
    try:
        fields = msgspec.json.decode(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        message = _("%(name)s, line 1: this is not a Runewars game file.")
        raise Unreadable(message % {"name": name})
    version = fields.get("version")
    if version not in range(1, VERSION + 1):
        message = _("%(name)s, line 1: this program reads version %(known)d, not %(version).20s.")
        raise Unreadable(message % {"name": name, "known": VERSION, "version": repr(version)})
    try:
        return msgspec.convert(fields, Header)
    except msgspec.ValidationError as error:
        raise Unreadable(f"{name}, line 1: {error}") from None


class _Versioned(msgspec.Struct):
    rules: int


def _from_newer_release(line: bytes) -> bool:
    try:
        return msgspec.json.decode(line, type=_Versioned).rules > RULES_VERSION
    except (ValueError, RecursionError):
        return False


class _Unusable(Exception):
    def __init__(self, message: str, *, truncated: bool = False) -> None:
        super().__init__(message)
        self.truncated = truncated


def _next_entry(line: bytes, entries: list[Entry], history: list[Board]) -> Entry:
    """Read an entry and add the board after it to `history`."""
    try:
        entry = log.decode_entry(line)
        msgspec.json.decode(entry.stack)  # which the line above passes over
    except msgspec.ValidationError as error:
        raise _Unusable(_("it is not a log entry (%(error).200s)") % {"error": error}) from None
    except (ValueError, RecursionError):
        raise _Unusable(_("it is not valid JSON"), truncated=True) from None
    if entry.sequence != len(entries) + 1:
        message = _("entry %(found)d is in its place, so it was dropped or moved")
        raise _Unusable(message % {"found": entry.sequence})
    try:
        to = log.retraction(entry)
        if not entries:
            board = log.opening([entry])
            check_opening(board)
        board = checked_fold(history[-1] if entries else board, entry)
        if to is not None:
            if not 1 <= to <= len(entries):
                raise ValueError(f"there is no entry {to} to go back to")
            board = history[to - 1]
    except FOLD_ERRORS as error:
        message = _("its events do not fit the game (%(error).200s)")
        raise _Unusable(message % {"error": error}) from None
    history.append(board)
    return entry
