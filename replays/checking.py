"""The check of a stored game. It writes a report, and never changes a result."""

from hashlib import sha256
from typing import Any

import msgspec

from replays import store
from replays.languages import in_each_language, in_this_language
from replays.models import Game
from runewars_core.engine import cards
from runewars_core.engine.cards.differences import CardDifference, card_differences
from runewars_core.engine.findings import Finding, Override
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.engine.verify import INTEGRITY, Status, verify


class CheckReport(msgspec.Struct, frozen=True):
    status: Status
    findings: tuple[Finding, ...]
    overrides: tuple[Override, ...]
    unjudged: tuple[int, ...]
    typed_dice: tuple[int, ...]
    card_differences: tuple[CardDifference, ...]
    entries: int
    finished: bool
    final_hash: str
    rules: int  # the version that checked it


def check_key(game: Game) -> str:
    return sha256(f"check {game.length} {game.head}".encode()).hexdigest()


def check(game: Game) -> dict[str, Any]:
    """The report as JSON values: in each language if it has sentences, otherwise in one."""
    report = _report(game)
    if not report.findings:
        return {"en": msgspec.to_builtins(report)}
    return in_each_language(lambda: msgspec.to_builtins(_report(game)))


def _report(game: Game) -> CheckReport:
    # From the stored lines, not from what this process remembers of them.
    store.forget(game)
    battle = store.load(game)
    report = verify(battle.entries, store.lines(game))
    findings = report.findings
    if game.damage:
        findings += (Finding(game.length + 1, INTEGRITY, in_this_language(game.damage)),)
    return CheckReport(
        "failed" if findings else report.status,
        findings,
        report.overrides,
        report.unjudged,
        report.typed_dice,
        card_differences(battle.board.catalogue, cards.catalogue()),
        report.entries,
        report.finished,
        game.final_hash,
        RULES_VERSION,
    )
