"""Finding cards of any kind, and summing one up as plain data."""

from collections.abc import Mapping
from typing import Any

from runewars_core.engine.catalogue import completeness
from runewars_core.engine.catalogue.model import (
    CARD_SECTIONS,
    Card,
    Catalogue,
    UnitCard,
    UpgradeCard,
)
from runewars_core.engine.catalogue.names import full_name, plain, stand_ins
from runewars_core.engine.catalogue.spanish_names import spanish_name

# Each kind of card, with its section of the catalogue and its class.
KINDS = {name.removesuffix("s"): (name, shape) for name, shape in CARD_SECTIONS.items()}


def cards_of(catalogue: Catalogue, kind: str) -> Mapping[str, Card]:
    cards: Mapping[str, Card] = getattr(catalogue, KINDS[kind][0]) if kind in KINDS else {}
    return cards


def kind_of(card: Card) -> str:
    return next(kind for kind, (_, shape) in KINDS.items() if isinstance(card, shape))


def find_cards(
    catalogue: Catalogue,
    *,
    search: str = "",
    kind: str = "",
    faction: str = "",
    slot: str = "",
    support: str = "",
) -> list[Card]:
    """The cards that pass every filter given. A faction's cards include the neutral upgrades."""
    words = [plain(word) for word in search.split()]

    def passes(card: Card) -> bool:
        names = plain("".join((card.name, spanish_name(card), card.id, *card.aliases)))
        bought = isinstance(card, UnitCard | UpgradeCard)
        return (
            all(word in names for word in words)
            and (not faction or (bought and getattr(card, "faction", None) in (faction, None)))
            and (not slot or slot in getattr(card, "slots", ()))
            and support in ("", completeness.support(card))
        )

    kinds = [kind] if kind else KINDS
    return [card for kind in kinds for card in cards_of(catalogue, kind).values() if passes(card)]


def card_summary(card: Card) -> dict[str, Any]:
    return {
        "id": card.id,
        "kind": kind_of(card),
        "name": full_name(card),
        "faction": getattr(card, "faction", None),
        "costs": costs_of(card),
        "slots": list(getattr(card, "slots", ())),
        "support": completeness.support(card),
        "banned": card.banned,
        "missing": completeness.missing_facts(card),
        "stand_ins": stand_ins(card),
        "sure": dict(card.sure),
    }


def costs_of(card: Card) -> list[int]:
    """A unit's price at each size, an upgrade's if it is known, and otherwise none."""
    if isinstance(card, UnitCard):
        return sorted({row.cost for row in card.configurations})
    return [card.cost] if isinstance(card, UpgradeCard) and card.cost is not None else []
