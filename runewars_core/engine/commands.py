"""What a player, a judge or the server can say to the engine. These shapes are a stored format."""

from typing import Annotated, Literal

import msgspec

from runewars_core.engine.board import Result
from runewars_core.engine.catalogue.model import ActionKind
from runewars_core.engine.geometry import Edge, Point, Pose
from runewars_core.engine.inferred import InferredMoves
from runewars_core.engine.unit import Order, Span, Token, UpgradeState
from runewars_core.engine.value import Value, tag_of

Count = Annotated[int, msgspec.Meta(ge=0, le=999)]
Seat = Annotated[int, msgspec.Meta(ge=0, le=1)]
Note = Annotated[str, msgspec.Meta(max_length=500)]


class Change(Value, frozen=True, tag_field="change", tag=tag_of):
    """One thing that the players set by hand."""


class MoveUnit(Change, frozen=True):
    unit: str
    pose: Pose


class Collide(Change, frozen=True):
    """Stand the unit squared up against an edge of the enemy, by default the nearest."""

    unit: str
    enemy: str
    edge: Edge | None = None


class Occupy(Change, frozen=True):
    unit: str
    terrain: str


class SetFigures(Change, frozen=True):
    """Losses come off the back. 0 destroys the unit, and more than 0 brings it back."""

    unit: str
    figures: Count
    wounds: Count = 0  # on the next figure to fall


class Wound(Change, frozen=True):
    unit: str
    wounds: Count


class SetTokens(Change, frozen=True):
    unit: str
    token: Token
    count: Count


class SetUpgrade(Change, frozen=True):
    unit: str
    upgrade: str
    state: UpgradeState


class SetActivated(Change, frozen=True):
    unit: str
    activated: bool


class AddBoost(Change, frozen=True):
    unit: str
    stat: Literal["defense", "brutal", "precise", "lethal", "protected"]
    by: Annotated[int, msgspec.Meta(ge=-20, le=20)]
    until: Span = "round"


class SetEnergy(Change, frozen=True):
    faces: tuple[str, ...]


class SetObjectiveTokens(Change, frozen=True):
    seat: Seat
    count: Count


class MoveMarker(Change, frozen=True):
    """Put an objective token at a point or on a unit; with neither, take it off the mat.

    With `seat`, a token that the game lacks is added as that seat's. Its id is such as `m3`.
    """

    marker: str
    point: Point | None = None
    unit: str = ""
    seat: Seat | None = None


class MoveTerrain(Change, frozen=True):
    """Move a piece, or add one of `card` when `piece` is empty."""

    pose: Pose
    piece: str = ""
    card: str = ""


class SetFirstPlayer(Change, frozen=True):
    seat: Seat


class SetScenario(Change, frozen=True):
    """Name the cards of a set-up that was not recorded. An empty one stays as it is."""

    deployment: str = ""
    objective: str = ""
    red_seat: Seat | None = None  # who took the red zone, if that is known


class PerformAction(Change, frozen=True):
    """An extra action, as a card resolved by hand may grant."""

    unit: str
    action: ActionKind
    speed: Annotated[int, msgspec.Meta(ge=1, le=9)] = 1


AnyChange = (
    MoveUnit | Collide | Occupy | SetFigures | Wound | SetTokens | SetUpgrade | SetActivated
    | AddBoost | SetEnergy | SetObjectiveTokens | MoveMarker | MoveTerrain | SetFirstPlayer
    | SetScenario | PerformAction
)  # fmt: skip
Changes = Annotated[tuple[AnyChange, ...], msgspec.Meta(max_length=300)]


class Command(Value, frozen=True, tag_field="command", tag=tag_of):
    pass


class Answer(Command, frozen=True):
    """Names the decision that it answers, so that a stale tap is refused."""

    decision: str


class Choose(Answer, frozen=True):
    option: str


class ChooseMany(Answer, frozen=True):
    options: tuple[str, ...]


class Place(Answer, frozen=True):
    pose: Pose
    overrule: bool = False  # in person: it stands there, whatever the engine measures


class Dials(Value, frozen=True):
    """Positions on the unit card's two dials, from 0."""

    action: Count
    modifier: Count


class SetOrders(Answer, frozen=True):
    orders: dict[str, Dials]


class Reveal(Answer, frozen=True):
    """In person: this unit activates, showing this order."""

    unit: str
    order: Order


class Draw(Answer, frozen=True):
    values: tuple[str, ...]
    typed: bool = False  # read off real dice, cards or tokens


class EnterLosses(Answer, frozen=True):
    """In person: an attack's outcome in place of its dice."""

    wounds: Count
    severity: Count = 0


class Skip(Answer, frozen=True):
    """In person: leave this decision, or all that is left of the activation, unrecorded."""

    activation: bool = False


class Adjust(Command, frozen=True):
    """Takes effect at once in person or from a judge; online it waits for the opponent."""

    changes: Changes
    note: Note = ""


class Checkpoint(Command, frozen=True):
    """In person: how things stand at the end of set-up or of this round."""

    changes: Changes = ()
    inferred: Annotated[tuple[InferredMoves, ...], msgspec.Meta(max_length=300)] = ()


class DeclareResult(Command, frozen=True):
    """In person: the game is over, with this result."""

    result: Result


class Undo(Command, frozen=True):
    """Go back to just after entry `to`; by default, to before the seat's latest command."""

    to: int = 0


class Amend(Command, frozen=True):
    """In person: go back to just after entry `to`, and replace what stood as far as `through`.

    The entries that follow are the correction, and then the later ones again.
    """

    to: int
    through: int
    corrected: Count = 0  # how many of those entries are the correction
    origins: tuple[int, ...] = ()  # for each of them, the entry that it stands for; 0 if it is new
    result: Result | None = None  # the game's, if that is what is corrected
    undoes: bool = False  # what it replaces is the amendment before it


class KeepOutcome(Command, frozen=True):
    """In an amendment: what a later entry did, though the rules no longer give it."""

    unit: str = ""  # if it was an activation
    order: Order | None = None
    changes: Changes = ()


class HoldRound(Command, frozen=True):
    """In an amendment: the round does not end by itself, since more of it was recorded."""


class HoldResult(Command, frozen=True):
    """In an amendment: the game is about to end, and keeps this result."""

    result: Result


class Concede(Command, frozen=True):
    pass


class Forfeit(Command, frozen=True):
    """From a judge or the site: this seat has abandoned the game."""

    seat: Seat


class CallTime(Command, frozen=True):
    """The game ends with the current round (OP-14)."""


class PlayOnline(Command, frozen=True):
    """From the site: go on from a game recorded in person, with the engine as referee."""


AnyCommand = (
    Choose | ChooseMany | Place | SetOrders | Reveal | Draw | EnterLosses | Skip | Adjust
    | Checkpoint | DeclareResult | Undo | Concede | Forfeit | CallTime | PlayOnline
    | Amend | KeepOutcome | HoldRound | HoldResult
)  # fmt: skip
