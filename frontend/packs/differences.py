"""What a pack changes, in words: for its page, and for the preview of a file.

It compares the cards that result, not the pack's text, so that nothing can be hidden in one.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from frontend.armies import pictures
from frontend.armies.card_display import amount, description, dial_rows
from runewars_core.engine.cards import Catalogue, builtin_catalogue, display_name, faction_name
from runewars_core.engine.cards.overrides import PART_OF
from runewars_core.engine.cards.search import KINDS, cards_of, kind_of
from runewars_core.engine.cards.wording import keyword_name
from runewars_core.engine.catalogue import model, names
from runewars_core.engine.catalogue.spanish_names import spanish_name
from runewars_core.engine.measuring.outlines import size_of
from runewars_core.engine.rulebook.names import face_name, word

LABELS = {
    **names.PARTS,
    **names.MEASURES,
    "name_es": gettext_noop("Name in Spanish"),
    "defense": gettext_noop("Defense"),
    "wound_threshold": gettext_noop("Wound threshold"),
    "figures_per_tray": gettext_noop("Figures on a tray"),
    "attacks": gettext_noop("Attack dice"),
    "faction": gettext_noop("Faction"),
    "type": gettext_noop("Kind"),
    "unit_types": gettext_noop("Only for these types"),
    "units": gettext_noop("Only for these units"),
    "unique_name": gettext_noop("Unique card"),
    "actions": gettext_noop("Action wheel"),
    "modifiers": gettext_noop("Modifier wheel"),
    "defensive": gettext_noop("Defensive terrain"),
    "dangerous": gettext_noop("Dangerous terrain"),
    "icons": gettext_noop("Morale icons"),
    "copies": gettext_noop("Copies in the deck"),
    "aliases": gettext_noop("Other names"),
    "notes": gettext_noop("Notes"),
    "measures": gettext_noop("Measurements"),
    "dice": gettext_noop("Dice"),
    "energy": gettext_noop("Energy tokens"),
    "terrain_deck": gettext_noop("The terrain deck"),
}
# These are told together, in the card's own words or by its picture.
_TOLD_AS = {
    **dict.fromkeys(("abilities", "building", "do", "given"), "effects"),
    **{key: part for key, part in PART_OF["objectives"].items() if part == "rule"},
    **dict.fromkeys(("red", "blue"), "zones"),
}
_UNTOLD = {"id", "sure", "banned", "sources", "needs", "core_set"}


class Row(NamedTuple):
    label: str
    before: str
    after: str
    picture: str = ""  # for a page; the API gives the words alone


class Difference(NamedTuple):
    title: str
    rows: list[Row]
    card: model.Card | None = None
    is_new: bool = False


def differences(cards: Catalogue, base: Catalogue | None = None) -> list[Difference]:
    """Against the built-in cards, unless another `base` is given."""
    base = base or builtin_catalogue()
    found = []
    for kind in KINDS:
        olds, news = cards_of(base, kind), cards_of(cards, kind)
        for key, card in news.items():
            if card != (old := olds.get(key)):
                rows = list(_card_rows(old, card, base, cards))
                found.append(Difference(names.full_name(card), rows, card, old is None))
        for key in olds.keys() - news.keys():
            found.append(
                Difference(names.full_name(olds[key]), [Row(_("The card"), "", _("Removed"))])
            )
    return found + list(_components(base, cards))


def _card_rows(
    old: model.Card | None, new: model.Card, base: Catalogue, cards: Catalogue
) -> Iterator[Row]:
    fields = [key for key in new.__struct_fields__ if key not in _UNTOLD]
    if old is None:
        changed = [key for key in fields if getattr(new, key) and key != "name"]
    else:
        changed = [key for key in fields if getattr(old, key) != getattr(new, key)]
    if not new.notes and "notes" in changed:  # They go when a card's holes are filled.
        changed.remove("notes")
    for key in dict.fromkeys(_TOLD_AS.get(key, key) for key in changed):
        if key == "configurations" and isinstance(new, model.UnitCard):
            yield from _sizes(getattr(old, key, ()), new.configurations)
        elif key == "outline" and isinstance(new, model.TerrainCard):
            size = " × ".join(f"{side:.0f}" for side in size_of(new.outline))
            picture = pictures.outline(new, cards.measures, _label(key))
            yield Row(_label(key), "", _measure(key, size), picture)
        elif key == "zones" and isinstance(new, model.DeploymentCard):
            label = _("The zones, with red nearest")
            words = " ".join(pictures.zones_in_words(new, cards.measures))
            yield Row(_label(key), "", words, pictures.zones(new, cards.measures, label))
        else:
            before, after = _told(key, old, base) if old else "", _told(key, new, cards)
            yield Row(_label(key), "" if before == after else before, after or "—")
    if old and old.banned and not new.banned:
        yield Row(_("The card"), "", _("No longer banned"))
    parts = PART_OF.get(KINDS[kind_of(new)][0], {})
    told = {parts.get(key, key) for key in changed}
    for part, mark in new.sure.items():
        if old and old.sure.get(part) != mark and part not in told:
            said = names.supplier(cards) if mark == "owner" else _(names.SURENESS[mark])
            yield Row(_label(part), "", said)


def _label(key: str) -> str:
    return _(LABELS[key]) if key in LABELS else key


def _sizes(
    before: tuple[model.Configuration, ...], after: tuple[model.Configuration, ...]
) -> Iterator[Row]:
    def told(sizes: tuple[model.Configuration, ...], size: tuple[int, int], slots: bool) -> str:
        return "; ".join(
            _("%(cost)s pts") % {"cost": row.cost}
            + (f" ({', '.join(map(names.slot_name, row.slots))})" if slots and row.slots else "")
            for row in sizes
            if (row.width, row.ranks) == size
        )

    for size in dict.fromkeys((row.width, row.ranks) for row in (*after, *before)):
        old, new = ([r for r in rows if (r.width, r.ranks) == size] for rows in (before, after))
        if old != new:
            slots = [row.slots for row in old] != [row.slots for row in new]
            now = told(after, size, slots) or _("Removed")
            yield Row(f"{size[0]}×{size[1]}", told(before, size, slots), now)


def _told(key: str, card: Any, cards: Catalogue) -> str:
    value: Any = getattr(card, key, None)
    match key:
        case "effects" | "rule":
            return " ".join(description(card, cards))
        case "name_es":
            return spanish_name(card)
        case "actions" | "modifiers":
            faces = [
                f"{face.label} ({row.name}{f', {face.initiative}' if face.initiative else ''})"
                for row in dial_rows(card)
                for face in getattr(row, key)
            ]
            return "; ".join(faces)
        case "attacks":
            return "; ".join(f"{word(attack.kind)}: {_pairs(attack.dice)}" for attack in value)
        case "keywords":
            return ", ".join(f"{keyword_name(k.keyword, k.type)} {amount(k.value)}" for k in value)
        case "figure" if value:
            stats = ("defense", "wound_threshold")
            return ", ".join(f"{_label(stat)} {amount(getattr(value, stat))}" for stat in stats)
        case "faction":
            return faction_name(value) if value else _("Any faction")
        case "slots":
            return ", ".join(map(names.slot_name, value))
        case "unit_types":
            return ", ".join(map(names.type_name, value))
        case "units":
            return ", ".join(display_name(cards.units[unit]) for unit in value)
        case "type" if isinstance(card, model.UnitCard):
            return names.type_name(value)
        case "unique_name":
            return _("Yes") if value else _("No")
        case "defense":
            return amount(value)
    return _plainly(value)


def _pairs(values: dict[str, Any]) -> str:
    return ", ".join(f"{word(key)} {_plainly(value)}" for key, value in values.items())


def _plainly(value: object) -> str:
    match value:
        case None:
            return "?"
        case bool():
            return _("Yes") if value else _("No")
        case float():
            return f"{value:g}"
        case msgspec.Struct():
            return _pairs(msgspec.to_builtins(value))
        case dict():
            return _pairs(value)
        case tuple() | list():
            nested = any(isinstance(item, tuple | list | dict) for item in value)
            return ("; " if nested else ", ").join(map(_plainly, value))
    return word(str(value))


def _measure(key: str, value: object) -> str:
    """With its unit. A ruler and a curve are not kept as the lengths that were typed."""
    text = _("%(length)s mm")
    if key.endswith("angle"):
        return f"{_plainly(value)}°"
    if key.endswith("radii"):
        text = _("radius %(length)s mm")
    elif key == "range_segment":
        text = _("%(length)s mm a segment")
    return text % {"length": _plainly(value)}


def _components(base: Catalogue, cards: Catalogue) -> Iterator[Difference]:
    old, new = (msgspec.structs.asdict(each.measures) for each in (base, cards))
    rows = [
        Row(_label(key), "" if old[key] == value else _measure(key, old[key]), _measure(key, value))
        for key, value in new.items()
        if key != "sure" and (old[key], old["sure"].get(key)) != (value, new["sure"].get(key))
    ]
    if rows:
        yield Difference(_label("measures"), rows)

    def die(faces: tuple[tuple[str, ...], ...]) -> str:
        return "; ".join(face_name(" ".join(face) or "blank") for face in faces)

    rows = [
        Row(str(capfirst(word(colour))), die(base.dice.get(colour, ())), die(faces))
        for colour, faces in cards.dice.items()
        if faces != base.dice.get(colour)
    ]
    if rows:
        yield Difference(_label("dice"), rows)
    for key in ("energy", "terrain_deck"):
        before, after = getattr(base, key), getattr(cards, key)
        if before != after:
            yield Difference(_label(key), [Row("", _plainly(before), _plainly(after))])
