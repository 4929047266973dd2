"""Who is who in a results file, where a player is a name and, for namesakes, an id."""

import hashlib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import TypeVar

import msgspec

from runewars_core.engine.text import _
from tournaments.files.factions import faction_named
from tournaments.files.fields import field_name
from tournaments.files.reading import Reading
from tournaments.files.sheets import SheetRow, simplify
from tournaments.rules import Player, Status, TableResult
from tournaments.rules.games import HIGHEST_LOT
from tournaments.rules.pools import POOL_LETTERS

LONGEST_NAME = 100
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
        raise row.problem(
            cause % {"column": field_name(column), "text": row[column][:40], "known": known}
        )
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


def _pool(row: SheetRow, column: str) -> int:
    letter = row[column].upper()
    if len(letter) != 1 or letter not in POOL_LETTERS:
        cause = _("%(column)s is “%(text)s”. It must be one of: %(known)s.")
        known = ", ".join(POOL_LETTERS)
        raise row.problem(
            cause % {"column": field_name(column), "text": row[column][:40], "known": known}
        )
    return POOL_LETTERS.index(letter) + 1


class People:
    """Ids may be given on every row, or only where a name is shared."""

    def __init__(self, rows: Iterable[SheetRow]) -> None:
        self.players: dict[str, Player] = {}
        self._ids: dict[str, set[str]] = {}
        self._names: dict[str, str] = {}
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
        if row.said(f"pool_{side}"):
            changes["pool"] = _pool(row, f"pool_{side}")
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
        if len(self._ids[key]) > 1:
            cause = _("More than one player is called %(name)s. Give this one's id.")
            raise row.problem(cause % {"name": name})
        (id_,) = self._ids[key]
        return id_


def faction_at(row: SheetRow, side: str, reading: Reading) -> str:
    """An unreadable faction is pointed out, and never stops a game from coming in."""
    text = row.said(f"faction_{side}")
    faction = faction_named(text) if text else None
    if text and faction is None:
        reading.note(_("“%(text)s” is not a faction, so it is left out.") % {"text": text[:40]})
    return faction or ""


def factions_of(
    rows: Sequence[SheetRow], games: Sequence[TableResult], people: People, reading: Reading
) -> dict[str, str]:
    """A player has one faction in an event: the one that most of their rows give."""
    said: dict[str, Counter[str]] = defaultdict(Counter)
    for row, game in zip(rows, games, strict=True):
        for side, player in zip("ab", game.players, strict=False):
            if faction := faction_at(row, side, reading):
                if len(said[player]) == 1 and faction not in said[player]:
                    cause = _(
                        "%(name)s has several factions in one event. The most played one is kept."
                    )
                    reading.note(cause % {"name": people.players[player].name}, row)
                said[player][faction] += 1
    return {player: times.most_common(1)[0][0] for player, times in said.items()}
