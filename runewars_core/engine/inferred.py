"""Moves that nobody recorded: worked out from two checkpoints, and accepted by a player.

They only tell how a unit probably came to stand where a checkpoint has it. They change no board.
These shapes are a stored format.
"""

from typing import Annotated, Literal

import msgspec

from runewars_core.engine.geometry import Pose, Template
from runewars_core.engine.unit import Order
from runewars_core.engine.value import Value

MOST_MOVES = 12  # of one unit in one round
How = Literal[
    "deploy", "march", "shift", "close-in", "square-up", "reform", "enter", "leave", "place"
]


class InferredMove(Value, frozen=True):
    """As in `UnitMoved`."""

    pose: Pose
    how: How
    template: Template | None = None
    fraction: Annotated[float, msgspec.Meta(ge=0, le=1)] = 1.0
    charge: bool = False
    terrain: str = ""


class InferredMoves(Value, frozen=True):
    """With no moves, a player has said that none of the likely ones is right."""

    unit: str
    start: Pose
    end: Pose
    moves: Annotated[tuple[InferredMove, ...], msgspec.Meta(max_length=MOST_MOVES)] = ()
    order: Order | None = None
