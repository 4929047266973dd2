"""Deciding a game's later entries again, after a correction.

A recorded answer goes to the question that it answered, if that is still asked, and a new question
is passed over. The part fits if it then has the moves, attacks, dice and losses that it had.
Otherwise its recorded outcome is kept, as an override. Nothing here is a rule: `decide` judges all.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Board, Result
from runewars_core.engine.decide import State, decide, open_decisions, read_stack, write_stack
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import Game
from runewars_core.engine.geometry import Pose, rounded_pose
from runewars_core.engine.history import log
from runewars_core.engine.history.apply import apply_all
from runewars_core.engine.history.log import MAX_ENTRIES, Entry
from runewars_core.engine.history.parts import Part, losses_in, own_events
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.engine.rules.frames import Frame
from runewars_core.engine.rules.phases.rounds import END_ROUND
from runewars_core.engine.tabletop.kept_outcomes import kept_changes, meaningful
from runewars_core.engine.tabletop.scribe import passing
from runewars_core.engine.text import _

BY_HAND = ev.Overruled("SCO-5", "result")


class Mended(NamedTuple):
    entry: Entry  # with no hash yet
    origin: int
    state: State


class Mender:
    """Plays on from `start`, for `seat`, keeping the `later` parts of `game` and its `result`."""

    def __init__(
        self,
        game: Game,
        start: State,
        later: Sequence[Part],
        result: Result | None,
        seat: int | None,
    ) -> None:
        self.game, self.start, self.result, self.seat = game, start, result, seat
        self.later = deque(later)
        self.done: list[Mended] = []
        self._boards = list(log.boards(game.entries)) if later else []
        ending = log.not_undone(game.entries)[-1]
        self._by_hand = BY_HAND in ending.events or result != game.board.result

    @property
    def state(self) -> State:
        return self.done[-1].state if self.done else self.start

    @property
    def board(self) -> Board:
        return self.state.board

    def play(self, command: cmd.AnyCommand, origin: Entry | None = None) -> None:
        """Holds the round open for its later parts, and the result as it was recorded."""
        mark, holds = len(self.done), list[cmd.AnyCommand]()
        events = self._append(command, origin).events
        if ev.PhaseStarted("end") in events and self._round_goes_on(mark):
            holds = [cmd.HoldRound()]
        elif self.board.result and self.result:
            kept = self.board.result == self.result and (BY_HAND in events or not self._by_hand)
            holds = [] if kept else [cmd.HoldResult(self.result)]
        if holds:
            del self.done[mark:]
            self._append(holds[0])
            self._append(command, origin)

    def _round_goes_on(self, mark: int) -> bool:
        board = (self.done[mark - 1].state if mark else self.start).board
        waiting = self.later and (self.later[0].round, self.later[0].phase)
        return not board.held_open and waiting == (board.round, "activation")

    def _append(self, command: cmd.AnyCommand, origin: Entry | None = None) -> Entry:
        state = self.state
        if state.sequence >= MAX_ENTRIES:
            message = _("A game holds at most %(most)d entries.") % {"most": MAX_ENTRIES}
            raise Refused("GAME-1", message)
        if isinstance(command, cmd.Answer):
            command = replace(command, decision=str(state.sequence))
        seat = origin.seat if origin else self.seat
        outcome = decide(state, seat, command)
        sequence, stack = state.sequence + 1, write_stack(outcome.stack)
        entry = Entry(sequence, 0, seat, outcome.command, outcome.events, RULES_VERSION, stack)
        after = State(outcome.board, outcome.stack, sequence)
        self.done.append(Mended(entry, origin.sequence if origin else 0, after))
        return entry

    def pass_over(self) -> None:
        """Answer the open question as the engine proposes, or leave it unrecorded."""
        decision = open_decisions(self.state)[0]
        self.play(cmd.Choose("", END_ROUND) if decision.form == "reveal" else passing(decision))

    def come_to_rest(self) -> None:
        while self.state.stack and not self.board.result:
            self.pass_over()

    def reach_round(self, number: int) -> None:
        """A round with no activation recorded ends with a checkpoint that changes nothing."""
        while self.board.round < number and not self.board.result:
            if self.board.last_seat is None and self.board.phase != "end":
                self.play(cmd.Checkpoint())
            else:
                self.pass_over()

    def carry_over(self) -> None:
        while self.later:
            part = self.later[0]
            if part.kind != "ending":
                self._reach(part)
            self.later.popleft()
            if not self.board.result:
                self._carry(part)
            elif part.kind not in ("ending", "steps"):
                message = _(
                    "With this change the game would end in round %(round)d, and what was "
                    "recorded after that would be lost."
                )
                raise Refused("GAME-8", message % {"round": self.board.round})
        if self.result and not self.board.result:
            self.play(cmd.DeclareResult(self.result))

    def _reach(self, part: Part) -> None:
        self.reach_round(part.round)
        if part.phase == "end":
            while (self.board.round, self.board.phase) == (part.round, "activation"):
                self.pass_over()
        elif (
            part.kind != "checkpoint" and self.game.entries[part.after - 1].at_rest
        ) or part.kind == "activation":
            self.come_to_rest()

    def _carry(self, part: Part) -> None:
        first, mark = part.entries[0], len(self.done)
        if isinstance(first.command, cmd.Checkpoint):
            return self._carry_checkpoint(first, first.command)
        if part.kind == "ending":
            if first.command and self.result == self.game.board.result:
                self.play(first.command, first)
            return None
        if not isinstance(first.command, cmd.KeepOutcome):
            with suppress(Refused):
                self._answer_again(part)
                if _fits(part, [done.entry for done in self.done[mark:]]):
                    return None
        del self.done[mark:]
        return self._keep_outcome(part)

    def _carry_checkpoint(self, entry: Entry, command: cmd.Checkpoint) -> None:
        with suppress(Refused):
            return self.play(command, entry)
        # It is the players' word on how things stood, so a unit that it places is back.
        recorded = self._boards[entry.sequence - 1].units
        named = dict.fromkeys(getattr(change, "unit", "") for change in command.changes)
        back = [
            cmd.SetFigures(key, recorded[key].figures)
            for key in named
            if key and self.board.units[key].destroyed and recorded[key].in_play
        ]
        self.play(cmd.KeepOutcome(), entry)
        changes = meaningful([*back, *command.changes], self.board)
        return self.play(cmd.Checkpoint(changes, command.inferred), entry)

    def _keep_outcome(self, part: Part) -> None:
        before = self._boards[part.first - 2]
        after = apply_all(before, own_events(part.entries))
        if part.kind == "steps":
            self.come_to_rest()
            after = replace(before, energy=self._boards[part.last - 1].energy)
        command = part.entries[0].command
        order = command.order if isinstance(command, cmd.Reveal | cmd.KeepOutcome) else None
        if not self.board.result:
            changes = kept_changes(before, after, self.board)
            self.play(cmd.KeepOutcome(part.unit, order, changes), part.entries[0])

    def _answer_again(self, part: Part) -> None:
        waiting = deque((entry, self._asked_before(entry)) for entry in part.entries)
        begun = False
        while waiting and not self.board.result:
            entry, asked = waiting[0]
            asking = _topic(self.state.stack)
            if not isinstance(entry.command, cmd.Answer) or (part.unit and not begun):
                assert entry.command
                self.play(entry.command, entry)
            elif part.unit and not self._under_way(part):
                pass
            elif asked == asking:
                # Ending the round is the one answer at rest, and belongs to its own round.
                if asking or self.board.round == part.round:
                    self._answer(entry, entry.command)
            elif asking and all(asking != later for _entry, later in waiting):
                self.pass_over()
                continue
            begun = True
            waiting.popleft()
        while part.unit and part.whole and self._under_way(part):
            self.pass_over()

    def _under_way(self, part: Part) -> bool:
        board = self.board
        activating = (board.round, board.phase) == (part.round, "activation")
        return activating and bool(self.state.stack)

    def _answer(self, entry: Entry, command: cmd.AnyCommand) -> None:
        for answer in self._readings(entry, command):
            with suppress(Refused):
                return self.play(answer, entry)
        return self.pass_over()

    def _readings(self, entry: Entry, command: cmd.AnyCommand) -> Iterator[cmd.AnyCommand]:
        """A reform is the same turn from wherever the unit now stands, unless it was overruled."""
        moves = [event for event in entry.events[:1] if isinstance(event, ev.UnitMoved)]
        if isinstance(command, cmd.Place) and moves:
            then = self._boards[entry.sequence - 2].units[moves[0].unit].pose
            now = self.board.units[moves[0].unit].pose
            if then and now and then != now:
                yield cmd.Place("", _moved_with(command.pose, then, now))
        yield command

    def _asked_before(self, entry: Entry) -> tuple[object, ...] | None:
        try:
            return _topic(read_stack(self.game.entries[entry.sequence - 2].stack))
        except msgspec.DecodeError:  # from older rules
            return None


def _topic(stack: Sequence[Frame]) -> tuple[object, ...]:
    """What the open question is about, without the amounts that a correction may change."""
    if not stack:
        return ()
    values = msgspec.structs.astuple(stack[-1])
    return type(stack[-1]), *(value for value in values if isinstance(value, str))


def _fits(part: Part, again: Sequence[Entry]) -> bool:
    """In person an answer may overrule a measurement, but not one that the players never did."""
    same = _account(part, again) == _account(part, part.entries)
    return same and _overruled(again) <= _overruled(part.entries)


def _overruled(entries: Sequence[Entry]) -> set[tuple[str, str]]:
    measured = ("target", "placement", "collision")
    overrides = [event for event in own_events(entries) if isinstance(event, ev.Overruled)]
    return {(event.what, event.unit) for event in overrides if event.what in measured}


def _account(part: Part, entries: Sequence[Entry]) -> tuple[object, ...]:
    """What must stay the same for a part to fit. A change by hand says itself how things stand."""
    dice = [entry.command.values for entry in entries if isinstance(entry.command, cmd.Draw)]
    if part.kind != "activation":
        return (dice,)
    deeds: list[tuple[str, str]] = []
    for event in own_events(entries):
        if isinstance(event, ev.UnitMoved) and event.how in ("march", "shift", "reform", "leave"):
            deeds.append((event.unit, event.how))
        elif isinstance(event, ev.AttackDeclared):
            deeds.append((event.attack.attacker, event.attack.defender))
    return dice, deeds, losses_in(entries)


def _moved_with(pose: Pose, then: Pose, now: Pose) -> Pose:
    turn = now.facing - then.facing
    sine, cosine = math.sin(math.radians(turn)), math.cos(math.radians(turn))
    x, y = pose.x - then.x, pose.y - then.y
    return rounded_pose(
        now.x + x * cosine - y * sine, now.y + x * sine + y * cosine, pose.facing + turn
    )
