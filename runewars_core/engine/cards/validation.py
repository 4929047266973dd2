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
from runewars_core.engine.text import _

Causes = Iterator[tuple[str, str]]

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


def mistakes(catalogue: Catalogue) -> Causes:
    """Each mistake as its key and its cause."""
    yield from _measures(catalogue.measures)
    for colour, faces in catalogue.dice.items():
        if not faces:
            yield f"dice.{colour}", _("a die needs faces.")
    if not catalogue.energy or any(len(token) != 2 for token in catalogue.energy):
        yield "energy", _("list the tokens, each with two faces.")
    for morale in catalogue.morale.values():
        yield from _at_least(0, f"morale.{morale.id}", copies=morale.copies, icons=morale.icons)
    for section in ("morale", "conditions"):
        for card in getattr(catalogue, section).values():
            if card.banned:
                yield f"{section}.{card.id}.banned", _("this kind of card cannot be banned.")
    for unit in catalogue.units.values():
        yield from _unit(unit, catalogue)
    for upgrade in catalogue.upgrades.values():
        yield from _upgrade(upgrade, catalogue)
    for condition in catalogue.conditions.values():
        yield from _values(f"conditions.{condition.id}", condition.values, condition.needs)
    yield from _terrain(catalogue)
    yield from _scenarios(catalogue)


def _measures(measures: Measures) -> Causes:
    for name, value in msgspec.structs.asdict(measures).items():
        if isinstance(value, dict):
            continue
        numbers = value if isinstance(value, tuple) else (value,)
        most = 90 if name == "arc_angle" else 180 if name.endswith("angle") else LONGEST
        if not numbers or not all(0 < number <= most for number in numbers):
            yield f"measures.{name}", _("must be above 0 and at most %(most)s.") % {"most": most}
    if list(measures.straight) != sorted(measures.straight):
        yield "measures.straight", _("list the templates from the shortest to the longest.")
    for name, sides in measures.areas.items():
        if name not in ("introductory", "skirmish", "standard"):
            yield f"measures.areas.{name}", _("must be introductory, skirmish or standard.")
        if not all(measures.tray < side <= LONGEST for side in sides):
            cause = _("give millimetres: over a tray, at most %(most)s.")
            yield f"measures.areas.{name}", cause % {"most": LONGEST}


def _unit(card: UnitCard, catalogue: Catalogue) -> Causes:
    key = f"units.{card.id}"
    yield from _played(key, card, catalogue)
    yield from _amount(f"{key}.defense", card.defense)
    yield from _at_least(1, key, defense=card.defense, wound_threshold=card.wound_threshold)
    if card.figures_per_tray not in (1, 2, 4):
        yield f"{key}.figures_per_tray", _("must be 1, 2 or 4.")
    for index, attack in enumerate(card.attacks):
        for colour, number in attack.dice.items():
            if colour not in catalogue.dice:
                yield f"{key}.attacks[{index}].dice.{colour}", _("there is no die of that colour.")
            yield from _amount(f"{key}.attacks[{index}].dice.{colour}", number)
    if not card.configurations:
        yield f"{key}.configurations", _("a unit needs at least one.")
    for index, size in enumerate(card.configurations):
        where = f"{key}.configurations[{index}]"
        yield from _at_least(1, where, width=size.width, ranks=size.ranks, cost=size.cost)
        yield from _slots(f"{where}.slots", size.slots)
    if bool(card.actions) != bool(card.modifiers):
        yield f"{key}.{'modifiers' if card.actions else 'actions'}", _("give both dials.")
    for index, action in enumerate(card.actions or ()):
        where = f"{key}.actions[{index}]"
        yield from _at_least(1, where, initiative=action.initiative)
        yield from _amount(f"{where}.speed", action.speed)
        if action.kind in ("march", "shift") and not action.speed:
            yield f"{where}.speed", _("a march or a shift needs a speed.")
    for index, modifier in enumerate(card.modifiers or ()):
        where = f"{key}.modifiers[{index}]"
        yield from _amount(f"{where}.speed", modifier.speed)
        yield from _amount(f"{where}.value", modifier.value)
        needed = {"defend": "value", "enhance": "icons", "bonus_action": "action"}
        field = "speed" if modifier.action in ("march", "shift") else needed.get(modifier.kind)
        if field and not getattr(modifier, field):
            yield f"{where}.{field}", _("must be given.")


def _upgrade(card: UpgradeCard, catalogue: Catalogue) -> Causes:
    key = f"upgrades.{card.id}"
    yield from _played(key, card, catalogue)
    yield from _at_least(0, key, cost=card.cost)
    if not card.slots:
        yield f"{key}.slots", _("an upgrade needs a slot.")
    yield from _slots(f"{key}.slots", card.slots)
    for unit in card.units:
        if unit not in catalogue.units:
            yield f"{key}.units", _("there is no unit %(card)r.") % {"card": unit}
    if card.figure:
        defense, threshold = card.figure.defense, card.figure.wound_threshold
        yield from _at_least(1, f"{key}.figure", defense=defense, wound_threshold=threshold)
        yield from _amount(f"{key}.figure.defense", defense or 0)


