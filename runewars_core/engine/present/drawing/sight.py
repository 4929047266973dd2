"""What a unit can see, for the arcs tool."""

import shapely

from runewars_core.engine.board import Board
from runewars_core.engine.geometry import range_band
from runewars_core.engine.present.drawing.action_marks import centre_of, tag
from runewars_core.engine.present.drawing.palette import GOLD, INK, PAPER
from runewars_core.engine.present.drawing.shapes import ORIGIN, Item, Polyline, Shape, tidy
from runewars_core.engine.rules import space
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit

# The work of one line grows with the square of the corners in its way. A game file can hold any
# mat, so there is a limit: several times what two armies and their terrain come to.
MOST_CORNERS = 600


def can_be_traced(board: Board) -> bool:
    """Where two things touch, their corners count again: each may need a crack closed."""
    bodies = list(space.obstacles(board).values())
    corners = [len(body.outline) for body in bodies]
    if not 0 < sum(corners) <= MOST_CORNERS:
        return not bodies
    polygons = [body.polygon for body in bodies]
    ours, _theirs = shapely.STRtree(polygons).query(polygons, "dwithin", distance=1)
    return sum([corners[index] for index in ours]) <= MOST_CORNERS


def sight_marks(board: Board, unit_id: str) -> dict[str, Item]:
    """The shortest line of sight from a unit to each enemy, with its range (LOS-1 to LOS-3)."""
    unit = board.units.get(unit_id)
    if unit is None or not unit.in_play:
        return {}
    if not can_be_traced(board):
        words = _("Too crowded to trace lines of sight")
        art = (tag(centre_of(board, unit), words, INK, PAPER, 13),)
        return {"sight:": Item("mark", ORIGIN, art, words)}
    return {
        f"sight:{enemy.id}": _line(board, unit, enemy) for enemy in board.in_play(1 - unit.seat)
    }


def _line(board: Board, unit: Unit, enemy: Unit) -> Item:
    sight = space.sight(board, unit, enemy)
    art: list[Shape] = []
    if sight is None:
        words, fill, ink = _("No line of sight"), INK, PAPER
    else:
        band = range_band(sight.length, board.catalogue.measures)
        near = band <= space.LONGEST_RANGE
        words = _("Range %(band)d") % {"band": band} if near else _("Out of range")
        fill, ink = (GOLD, INK) if near else (INK, PAPER)
        art.append(Polyline(tidy([sight.start, sight.end]), GOLD if near else PAPER + "80", 3))
    art.append(tag(centre_of(board, enemy), words, fill, ink, 13))
    return Item("mark", ORIGIN, tuple(art), words)
