"""Bounds on cards from elsewhere: those in a game file, and those in a rule pack.

These are not rules. They only make sure that whatever is played with the cards can be drawn,
scored and put into words.
"""

from typing import Any

from runewars_core.engine.cards.validation import Causes
from runewars_core.engine.catalogue.model import CARD_SECTIONS, MOST_OUTLINE_POINTS, Catalogue
from runewars_core.engine.text import _

LARGEST_NUMBER = 100_000
LONGEST_TEXT = 2_000
LONGEST_LIST = 500
DEEPEST = 24


def oversized(value: Any, depth: int = 0) -> tuple[str, str] | None:
    """The path to the first part of plain data that is too large, and the cause."""
    kind = type(value)
    if kind is str and len(value) > LONGEST_TEXT:
        return "", _("a text is over %(most)s characters") % {"most": LONGEST_TEXT}
    if (kind is int or kind is float) and not abs(value) <= LARGEST_NUMBER:
        return "", _("a number is over %(most)s") % {"most": LARGEST_NUMBER}
    if kind is dict or kind is list or kind is tuple:
        if len(value) > LONGEST_LIST:
            return "", _("a list has over %(most)s items") % {"most": LONGEST_LIST}
        if depth >= DEEPEST:
            return "", _("values are nested over %(most)s deep") % {"most": DEEPEST}
        for key, item in value.items() if kind is dict else enumerate(value):
            if kind is dict and (found := oversized(key)):
                return found
            if found := oversized(item, depth + 1):
                return (f".{key}" if kind is dict else f"[{key}]") + found[0], found[1]
    return None


def out_of_bounds(cards: Catalogue) -> Causes:
    """Each value that no game may hold, as its key and the cause."""
    measures = cards.measures
    for name in (
        "tray",
        "range_segment",
        "token_diameter",
        "straight",
        "turn_radii",
        "wheel_radii",
    ):
        lengths = getattr(measures, name)
        yield from _within(1, 1000, f"measures.{name}", *(_several(lengths) or (0,)))
    yield from _within(1, 180, "measures.turn_angle", measures.turn_angle)
    yield from _within(1, 180, "measures.wheel_angle", measures.wheel_angle)
    if not 0 <= measures.arc_angle < 90:
        yield "measures.arc_angle", _("must be under 90.")
    for colour in ("red", "blue", "white"):
        if not cards.dice.get(colour):
            yield f"dice.{colour}", _("a die needs faces.")
    for index, token in enumerate(cards.energy):
        runes = [count for face in token for count in face.values()] if token else [-1]
        yield from _within(0, 20, f"energy[{index}]", *runes)
    copies = [card.copies for card in cards.morale.values()]
    if not 0 < sum(copies) <= 500 or min(copies) < 0:
        yield "morale", _("the deck must have from 1 to 500 cards.")
    for section in CARD_SECTIONS:
        for key, card in getattr(cards, section).items():
            if key != card.id:
                yield f"{section}.{key}.id", _("must be the same as the card's key.")
    for key, unit in cards.units.items():
        yield from _within(1, 9, f"units.{key}.figures_per_tray", unit.figures_per_tray)
        yield from _within(1, LARGEST_NUMBER, f"units.{key}.wound_threshold", unit.wound_threshold)
    for key, piece in cards.terrain.items():
        if not 3 <= len(piece.outline) <= MOST_OUTLINE_POINTS:
            cause = _("an outline has 3 to %(most)s points") % {"most": MOST_OUTLINE_POINTS}
            yield f"terrain.{key}.outline", cause
        if not all(isinstance(keyword.value, int) for keyword in piece.keywords):
            yield f"terrain.{key}.keywords", _("each needs a whole number.")


def odd_area(name: str, sides: tuple[float, float]) -> Causes:
    return _within(100, 10_000, f"measures.areas.{name}", *sides)


def _several(value: float | tuple[float, ...]) -> tuple[float, ...]:
    return value if isinstance(value, tuple) else (value,)


def _within(least: int, most: int, key: str, *numbers: float) -> Causes:
    if not all(least <= number <= most for number in numbers):
        yield key, _("must be from %(least)s to %(most)s.") % {"least": least, "most": most}
