"""Values that have the right shape but cannot be played: what an override file may get wrong."""

import math
import re
from collections.abc import Iterator

import msgspec
from shapely import Polygon

from runewars_core.engine.catalogue.building import Building
from runewars_core.engine.catalogue.model import (
    MOST_OUTLINE_POINTS,
    Amount,
    Catalogue,
    Keyword,
    Measures,
    UnitCard,
    UpgradeCard,
)
from runewars_core.engine.catalogue.names import SLOTS

Mistakes = Iterator[tuple[str, str]]

RUNES = ("stable", "unstable", "natural")
KEYWORD_TYPES = {
    "steadfast": ("fear", "confusion", "doubt"),
    "resilient": ("panic", "stun", "immobilize", "blight"),
}
UNIT_KEYWORDS = (
    *("brutal", "precise", "lethal", "protected", "impact", "regenerate", "scout"),
    *("protector", "overgrow", *KEYWORD_TYPES),
)
TERRAIN_KEYWORDS = ("cover", "fortified", "elevated", "exposed", "taxing", "deadly")
LONGEST = 10_000  # millimetres; longer is a slip of units


def mistakes(catalogue: Catalogue) -> Mistakes:
    """Each mistake as its key and its cause."""
    yield from _measures(catalogue.measures)
    for colour, faces in catalogue.dice.items():
        if not faces:
            yield f"dice.{colour}", "a die needs faces."
    if not catalogue.energy or any(len(token) != 2 for token in catalogue.energy):
        yield "energy", "list the tokens, each with two faces."
    for morale in catalogue.morale.values():
        yield from _at_least(0, f"morale.{morale.id}", copies=morale.copies, icons=morale.icons)
    for unit in catalogue.units.values():
        yield from _unit(unit, catalogue)
    for upgrade in catalogue.upgrades.values():
        yield from _upgrade(upgrade, catalogue)
    for condition in catalogue.conditions.values():
        yield from _values(f"conditions.{condition.id}", condition.values, condition.needs)
    yield from _terrain(catalogue)
    yield from _scenarios(catalogue)


def _measures(measures: Measures) -> Mistakes:
    for name, value in msgspec.structs.asdict(measures).items():
        if isinstance(value, dict):
            continue
        numbers = value if isinstance(value, tuple) else (value,)
        most = 90 if name == "arc_angle" else 180 if name.endswith("angle") else LONGEST
        if not numbers or not all(0 < number <= most for number in numbers):
            yield f"measures.{name}", f"must be above 0 and at most {most}."
    if list(measures.straight) != sorted(measures.straight):
        yield "measures.straight", "list the templates from the shortest to the longest."
    for name, sides in measures.areas.items():
        if name not in ("introductory", "skirmish", "standard"):
            yield f"measures.areas.{name}", "must be introductory, skirmish or standard."
        if not all(measures.tray < side <= LONGEST for side in sides):
            yield f"measures.areas.{name}", f"give millimetres: over a tray, at most {LONGEST}."


def _unit(card: UnitCard, catalogue: Catalogue) -> Mistakes:
    key = f"units.{card.id}"
    yield from _played(key, card, catalogue)
    yield from _amount(f"{key}.defense", card.defense)
    yield from _at_least(1, key, defense=card.defense, wound_threshold=card.wound_threshold)
    if card.figures_per_tray not in (1, 2, 4):
        yield f"{key}.figures_per_tray", "must be 1, 2 or 4."
    for index, attack in enumerate(card.attacks):
        for colour, number in attack.dice.items():
            if colour not in catalogue.dice:
                yield f"{key}.attacks[{index}].dice.{colour}", "there is no die of that colour."
            yield from _amount(f"{key}.attacks[{index}].dice.{colour}", number)
    if not card.configurations:
        yield f"{key}.configurations", "a unit needs at least one."
    for index, size in enumerate(card.configurations):
        where = f"{key}.configurations[{index}]"
        yield from _at_least(1, where, width=size.width, ranks=size.ranks, cost=size.cost)
        yield from _slots(f"{where}.slots", size.slots)
    if bool(card.actions) != bool(card.modifiers):
        yield f"{key}.{'modifiers' if card.actions else 'actions'}", "give both dials."
    for index, action in enumerate(card.actions or ()):
        where = f"{key}.actions[{index}]"
        yield from _at_least(1, where, initiative=action.initiative)
        yield from _amount(f"{where}.speed", action.speed)
        if action.kind in ("march", "shift") and not action.speed:
            yield f"{where}.speed", f"a {action.kind} needs a speed."
    for index, modifier in enumerate(card.modifiers or ()):
        where = f"{key}.modifiers[{index}]"
        yield from _amount(f"{where}.speed", modifier.speed)
        yield from _amount(f"{where}.value", modifier.value)
        needed = {"defend": "value", "enhance": "icons", "bonus_action": "action"}
        field = "speed" if modifier.action in ("march", "shift") else needed.get(modifier.kind)
        if field and not getattr(modifier, field):
            yield f"{where}.{field}", "must be given."


