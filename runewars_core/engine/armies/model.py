"""An army as its player bought it: card ids and sizes. Prices come from the cards."""

from runewars_core.engine.cards.model import Faction
from runewars_core.engine.value import Value


class ArmyUnit(Value, frozen=True):
    card: str
    width: int
    ranks: int
    upgrades: tuple[str, ...] = ()


class Army(Value, frozen=True):
    faction: Faction
    units: tuple[ArmyUnit, ...]
    terrain: tuple[str, ...] = ()  # a side of each terrain card brought, if the list names any
