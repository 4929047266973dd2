"""The check of a stored game. It writes a report, and never changes a result."""

from hashlib import sha256
from typing import Any

import msgspec

from replays import store
from replays.languages import in_each_language, in_this_language
from replays.models import StoredGame
from runewars_core.engine.cards.differences import CardDifference
from runewars_core.engine.catalogue.model import PackLabel
from runewars_core.engine.checking.amendments_check import AmendmentFacts
from runewars_core.engine.checking.findings import Finding, Override
from runewars_core.engine.checking.setup_check import ArmyProblem
from runewars_core.engine.checking.verdict import Qualification, Status
from runewars_core.engine.gamefile import Damage
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.engine.verify import verify
from runewars_core.packs.models import pack_cards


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
    army_problems: tuple[ArmyProblem, ...]
    qualifications: tuple[Qualification, ...]
    amendments: tuple[AmendmentFacts, ...] = ()
    pack: PackLabel | None = None
    claimed_pack: PackLabel | None = None


def check_key(game: StoredGame) -> str:
    under = f" {game.check_pack_id}" if game.check_pack_id else ""
    return sha256(f"check {game.length} {game.head}{under}".encode()).hexdigest()


def check(game: StoredGame) -> dict[str, Any]:
    """The report as JSON values: in each language if it has sentences, otherwise in one."""
    report = _report(game)
    if not (report.findings or report.army_problems):
        return {"en": msgspec.to_builtins(report)}
    return in_each_language(lambda: msgspec.to_builtins(_report(game)))


def _report(game: StoredGame) -> CheckReport:
    # From the stored lines, not from what this process remembers of them.
    store.forget(game)
    flaw = Damage(game.length + 1, in_this_language(game.damage)) if game.damage else None
    cards = pack_cards(game.check_pack_id)
    report = verify(store.load(game).entries, store.lines(game), flaw=flaw, catalogue=cards)
    facts = msgspec.structs.asdict(report)
    facts.update(final_hash=game.final_hash, rules=RULES_VERSION)
    return CheckReport(**facts)
