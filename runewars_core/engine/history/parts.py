"""A game recorded in person, in the parts that a player would name and may amend."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.history import log
from runewars_core.engine.history.log import Entry

# "steps" are the answers outside activations: set-up, the end of a round, the runes.
PartKind = Literal["activation", "adjustment", "checkpoint", "ending", "steps"]


class Part(NamedTuple):
    kind: PartKind
    round: int
    phase: str  # as it began
    after: int  # the entry that it follows
    entries: list[Entry]

    @property
    def first(self) -> int:
        return self.entries[0].sequence

    @property
    def last(self) -> int:
        return self.entries[-1].sequence

    @property
    def unit(self) -> str:
        """The unit that activates."""
        command = self.entries[0].command
        return command.unit if isinstance(command, cmd.Reveal | cmd.KeepOutcome) else ""

    @property
    def whole(self) -> bool:
        """Whether nothing of it is left to record."""
        last = self.entries[-1]
        if self.kind == "activation":
            done = last.at_rest or ev.ActivationEnded(self.unit) in last.events
            return done or isinstance(last.command, cmd.KeepOutcome)
        return last.at_rest or self.kind in ("checkpoint", "ending")


def parts_of(entries: Sequence[Entry]) -> list[Part]:
    """Of the entries that stand, after the first."""
    parts: list[Part] = []
    number, phase, after = 0, "setup", 1
    for entry in log.not_undone(entries):
        if entry.command is not None and not is_scaffolding(entry.command):
            kind = _opened_by(entry.command)
            if kind or not parts or parts[-1].whole:
                kind = kind or ("adjustment" if isinstance(entry.command, cmd.Adjust) else "steps")
                parts.append(Part(kind, number, phase, after, []))
            parts[-1].entries.append(entry)
            after = entry.sequence
        for event in entry.events:
            if isinstance(event, ev.RoundStarted):
                number, phase = event.round, "command"
            elif isinstance(event, ev.PhaseStarted):
                phase = event.phase
    return parts


def is_scaffolding(command: cmd.AnyCommand | None) -> bool:
    """What one amendment needed in order to keep the later entries. The next makes its own."""
    return isinstance(command, cmd.HoldRound | cmd.HoldResult) or command == cmd.KeepOutcome()


def _opened_by(command: cmd.AnyCommand) -> PartKind | None:
    match command:
        case cmd.Reveal():
            return "activation"
        case cmd.KeepOutcome():
            return "activation" if command.unit else "adjustment"
        case cmd.Checkpoint():
            return "checkpoint"
        case cmd.DeclareResult() | cmd.Concede() | cmd.Forfeit():
            return "ending"
    return None


def own_events(entries: Sequence[Entry]) -> Iterator[ev.Event]:
    """Without the end of the round or of the game, which can share the last of the entries."""
    for entry in entries:
        for event in entry.events:
            if event == ev.PhaseStarted("end") or isinstance(event, ev.GameEnded):
                return
            yield event


def losses_in(entries: Sequence[Entry]) -> Counter[str]:
    """The wounds that each unit took."""
    wounds: Counter[str] = Counter()
    for event in own_events(entries):
        if isinstance(event, ev.FiguresWounded):
            wounds[event.unit] += event.wounds
    return wounds