def _played(key: str, card: UnitCard | UpgradeCard, catalogue: Catalogue) -> Causes:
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
                cause = _("there is no upgrade %(card)r.") % {"card": upgrade}
                yield f"{key}.building[{index}].upgrades", cause


def _values(key: str, values: dict[str, Amount], needs: tuple[str, ...]) -> Causes:
    for name, value in values.items():
        if needs and name not in needs and not set(needs) <= set(values):
            yield (
                f"{key}.values.{name}",
                _("this card needs %(keys)s.") % {"keys": ", ".join(needs)},
            )
        yield from _amount(f"{key}.values.{name}", value)


def _terrain(catalogue: Catalogue) -> Causes:

    for card in catalogue.terrain.values():
        key = f"terrain.{card.id}"
        yield from _at_least(0, key, capacity=card.capacity)
        yield from _keywords(key, card.keywords, TERRAIN_KEYWORDS)
        in_range = all(abs(number) <= LONGEST for point in card.outline for number in point)
        if len(card.outline) > MOST_OUTLINE_POINTS:
            yield (
                f"{key}.outline",
                _("give at most %(most)s corners.") % {"most": MOST_OUTLINE_POINTS},
            )
        elif len(card.outline) < 3 or not in_range or not Polygon(card.outline).is_valid:
            yield (
                f"{key}.outline",
                _("give three or more corners in order, with no crossing sides."),
            )
    for index, sides in enumerate(catalogue.terrain_deck):
        for side, kind in zip(sides, ("defensive", "dangerous"), strict=True):
            if side not in catalogue.terrain or catalogue.terrain[side].kind != kind:
                cause = (
                    _("%(card)r is not a defensive terrain piece.")
                    if kind == "defensive"
                    else _("%(card)r is not a dangerous terrain piece.")
                )
                yield f"terrain_deck[{index}]", cause % {"card": side}


def _scenarios(catalogue: Catalogue) -> Causes:
    for card in catalogue.deployments.values():
        key = f"deployments.{card.id}"
        yield from _at_least(0, key, defensive=card.defensive, dangerous=card.dangerous)
        if bool(card.red) != bool(card.blue):
            yield f"{key}.{'blue' if card.red else 'red'}", _("give both players' zones.")
        area = catalogue.measures.areas["skirmish" if card.skirmish else "standard"]
        length, depth = (side / catalogue.measures.range_segment for side in area)
        for colour, zones in (("red", card.red), ("blue", card.blue)):
            for index, zone in enumerate(zones or ()):
                width = length - 2 * zone.inset if zone.width is None else zone.width
                fits = 0 < zone.depth <= depth and 0 < width <= length
                margins = (zone.inset, zone.offset, zone.gap)
                if not fits or not all(0 <= margin < math.inf for margin in margins):
                    cause = _(
                        "the zone must fit the table, %(length).1f by %(depth).1f range segments."
                    )
                    yield f"{key}.{colour}[{index}]", cause % {"length": length, "depth": depth}
    for objective in catalogue.objectives.values():
        key = f"objectives.{objective.id}"
        yield from _at_least(0, key, value=objective.value, tokens=objective.tokens)


def _keywords(
    key: str, keywords: tuple[Keyword, ...], known: tuple[str, ...], cited: tuple[str, ...] = ()
) -> Causes:
    for index, keyword in enumerate(keywords):
        where = f"{key}.keywords[{index}]"
        if keyword.keyword not in known:
            yield f"{where}.keyword", _one_of(known)
        if (types := KEYWORD_TYPES.get(keyword.keyword)) and keyword.type not in types:
            yield f"{where}.type", _one_of(types)
        yield from _amount(f"{where}.value", keyword.value, cited)


def _one_of(words: tuple[str, ...]) -> str:
    return _("must be one of %(words)s.") % {"words": ", ".join(words)}


def _slots(key: str, slots: tuple[str, ...]) -> Causes:
    for slot in slots:
        if slot not in SLOTS:
            yield (
                key,
                _("%(word)r is not one of %(words)s.") % {"word": slot, "words": ", ".join(SLOTS)},
            )


def _amount(key: str, amount: Amount, cited: tuple[str, ...] = ()) -> Causes:
    terms = (term.strip() for term in re.split(r"[+*]", str(amount)))
    if not all(term.isdecimal() or term in RUNES or term in cited for term in terms):
        yield key, _('must be a whole number from 0, a rune or a sum, such as 2 or "1+stable".')


def _at_least(least: int, key: str, **numbers: Amount | None) -> Causes:
    for name, number in numbers.items():
        if isinstance(number, int) and number < least:
            yield f"{key}.{name}", _("must be at least %(least)s.") % {"least": least}
