"""Work in progress, as a stack of frozen frames that can be saved in the middle of an attack.

The engine pops a frame and advances it. A frame emits events, pushes more frames, or waits for an
answer. A waiting frame is asked again whenever the game is loaded, so asking must change nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import ActionKind
from runewars_core.engine.commands import Answer, Choose, ChooseMany, Draw, Place
from runewars_core.engine.decisions import Chance, Decision, Option
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose, rounded_pose
from runewars_core.engine.history.apply import apply
from runewars_core.engine.rulebook.names import unit_name
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit
from runewars_core.engine.value import Value, tag_of

DECLINE = "no"


class Referee:
    """The board and the stack while one command is being decided."""

    __slots__ = ("board", "events", "listed", "stack")

    def __init__(self, board: Board, stack: Iterable["Frame"] = ()) -> None:
        self.board = board
        self.stack = list(stack)
        self.events: list[ev.Event] = []
        self.listed: tuple[Option, ...] = ()  # for the question being answered, if already known

    @property
    def in_person(self) -> bool:
        return self.board.mode == "table"

    def emit(self, event: ev.Event) -> None:
        self.board = apply(self.board, event)
        self.events.append(event)

    def push(self, *frames: "Frame") -> None:
        """The frames run in the order given, before anything pushed earlier."""
        self.stack.extend(reversed(frames))

    def cancel(self, unit_id: str, kind: ActionKind, rule: str) -> None:
        """The action does not happen, so nor does anything that would follow from it."""
        self.emit(ev.ActionCancelled(unit_id, kind, rule))
        waiting = [i for i, frame in enumerate(self.stack) if frame.follows == (unit_id, kind)]
        if waiting:
            del self.stack[waiting[-1]]

    def drop(self, unwanted: Callable[["Frame"], bool]) -> None:
        self.stack = [frame for frame in self.stack if not unwanted(frame)]

    def unit(self, unit_id: str) -> Unit:
        return self.board.units[unit_id]

    def name(self, unit_id: str) -> str:
        return unit_name(self.board, unit_id)


class Frame(Value, frozen=True, tag_field="frame", tag=tag_of):
    @property
    def follows(self) -> tuple[str, str] | None:
        """The unit and kind of the action that this frame waits on, if any."""
        return None

    @property
    def steps_ahead(self) -> tuple[str, ...]:
        """Of the frame that carries on an attack or an activation: the steps still to come."""
        return ()

    def moot(self, board: Board) -> bool:
        """A frame about a unit is forgotten when that unit is destroyed."""
        unit = getattr(self, "unit", "")
        return bool(unit) and board.units[unit].destroyed

    def advance(self, ref: Referee) -> bool:
        """Do what needs no answer. False: the frame is waiting, and has changed nothing."""
        raise NotImplementedError


class Step(Frame, frozen=True):
    def run(self, ref: Referee) -> None:
        raise NotImplementedError

    def advance(self, ref: Referee) -> bool:
        self.run(ref)
        return True


class Replaceable(Step, frozen=True):
    """What a card may do something else instead of. The card's window lies just above it."""


class Question(Frame, frozen=True):
    rule: ClassVar[str]

    def seat(self, ref: Referee) -> int:
        """Who answers: by default, the player of the frame's unit."""
        return ref.unit(getattr(self, "unit")).seat  # noqa: B009

    def ask(self, ref: Referee) -> Decision:
        raise NotImplementedError

    def answer(self, ref: Referee, command: Answer) -> None:
        raise NotImplementedError

    def skip(self, ref: Referee) -> None:
        """What is left to do when the question cannot be asked, or a recorder passes over it."""

    def refusal(self) -> Refused:
        return Refused(self.rule, _("That is not one of the answers allowed here."))


def way_out() -> Option:
    """For a question that a game was left at under older rules, and today's give no answer to."""
    return Option(DECLINE, _("It cannot be done: go on"))


class Choice(Question, frozen=True):
    """Pick one option. With only one, nothing is asked."""

    def options(self, ref: Referee) -> list[Option]:
        raise NotImplementedError

    def offered(self, ref: Referee) -> Iterable[Option]:
        """The options one at a time. Deciding seldom needs them all, so costly ones are lazy."""
        return self.options(ref)

    def chosen(self, ref: Referee, option: Option) -> None:
        raise NotImplementedError

    def advance(self, ref: Referee) -> bool:
        options = list(islice(self.offered(ref), 2))
        if len(options) > 1:
            return False
        if options:
            self.chosen(ref, options[0])
        else:
            self.skip(ref)
        return True

    def answer(self, ref: Referee, command: Answer) -> None:
        if isinstance(command, Choose):
            # A lone "no" may be the way out, which is none of the question's own options.
            known = len(ref.listed) > 1 or (ref.listed and command.option != DECLINE)
            for option in ref.listed if known else self.offered(ref):
                if option.id == command.option:
                    return self.chosen(ref, option)
            if command.option == DECLINE and not self.options(ref):
                return self.skip(ref)
        raise self.refusal()

    def decision(
        self,
        ref: Referee,
        kind: str,
        prompt: str,
        *,
        topic: str = "",
        propose: bool = False,
        options: list[Option] | None = None,
    ) -> Decision:
        """Declining is proposed where it is an option; with `propose`, the first option is."""
        options = options or self.options(ref) or [way_out()]
        ids = [option.id for option in options]
        default = (ids[0],) if propose else (DECLINE,) if DECLINE in ids else None
        return Decision(
            seat=self.seat(ref),
            kind=kind,
            rule=self.rule,
            prompt=prompt,
            unit=getattr(self, "unit", ""),
            options=tuple(options),
            default=default,
            topic=topic,
        )


