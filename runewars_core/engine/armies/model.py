"""An army as its player bought it: card ids and sizes. Prices come from the cards."""

from typing import Literal

from runewars_core.engine.catalogue.model import Faction
from runewars_core.engine.value import Value

STANDARD_POINTS = 200  # OP-42
SKIRMISH_POINTS = 100


class ArmyUnit(Value, frozen=True):
    card: str
    width: int
    ranks: int
    upgrades: tuple[str, ...] = ()


class Army(Value, frozen=True):
    faction: Faction
    units: tuple[ArmyUnit, ...]
    terrain: tuple[str, ...] = ()  # a side of each terrain card brought, if the list names any


class Problem(Value, frozen=True):
    """A sentence for the player. Only `illegal` stops an army; a `note` is about reading."""

    severity: Literal["illegal", "warning", "note"]
    text: str
    unit: int | None = None  # the index of the unit it is about
    left_out: str = ""  # words of the list that are not in the army, and so not in its price


class Reading(Value, frozen=True):
    """An army as read from a list, with whatever had to be guessed, corrected or left out."""

    army: Army
    title: str = ""
    limit: int | None = None  # the points limit that the list names
    problems: tuple[Problem, ...] = ()
