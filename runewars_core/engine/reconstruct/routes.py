"""One way that a unit may have gone, and how likely it is once the order of play is guessed."""

from collections.abc import Mapping
from math import prod

from msgspec import Struct

from runewars_core.engine.events import UnitMoved
from runewars_core.engine.reconstruct.surroundings import (
    UNSEEN_STOP,
    Passage,
    Place,
    PlayOrder,
)
from runewars_core.engine.unit import Order


class Route(Struct, frozen=True, gc=False):
    moves: tuple[UnitMoved, ...]
    orders: Mapping[Order | None, float]  # the prior weight of each order that gives it
    likelihood: float  # of the end pose, apart from what depends on who activated first
    passages: tuple[Passage, ...] = ()
    cut_short: bool = False  # by one of the passages' places, or by something unseen
    met: Place | None = None  # the enemy that it squared up with

    @property
    def blocker(self) -> Place | None:
        """What most likely stopped it, if anything that the boards show did."""
        firmest = max(self.passages, key=lambda passage: passage.stopping, default=None)
        stopped = firmest.place if firmest and firmest.stopping > 10 * UNSEEN_STOP else None
        return self.met or stopped

    def chance(self, initiative: int | None, play: PlayOrder) -> float:
        """The likelihood at that initiative."""
        blocked: dict[str, dict[str, float]] = {}
        stopping = UNSEEN_STOP
        for passage in self.passages:
            place = passage.place
            there = play.presence(place, initiative)
            ways = blocked.setdefault(place.obstacle, {})
            ways[place.when] = max(ways.get(place.when, 0.0), there * (1 - passage.clear))
            stopping += there * passage.stopping
        chance = self.likelihood * prod(1 - sum(ways.values()) for ways in blocked.values())
        if self.met:
            chance *= play.presence(self.met, initiative)
        return chance * stopping if self.cut_short else chance
