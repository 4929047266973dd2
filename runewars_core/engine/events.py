"""Past-tense facts that carry their outcome, so that replaying them needs no rule.

These shapes are a stored format. A `cause` is a rule id, or the id of the card responsible.
"""

from typing import Literal

from runewars_core.engine.board import Attack, Die, Marker, Phase, Result, TerrainPiece
from runewars_core.engine.catalogue.model import ActionKind, Icon
from runewars_core.engine.geometry import Edge, Point, Pose, Template
from runewars_core.engine.inferred import How, InferredMoves
from runewars_core.engine.setup import Mode, Setup
from runewars_core.engine.unit import Boost, Order, Span, Token, Tray, Unit, UpgradeState
from runewars_core.engine.value import Value, tag_of


class Event(Value, frozen=True, tag_field="event", tag=tag_of):
    pass


# Setting up


class GameCreated(Event, frozen=True):
    setup: Setup
    units: tuple[Unit, ...]


class FirstPlayerDecided(Event, frozen=True):
    seat: int
    at_random: bool = False


class CardsDrawn(Event, frozen=True):
    deck: Literal["deployment", "objective", "terrain"]
    cards: tuple[str, ...]  # a terrain card is its two sides, joined by "/"


class ScenarioChosen(Event, frozen=True):
    deployment: str = ""
    objective: str = ""
    seat: int | None = None  # None: given by the organizer or the kind of game


class ZonesAssigned(Event, frozen=True):
    red_seat: int
    zones: tuple[tuple[tuple[Point, ...], ...], ...]
    assumed: bool = False  # nobody said who took which


class TerrainPlaced(Event, frozen=True):
    piece: TerrainPiece


class MarkerPlaced(Event, frozen=True):
    marker: Marker
    how: Literal["placed", "picked-up", "dropped"] = "placed"


class TerrainMarked(Event, frozen=True):
    """A unit's card has overgrown the piece, or has laid or sprung a trap on it."""

    unit: str
    piece: TerrainPiece


class OvergrowthPlaced(Event, frozen=True):
    unit: str
    point: Point


class MarkerRemoved(Event, frozen=True):
    marker: str


# Rounds


class RoundStarted(Event, frozen=True):
    round: int
    first_player: int


class PhaseStarted(Event, frozen=True):
    phase: Phase


class OrdersSet(Event, frozen=True):
    seat: int
    orders: dict[str, Order]


class OrderSeen(Event, frozen=True):
    """The unit's opponent looks at its dials. A spectator is not shown `order`."""

    unit: str
    order: Order | None


class OrderChanged(Event, frozen=True):
    """In secret, and perhaps to what it was. Only its `seat` is shown `order`."""

    unit: str
    seat: int
    order: Order | None


class EnergyCast(Event, frozen=True):
    faces: tuple[str, ...]  # of all the tokens, recast or not


class ActivationStarted(Event, frozen=True):
    unit: str
    initiative: int


class OrderRevealed(Event, frozen=True):
    unit: str
    order: Order


class ModifierCancelled(Event, frozen=True):
    unit: str
    cause: str


class ActionCancelled(Event, frozen=True):
    unit: str
    action: ActionKind
    cause: str


class ActivationEnded(Event, frozen=True):
    unit: str


class ObjectiveScored(Event, frozen=True):
    seat: int
    tokens: int


class TimeCalled(Event, frozen=True):
    pass


class GameEnded(Event, frozen=True):
    result: Result


# Moving


class UnitMoved(Event, frozen=True):
    unit: str
    pose: Pose
    how: How
    template: Template | None = None
    fraction: float = 1.0  # of the template that it travelled
    charge: bool = False
    terrain: str = ""  # the piece that it now occupies


class Collided(Event, frozen=True):
    unit: str
    obstacle: str  # a unit, a terrain piece or the mat's edge
    charge: bool = False


class SquaringUpFailed(Event, frozen=True):
    unit: str
    enemy: str


class Contact(Value, frozen=True):
    enemy: str
    edges: tuple[Edge, ...]
    enemy_edges: tuple[Edge, ...]


class EngagementChanged(Event, frozen=True):
    unit: str
    contacts: tuple[Contact, ...]  # all that it now has


# Attacking


class AttackDeclared(Event, frozen=True):
    attack: Attack


class AttackRevised(Event, frozen=True):
    """A card, or a tray lost on the way, has changed the attack's threat, ranks or flanking."""

    attack: Attack
    cause: str


class PoolChanged(Event, frozen=True):
    pool: tuple[str, ...]
    cause: str


