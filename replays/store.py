"""The event store: appending to a game's log, and loading it folded.

What `load` returns holds every secret. Outside this app, use `replays.selectors`.
"""

from collections import OrderedDict
from collections.abc import Sequence
from threading import Lock
from typing import Any
from uuid import UUID

from django.utils import timezone

from replays.models import LogEntry, StoredGame
from runewars_core.engine.events import ActivationStarted
from runewars_core.engine.game import Game
from runewars_core.engine.history import log
from runewars_core.site.db.long_writes import PreparedRows, give_keys
from runewars_core.site.db.rows import row_where, update_row, values_of

CACHED_ENTRIES = 20_000  # over all games: about 30 MB
CARDS_AS_ENTRIES = 70  # what the cards in a game's first entry weigh
# With querysets for this and `row`, loading a game takes 1.4 times as long and misses its target.
_LINES = (
    f"SELECT line FROM {LogEntry._meta.db_table} "
    "WHERE game_id = %s AND sequence BETWEEN %s AND %s ORDER BY sequence"
)


def _weight(battle: Game) -> int:
    return len(battle.entries) + CARDS_AS_ENTRIES


class _Folded:
    """The games last used in this process. A hit is checked against the row's hash."""

    def __init__(self) -> None:
        self._games: OrderedDict[str, Game] = OrderedDict()
        self._entries = 0
        self._lock = Lock()

    def get(self, key: str) -> Game | None:
        with self._lock:
            if key in self._games:
                self._games.move_to_end(key)
            return self._games.get(key)

    def put(self, key: str, battle: Game | None) -> None:
        with self._lock:
            if earlier := self._games.pop(key, None):
                self._entries -= _weight(earlier)
            if battle:
                self._games[key] = battle
                self._entries += _weight(battle)
            while self._entries > CACHED_ENTRIES and len(self._games) > 1:
                self._entries -= _weight(self._games.popitem(last=False)[1])


_folded = _Folded()


def row(public_id: str, *, locked: bool = False) -> StoredGame | None:
    return row_where(StoredGame, "public_id = %s", [public_id], locked=locked)


def sent_with(game: StoredGame, key: UUID) -> LogEntry | None:
    """The first of the entries that a retry key appended."""
    return row_where(LogEntry, 'game_id = %s AND "key" = %s', [game.pk, key.hex])


def lines(game: StoredGame, first: int = 1, last: int | None = None) -> list[bytes]:
    found = values_of(_LINES, [game.pk, first, game.length if last is None else last])
    return [bytes(line) for (line,) in found]


def load(game: StoredGame) -> Game:
    """The game as of this row. Only entries that this process has not yet seen are folded."""
    known = _folded.get(game.public_id)
    count = len(known.entries) if known else 0
    if known and count >= game.length and known.entries[game.length - 1].hash == game.head:
        return known if count == game.length else known.at(game.length)
    battle = None
    if known and count < game.length:
        overlap, *later = map(log.decode_entry, lines(game, count))
        if overlap.hash == known.entries[-1].hash:  # if not, its transaction was rolled back
            battle = known.extended(later)
    battle = battle or Game.load(map(log.decode_entry, lines(game)))
    _folded.put(game.public_id, battle)
    return battle


def forget(game: StoredGame) -> None:
    _folded.put(game.public_id, None)


class CopiedLog:
    """A new game's first lines, as they were stored elsewhere, which is what was hashed.

    There may be 20,000, so their rows are made ready before any lock is taken.
    """

    def __init__(self, game: StoredGame, lines: Sequence[bytes]) -> None:
        give_keys([game])
        self.length, self.size = len(lines), sum(map(len, lines))
        self.rows = PreparedRows(
            LogEntry(game_id=game.pk, sequence=sequence, line=line)
            for sequence, line in enumerate(lines, start=1)
        )


def append(
    game: StoredGame, battle: Game, *, key: UUID | None = None, copied: CopiedLog | None = None
) -> None:
    """Store the entries that the row lacks. The caller holds the row's lock."""
    length, size = game.length, game.size
    if copied:
        copied.rows.insert()
        length, size = copied.length, copied.size
    rows = [
        LogEntry(game=game, sequence=sequence, line=log.encode_entry(entry))
        for sequence, entry in enumerate(battle.entries[length:], length + 1)
    ]
    if key:
        rows[0].key, rows[0].through = key, len(battle.entries)
    LogEntry.objects.bulk_create(rows)
    facts = _facts(battle) | {"size": size + sum(len(row.line) for row in rows)}
    changed = {name: value for name, value in facts.items() if getattr(game, name) != value}
    for name, value in changed.items():
        setattr(game, name, value)
    if changed:
        update_row(game, changed)
    _folded.put(game.public_id, battle)


def _facts(battle: Game) -> dict[str, Any]:
    board, result = battle.board, battle.board.result
    return {
        "length": len(battle.entries),
        "head": plain(battle.entries[-1].hash, 64),
        "played_at": timezone.now(),
        "kind": board.setup.settings.kind,
        "mode": board.mode,
        "deployment": plain(board.deployment, 80),
        "objective": plain(board.objective, 80),
        "played": _was_played(battle),
        "finished": result is not None,
        "winner": result.winner if result else None,
        "score_0": result.scores[0] if result else None,
        "score_1": result.scores[1] if result else None,
        "ending": result.ending if result else "",
        "check_status": "",
    }


def _was_played(battle: Game) -> bool:
    """A table may record nothing but its result."""
    board = battle.board
    scored = board.result is not None and board.result.ending not in ("concession", "abandoned")
    events = (event for entry in battle.entries for event in entry.events)
    return (
        board.round > 1
        or (scored and board.mode == "table")
        or any(isinstance(event, ActivationStarted) for event in events)
    )


def plain(text: str, most: int) -> str:
    """Text from a file, made fit for a column of either database."""
    return " ".join(text.replace("\0", " ").split())[:most]
