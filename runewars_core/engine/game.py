"""A game: its log, the board that the log folds to, and the decisions now open.

>>> from random import Random
>>> game = new_game().settled(Random(1))
>>> [(decision.seat, decision.kind) for decision in game.decisions]
[(0, 'orders'), (1, 'orders')]
"""

import time as clock
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random

import msgspec

from runewars_core.engine import cards
from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.armies.model import Army
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Catalogue
from runewars_core.engine.decide import (
    Outcome,
    State,
    begin,
    decide,
    open_decisions,
    read_stack,
    write_stack,
)
from runewars_core.engine.decisions import Decision
from runewars_core.engine.errors import Refused
from runewars_core.engine.history import amendments, log
from runewars_core.engine.history.apply import opening_board
from runewars_core.engine.history.log import MAX_ENTRIES, Entry
from runewars_core.engine.history.undo import undo_is_free, undo_target
from runewars_core.engine.lazy import lazy
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.engine.rules.frames import Frame, Roll
from runewars_core.engine.rules.setup.game_creation import game_created
from runewars_core.engine.setup import Settings
from runewars_core.engine.text import _, language


def _now(time: int | None) -> int:
    return int(clock.time() * 1000) if time is None else time


@dataclass(frozen=True)
class Game:
    """Immutable: playing returns a new game, whose last entry is the one to store."""

    entries: tuple[Entry, ...]
    board: Board

    @classmethod
    def load(cls, entries: Iterable[Entry]) -> "Game":
        stored = tuple(entries)
        return cls(stored, log.fold(stored))

    def extended(self, entries: Iterable[Entry]) -> "Game":
        """This game with later entries of its log, folding only those."""
        later, board = tuple(entries), self.board
        if any(log.retraction(entry) is not None for entry in later):
            return Game.load(self.entries + later)
        for entry in later:
            board = log.folded(board, entry)
        return Game(self.entries + later, board) if later else self

    def at(self, sequence: int) -> "Game":
        """The game as it stood after an entry. Playing on from it makes a branch."""
        return Game.load(self.entries[: max(1, sequence)])

    @property
    def finished(self) -> bool:
        return self.board.result is not None

    @lazy
    def _stack(self) -> tuple[Frame, ...] | None:
        try:
            return read_stack(self.entries[-1].stack)
        except msgspec.DecodeError:
            return None

    @property
    def resumable(self) -> bool:
        """False if an upgrade has changed the work in progress; `restarted` then mends it."""
        return self._stack is not None

    @property
    def state(self) -> State:
        if self._stack is None:
            raise Refused("GAME-8", _("This activation began under older rules, and must restart."))
        return State(self.board, self._stack, len(self.entries))

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """What is open now, with anything already answered last. Its words are translated."""
        code = language()
        if code not in self._asked:
            self._asked[code] = open_decisions(self.state) if self.resumable else ()
        return self._asked[code]

    @lazy
    def _asked(self) -> dict[str, tuple[Decision, ...]]:
        """Listing the options is most of a move's work, and each move wants them several times."""
        return {}

    def play(self, seat: int | None, command: cmd.AnyCommand, *, time: int | None = None) -> "Game":
        """Raises `Refused`, or its subclass `Stale`. A seat of None is a judge or the site."""
        if len(self.entries) >= MAX_ENTRIES:
            raise Refused(
                "GAME-1", _("A game holds at most %(most)d entries.") % {"most": MAX_ENTRIES}
            )
        if isinstance(command, cmd.Undo):
            outcome = decide_undo(self.entries, self.board, seat, command, lambda: self.state)
        else:
            outcome = decide(self.state, seat, command, self._asked.get(language(), ()))
        last = outcome.events[-1] if outcome.events else None
        stack = write_stack(outcome.stack)
        if isinstance(last, ev.Retracted):
            stack = self.entries[last.to - 1].stack
        sequence = len(self.entries) + 1
        entry = Entry(
            sequence, _now(time), seat, outcome.command, outcome.events, RULES_VERSION, stack
        )
        stored = log.sealed(entry, self.entries[-1].hash)
        if stored.events == outcome.events and not isinstance(last, ev.Retracted):
            return Game((*self.entries, stored), outcome.board)  # Deciding has folded them.
        return self.extended([stored])

    def settled(self, rng: Random, *, time: int | None = None) -> "Game":
        """Roll and draw until a player must answer. A server passes `SystemRandom()`."""
        game = self
        while (decision := game.chance) and decision.chance:
            draw = cmd.Draw(decision.id, decision.chance.sample(rng))
            game = game.play(decision.seat, draw, time=time)
        return game

    @property
    def chance(self) -> Decision | None:
        """The open decision, if it is a roll or a draw."""
        rolling = self._stack and isinstance(self._stack[-1], Roll)
        return self.decisions[0] if rolling else None

    def restarted(self, *, time: int | None = None) -> "Game":
        """Back to the last moment when nothing was under way, or to the start of set-up."""
        rests = [entry.sequence for entry in log.not_undone(self.entries) if entry.at_rest]
        return self.play(None, cmd.Undo(max(rests, default=1)), time=time)


def decide_undo(
    entries: Sequence[Entry],
    board: Board,
    seat: int | None,
    command: cmd.Undo,
    state: Callable[[], State],
) -> Outcome:
    """In person even the game's end can be taken back."""
    in_person = board.mode == "table"
    if board.result and not in_person:
        raise Refused("GAME-1", _("The game is over."))
    undo = cmd.Undo(undo_target(entries, seat, command.to, in_person=in_person))
    if seat is None or in_person or undo_is_free(entries, seat, undo.to):
        return Outcome(undo, (ev.Retracted(undo.to),), (), board)
    return decide(state(), seat, undo)


def decide_amendment(entries: Sequence[Entry], board: Board, command: cmd.Amend) -> Outcome:
    """The entry that opens an amendment. `tabletop.mending` makes the whole of one."""
    if board.mode != "table":
        raise Refused("GAME-8", _("That is only for a game recorded at a real table."))
    span = (command.to, command.through)
    if command.undoes:
        latest = amendments.undoable(entries)
        possible = latest is not None and span == (latest.sequence - 1, latest.last)
    else:
        kept = {entry.sequence for entry in log.not_undone(entries)}
        possible = command.to <= command.through and kept.issuperset(span)
    if not possible:
        raise Refused("GAME-8", _("The game cannot go back to that moment."))
    return Outcome(command, (ev.Retracted(command.to),), (), board)


def new_game(
    settings: Settings | None = None,
    armies: tuple[Army, Army] | None = None,
    catalogue: Catalogue | None = None,
    *,
    time: int | None = None,
) -> Game:
    """By default the introductory battle, with the installation's cards."""
    created = game_created(settings or Settings(), armies, catalogue or cards.catalogue())
    outcome = begin(opening_board(created))
    events = (created, *outcome.events)
    entry = Entry(1, _now(time), None, None, events, RULES_VERSION, write_stack(outcome.stack))
    return Game.load([log.sealed(entry, "")])
