"""A table whose game is in play, and a change to its score."""

from runewars_core.engine import commands as cmd
from runewars_core.engine.geometry import Pose
from tests.replays.stored_games import load_game, send


def leave_figures(game, count):
    """The first seat's first unit is put on the mat, with that many figures."""
    unit = next(key for key, unit in load_game(game).board.units.items() if unit.seat == 0)
    changes = (cmd.MoveUnit(unit, Pose(450, 300, 0)), cmd.SetFigures(unit, count))
    send(game, 0, cmd.Adjust(changes))
