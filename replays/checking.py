"""The check of a stored game. It writes a report, and never changes a result."""

from hashlib import sha256
from typing import Any, Literal

import msgspec

from replays import store
from replays.languages import in_each_language, in_this_language
from replays.models import Game
from runewars_core.engine import cards
from runewars_core.engine.cards.model import Catalogue
from runewars_core.engine.findings import Finding, Override
from runewars_core.engine.log import RULES_VERSION
from runewars_core.engine.verify import INTEGRITY, Status, verify

DECKS = ("units", "upgrades", "conditions", "morale", "terrain", "deployments", "objectives")
# These say what a card is called and how well it is known, not how it plays.
_DESCRIPTIVE = frozenset({"sure", "name", "spanish", "aliases", "note", "notes", "source"})


class CardDifference(msgspec.Struct, frozen=True):
    """Values that the game was played with and this installation does not have."""

    deck: str  # one of DECKS, or "dice", "energy" or "measures"
    card: str = ""
    fields: tuple[str, ...] = ()
    how: Literal["differs", "unknown"] = "differs"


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


def card_differences(played: Catalogue, installed: Catalogue) -> tuple[CardDifference, ...]:
    """A game is checked by the values that it carries, so a reader must know if those are odd."""
    found = []
    for deck in DECKS:
        for key, card in getattr(played, deck).items():
            ours = getattr(installed, deck).get(key)
            if ours is None:
                found.append(CardDifference(deck, key, how="unknown"))
            elif fields := _differing(card, ours):
                found.append(CardDifference(deck, key, fields))
    if fields := _differing(played.measures, installed.measures):
        found.append(CardDifference("measures", fields=fields))
    for deck in ("dice", "energy"):
        if getattr(played, deck) != getattr(installed, deck):
            found.append(CardDifference(deck))
    return tuple(found)


def _differing(one: msgspec.Struct, other: msgspec.Struct) -> tuple[str, ...]:
    return tuple(
        name
        for name in one.__struct_fields__
        if name not in _DESCRIPTIVE and _json(getattr(one, name)) != _json(getattr(other, name))
    )


def _json(value: object) -> object:
    return msgspec.json.decode(msgspec.json.encode(value))
