"""Who supplied each fact of a rule pack: its `credits` table, by section, card and part.

Credits are not part of the cards, since a game's log holds its cards and can never lose a name.
"""

from collections.abc import Collection
from typing import Any

from runewars_core.engine.cards.overrides import NOT_FACTS, PART_OF, Credits, Document
from runewars_core.engine.catalogue.builtin import builtin_catalogue
from runewars_core.engine.catalogue.model import CARD_SECTIONS

BOX = "box"  # stands where a card's id would, for the measures


def credits_of(credits: Credits, section: str, card_id: str) -> dict[str, str]:
    return credits.get(section, {}).get(card_id or BOX, {})


def _tables(document: Document) -> dict[tuple[str, str], Document]:
    """The document is not checked yet, so anything may have the wrong shape."""
    sections = {name: document.get(name) for name in CARD_SECTIONS}
    sections["measures"] = {BOX: document.get("measures")}
    return {
        (section, key): table
        for section, cards in sections.items()
        if isinstance(cards, dict)
        for key, table in cards.items()
        if isinstance(table, dict)
    }


def _marks(table: Document) -> dict[str, Any]:
    return dict(table["sure"]) if isinstance(table.get("sure"), dict) else {}


def _facts(section: str, table: Document) -> dict[str, Document]:
    """What the table says, by the part that it speaks for."""
    facts: dict[str, Document] = {p: {} for p, mark in _marks(table).items() if mark == "owner"}
    for field, value in table.items():
        if field not in NOT_FACTS:
            facts.setdefault(PART_OF.get(section, {}).get(field, field), {})[field] = value
    return facts


def credited(before: Document, after: Document, change: Document, name: str) -> Document:
    """`after`, with `name` on each fact that the change supplied, and no credit left over."""
    earlier, asked, credits = _tables(before), _tables(change), before.get("credits", {})
    result = {key: value for key, value in after.items() if key != "credits"}
    kept: Credits = {}
    for (section, key), table in _tables(after).items():
        old, new = _facts(section, earlier.get((section, key), {})), _facts(section, table)
        fresh = [part for part in new if new[part] != old.get(part)]
        names = {p: n for p, n in credits_of(credits, section, key).items() if p in new}
        names |= dict.fromkeys(fresh, name)
        if key != BOX and key not in getattr(builtin_catalogue(), section, ()):
            names = {"card": credits_of(credits, section, key).get("card", name)}
        if any(names.values()):
            kept.setdefault(section, {})[key] = {p: n for p, n in names.items() if n}
        # A copy's marks, or a resized outline's, end when the fact itself is supplied.
        spent = (set(fresh) & _marks(table).keys()) - _marks(asked.get((section, key), {})).keys()
        if spent:
            table["sure"] = {p: mark for p, mark in _marks(table).items() if p not in spent}
    return result | ({"credits": kept} if kept else {})


def without_names(document: Document, names: Collection[str]) -> Document:
    erased = {name.casefold() for name in names}
    credits = {
        section: {
            key: {part: name for part, name in parts.items() if name.casefold() not in erased}
            for key, parts in cards.items()
        }
        for section, cards in document.get("credits", {}).items()
    }
    return document | ({"credits": credits} if credits else {})