def _upgrade(card: UpgradeCard, catalogue: Catalogue) -> Mistakes:
    key = f"upgrades.{card.id}"
    yield from _played(key, card, catalogue)
    yield from _at_least(0, key, cost=card.cost)
    if not card.slots:
        yield f"{key}.slots", "an upgrade needs a slot."
    yield from _slots(f"{key}.slots", card.slots)
    for unit in card.units:
        if unit not in catalogue.units:
            yield f"{key}.units", f"there is no unit {unit!r}."
    if card.figure:
        defense, threshold = card.figure.defense, card.figure.wound_threshold
        yield from _at_least(1, f"{key}.figure", defense=defense, wound_threshold=threshold)
        yield from _amount(f"{key}.figure.defense", defense or 0)


def _played(key: str, card: UnitCard | UpgradeCard, catalogue: Catalogue) -> Mistakes:
    cited = tuple(f"card.{name}" for name in (*card.values, *card.needs))
    yield from _keywords(key, card.keywords, UNIT_KEYWORDS, cited)
    yield from _values(key, card.values, card.needs)
    for index, clause in enumerate(card.building):
        try:
            rule = msgspec.convert(clause, Building)
        except msgspec.ValidationError as error:
            yield f"{key}.building[{index}]", str(error)
            continue
        for upgrade in getattr(rule, "upgrades", ()):
            if upgrade not in catalogue.upgrades:
                yield f"{key}.building[{index}].upgrades", f"there is no upgrade {upgrade!r}."


def _values(key: str, values: dict[str, Amount], needs: tuple[str, ...]) -> Mistakes:
    for name, value in values.items():
        if needs and name not in needs and not set(needs) <= set(values):
            yield f"{key}.values.{name}", f"this card needs {' and '.join(needs)}."
        yield from _amount(f"{key}.values.{name}", value)


def _terrain(catalogue: Catalogue) -> Mistakes:

    for card in catalogue.terrain.values():
        key = f"terrain.{card.id}"
        yield from _at_least(0, key, capacity=card.capacity)
        yield from _keywords(key, card.keywords, TERRAIN_KEYWORDS)
        in_range = all(abs(number) <= LONGEST for point in card.outline for number in point)
        if len(card.outline) > MOST_OUTLINE_POINTS:
            yield f"{key}.outline", f"give at most {MOST_OUTLINE_POINTS} corners."
        elif len(card.outline) < 3 or not in_range or not Polygon(card.outline).is_valid:
            yield f"{key}.outline", "give three or more corners in order, with no crossing sides."
    for index, sides in enumerate(catalogue.terrain_deck):
        for side, kind in zip(sides, ("defensive", "dangerous"), strict=True):
            if side not in catalogue.terrain or catalogue.terrain[side].kind != kind:
                yield f"terrain_deck[{index}]", f"{side!r} is not a {kind} terrain piece."


def _scenarios(catalogue: Catalogue) -> Mistakes:
    for card in catalogue.deployments.values():
        key = f"deployments.{card.id}"
        yield from _at_least(0, key, defensive=card.defensive, dangerous=card.dangerous)
        if bool(card.red) != bool(card.blue):
            yield f"{key}.{'blue' if card.red else 'red'}", "give both players' zones."
        area = catalogue.measures.areas["skirmish" if card.skirmish else "standard"]
        length, depth = (side / catalogue.measures.range_segment for side in area)
        for colour, zones in (("red", card.red), ("blue", card.blue)):
            for index, zone in enumerate(zones or ()):
                width = length - 2 * zone.inset if zone.width is None else zone.width
                fits = 0 < zone.depth <= depth and 0 < width <= length
                if not fits or zone.inset < 0 or not math.isfinite(zone.inset):
                    size = f"{length:.1f} by {depth:.1f} range segments"
                    yield f"{key}.{colour}[{index}]", f"the zone must fit the table, {size}."
    for objective in catalogue.objectives.values():
        key = f"objectives.{objective.id}"
        yield from _at_least(0, key, value=objective.value, tokens=objective.tokens)


def _keywords(
    key: str, keywords: tuple[Keyword, ...], known: tuple[str, ...], cited: tuple[str, ...] = ()
) -> Mistakes:
    for index, keyword in enumerate(keywords):
        where = f"{key}.keywords[{index}]"
        if keyword.keyword not in known:
            yield f"{where}.keyword", f"must be one of {', '.join(known)}."
        if (types := KEYWORD_TYPES.get(keyword.keyword)) and keyword.type not in types:
            yield f"{where}.type", f"must be one of {', '.join(types)}."
        yield from _amount(f"{where}.value", keyword.value, cited)


def _slots(key: str, slots: tuple[str, ...]) -> Mistakes:
    for slot in slots:
        if slot not in SLOTS:
            yield key, f"{slot!r} is not one of {', '.join(SLOTS)}."


def _amount(key: str, amount: Amount, cited: tuple[str, ...] = ()) -> Mistakes:
    terms = (term.strip() for term in re.split(r"[+*]", str(amount)))
    if not all(term.isdecimal() or term in RUNES or term in cited for term in terms):
        yield key, 'must be a whole number from 0, a rune or a sum, such as 2 or "1+stable".'


def _at_least(least: int, key: str, **numbers: Amount | None) -> Mistakes:
    for name, number in numbers.items():
        if isinstance(number, int) and number < least:
            yield f"{key}.{name}", f"must be at least {least}."
