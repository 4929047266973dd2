"""Standing answers: what a player has left to be said for them while they are away."""

from runewars_core.engine.standing.answering import standing_answer
from runewars_core.engine.standing.model import USUAL, Defaults, Plans, Spot, Standing, UnitPlan

__all__ = ["USUAL", "Defaults", "Plans", "Spot", "Standing", "UnitPlan", "standing_answer"]
