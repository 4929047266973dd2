"""What the coach finds. It is stored, so it holds ids and numbers, and is worded when read.

A chance runs from 0 to 1. It is seat 0's, except in a mistake, which is about its own player.
"""

from typing import Literal

from runewars_core.engine.geometry import Pose
from runewars_core.engine.unit import Order
from runewars_core.engine.value import Value

# Raise it when these shapes change, or the advice does: stored reviews are then out of date.
COACH_VERSION = 1

WasteKind = Literal["action", "modifier", "missed-charge", "collision", "ally", "unused-card"]
Fault = Literal[
    "flank-charged", "flanked", "missed-charge", "collision", "ally", "idle", "blocks-ally",
    "pinned", "disengage", "destroyed", "no-flank-charge", "no-charge",
    "no-attack", "charged", "struck-first", "terrain", "shot",
    "turned-away", "weak-attack", "losses", "objective", "far", "no-opening",
    "exposed", "flank-exposed", "enemy-free", "no-support", "token-race", "banes", "position",
]  # fmt: skip
Gain = Literal[
    "flank-charge", "flank-attack", "charge", "melee", "ranged", "strike-first", "objective",
    "kills", "harder", "safer", "opening", "out-of-reach", "nearer-token", "position",
]  # fmt: skip


class RoundChance(Value, frozen=True):
    round: int
    chance: float  # at its start
    entry: int


class EntryChance(Value, frozen=True):
    entry: int
    chance: float  # after it


class Chances(Value, frozen=True):
    rounds: tuple[RoundChance, ...]
    course: tuple[EntryChance, ...]  # after each activation, checkpoint and round


class Prospect(Value, frozen=True):
    """An order, and how the round tends to go with it."""

    order: Order
    dealt: float  # the unit's mean wounds
    taken: float
    pose: Pose | None  # where it ends in a typical sample; None if it is destroyed there
    target: str  # the enemy that it most often attacks, if it usually attacks
    threat: str  # the enemy that most often attacks it, likewise
    enemies: dict[str, Pose]  # where those two end in that sample


class Mistake(Value, frozen=True):
    round: int
    seat: int
    unit: str
    entry: int  # after which the round's dials are still to be set
    played: Prospect
    better: Prospect
    loss: float
    fault: Fault
    fault_unit: str  # the other unit that the fault is about, if any
    gain: Gain
    gain_unit: str


class Waste(Value, frozen=True):
    kind: WasteKind
    seat: int
    unit: str
    round: int  # 0, like `entry`, for a card that was never used
    entry: int
    what: str = ""  # the action, the unit that it ran into, or the card
    cause: str = ""  # a rule's id, or a card's


class Luck(Value, frozen=True):
    """What moved seat 0's chance. With an even start, these sum to `final`."""

    setup: float
    dice: float
    morale: float
    runes: float
    play: float
    unrecorded: float  # checkpoints, corrections by hand, and a result that was only declared
    final: float  # as the mat stood, if the game was given up


class UnitReturn(Value, frozen=True):
    """In points."""

    unit: str
    seat: int
    card: str
    name: str  # as the game's own cards have it
    name_es: str
    cost: int
    destroyed: float  # the enemy's losses, shared out by wounds dealt
    lost: int


class Review(Value, frozen=True):
    mistakes: tuple[Mistake, ...]  # the costliest first
    judged: tuple[int, int]  # how many of each seat's orders were weighed
    luck: Luck
    wasted: tuple[Waste, ...]
    activations: tuple[int, int]  # on record
    units: tuple[UnitReturn, ...]  # none unless every round's attacks are on record