class Many(Question, frozen=True):
    """Pick several options."""

    def options(self, ref: Referee) -> list[Option]:
        raise NotImplementedError

    def bounds(self, ref: Referee, available: int) -> tuple[int, int]:
        return 0, available

    def chosen(self, ref: Referee, options: list[Option]) -> None:
        raise NotImplementedError

    def advance(self, ref: Referee) -> bool:
        options = self.options(ref)
        least, most = self.bounds(ref, len(options))
        alike = least == most and len({option.label for option in options}) == 1
        if most and least < len(options) and not alike:
            return False
        self.chosen(ref, options[:most])
        return True

    def answer(self, ref: Referee, command: Answer) -> None:
        if not isinstance(command, ChooseMany):
            raise self.refusal()
        options = self.options(ref)
        picked = [option for option in options if option.id in command.options]
        if len(picked) != len(command.options):
            raise self.refusal()
        least, most = self.bounds(ref, len(options))
        if not least <= len(picked) <= most:
            message = _("Pick from %(least)d to %(most)d.") % {"least": least, "most": most}
            raise Refused(self.rule, message)
        self.chosen(ref, picked)

    def decision(
        self, ref: Referee, kind: str, prompt: str, *, default: tuple[str, ...] | None = None
    ) -> Decision:
        options = self.options(ref)
        least, most = self.bounds(ref, len(options))
        return Decision(
            seat=self.seat(ref),
            kind=kind,
            form="many",
            rule=self.rule,
            prompt=prompt,
            unit=getattr(self, "unit", ""),
            options=tuple(options),
            least=least,
            most=most,
            default=default,
        )


class Placement(Question, frozen=True):
    """Put something anywhere legal. With no legal place among the candidates, it is skipped."""

    samples: ClassVar[int] = 24

    def candidates(self, ref: Referee) -> Iterable[Pose]:
        raise NotImplementedError

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        """Why the pose is not legal, if it is not."""
        raise NotImplementedError

    def snapped(self, ref: Referee, pose: Pose) -> Pose:
        """The pose that a finger's rough drop stands for."""
        return pose

    def placed(self, ref: Referee, pose: Pose) -> None:
        raise NotImplementedError

    def legal(self, ref: Referee) -> Iterator[Pose]:
        return (pose for pose in self.candidates(ref) if self.fault(ref, pose) is None)

    def options(self, ref: Referee) -> tuple[Option, ...]:
        label = _("Position %(number)d")
        return tuple(
            Option(f"place-{number}", label % {"number": number}, pose=pose)
            for number, pose in enumerate(islice(self.legal(ref), self.samples), 1)
        )

    def advance(self, ref: Referee) -> bool:
        if ref.in_person or next(self.legal(ref), None) is not None:
            return False
        self.skip(ref)
        return True

    def answer(self, ref: Referee, command: Answer) -> None:
        if not isinstance(command, Place):
            raise self.refusal()
        pose = checked_pose(ref.board, command.pose)
        fault = self.fault(ref, pose)
        if fault is not None and self.fault(ref, near := self.snapped(ref, pose)) is None:
            pose, fault = near, None
        if fault is not None:
            if not (command.overrule and ref.in_person):
                raise fault
            ref.emit(ev.Overruled(fault.rule, "placement", getattr(self, "unit", "")))
        self.placed(ref, pose)


class Roll(Question, frozen=True):
    """Chance: dice, cards or energy tokens."""

    def chance(self, ref: Referee) -> Chance:
        raise NotImplementedError

    def drawn(self, ref: Referee, values: tuple[str, ...]) -> None:
        raise NotImplementedError

    def advance(self, ref: Referee) -> bool:
        if any(source.count for source in self.chance(ref).sources):
            return False
        self.drawn(ref, ())
        return True

    def answer(self, ref: Referee, command: Answer) -> None:
        if not isinstance(command, Draw):
            raise self.refusal()
        sources = self.chance(ref).sources
        expected = sum(source.count for source in sources)
        if len(command.values) != expected:
            message = _("%(expected)d results are needed, not %(given)d.")
            raise Refused(self.rule, message % {"expected": expected, "given": len(command.values)})
        values = iter(command.values)
        for source in sources:
            taken = list(islice(values, source.count))
            for value, times in Counter(taken).items():
                if source.values.count(value) < times:
                    message = _("“%(value)s” cannot come up here.") % {"value": value[:60]}
                    raise Refused(self.rule, message)
        self.drawn(ref, command.values)

    def decision(self, ref: Referee, kind: str, prompt: str) -> Decision:
        return Decision(
            seat=self.seat(ref),
            kind=kind,
            form="chance",
            rule=self.rule,
            prompt=prompt,
            unit=getattr(self, "unit", ""),
            chance=self.chance(ref),
        )


def checked_pose(board: Board, pose: Pose) -> Pose:
    """Round a pose that a client sent. Even an overruled one must be on or near the mat."""
    width, depth = board.setup.area
    near = -width <= pose.x <= 2 * width and -depth <= pose.y <= 2 * depth
    if not (near and abs(pose.facing) <= 3600):
        raise Refused("MOVE-5", _("That position is off the table."))
    return rounded_pose(pose.x, pose.y, pose.facing)
