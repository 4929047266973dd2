"""What players call cards, factions, slots and degrees of certainty, in their language."""

import unicodedata
from collections.abc import Mapping

from runewars_core.engine.catalogue.model import (
    Card,
    Catalogue,
    Faction,
    Measures,
    Sureness,
    UnitType,
    UpgradeCard,
)
from runewars_core.engine.catalogue.spanish_names import spanish_name
from runewars_core.engine.text import _, gettext_noop, language

FACTIONS: dict[Faction, str] = {
    "daqan": gettext_noop("Daqan Lords"),
    "waiqar": gettext_noop("Waiqar the Undying"),
    "latari": gettext_noop("Latari Elves"),
    "uthuk": gettext_noop("Uthuk Y'llan"),
}
UNIT_TYPES: dict[UnitType, str] = {
    "infantry": gettext_noop("infantry"),
    "cavalry": gettext_noop("cavalry"),
    "siege": gettext_noop("siege"),
}
SLOTS = {
    "artifact": gettext_noop("artifact"),
    "unique": gettext_noop("unique"),
    "champion": gettext_noop("champion"),
    "heavy": gettext_noop("heavy"),
    "equipment": gettext_noop("equipment"),
    "heraldry": gettext_noop("heraldry"),
    "music": gettext_noop("music"),
    "training": gettext_noop("training"),
}
SURENESS: dict[Sureness, str] = {
    "confirmed": gettext_noop("confirmed"),
    "single": gettext_noop("from one source only"),
    "derived": gettext_noop("worked out from other facts"),
    "recalled": gettext_noop("from memory, unverified"),
    "assumed": gettext_noop("a stand-in"),
    "missing": gettext_noop("unknown"),
    "owner": gettext_noop("supplied by this site's owner"),
    "organizer": gettext_noop("set by the event's organizer"),
}
DOUBTFUL = ("missing", "assumed", "recalled")  # what only someone with the box can settle
MEASURES = {
    "straight": gettext_noop("Straight templates"),
    "range_segment": gettext_noop("The range ruler"),
    "turn_radii": gettext_noop("Turn templates"),
    "turn_angle": gettext_noop("The angle of a turn"),
    "wheel_radii": gettext_noop("Wheel templates"),
    "wheel_angle": gettext_noop("The angle of a wheel"),
    "arc_angle": gettext_noop("The arc line's angle"),
    "tray": gettext_noop("A tray's side"),
    "token_diameter": gettext_noop("An objective token"),
    "introductory_line": gettext_noop("Where the introductory armies stand"),
    "introductory_inset": gettext_noop("The gap behind the introductory armies"),
}
# Moves and ranges rest on these.
IN_EVERY_GAME = tuple(MEASURES)[: tuple(MEASURES).index("tray") + 1]
PARTS = {
    "card": gettext_noop("The card"),
    "dials": gettext_noop("Dials"),
    "cost": gettext_noop("Cost"),
    "effects": gettext_noop("Effect"),
    "values": gettext_noop("Effect values"),
    "figure": gettext_noop("Figure"),
    "restrictions": gettext_noop("Who may take it"),
    "unique": gettext_noop("Whether it is unique"),
    "slots": gettext_noop("Slot"),
    "configurations": gettext_noop("Sizes, costs and slots"),
    "outline": gettext_noop("Size and shape"),
    "keywords": gettext_noop("Keywords"),
    "capacity": gettext_noop("Capacity"),
    "kind": gettext_noop("Kind"),
    "core_set": gettext_noop("Whether it is in the core set"),
    "zones": gettext_noop("Zones"),
    "terrain": gettext_noop("Terrain"),
    "rule": gettext_noop("Rule"),
    "value": gettext_noop("Value"),
    "name": gettext_noop("Name"),
}


def faction_name(faction: Faction) -> str:
    return _(FACTIONS[faction])


def type_name(unit_type: UnitType) -> str:
    return _(UNIT_TYPES[unit_type])


def slot_name(slot: str) -> str:
    return _(SLOTS.get(slot, slot))


def display_name(card: Card) -> str:
    """The card's name in the reader's language, or in English where no other is known."""
    return spanish_name(card) if language() == "es" else card.name


def plain(word: str) -> str:
    """Without case, accents or apostrophes."""
    return "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if c.isalnum())


def is_hero(card: UpgradeCard) -> bool:
    """Whether this is a hero riding in a unit, of whom there is a card for each unit type."""
    return bool(card.unique_name and card.figure and card.unit_types)


def full_name(card: Card) -> str:
    """`display_name`, telling a hero's upgrade cards from each other and from their unit card."""
    if isinstance(card, UpgradeCard) and is_hero(card):
        return f"{display_name(card)} ({type_name(card.unit_types[0])})"
    return display_name(card)


def supplier(cards: Catalogue | None, name: str = "") -> str:
    if name:
        return _("supplied by %(name)s") % {"name": name}
    if cards and cards.pack:
        return _("supplied by the pack “%(pack)s”") % {"pack": cards.pack.name}
    return _(SURENESS["owner"])


def doubts(
    card: Card, cards: Catalogue | None = None, credits: Mapping[str, str] | None = None
) -> list[str]:
    """One phrase for each part of the card that is not confirmed, such as "Zones: a stand-in"."""

    def phrase(part: str, mark: Sureness) -> str:
        said = supplier(cards, (credits or {}).get(part, "")) if mark == "owner" else ""
        return f"{_(PARTS.get(part, part))}: {said or _(SURENESS[mark])}"

    return [phrase(part, mark) for part, mark in card.sure.items() if mark != "confirmed"]


def doubted_sizes(measures: Measures) -> set[Sureness]:
    """The doubtful marks on the templates, the ruler and the tray."""
    return {m for name, m in measures.sure.items() if name in IN_EVERY_GAME and m in DOUBTFUL}


def stand_ins(card: Card) -> list[str]:
    """The parts of the card for which the project's own value is played, such as "Zones"."""
    parts = [part for part, mark in card.sure.items() if mark == "assumed" and part != "core_set"]
    return [_(PARTS.get(part, part)) for part in parts]
