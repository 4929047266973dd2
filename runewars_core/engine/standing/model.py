"""What a player can leave. It is stored beside the game, never in its log."""

from typing import Annotated, Literal

from msgspec import Meta

from runewars_core.engine.commands import Dials
from runewars_core.engine.geometry import Edge, Pose
from runewars_core.engine.rules.setup.game_creation import MOST_UNITS
from runewars_core.engine.value import Value

MOST_CARD_RULES = 100
NEAREST = "nearest"

UnitId = Annotated[str, Meta(max_length=8)]
Topic = Annotated[str, Meta(max_length=120)]  # a card's id and its ability's, with a space between
Spending = Literal["ask", "spend", "keep"]
CardRule = Literal["ask", "use", "decline"]
Direction = Edge | Literal["", "stay"]


class Defaults(Value, frozen=True):
    """Answers for the whole game. Whatever is left out is asked."""

    activate: bool = False
    dice: bool = False
    damage: bool = False
    morale: bool = False
    routine: bool = False
    surges: Spending = "ask"
    banes: Spending = "ask"
    abilities: Literal["ask", "free", "judge", "decline"] = "ask"
    cards: Annotated[dict[Topic, CardRule], Meta(max_length=MOST_CARD_RULES)] = {}


USUAL = Defaults(
    activate=True,
    dice=True,
    damage=True,
    morale=True,
    routine=True,
    surges="spend",
    banes="spend",
    abilities="free",
)


class UnitPlan(Value, frozen=True):
    """What one unit would choose when it carries out `dials`, and no other order."""

    dials: Dials
    side: Literal["", "left", "right", "straight"] = ""  # of a turn or a wheel
    shift: Direction = ""
    bonus_shift: Direction = ""
    target: UnitId = ""  # an enemy, or "nearest"
    # A reform faces an enemy or "nearest", or else turns by so many degrees to the unit's left.
    face: UnitId = ""
    turn: Annotated[int, Meta(ge=-180, le=180)] | None = None
    enter_terrain: bool | None = None
    skill: Topic = ""


class Plans(Value, frozen=True):
    """For one round. Units that tie go in the order of `first`, and any others by lot."""

    round: int = 0
    units: Annotated[dict[UnitId, UnitPlan], Meta(max_length=MOST_UNITS)] = {}
    first: Annotated[tuple[UnitId, ...], Meta(max_length=MOST_UNITS)] = ()


class Spot(Value, frozen=True):
    unit: UnitId
    pose: Pose


Deployment = Annotated[tuple[Spot, ...], Meta(max_length=MOST_UNITS)]


class Standing(Value, frozen=True):
    defaults: Defaults = Defaults()
    plans: Plans = Plans()
    deployment: Deployment = ()  # in the order that the units go down
