"""Checking a game: its hashes, every command by the rules, and what qualifies the verdict."""

from collections.abc import Iterator, Sequence

from runewars_core.engine import cards
from runewars_core.engine import commands as cmd
from runewars_core.engine.board import SEATS
from runewars_core.engine.cards.differences import CardDifference
from runewars_core.engine.catalogue.model import Catalogue, PackLabel
from runewars_core.engine.checking.amendments_check import (
    AmendmentFacts,
    amendment_facts,
    amendment_findings,
    how_amended,
)
from runewars_core.engine.checking.commands_check import SLACK, decide_again
from runewars_core.engine.checking.findings import INTEGRITY, Finding, Override, weighed
from runewars_core.engine.checking.interventions import interventions
from runewars_core.engine.checking.setup_check import ArmyProblem, check_setup
from runewars_core.engine.checking.verdict import NOT_OK, Qualification, Status, passing_status
from runewars_core.engine.gamefile import Damage, GameFile
from runewars_core.engine.history import log
from runewars_core.engine.history.log import Entry
from runewars_core.engine.rule_changes import FIRST_RULES_VERSION, RULES_VERSION
from runewars_core.engine.text import _
from runewars_core.engine.value import Value

__all__ = ["INTEGRITY", "SLACK", "Report", "Status", "verify", "verify_file"]


class Report(Value, frozen=True):
    status: Status
    findings: tuple[Finding, ...]
    overrides: tuple[Override, ...]
    unjudged: tuple[int, ...]  # entries that are right by their own rules, but not by today's
    typed_dice: tuple[int, ...]  # entries whose dice, cards or runes were typed in
    entries: int
    finished: bool
    final_hash: str
    card_differences: tuple[CardDifference, ...] = ()
    army_problems: tuple[ArmyProblem, ...] = ()
    qualifications: tuple[Qualification, ...] = ()
    amendments: tuple[AmendmentFacts, ...] = ()
    pack: PackLabel | None = None  # that the game was compared with
    claimed_pack: PackLabel | None = None  # that the game says it was played under

    @property
    def ok(self) -> bool:
        return self.status not in NOT_OK


def verify_file(file: GameFile, catalogue: Catalogue | None = None) -> Report:
    return verify(file.game.entries, file.lines, flaw=file.flaw, catalogue=catalogue)


def verify(
    entries: Sequence[Entry],
    lines: Sequence[bytes] | None = None,
    *,
    flaw: Damage | None = None,
    catalogue: Catalogue | None = None,
) -> Report:
    """`lines` are the entries as stored. Without them, the entries are hashed as encoded now.

    `flaw` is what was wrong with the file that they came from. The game's cards are compared with
    `catalogue`, by default the installation's. The pack that the game names counts for nothing.
    """
    findings = list(_log_findings(entries, lines))
    if entries[0].rules > RULES_VERSION:
        # Its rules and cards are unknown, and what looks like damage may be a new kind of event.
        status: Status = "failed" if findings else "newer-rules"
        over = log.fold(entries).result is not None
        return Report(status, tuple(findings), (), (), (), len(entries), over, entries[-1].hash)

    redecided = decide_again(entries)
    catalogue = catalogue or cards.catalogue()
    findings += [weighed(finding, catalogue) for finding in redecided.findings]
    findings += amendment_findings(entries)
    if flaw:
        findings.append(Finding(flaw.entry, INTEGRITY, flaw.message))
    newer = next((entry for entry in entries if entry.rules > RULES_VERSION), None)
    if newer and findings:
        message = _("From here on it claims rules version %(rules)d, which this release lacks.")
        findings.append(Finding(newer.sequence, INTEGRITY, message % {"rules": newer.rules}))

    board = redecided.boards[-1]
    setup = check_setup(board.setup, entries[0].rules, catalogue)
    overrides = interventions(entries, redecided.boards)
    amended = amendment_facts(entries)
    holds: dict[Qualification, object] = {
        "older-rules": redecided.older,
        "overrides": overrides,
        "table": board.setup.settings.mode == "table",
        "amended": how_amended(amended) == "amended",
        "filled-in": how_amended(amended) == "filled-in",
        "unfinished": board.result is None,
    }
    qualifications = (*setup.qualifications, *(key for key, held in holds.items() if held))
    return Report(
        "failed" if findings else "newer-rules" if newer else passing_status(qualifications),
        tuple(sorted(findings, key=lambda finding: finding.entry)),
        overrides,
        tuple(redecided.older),
        tuple(e.sequence for e in entries if isinstance(e.command, cmd.Draw) and e.command.typed),
        len(entries),
        board.result is not None,
        entries[-1].hash,
        setup.card_differences,
        setup.army_problems,
        qualifications,
        amended,
        catalogue.pack,
        board.catalogue.pack,
    )


def _log_findings(entries: Sequence[Entry], lines: Sequence[bytes] | None) -> Iterator[Finding]:
    """What is wrong with the log as a log, under any version of the rules."""
    previous: Entry | None = None
    for index, entry in enumerate(entries):
        line = lines[index] if lines else log.encode_entry(entry)
        if log.hash_of(line, previous.hash if previous else "") != entry.hash:
            message = _(
                "This entry does not match its hash, so it was changed after it was played."
            )
            yield Finding(entry.sequence, INTEGRITY, message)
        if entry.sequence != index + 1 or entry.seat not in (None, *SEATS):
            yield Finding(
                entry.sequence, INTEGRITY, _("This entry's number or seat is not possible.")
            )
        if previous and entry.rules < previous.rules:
            message = _("This entry claims older rules than the one before it.")
            yield Finding(entry.sequence, INTEGRITY, message)
        elif not previous and entry.rules < FIRST_RULES_VERSION:
            message = _("No release ever had rules version %(rules)d.")
            yield Finding(entry.sequence, INTEGRITY, message % {"rules": entry.rules})
        previous = entry
