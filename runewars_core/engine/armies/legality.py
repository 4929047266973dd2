"""The rules of army building (UPG-1, UPG-7, OP-42 to OP-47).

A rule broken on the strength of unsure card data gives a warning, not a refusal.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from runewars_core.engine.armies.model import STANDARD_POINTS, Army, ArmyUnit, Problem
from runewars_core.engine.armies.pricing import army_points, configurations_of, sizes_of
from runewars_core.engine.armies.slots import army_rules, fit, match
from runewars_core.engine.catalogue.building import Ally, Building
from runewars_core.engine.catalogue.model import Card, Catalogue, Faction, UnitCard, UpgradeCard
from runewars_core.engine.catalogue.names import (
    display_name,
    faction_name,
    full_name,
    slot_name,
    type_name,
)
from runewars_core.engine.text import _, ngettext

POINTS_PER_UNIQUE_UNIT = 100
TERRAIN_CARDS = 4  # OP-45
TERRAIN_PAIR_CAPACITY = 8  # OP-46


def check_army(
    army: Army, catalogue: Catalogue, *, limit: int = STANDARD_POINTS
) -> tuple[Problem, ...]:
    """Everything wrong or doubtful about the army in a game of `limit` points."""
    if unknown := unknown_cards(army, catalogue):
        text = _("There is no card “%(card)s” here. Remove it, or add it to a rule pack.")
        return tuple(Problem("illegal", text % {"card": card}) for card in unknown)
    rules = army_rules(army, catalogue)
    problems = [
        *_points(army, catalogue, limit),
        *_bans(army, catalogue),
        *_allies(army, rules, catalogue),
        *_uniques(army, catalogue, limit),
    ]
    for index, unit in enumerate(army.units):
        problems += _size(index, unit, catalogue)
        problems += _upgrades(index, unit, army.faction, catalogue)
        problems += _slots(index, unit, rules, catalogue)
    return (*problems, *_terrain(army, catalogue))


def unknown_cards(army: Army, catalogue: Catalogue) -> list[str]:
    units = [unit.card for unit in army.units if unit.card not in catalogue.units]
    upgrades = [up for unit in army.units for up in unit.upgrades if up not in catalogue.upgrades]
    terrain = [piece for piece in army.terrain if piece not in catalogue.terrain]
    return list(dict.fromkeys(units + upgrades + terrain))


def restriction(
    upgrade: UpgradeCard, card: UnitCard, faction: Faction, catalogue: Catalogue
) -> str | None:
    """Why this unit may not take this upgrade in this faction's army, slots aside."""
    if upgrade.faction and (upgrade.faction != card.faction or upgrade.faction != faction):
        who = _("%(faction)s units in their own faction's army") % {
            "faction": faction_name(upgrade.faction)
        }
    elif upgrade.units and card.id not in upgrade.units:
        who = _listed(display_name(catalogue.units[unit]) for unit in upgrade.units)
    elif upgrade.unit_types and card.type not in upgrade.unit_types:
        who = _listed(map(type_name, upgrade.unit_types))
    else:
        return None
    return _("%(upgrade)s is only for %(who)s. Take it off %(unit)s.") % {
        "upgrade": full_name(upgrade),
        "who": who,
        "unit": display_name(card),
    }


def rows_in_doubt(card: UnitCard) -> bool:
    """Whether the card's sizes and slots rest on less than a sight of the card."""
    return _in_doubt(card, "configurations" if "configurations" in card.sure else "card")


def _in_doubt(card: Card, part: str) -> bool:
    return card.sure.get(part, "confirmed") not in ("confirmed", "owner")


def _broken(text: str, index: int | None, *, in_doubt: bool) -> Problem:
    if not in_doubt:
        return Problem("illegal", text, index)
    doubt = _("Our data on this is unconfirmed, so it is allowed: check the printed card.")
    return Problem("warning", f"{text} {doubt}", index)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names))


def _points(army: Army, catalogue: Catalogue, limit: int) -> Iterator[Problem]:
    if not army.units:
        yield Problem("illegal", _("The army has no units. Add at least one."))
    points = army_points(army, catalogue)
    if points > limit:
        text = _(
            "The army costs %(points)d points: %(over)d over the limit of %(limit)d. "
            "Drop an upgrade or take a smaller unit."
        )
        yield Problem("illegal", text % {"points": points, "over": points - limit, "limit": limit})


def _bans(army: Army, catalogue: Catalogue) -> Iterator[Problem]:
    held: list[tuple[Card, int | None]] = [(catalogue.terrain[key], None) for key in army.terrain]
    for index, unit in enumerate(army.units):
        held.append((catalogue.units[unit.card], index))
        held += ((catalogue.upgrades[upgrade], index) for upgrade in unit.upgrades)
    for card, place in held:
        if card.banned:
            text = _("%(card)s is banned. Remove it.") % {"card": full_name(card)}
            yield Problem("illegal", text, place)


def _allies(army: Army, rules: Sequence[Building], catalogue: Catalogue) -> Iterator[Problem]:
    cards = [catalogue.units[unit.card] for unit in army.units]
    outsiders = [(index, card) for index, card in enumerate(cards) if card.faction != army.faction]
    grants = [rule for rule in rules if isinstance(rule, Ally)]
    admitted = match(outsiders, grants, lambda outsider, grant: grant.admits(outsider[1])).values()
    for number, (index, card) in enumerate(outsiders):
        if number in admitted:
            continue
        if any(grant.admits(card) for grant in grants):
            text = _("%(unit)s is one ally too many for this %(army)s army. Remove an allied unit.")
        else:
            text = _(
                "%(unit)s belongs to %(faction)s, and no card in this %(army)s army admits it "
                "as an ally. Remove it."
            )
        names = {
            "unit": display_name(card),
            "faction": faction_name(card.faction),
            "army": faction_name(army.faction),
        }
        yield Problem("illegal", text % names, index)


