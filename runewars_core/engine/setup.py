"""What a game is played with: its settings, the two armies and the card values in use."""

from functools import cached_property
from typing import Any, Literal

from runewars_core.engine.armies.model import Army
from runewars_core.engine.catalogue.model import Catalogue, PlayedCard
from runewars_core.engine.geometry import Body
from runewars_core.engine.value import Value

GameKind = Literal["introductory", "skirmish", "standard"]
Mode = Literal["online", "table"]
ROUNDS = 8  # GAME-1


class Settings(Value, frozen=True):
    kind: GameKind = "introductory"
    mode: Mode = "online"
    # Rank rerolls, flanking and closing in. Only the introductory battle can do without (GAME-9).
    advanced: bool = False
    tournament: bool = False
    deployment: str = ""  # a card given by the organizer; empty: the players choose
    objective: str = ""
    terrain: tuple[str, ...] = ()  # pieces to place instead of drawing cards (TER-14)
    path_previews: bool = True  # while planning; never in a tournament (Q25)
    # What an organizer calls a given card that is unknown, or has no zones or rule. It is then
    # played by hand, where it would otherwise be refused.
    deployment_name: str = ""
    objective_name: str = ""
    token_value: int | None = None  # an organizer's, in place of the given objective's own


class Setup(Value, frozen=True, dict=True, gc=True):
    settings: Settings
    armies: tuple[Army, Army]
    catalogue: Catalogue

    @cached_property
    def area(self) -> tuple[float, float]:
        return self.catalogue.measures.areas[self.settings.kind]

    @cached_property
    def advanced(self) -> bool:
        return self.settings.advanced or self.settings.kind != "introductory"

    @cached_property
    def cards(self) -> dict[str, PlayedCard]:
        cards = self.catalogue
        return {**cards.units, **cards.upgrades, **cards.conditions}

    @cached_property
    def windows(self) -> dict[str, bool]:
        """The timing windows that some card uses, and whether any watches another unit."""
        used: dict[str, bool] = {}
        for card in self.cards.values():
            for ability in card.abilities or ():
                used[ability.when] = used.get(ability.when, False) or ability.whose != "self"
        return used

    @cached_property
    def cards_in_window(self) -> dict[str, set[str]]:
        return {
            window: {
                card.id
                for card in self.cards.values()
                if any(ability.when == window for ability in card.abilities or ())
            }
            for window in self.windows
        }

    @cached_property
    def latest_bodies(self) -> dict[str, tuple[object, Body]]:
        """By unit, the trays and the shape last asked for: most stand still from board to board."""
        return {}

    @cached_property
    def memo(self) -> dict[str, Any]:
        """Room for indexes that the rules work out once from the cards."""
        return {}
