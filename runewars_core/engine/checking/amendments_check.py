"""What each amendment changed, and whether it kept all that it says it kept.

Its entries are decided like any others. What is checked here is its claim: that apart from the
correction, the game is the one that was recorded.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Result
from runewars_core.engine.checking.findings import Finding
from runewars_core.engine.history import amendments, log
from runewars_core.engine.history.amendments import Amendment
from runewars_core.engine.history.log import Entry
from runewars_core.engine.history.parts import losses_in, parts_of
from runewars_core.engine.text import _
from runewars_core.engine.value import Value

_BY_HAND = ev.Overruled("SCO-5", "result")
# What an amendment may add to get from one kept entry to the next.
_LINKS = (cmd.Choose, cmd.ChooseMany, cmd.Skip, cmd.HoldRound, cmd.HoldResult, cmd.DeclareResult)


class AmendmentFacts(Value, frozen=True):
    entry: int
    # It only adds to a record of rounds, as checkpoints from photos do, and sets nothing aside.
    fills_in: bool = False
    undone: bool = False
    conflicts: tuple[int, ...] = ()  # its entries that keep an outcome which no longer fits


def amendment_facts(entries: Sequence[Entry]) -> tuple[AmendmentFacts, ...]:
    """Of each amendment, apart from those that undo another."""
    standing = {amendment.sequence for amendment in amendments.in_force(entries)}
    first = amendments.first_recorded(entries)
    facts = []
    for amendment in amendments.amendments(entries):
        header = amendment.command
        if header.undoes:
            continue
        before = log.not_undone(entries[: amendment.sequence - 1])
        from_play = [e for e in before if e.sequence > header.to and first.get(e.sequence, 1)]
        disturbed = any(
            e.sequence <= header.through or isinstance(e.command, cmd.Reveal) for e in from_play
        )
        found = conflicts_of(entries, amendment)
        fills_in = not (disturbed or found or header.result)
        undone = amendment.sequence not in standing
        facts.append(AmendmentFacts(amendment.sequence, fills_in, undone, found))
    return tuple(facts)


def how_amended(facts: Sequence[AmendmentFacts]) -> Literal["", "amended", "filled-in"]:
    fills_in = {amendment.fills_in for amendment in facts if not amendment.undone}
    return "amended" if False in fills_in else "filled-in" if fills_in else ""


def conflicts_of(entries: Sequence[Entry], amendment: Amendment) -> tuple[int, ...]:
    origins, added = amendment.origins, entries[amendment.sequence : amendment.last]
    found = [
        entry.sequence
        for entry in added
        if isinstance(entry.command, cmd.KeepOutcome)
        and not isinstance(entries[origins.get(entry.sequence, 1) - 1].command, cmd.KeepOutcome)
    ]
    ending = log.not_undone(entries[: amendment.sequence - 1])[-1]
    scored = _result(ending) and _BY_HAND not in ending.events
    given_up = isinstance(ending.command, cmd.Concede | cmd.Forfeit)
    kept = added and _BY_HAND in added[-1].events and not amendment.command.result
    return (*found, added[-1].sequence) if scored and kept and not given_up else tuple(found)


def _result(entry: Entry) -> Result | None:
    return next((e.result for e in entry.events if isinstance(e, ev.GameEnded)), None)


def amendment_findings(entries: Sequence[Entry]) -> Iterator[Finding]:
    for amendment in amendments.amendments(entries):
        if message := _fault(entries, amendment):
            yield Finding(amendment.sequence, "GAME-8", message)


def _fault(entries: Sequence[Entry], amendment: Amendment) -> str:
    header = amendment.command
    added = entries[amendment.sequence : amendment.last]
    whole = len(added) == len(header.origins) and header.corrected <= len(added)
    if not whole or any(log.retraction(entry) is not None for entry in added):
        return _("This amendment is not whole.")
    before, after = entries[: amendment.sequence - 1], entries[: amendment.last]
    standing = log.not_undone(before)
    later = {entry.sequence: entry for entry in standing if entry.sequence > header.through}
    if not _carried_faithfully(added, header, later):
        return _("This amendment alters later entries that it says it kept.")
    now = {amendment.origins.get(part.first): part for part in parts_of(after)}
    for part in parts_of(before):
        if part.first in later and part.kind not in ("ending", "steps"):
            if part.first not in header.origins:
                return _("This amendment drops later entries that it says it kept.")
            again = now.get(part.first)
            overridden = again and isinstance(again.entries[0].command, cmd.KeepOutcome)
            same = again and losses_in(again.entries) == losses_in(part.entries)
            if part.kind == "activation" and not (overridden or same):
                return _("This amendment alters later entries that it says it kept.")
    due = header.result or _result(standing[-1])
    if due and (later or not header.undoes) and _result(log.not_undone(after)[-1]) != due:
        return _("This amendment does not keep the game's result.")
    return ""


def _carried_faithfully(added: Sequence[Entry], header: cmd.Amend, later: dict[int, Entry]) -> bool:
    reached, overridden = 0, 0
    for index, (entry, origin) in enumerate(zip(added, header.origins, strict=True)):
        command = entry.command
        if not origin:
            rolled = isinstance(command, cmd.Draw) and not command.typed
            link = isinstance(command, _LINKS) or command == cmd.Checkpoint()
            if rolled or not (link or index < header.corrected):
                return False
            continue
        if origin not in later or origin < reached or index < header.corrected:
            return False
        if isinstance(command, cmd.KeepOutcome):
            overridden = origin
        elif origin == overridden:  # a checkpoint, without what no longer means anything
            if not isinstance(command, cmd.Checkpoint):
                return False
        elif origin == reached or not _same(command, later[origin].command):
            return False
        reached = origin
    return True


def _same(command: cmd.AnyCommand | None, recorded: cmd.AnyCommand | None) -> bool:
    """A placement that the rules allow goes with its unit, wherever that now stands."""
    if isinstance(command, cmd.Place) and isinstance(recorded, cmd.Place) and not command.overrule:
        return True
    if isinstance(command, cmd.Answer) and isinstance(recorded, cmd.Answer):
        return replace(command, decision="") == replace(recorded, decision="")
    return command == recorded
