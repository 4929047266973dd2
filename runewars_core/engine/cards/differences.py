"""Where the values that a game carries are not those of this installation."""

import gzip
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

import msgspec

from runewars_core.engine.catalogue.builtin import DATA, builtin_catalogue
from runewars_core.engine.catalogue.model import CARD_SECTIONS, Card, Catalogue
from runewars_core.engine.value import plain_json

# These say how well a card is known, not which card it is or how it plays.
_DESCRIPTIVE = frozenset(Card.__struct_fields__) - {"name"}

Plain = int | float | str


class CardDifference(msgspec.Struct, frozen=True):
    """Values that the game was played with and this installation does not have."""

    deck: str  # one of CARD_SECTIONS, or "dice", "energy", "measures" or "terrain_deck"
    card: str = ""
    fields: tuple[str, ...] = ()
    # Unknown: only the game has the card. Missing: the game's deck lacks it.
    how: Literal["differs", "unknown", "missing"] = "differs"
    # For each field that is one number or word: the game's value, and the installation's.
    values: dict[str, tuple[Plain, Plain]] = {}


def card_differences(played: Catalogue, installed: Catalogue) -> tuple[CardDifference, ...]:
    """`installed` holds just the cards that this game would be given here."""
    return tuple(_differences(played, installed))


def _differences(played: Catalogue, installed: Catalogue) -> Iterator[CardDifference]:
    for deck in CARD_SECTIONS:
        theirs, ours = getattr(played, deck), getattr(installed, deck)
        for key, card in theirs.items():
            if key in ours:
                yield from _differing(deck, key, card, ours[key])
            else:
                yield CardDifference(deck, key, how="unknown")
        yield from (CardDifference(deck, key, how="missing") for key in ours if key not in theirs)
    yield from _differing("measures", "", played.measures, installed.measures)
    for deck in ("dice", "energy", "terrain_deck"):
        if getattr(played, deck) != getattr(installed, deck):
            yield CardDifference(deck)


def _differing(
    deck: str, card: str, theirs: msgspec.Struct, ours: msgspec.Struct
) -> Iterator[CardDifference]:
    if theirs == ours:
        return
    pairs = {
        name: (getattr(theirs, name), getattr(ours, name))
        for name in theirs.__struct_fields__
        if name not in _DESCRIPTIVE
        and plain_json(getattr(theirs, name)) != plain_json(getattr(ours, name))
    }
    if pairs:
        plain = {n: p for n, p in pairs.items() if all(type(v) in (int, float, str) for v in p)}
        yield CardDifference(deck, card, tuple(pairs), values=plain)


def uncorrected(installed: Catalogue, rules: int) -> Catalogue:
    """The installation's cards as they were under an earlier version of the rules.

    What the owner has overridden stays: the earlier release laid it over its cards too.
    """
    earlier: Catalogue = _reverted(installed, builtin_catalogue(), _released(rules))
    return earlier


@cache
def _released(rules: int) -> Catalogue:
    packed = (DATA / f"rules-{rules}.json.gz").read_bytes()
    return msgspec.json.decode(gzip.decompress(packed), type=Catalogue)


def _reverted(ours: Any, builtin: Any, released: Any) -> Any:
    if ours == builtin:
        return released
    if isinstance(ours, msgspec.Struct) and type(ours) is type(builtin) is type(released):
        fields = map(msgspec.structs.asdict, (ours, builtin, released))
        return type(ours)(**_reverted(*fields))
    if all(isinstance(each, dict) for each in (ours, builtin, released)):
        return {
            key: _reverted(value, builtin.get(key), released.get(key))
            for key, value in ours.items()
            if key in released or value != builtin.get(key)
        }
    return ours
