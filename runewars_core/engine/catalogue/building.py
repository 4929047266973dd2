"""The ways in which a card changes army building: the clauses of its `building` list."""

import msgspec

from runewars_core.engine.catalogue.model import Faction, UnitCard, UnitType, UpgradeCard
from runewars_core.engine.value import Value


class Ally(Value, frozen=True, tag_field="rule", tag="ally"):
    """The army may include one non-unique unit of another faction. An empty list is any."""

    factions: tuple[Faction, ...] = ()
    types: tuple[UnitType, ...] = ()

    def admits(self, card: UnitCard) -> bool:
        return (
            not card.unique_name
            and card.faction in (self.factions or (card.faction,))
            and card.type in (self.types or (card.type,))
        )


class NextSizeSlots(Value, frozen=True, tag_field="rule", tag="next-size-slots"):
    """Every unit of the army has the slots of its next dearer configuration."""


class ArmySlot(Value, frozen=True, tag_field="rule", tag="army-slot"):
    """Each unit of this faction and these types has one more slot, for these upgrades only."""

    faction: Faction
    types: tuple[UnitType, ...]
    upgrades: tuple[str, ...]


class ExtraSlot(Value, frozen=True, tag_field="rule", tag="slot"):
    """The unit that holds this card has one more slot."""

    slot: str


Building = Ally | NextSizeSlots | ArmySlot | ExtraSlot


def building_rules(card: UnitCard | UpgradeCard) -> list[Building]:
    return [msgspec.convert(clause, Building) for clause in card.building]
