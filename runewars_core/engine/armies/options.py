"""What may legally be added to an army, points aside: the builder's and the generator's choices."""

from msgspec.structs import replace

from runewars_core.engine.armies.legality import POINTS_PER_UNIQUE_UNIT, restriction
from runewars_core.engine.armies.model import Army, ArmyUnit
from runewars_core.engine.armies.slots import army_rules, fit, match
from runewars_core.engine.catalogue.building import Ally
from runewars_core.engine.catalogue.model import Catalogue, UnitCard, UpgradeCard


def with_unit(army: Army, index: int, unit: ArmyUnit | None) -> Army:
    """The army with its unit at `index` replaced, removed (None), or added (at the end)."""
    middle = (unit,) if unit else ()
    return replace(army, units=(*army.units[:index], *middle, *army.units[index + 1 :]))


def with_upgrade(army: Army, index: int, upgrade: str) -> Army:
    unit = army.units[index]
    return with_unit(army, index, replace(unit, upgrades=(*unit.upgrades, upgrade)))


def unit_options(army: Army, catalogue: Catalogue, limit: int) -> list[UnitCard]:
    cards = [catalogue.units[unit.card] for unit in army.units]
    taken = _unique_names(army, catalogue)
    room = sum(bool(card.unique_name) for card in cards) < limit // POINTS_PER_UNIQUE_UNIT
    outsiders = [card for card in cards if card.faction != army.faction]
    grants = [rule for rule in army_rules(army, catalogue) if isinstance(rule, Ally)]

    def admitted(allies: list[UnitCard]) -> int:
        return len(match(allies, grants, lambda card, grant: grant.admits(card)))

    return [
        card
        for card in catalogue.units.values()
        if not card.banned
        if not card.unique_name or (room and card.unique_name not in taken)
        if card.faction == army.faction or admitted([*outsiders, card]) > admitted(outsiders)
    ]


def upgrade_options(army: Army, index: int, catalogue: Catalogue) -> list[UpgradeCard]:
    """The upgrades that the unit may add. One whose slot is in doubt needs no free slot."""
    unit = army.units[index]
    card = catalogue.units[unit.card]
    rules = army_rules(army, catalogue)
    taken = _unique_names(army, catalogue)
    left_over = len(fit(unit, rules, catalogue).left_over)

    def fits(upgrade: UpgradeCard) -> bool:
        fuller = replace(unit, upgrades=(*unit.upgrades, upgrade.id))
        return len(fit(fuller, rules, catalogue).left_over) <= left_over

    return [
        upgrade
        for upgrade in catalogue.upgrades.values()
        if upgrade.faction in (None, army.faction) and not upgrade.banned
        if upgrade.id not in unit.upgrades and upgrade.unique_name not in taken
        if restriction(upgrade, card, army.faction, catalogue) is None
        if fits(upgrade) or upgrade.sure.get("slots") == "single"
    ]


def _unique_names(army: Army, catalogue: Catalogue) -> set[str]:
    names = {catalogue.units[unit.card].unique_name for unit in army.units}
    names |= {catalogue.upgrades[up].unique_name for unit in army.units for up in unit.upgrades}
    return names - {""}