def _uniques(army: Army, catalogue: Catalogue, limit: int) -> Iterator[Problem]:
    cards = [catalogue.units[unit.card] for unit in army.units]
    heroes = [card for card in cards if card.unique_name]
    allowed = limit // POINTS_PER_UNIQUE_UNIT  # of the limit, not of the points spent (Q20)
    if len(heroes) > allowed:
        text = ngettext(
            "A %(limit)d-point army may have %(allowed)d unique unit, and this has %(count)d: "
            "%(names)s. Remove one.",
            "A %(limit)d-point army may have %(allowed)d unique units, and this has %(count)d: "
            "%(names)s. Remove one.",
            allowed,
        )
        names = _listed(map(display_name, heroes))
        values = {"limit": limit, "allowed": allowed, "count": len(heroes), "names": names}
        yield Problem("illegal", text % values)

    seen: Counter[str] = Counter()
    for index, unit in enumerate(army.units):
        held: list[UnitCard | UpgradeCard] = [cards[index]]
        held += (catalogue.upgrades[upgrade] for upgrade in unit.upgrades)
        for card in held:
            perhaps = card.sure.get("unique") == "missing"
            name = card.unique_name or (card.name if perhaps else "")
            seen[name] += 1
            if name and seen[name] == 2:
                text = _("%(name)s is unique, and is in the army more than once. Keep only one.")
                if perhaps:
                    text = _("%(name)s is in the army twice, and may be unique. Check the card.")
                yield Problem("warning" if perhaps else "illegal", text % {"name": name}, index)


def _size(index: int, unit: ArmyUnit, catalogue: Catalogue) -> Iterator[Problem]:
    card = catalogue.units[unit.card]
    if not configurations_of(unit, catalogue):
        text = _("%(unit)s cannot be bought as %(size)s. Choose one of: %(sizes)s.") % {
            "unit": display_name(card),
            "size": f"{unit.width}x{unit.ranks}",
            "sizes": _listed(f"{row.width}x{row.ranks}" for row in sizes_of(card)),
        }
        # A hero is one tray whatever the source, and no card has a row larger than 4x3.
        plausible = not card.unique_name and max(unit.width, unit.ranks) <= 4
        yield _broken(text, index, in_doubt=plausible and rows_in_doubt(card))


def _upgrades(
    index: int, unit: ArmyUnit, faction: Faction, catalogue: Catalogue
) -> Iterator[Problem]:
    card = catalogue.units[unit.card]
    for upgrade in (catalogue.upgrades[upgrade] for upgrade in dict.fromkeys(unit.upgrades)):
        name = {"upgrade": full_name(upgrade)}
        if reason := restriction(upgrade, card, faction, catalogue):
            yield Problem("illegal", reason, index)
        elif upgrade.sure.get("restrictions") == "missing":
            text = _("Which units may take %(upgrade)s is unknown. Check the card.")
            yield Problem("warning", text % name, index)
        if upgrade.cost is None:
            text = _(
                "The cost of %(upgrade)s is unknown, so the total leaves it out. "
                "Add the cost on the card yourself."
            )
            yield Problem("warning", text % name, index)


def _slots(
    index: int, unit: ArmyUnit, rules: Sequence[Building], catalogue: Catalogue
) -> Iterator[Problem]:
    card = catalogue.units[unit.card]
    fitting = fit(unit, rules, catalogue)
    for upgrade, kind in fitting.left_over:
        if any(slot.kind == kind and not slot.only for slot in fitting.slots):
            text = _("%(unit)s has no %(slot)s slot left for %(upgrade)s. Remove one of them.")
        elif any(kind in row.slots for row in card.configurations):
            text = _(
                "%(unit)s has no %(slot)s slot for %(upgrade)s. Remove it, or take another size."
            )
        else:
            text = _("%(unit)s has no %(slot)s slot for %(upgrade)s at any size. Remove it.")
        names = {
            "unit": f"{display_name(card)} {unit.width}x{unit.ranks}",
            "slot": slot_name(kind),
            "upgrade": full_name(upgrade),
        }
        in_doubt = rows_in_doubt(card) or _in_doubt(upgrade, "slots")
        yield _broken(text % names, index, in_doubt=in_doubt)


def _terrain(army: Army, catalogue: Catalogue) -> Iterator[Problem]:
    if not army.terrain:  # OP-47
        return
    if len(army.terrain) != TERRAIN_CARDS:
        text = _("An army brings %(wanted)d terrain cards, not %(count)d. Name all or none.")
        yield Problem("illegal", text % {"wanted": TERRAIN_CARDS, "count": len(army.terrain)})
    pieces = sorted(
        (catalogue.terrain[piece] for piece in army.terrain),
        key=lambda piece: (-piece.capacity, _in_doubt(piece, "capacity")),
    )[:2]
    capacity = sum(piece.capacity for piece in pieces)
    if len(pieces) == 2 and capacity > TERRAIN_PAIR_CAPACITY:
        text = _(
            "%(first)s and %(second)s have a capacity of %(capacity)d together, and no two "
            "terrain cards may exceed %(most)d. Swap one for a smaller piece."
        ) % {
            "first": display_name(pieces[0]),
            "second": display_name(pieces[1]),
            "capacity": capacity,
            "most": TERRAIN_PAIR_CAPACITY,
        }
        yield _broken(text, None, in_doubt=any(_in_doubt(piece, "capacity") for piece in pieces))
