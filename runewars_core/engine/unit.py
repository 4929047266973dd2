"""A unit on the mat: its trays, figures, cards, tokens and order (UNIT-1 to UNIT-4)."""

from typing import Literal, get_args

from runewars_core.engine.catalogue.model import Action, Modifier
from runewars_core.engine.geometry import Cell, Edge, Pose
from runewars_core.engine.value import Value

Boon = Literal["inspiration"]
Bane = Literal["panic", "stun", "immobilize", "blight"]
Token = Literal[Boon, Bane]
BOONS: tuple[Token, ...] = get_args(Boon)
BANES: tuple[Token, ...] = get_args(Bane)
UpgradeState = Literal["ready", "exhausted", "discarded"]
Span = Literal["move", "attack", "activation", "round", "game"]


class Figure(Value, frozen=True):
    upgrade: str = ""  # the id of the upgrade that it stands for; empty for an ordinary figure
    wounds: int = 0


class Tray(Value, frozen=True, array_like=True):
    """File 0 is the unit's own left; rank 0 is the front. Only living figures are listed."""

    file: int
    rank: int
    figures: tuple[Figure, ...]

    @property
    def cell(self) -> Cell:
        return (self.file, self.rank)


class Upgrade(Value, frozen=True):
    id: str  # the card's id, with "#2" after it for a second copy on one unit
    state: UpgradeState = "ready"
    counters: int = 0
    token: str = ""  # the kind of bane that its counters are, if they are one

    @property
    def card(self) -> str:
        return self.id.partition("#")[0]


class Boost(Value, frozen=True):
    """A passing change to one of a unit's numbers, such as +1 defense for the round."""

    stat: str
    by: int
    until: Span


class Order(Value, frozen=True, cache_hash=True):
    """What a command tool shows (GAME-2)."""

    action: Action
    modifier: Modifier | None = None
    sooner: int = 0  # a card's secret change to its initiative: -1 is later

    @property
    def matches(self) -> bool:
        """Whether the modifier's colour lets it count (MOD-1)."""
        if self.modifier is None:
            return False
        colours = (self.action.colour, self.modifier.colour)
        return colours[0] == colours[1] or "white" in colours


class Unit(Value, frozen=True):
    id: str
    seat: int
    card: str
    trays: tuple[Tray, ...]
    trays_bought: int
    number: int = 0  # tells apart an army's units of one card; 0 for the only one
    pose: Pose | None = None  # None until deployed; a destroyed unit keeps its last
    terrain: str = ""  # the piece that it occupies
    destroyed: bool = False
    upgrades: tuple[Upgrade, ...] = ()
    conditions: tuple[str, ...] = ()
    tokens: dict[Token, int] = {}
    boosts: tuple[Boost, ...] = ()
    # Each enemy that it is engaged with, and which of its own edges meet that enemy.
    contacts: dict[str, tuple[Edge, ...]] = {}
    order: Order | None = None
    revealed: bool = False
    modifier_cancelled: bool = False
    activated: bool = False
    spied: bool = False  # the opponent has seen its order
    bought_as: str = ""  # its card in the army list, once it has changed form

    @property
    def in_play(self) -> bool:
        return self.pose is not None and not self.destroyed

    @property
    def engaged(self) -> bool:
        return bool(self.contacts)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple([(tray.file, tray.rank) for tray in self.trays])

    @property
    def width(self) -> int:
        return len([tray for tray in self.trays if tray.rank == 0])

    @property
    def ranks(self) -> int:
        return max([tray.rank + 1 for tray in self.trays], default=0)

    @property
    def full_ranks(self) -> int:
        """The ranks as wide as the front one, which counts among them (UNIT-3)."""
        return len(self.trays) // self.width if self.trays else 0

    @property
    def figures(self) -> int:
        return sum([len(tray.figures) for tray in self.trays])

    @property
    def wounds(self) -> int:
        return sum([figure.wounds for tray in self.trays for figure in tray.figures])

    @property
    def banes(self) -> int:
        return sum([self.tokens.get(bane, 0) for bane in BANES])

    def count(self, token: Token) -> int:
        return self.tokens.get(token, 0)

    def upgrade(self, upgrade_id: str) -> Upgrade | None:
        return next((upgrade for upgrade in self.upgrades if upgrade.id == upgrade_id), None)
