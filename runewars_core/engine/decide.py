"""`decide`: the one way in to the rules. It returns events, or refuses with a rule id."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple, Union

import msgspec
from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import effects  # noqa: F401 (registers the vocabulary and its frames)
from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Decision
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.history.log import NO_STACK
from runewars_core.engine.rules import recorder_commands
from runewars_core.engine.rules.frames import Frame, Placement, Question, Referee
from runewars_core.engine.rules.phases import rounds
from runewars_core.engine.rules.score import end_game
from runewars_core.engine.rules.setup.steps import SetupStep
from runewars_core.engine.text import _
from runewars_core.engine.value import subclasses

# Far more than any command needs. It stops card data, such as an upload's, that would never end.
MOST_STEPS = 5_000


class State(NamedTuple):
    board: Board
    stack: tuple[Frame, ...]
    sequence: int  # of the latest entry


class Outcome(NamedTuple):
    command: cmd.AnyCommand | None  # as it should be recorded
    events: tuple[ev.Event, ...]
    stack: tuple[Frame, ...]
    board: Board


@cache
def _stack_decoder() -> msgspec.json.Decoder[Any]:
    frames: Any = Union[tuple(subclasses(Frame))]  # noqa: UP007
    return msgspec.json.Decoder(tuple[frames, ...])


def read_stack(raw: msgspec.Raw) -> tuple[Frame, ...]:
    """Raises `msgspec.DecodeError` for frames that these rules no longer have."""
    return () if raw == NO_STACK else tuple(_stack_decoder().decode(raw))


def write_stack(stack: tuple[Frame, ...]) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(stack)) if stack else NO_STACK


def begin(board: Board) -> Outcome:
    """Set up a new game as far as its first question."""
    ref = Referee(board, [SetupStep()])
    _run(ref)
    return Outcome(None, tuple(ref.events), tuple(ref.stack), ref.board)


def _questions(state: State) -> dict[str, Question]:
    """The open questions, each by its decision's id."""
    board = state.board
    if board.result:
        return {}
    if state.stack:
        top = state.stack[-1]
        return {str(state.sequence): top} if isinstance(top, Question) else {}
    return {
        f"orders-{board.round}-{q.player}"
        if isinstance(q, rounds.GiveOrders)
        else str(state.sequence): q
        for q in rounds.resting_questions(board)
    }


def open_decisions(state: State) -> tuple[Decision, ...]:
    ref = Referee(state.board, state.stack[:-1])
    return tuple([replace(q.ask(ref), id=key) for key, q in _questions(state).items()])


def decide(
    state: State, seat: int | None, command: cmd.AnyCommand, asked: Iterable[Decision] = ()
) -> Outcome:
    """What a command causes. A seat of None is a judge, or the site itself.

    An `Undo` needs the log, so `Game.play` first settles where it goes and who must agree.
    `asked` are this state's open decisions, if the caller has them: it saves listing them again.
    """
    if state.board.result:
        raise Stale("GAME-1", _("The game is over."))
    ref = Referee(state.board, state.stack)
    if isinstance(command, cmd.Answer):
        command = _answer(ref, state, seat, command, asked)
    else:
        _interrupt(ref, seat, command)
    if not (ref.events and isinstance(ref.events[-1], ev.Retracted)):
        _run(ref)
    return Outcome(command, tuple(ref.events), tuple(ref.stack), ref.board)


def _answer(
    ref: Referee, state: State, seat: int | None, command: Any, asked: Iterable[Decision]
) -> cmd.AnyCommand:
    question = _questions(state).get(command.decision)
    if question is None:
        raise Stale("GAME-8", _("That decision has already been answered."))
    del ref.stack[-1:]
    for decision in asked:
        if decision.id == command.decision:
            ref.listed = decision.options
    if seat != question.seat(ref) and not ref.in_person:
        raise Refused("GAME-4", _("That decision is not yours to make."))
    if isinstance(command, cmd.Draw) and command.typed:
        recorder_commands.only_in_person(ref)
    if isinstance(command, cmd.Choose) and isinstance(question, Placement):
        # Record the pose, since which samples are offered is no rule and may change.
        options = ref.listed or question.ask(ref).options
        poses = [o.pose for o in options if o.id == command.option and o.pose]
        command = cmd.Place(command.decision, poses[0]) if poses else command
    if isinstance(command, cmd.Skip):
        recorder_commands.skip(ref, question, command)
    elif isinstance(command, cmd.EnterLosses):
        recorder_commands.losses(ref, question, command)
    else:
        question.answer(ref, command)
    recorded: cmd.AnyCommand = command
    return recorded


def _interrupt(ref: Referee, seat: int | None, command: cmd.AnyCommand) -> None:
    match command:
        case cmd.Concede() if seat is not None:
            end_game(ref, "concession", loser=seat)
        case cmd.Forfeit() if seat is None:
            end_game(ref, "abandoned", loser=command.seat)
        case cmd.CallTime() if seat is None or ref.in_person:
            ref.emit(ev.TimeCalled())
        case cmd.PlayOnline() if seat is None:
            recorder_commands.play_online(ref)
        case cmd.Adjust() if seat is None or ref.in_person:
            recorder_commands.apply_changes(ref, command.changes, command.note)
        case cmd.Adjust() if seat is not None:
            recorder_commands.ask_consent(ref, recorder_commands.Consent(seat, adjustment=command))
        case cmd.Undo() if seat is not None:
            recorder_commands.ask_consent(ref, recorder_commands.Consent(seat, undo_to=command.to))
        case cmd.Checkpoint():
            recorder_commands.checkpoint(ref, command)
        case cmd.DeclareResult():
            recorder_commands.declare_result(ref, command)
        case cmd.KeepOutcome():
            recorder_commands.keep_outcome(ref, command)
        case cmd.HoldRound() | cmd.HoldResult():
            recorder_commands.hold(ref, command)
        case _:
            raise Refused("GAME-8", _("That command is not yours to give."))


def _run(ref: Referee) -> None:
    for _step in range(MOST_STEPS):
        if ref.board.result:
            ref.stack.clear()
            return
        if not ref.stack:
            if not rounds.carry_on(ref):
                return
            continue
        frame = ref.stack.pop()
        if not frame.moot(ref.board) and not frame.advance(ref):
            ref.stack.append(frame)
            return
    raise Refused("MOD-6", _("These cards set each other off without end."))
