"""What an army costs (UPG-1). An upgrade whose cost is unknown counts as nothing."""

from runewars_core.engine.armies.model import Army, ArmyUnit
from runewars_core.engine.catalogue.model import Catalogue, Configuration, UnitCard


def configurations_of(unit: ArmyUnit, catalogue: Catalogue) -> list[Configuration]:
    """The card's rows of this size. Deepwood Archers have two, with different slots."""
    rows = catalogue.units[unit.card].configurations
    return [row for row in rows if (row.width, row.ranks) == (unit.width, unit.ranks)]


def configuration_of(unit: ArmyUnit, catalogue: Catalogue) -> Configuration:
    """The row that the unit pays for: for a size not on the card, the next one up."""
    if rows := configurations_of(unit, catalogue):
        return rows[0]
    rows = sizes_of(catalogue.units[unit.card])
    return next((row for row in rows if row.trays >= unit.width * unit.ranks), rows[-1])


def sizes_of(card: UnitCard) -> list[Configuration]:
    """One row for each size, cheapest first."""
    rows = {(row.width, row.ranks): row for row in reversed(card.configurations)}
    return sorted(rows.values(), key=lambda row: row.cost)


def unit_points(unit: ArmyUnit, catalogue: Catalogue) -> int:
    upgrades = sum(catalogue.upgrades[upgrade].cost or 0 for upgrade in unit.upgrades)
    return configuration_of(unit, catalogue).cost + upgrades


def army_points(army: Army, catalogue: Catalogue) -> int:
    return sum(unit_points(unit, catalogue) for unit in army.units)
