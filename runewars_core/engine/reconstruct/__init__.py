"""What probably happened between two boards a round apart. The method is in the maintainers' docs.

Nothing here is a record: a guess enters a game's log only when a player accepts it.
"""

from runewars_core.engine.reconstruct.guesses import Guess, LikelyMoves, likely_moves
from runewars_core.engine.reconstruct.reach import reachable_poses

__all__ = ["Guess", "LikelyMoves", "likely_moves", "reachable_poses"]