class DiceRolled(Event, frozen=True):
    dice: tuple[Die, ...]  # all of the attack's dice as they now lie
    rerolled: tuple[int, ...] = ()  # empty for the first roll


class DiceChanged(Event, frozen=True):
    dice: tuple[Die, ...]
    cause: str


class IconsChanged(Event, frozen=True):
    icon: Icon
    change: int
    cause: str


class SurgesSpent(Event, frozen=True):
    count: int


class DamageTotalled(Event, frozen=True):
    hits: int
    threat: int
    extra: int  # Lethal less Protected
    damage: int
    mortal_strikes: int
    defense: int  # of the defender's ordinary figures


class AttackEnded(Event, frozen=True):
    pass


# Losses


class DamageDealt(Event, frozen=True):
    """From a cause other than an attack's dice. `FiguresWounded` follows if it is enough."""

    unit: str
    cause: str
    damage: int = 0
    wounds: int = 0


class FiguresWounded(Event, frozen=True):
    unit: str
    tray: Tray  # as it is afterwards
    wounds: int
    figures_lost: int
    by: str = ""  # the unit responsible, if any


class FormationChanged(Event, frozen=True):
    unit: str
    trays: tuple[Tray, ...]
    pose: Pose | None  # losing a front corner moves the middle of the front edge
    cause: str
    trays_lost: int = 0
    figures_change: int = 0


class WoundHealed(Event, frozen=True):
    unit: str
    tray: Tray  # as it is afterwards
    cause: str


class UnitTransformed(Event, frozen=True):
    unit: str
    card: str


class UnitDestroyed(Event, frozen=True):
    unit: str


# Morale


class MoraleTested(Event, frozen=True):
    unit: str
    severity: int
    cause: str


class MoraleReshuffled(Event, frozen=True):
    kept: tuple[str, ...] = ()  # cards in a player's hand, which stay out of the new deck


class MoraleDrawn(Event, frozen=True):
    cards: tuple[str, ...]


class MoralePeeked(Event, frozen=True):
    """The deck's top cards, in order. Anyone but `seat` is shown them as empty."""

    cards: tuple[str, ...]
    seat: int | None  # None: they are turned face up


class MoraleDiscarded(Event, frozen=True):
    """One of the cards that were peeked at."""

    place: int  # from the top, which is 0
    card: str


class MoraleResolved(Event, frozen=True):
    unit: str
    card: str  # empty when no card could be resolved


# Tokens and cards


class TokensChanged(Event, frozen=True):
    unit: str
    token: Token
    change: int
    cause: str


class BoostGained(Event, frozen=True):
    unit: str
    boost: Boost
    cause: str


class AbilityUsed(Event, frozen=True):
    unit: str
    card: str
    ability: str
    counted: Span | None = None  # the span over which its uses are limited
    shared: str = ""  # the name under which they are counted, if not its own

    @property
    def tally(self) -> str:
        return f"used {self.card} {self.shared or self.ability}"


class UpgradeChanged(Event, frozen=True):
    unit: str
    upgrade: str
    state: UpgradeState


class CountersChanged(Event, frozen=True):
    unit: str
    upgrade: str
    counters: int
    token: str = ""


class ConditionChanged(Event, frozen=True):
    unit: str
    condition: str
    attached: bool


class AbilityRolled(Event, frozen=True):
    unit: str
    dice: tuple[Die, ...]
    cause: str


# Corrections


class Overruled(Event, frozen=True):
    """The players set a rule aside; the events that follow say what they did instead."""

    rule: str
    what: Literal[
        "adjustment", "order", "initiative", "placement", "target", "collision", "skip", "losses",
        "deck", "missed", "result", "conflict",
    ]  # fmt: skip
    unit: str = ""
    note: str = ""


class ActivationRestored(Event, frozen=True):
    unit: str


class ActivationAbandoned(Event, frozen=True):
    """Whatever was under way is left unfinished."""


class CheckpointRecorded(Event, frozen=True):
    round: int


class RoundHeld(Event, frozen=True):
    """The activations go on until they are ended by hand."""


class ResultHeld(Event, frozen=True):
    """The game's end will have this result, whatever the board gives."""

    result: Result


class MovesInferred(Event, frozen=True):
    """Not a fact, but a player's word for what is likely. It changes no board."""

    inferred: InferredMoves


class ModeChanged(Event, frozen=True):
    mode: Mode


class ConsentAsked(Event, frozen=True):
    seat: int
    what: Literal["undo", "adjustment"]


class ConsentAnswered(Event, frozen=True):
    seat: int
    agreed: bool


class Retracted(Event, frozen=True):
    """The game goes on from where it stood after entry `to`."""

    to: int
