"""Who is who in a results file, where a player is a name and, for namesakes, an id."""

import hashlib
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from itertools import combinations
from typing import TypeVar

import msgspec
from rapidfuzz.distance import OSA

from runewars_core.engine.text import _
from tournaments.files.sheets import SheetRow, simplify
from tournaments.rules import Player, Status
from tournaments.rules.games import HIGHEST_LOT

LONGEST_NAME = 100
#: Looking for misspellings compares players in pairs, so it stops at this many.
MOST_COMPARED = 300
#: Exports are public, and why a player has no place is between them and the staff.
UNRANKED = "unranked"
STATUSES = {status.value: status for status in Status} | {UNRANKED: Status.DISQUALIFIED}

Word = TypeVar("Word", bound=StrEnum)


def keyword(row: SheetRow, column: str, words: dict[str, Word]) -> Word:
    """The meaning of a cell that must be one of a few words."""
    word = words.get(simplify(row[column]))
    if word is None:
        known = ", ".join(dict.fromkeys(words.values()))
        cause = _("%(column)s is “%(text)s”. It must be one of: %(known)s.")
        raise row.problem(cause % {"column": column, "text": row[column][:40], "known": known})
    return word


def checked_name(row: SheetRow, name: str) -> str:
    if len(name) > LONGEST_NAME:
        cause = _("A name is longer than %(limit)s characters.")
        raise row.problem(cause % {"limit": LONGEST_NAME})
    return name


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().replace("’", "'")


def lot_of(player_id: str) -> int:
    """A lot for a player whose file stores none: arbitrary, but the same at every reading."""
    return 1 + int.from_bytes(hashlib.sha256(player_id.encode()).digest()[:8]) % HIGHEST_LOT


class People:
    """Ids may be given on every row, or only where a name is shared."""

    def __init__(self, rows: Iterable[SheetRow]) -> None:
        self.players: dict[str, Player] = {}
        self._ids: dict[str, set[str]] = {}
        self._names: dict[str, str] = {}
        self._rows_without_id: dict[str, list[SheetRow]] = {}
        for row in rows:
            for side in "ab":
                if (id_ := row[f"id_{side}"]) and (name := row[f"player_{side}"]):
                    known = self._names.setdefault(id_, name)
                    if name_key(known) != name_key(name):
                        cause = _("The id %(id)s is given to both %(first)s and %(second)s.")
                        raise row.problem(cause % {"id": id_, "first": known, "second": name})
                    self._ids.setdefault(name_key(name), set()).add(id_)

    def at(self, row: SheetRow, side: str) -> Player:
        name = checked_name(row, row[f"player_{side}"])
        id_ = row[f"id_{side}"] or self._id_of(row, name)
        player = self.players.get(id_) or Player(id_, name, lot_of(id_))
        changes: dict[str, object] = {}
        if f"lot_{side}" in row.cells:
            changes["lot"] = min(row.whole_number(f"lot_{side}"), HIGHEST_LOT)
        if f"club_{side}" in row.cells:
            changes["club"] = checked_name(row, row[f"club_{side}"])
        if f"status_{side}" in row.cells:
            changes["status"] = keyword(row, f"status_{side}", STATUSES)
        self.players[id_] = msgspec.structs.replace(player, **changes)
        return self.players[id_]

    def _id_of(self, row: SheetRow, name: str) -> str:
        key = name_key(name)
        if key not in self._ids:
            id_ = name
            while id_ in self._names:
                id_ += "*"
            self._names[id_] = name
            self._ids[key] = {id_}
            self._rows_without_id[id_] = []
        if len(self._ids[key]) > 1:
            cause = _("More than one player is called %(name)s. Give this one's id.")
            raise row.problem(cause % {"name": name})
        (id_,) = self._ids[key]
        if id_ in self._rows_without_id:
            self._rows_without_id[id_].append(row)
        return id_

    def misspellings(self) -> list[str]:
        """Warn of close names that never share a round, and refuse those that are all but equal."""
        rounds = {id_: {r["round"] for r in rows} for id_, rows in self._rows_without_id.items()}
        everything = set().union(*rounds.values())
        partial = [(id_, simplify(id_)) for id_ in rounds if rounds[id_] != everything]
        notes = []
        for (first, plain), (second, other) in combinations(partial[:MOST_COMPARED], 2):
            if not plain or rounds[first] & rounds[second] or OSA.distance(plain, other) > 1:
                continue
            cause = _(
                "Is “%(second)s” the same player as “%(first)s”? If so, spell the name one way. "
                "If not, give each an id."
            )
            doubt = self._rows_without_id[second][0].problem(
                cause % {"first": first, "second": second}
            )
            if plain == other:
                raise doubt
            notes.append(str(doubt))
        return notes
