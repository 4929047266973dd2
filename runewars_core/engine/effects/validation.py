"""Checking that cards use only the vocabulary, as an owner's file or an upload may not."""

from runewars_core.engine.catalogue.model import Catalogue, MoraleCard, PlayedCard, UnitCard
from runewars_core.engine.effects.describe import describe_card
from runewars_core.engine.errors import Mistakes
from runewars_core.engine.rules.abilities.amounts import amount_words
from runewars_core.engine.rules.abilities.timing import WINDOWS


def check_abilities(catalogue: Catalogue) -> None:
    """Raises `Mistakes`, naming the card's key. Putting a card into words reads all of it."""
    sections = {
        "units": catalogue.units,
        "upgrades": catalogue.upgrades,
        "conditions": catalogue.conditions,
        "morale": catalogue.morale,
    }
    for section, cards in sections.items():
        for key, card in cards.items():  # type: ignore[attr-defined]
            try:
                _check(card)
            except (ValueError, KeyError, RecursionError) as error:
                raise Mistakes({f"{section}.{key}": str(error)}) from None


def _check(card: PlayedCard | MoraleCard) -> None:
    if isinstance(card, PlayedCard):
        for ability in card.abilities or ():
            if ability.when not in WINDOWS:
                raise ValueError(f"when = {ability.when!r} is not a timing window")
            if ability.when == "always" and any(c.get("do") != "boost" for c in ability.do):
                raise ValueError('an ability with when = "always" can only boost')
    if isinstance(card, UnitCard):
        amount_words(card.defense)
    describe_card(card)
