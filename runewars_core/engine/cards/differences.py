"""Where the values that a game carries are not those of this installation."""

from typing import Literal

import msgspec

from runewars_core.engine.cards.model import Card, Catalogue

DECKS = ("units", "upgrades", "conditions", "morale", "terrain", "deployments", "objectives")
# These say what a card is called and how well it is known, not how it plays.
_DESCRIPTIVE = frozenset(Card.__struct_fields__)


class CardDifference(msgspec.Struct, frozen=True):
    """Values that the game was played with and this installation does not have."""

    deck: str  # one of DECKS, or "dice", "energy" or "measures"
    card: str = ""
    fields: tuple[str, ...] = ()
    how: Literal["differs", "unknown"] = "differs"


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
