"""The log: one entry a command, each chained to the one before by its hash.

An entry's hash is the SHA-256 of the previous hash followed by the entry as compact JSON with
sorted keys and no `hash`. It is taken over the stored text's values, not over today's structs, so
it still holds after old shapes are upgraded on reading.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, Union

import msgspec
from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.commands import AnyCommand
from runewars_core.engine.history.apply import apply_all, opening_board
from runewars_core.engine.value import Value

MAX_ENTRIES = 20_000  # a long 200-point game has about 1,000
NO_STACK = msgspec.Raw(b"[]")
_OPENERS = (
    *(ev.GameCreated, ev.CardsDrawn, ev.TerrainPlaced, ev.EnergyCast, ev.RoundStarted),
    *(ev.ActivationStarted, ev.CheckpointRecorded, ev.Retracted, ev.UnitMoved, ev.OrdersSet),
    *(ev.Overruled, ev.MarkerPlaced),
)

if TYPE_CHECKING:
    AnyEvent = ev.Event
else:
    AnyEvent = Union[tuple(ev.Event.__subclasses__())]  # noqa: UP007


class Entry(Value, frozen=True):
    sequence: int  # from 1
    time: int  # milliseconds since 1970, UTC
    seat: int | None  # None: a judge, or the site itself
    command: AnyCommand | None  # None only in the first entry, which creates the game
    events: tuple[AnyEvent, ...]
    rules: int
    # Work in progress, left unread until play resumes: watching never depends on its shapes.
    stack: msgspec.Raw = NO_STACK
    hash: str = ""

    @property
    def at_rest(self) -> bool:
        """Whether nothing is under way after it, as between activations."""
        return self.stack == NO_STACK


class Logged(Protocol):
    """An entry, whole or as a viewer sees it."""

    @property
    def sequence(self) -> int: ...

    @property
    def events(self) -> tuple[ev.Event, ...]: ...


L = TypeVar("L", bound=Logged)
_ENTRY = msgspec.json.Decoder(Entry)
_CANONICAL = msgspec.json.Encoder(order="sorted")


def encode_entry(entry: Entry) -> bytes:
    return msgspec.json.encode(entry)


def decode_entry(line: bytes | str) -> Entry:
    """Raises `msgspec.DecodeError` for a line that is not an entry."""
    return _ENTRY.decode(line)


def hash_of(line: bytes, previous: str) -> str:
    fields: dict[str, Any] = msgspec.json.decode(line)
    fields.pop("hash", None)
    return _digest(fields, previous)


def _digest(values: object, previous: str) -> str:
    return sha256(previous.encode() + _CANONICAL.encode(values)).hexdigest()


def sealed(entry: Entry, previous: str) -> Entry:
    """The entry exactly as it will read back from storage, with its hash."""
    stored = decode_entry(encode_entry(entry))
    # Its values are now the stored text's. Only the stack is still text, whose keys need sorting.
    stack = NO_STACK if stored.stack is NO_STACK else msgspec.json.decode(stored.stack)
    return replace(stored, hash=_digest(replace(stored, stack=stack, hash=""), previous))


def retraction(entry: Logged) -> int | None:
    """The entry that this one goes back to, if it is an undo."""
    last = entry.events[-1] if entry.events else None
    return last.to if type(last) is ev.Retracted else None


def not_undone(entries: Sequence[L]) -> list[L]:
    """The entries that no undo has taken back, without the undos themselves."""
    kept: list[L] = []
    back_to = entries[-1].sequence if entries else 0
    for entry in reversed(entries):
        if entry.sequence <= back_to:
            to = retraction(entry)
            if to is None:
                kept.append(entry)
            else:
                back_to = to
    return kept[::-1]


def opens(board: Board, entry: Logged) -> bool:
    """Whether an entry, played on that board, starts an activation, a phase or the like."""
    if board.active and not retraction(entry):
        return any(
            isinstance(e, ev.ActivationStarted | ev.CheckpointRecorded) for e in entry.events
        )
    if board.phase == "command" and board.ordered and not retraction(entry):
        return False
    return any(isinstance(e, _OPENERS) for e in entry.events)


def folded(board: Board, entry: Logged) -> Board:
    return apply_all(board, entry.events)


def opening(entries: Sequence[Logged]) -> Board:
    created = entries[0].events[0]
    if not isinstance(created, ev.GameCreated):
        raise ValueError("the first entry does not create a game")
    return opening_board(created)


def fold(entries: Sequence[Logged]) -> Board:
    """The board after the last of these entries."""
    return apply_all(opening(entries), [e for entry in not_undone(entries) for e in entry.events])


def boards(entries: Sequence[Logged]) -> Iterator[Board]:
    """The board after each entry in turn."""
    history = [opening(entries)]
    for entry in entries:
        to = retraction(entry)
        history.append(folded(history[-1], entry) if to is None else history[to])
        yield history[-1]
