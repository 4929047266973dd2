"""Random legal armies, for bots and tests."""

from random import Random

from runewars_core.engine.armies.legality import check_army
from runewars_core.engine.armies.model import STANDARD_POINTS, Army, ArmyUnit
from runewars_core.engine.armies.options import (
    unit_options,
    upgrade_options,
    with_unit,
    with_upgrade,
)
from runewars_core.engine.armies.pricing import army_points, sizes_of
from runewars_core.engine.catalogue.completeness import is_automatic
from runewars_core.engine.catalogue.model import Card, Catalogue, Faction
from runewars_core.engine.errors import Refused
from runewars_core.engine.text import _

ANOTHER_UPGRADE = 0.75  # the chance of each further upgrade on a unit
ATTEMPTS = 1000


def random_army(
    rng: Random,
    catalogue: Catalogue,
    points: int = STANDARD_POINTS,
    faction: Faction | None = None,
    *,
    featuring: str | None = None,
    allow_manual: bool = False,
) -> Army:
    """A legal army of automatic cards, with too few points left for another unit.

    `featuring` is the id of a unit or upgrade that it must hold. The same state of `rng` and
    the same cards give the same army.
    """

    cards: list[Card] = [*catalogue.units.values(), *catalogue.upgrades.values()]
    usable = {card.id for card in cards if (allow_manual or is_automatic(card)) and not card.banned}
    factions = sorted({card.faction for card in catalogue.units.values() if card.id in usable})
    wanted = catalogue.units.get(featuring or "") or catalogue.upgrades.get(featuring or "")
    faction = faction or (wanted.faction if wanted else None)
    for _attempt in range(ATTEMPTS if factions and featuring in (None, *usable) else 0):
        army = Army(faction or rng.choice(factions), ())
        while fuller := _add_unit(army, rng, catalogue, points, usable, featuring):
            army = fuller
            if featuring and featuring not in (army.units[0].card, *army.units[0].upgrades):
                break
        else:
            # Ardus changes the slots of the units that were bought before him.
            problems = check_army(army, catalogue, limit=points)
            if not any(problem.severity == "illegal" for problem in problems):
                return army
    raise Refused("OP-42", _("No legal army like that can be made from automatic cards."))


def _add_unit(
    army: Army, rng: Random, catalogue: Catalogue, points: int, usable: set[str], wanted: str | None
) -> Army | None:
    left = points - army_points(army, catalogue)
    cards = [
        card
        for card in unit_options(army, catalogue, points)
        if card.id in usable and sizes_of(card)[0].cost <= left
    ]
    if not cards:
        return None
    card = next((card for card in cards if card.id == wanted and not army.units), rng.choice(cards))
    size = rng.choice([row for row in sizes_of(card) if row.cost <= left])
    index = len(army.units)
    army = with_unit(army, index, ArmyUnit(card.id, size.width, size.ranks))
    while rng.random() < ANOTHER_UPGRADE:
        left = points - army_points(army, catalogue)
        upgrades = [
            upgrade.id
            for upgrade in upgrade_options(army, index, catalogue)
            if upgrade.id in usable and (upgrade.cost or 0) <= left
        ]
        if not upgrades:
            break
        chosen = wanted if wanted in upgrades and not index else rng.choice(upgrades)
        army = with_upgrade(army, index, chosen)
    return army
