"""Which slots a unit has in its army, and whether its upgrades fit them (UPG-1)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from runewars_core.engine.armies.model import Army, ArmyUnit
from runewars_core.engine.armies.pricing import configuration_of, configurations_of
from runewars_core.engine.catalogue.building import (
    ArmySlot,
    Building,
    ExtraSlot,
    NextSizeSlots,
    building_rules,
)
from runewars_core.engine.catalogue.model import Catalogue, UpgradeCard

A = TypeVar("A")
B = TypeVar("B")


class Slot(NamedTuple):
    kind: str
    only: tuple[str, ...] = ()  # the upgrades it is kept for; empty: any of its kind


class Fitting(NamedTuple):
    """A unit's upgrades laid into its slots."""

    slots: list[Slot]
    free: list[Slot]
    left_over: list[tuple[UpgradeCard, str]]  # each with the kind of slot it lacks


def army_rules(army: Army, catalogue: Catalogue) -> list[Building]:
    """The army-building rules that the army's own cards bring. An ally's bring none."""
    rules = []
    for unit in army.units:
        card = catalogue.units[unit.card]
        if card.faction == army.faction:
            rules += building_rules(card)
            for upgrade in unit.upgrades:
                rules += building_rules(catalogue.upgrades[upgrade])
    return rules


def fit(unit: ArmyUnit, rules: Sequence[Building], catalogue: Catalogue) -> Fitting:
    """The best fit of the unit's upgrades, over the rows of its size."""
    upgrades = [catalogue.upgrades[upgrade] for upgrade in unit.upgrades]
    wanted = [(upgrade, kind) for upgrade in upgrades for kind in upgrade.slots]
    fittings = []
    for slots in slot_rows(unit, rules, catalogue):
        taken = match(wanted, slots, lambda want, slot: _takes(slot, *want))
        free = [slot for index, slot in enumerate(slots) if index not in taken]
        left_over = [want for index, want in enumerate(wanted) if index not in taken.values()]
        fittings.append(Fitting(slots, free, left_over))
    return min(fittings, key=lambda fitting: len(fitting.left_over))


def slot_rows(unit: ArmyUnit, rules: Sequence[Building], catalogue: Catalogue) -> list[list[Slot]]:
    card = catalogue.units[unit.card]
    rows = configurations_of(unit, catalogue) or [configuration_of(unit, catalogue)]
    dearer = [row for row in card.configurations if row.cost > rows[0].cost]
    if dearer and any(isinstance(rule, NextSizeSlots) for rule in rules):
        rows = [row for row in dearer if row.cost == min(row.cost for row in dearer)]

    own_rules = building_rules(card)
    for upgrade in unit.upgrades:
        own_rules += building_rules(catalogue.upgrades[upgrade])
    extra = [Slot(rule.slot) for rule in own_rules if isinstance(rule, ExtraSlot)]
    extra += [
        Slot(catalogue.upgrades[rule.upgrades[0]].slots[0], rule.upgrades)
        for rule in dict.fromkeys(rules)
        if isinstance(rule, ArmySlot) and rule.upgrades
        if card.faction == rule.faction and card.type in rule.types
    ]
    return [[*map(Slot, row.slots), *extra] for row in rows]


def _takes(slot: Slot, upgrade: UpgradeCard, kind: str) -> bool:
    return upgrade.id in slot.only if slot.only else slot.kind == kind


def match(items: Sequence[A], places: Sequence[B], fits: Callable[[A, B], bool]) -> dict[int, int]:
    """Seat as many items as can be, earlier ones first. Maps a place's index to its item's."""
    seated: dict[int, int] = {}

    def seat(item: int, tried: set[int]) -> bool:
        for place in range(len(places)):
            if place not in tried and fits(items[item], places[place]):
                tried.add(place)
                if place not in seated or seat(seated[place], tried):
                    seated[place] = item
                    return True
        return False

    for item in range(len(items)):
        seat(item, set())
    return seated
