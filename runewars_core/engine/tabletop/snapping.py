"""Where a unit stands, given a finger's stroke along its front edge in a photo.

The stroke may run either way. It is pulled to a place that the game makes likely, if one is within
the finger's error, and otherwise stands as drawn: the table has the last word.
"""

from collections.abc import Iterator
from math import atan2, degrees, dist
from typing import Annotated, Literal, NamedTuple

import msgspec
import shapely

from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.geometry import Body, Point, Pose, rounded_pose
from runewars_core.engine.reconstruct import reachable_poses
from runewars_core.engine.rules import space
from runewars_core.engine.rules.frames import checked_pose
from runewars_core.engine.unit import Unit
from runewars_core.engine.value import Value

Snap = Literal["", "unmoved", "contact", "move", "reform", "square", "terrain"]

PHOTO_ERROR = 4.0  # millimetres, from marking the photo's four points
# Contact matters to the rules, and a real gap this small is rare, so it pulls from further away.
CONTACT_PULL = 2.0
TURN_COST = 0.3  # millimetres that a degree counts as, in telling front from rear


class Stroke(Value, frozen=True):
    start: Point
    end: Point
    slop: Annotated[float, msgspec.Meta(ge=0, le=30)] = 0  # how far out either end may be
    directed: bool = False  # it is known to run from the unit's left to its right

    def pose(self, board: Board) -> Pose:
        """Its middle, facing so that it runs from left to right."""
        (x0, y0), (x1, y1) = self.start, self.end
        facing = degrees(atan2(y1 - y0, x1 - x0)) + 90
        return checked_pose(board, Pose((x0 + x1) / 2, (y0 + y1) / 2, facing))


class Snapped(NamedTuple):
    pose: Pose
    to: Snap = ""
    terrain: str = ""


def snapped(before: Board, now: Board, unit_id: str, stroke: Stroke) -> Snapped:
    """`before` is the board as the round began, and `now` holds what has been placed since."""
    unit, drawn = now.units[unit_id], stroke.pose(now)
    about = rounded_pose(drawn.x, drawn.y, drawn.facing + 180)
    ways = [
        space.trays_at(now, unit, pose) for pose in ([drawn] if stroke.directed else [drawn, about])
    ]
    ends = reachable_poses(before, unit_id) if before.units[unit_id].in_play else ()
    reach = stroke.slop + PHOTO_ERROR

    def strangeness(way: Body) -> float:
        return _strangeness(before, before.units[unit_id], way, ends)

    body = min(ways, key=strangeness)
    near = (
        Snapped(pose, to)
        for to, poses in _likely_places(before, now, unit, body, ends)
        for pose in sorted(poses, key=lambda pose: _miss(body, pose))[:1]
        if _miss(body, pose) <= reach * (CONTACT_PULL if to == "contact" else 1)
    )
    if piece := _piece_under(now, unit, body):
        return Snapped(body.pose, "terrain", piece)
    return next(near, Snapped(body.pose))


def _turn(one: Pose, other: Pose) -> float:
    return abs((one.facing - other.facing + 180) % 360 - 180)


def _miss(body: Body, pose: Pose) -> float:
    """How far the worse end of the front edge would have to move."""
    return max(map(dist, body.whole_edge("front"), body.at(pose).whole_edge("front")))


def _deployed_facing(unit: Unit) -> float:
    return 270 if unit.seat else 90


def _strangeness(before: Board, unit: Unit, way: Body, ends: tuple[Pose, ...]) -> float:
    if unit.pose is None:
        return _turn(way.pose, Pose(0, 0, _deployed_facing(unit)))
    if unit.terrain:  # it leaves with its rear or a side to the piece
        return -dist(way.pose.point(0, 1), space.body(before, unit).centre)
    # A unit can also be pushed aside, or make a shift that the traced board seems to block.
    slid = dist(way.centre, way.at(unit.pose).centre) / 2
    by_its_dials = min(
        dist(way.centre, way.at(pose).centre) + TURN_COST * _turn(way.pose, pose) * share
        # A unit can reform where it stands, and only some can after a move.
        for pose, share in ((unit.pose, 0.3), *((end, 1.0) for end in ends))
    )
    return min(slid, by_its_dials) if _turn(way.pose, unit.pose) < 10 else by_its_dials


def _likely_places(
    before: Board, now: Board, unit: Unit, body: Body, ends: tuple[Pose, ...]
) -> Iterator[tuple[Snap, list[Pose]]]:
    """The likeliest kind first."""
    was = before.units[unit.id]
    enemies = now.in_play(1 - unit.seat)
    yield "contact", [pose for enemy in enemies for pose in _squared_up(now, body, enemy)]
    if was.pose:
        yield "unmoved", [was.pose]
        yield "move", list(ends)
        yield "reform", [geometry.reformed(space.trays_at(before, was), body.pose.facing)]
    else:
        yield "square", [rounded_pose(body.pose.x, body.pose.y, _deployed_facing(unit))]
    # A unit that could not square up still touches.
    shapes = [space.body(now, enemy) for enemy in enemies]
    touching = [geometry.snap_to(body, s, "front") for s in shapes if _close(body, s)]
    yield "contact", [pose for pose in touching if pose]


def _close(body: Body, other: Body) -> bool:
    return geometry.distance(body, other) < body.tray / 4


def _squared_up(board: Board, body: Body, enemy: Unit) -> list[Pose]:
    """The nearest pose on the enemy's grid of trays, if they then meet, whoever charged whom."""
    other = space.body(board, enemy)
    if enemy.terrain or not _close(body, other):
        return []
    theirs, tray = other.pose, body.tray
    facing = theirs.facing + round((body.pose.facing - theirs.facing) / 90) * 90
    half, their_half = body.width * tray / 2, other.width * tray / 2
    right, ahead = theirs.local(Pose(body.pose.x, body.pose.y, facing).point(-half, 0))
    right = round((right + their_half) / tray) * tray - their_half
    corner = theirs.point(right, round(ahead / tray) * tray)
    pose = rounded_pose(*Pose(*corner, facing).point(half, 0), facing)
    placed = body.at(pose)
    return (
        [pose] if geometry.aligned(placed, other) and not geometry.overlaps(placed, other) else []
    )


def _piece_under(board: Board, unit: Unit, body: Body) -> str:
    """The terrain that the unit stands in, if there is room for it there."""
    for piece in board.terrain.values():
        occupant = board.occupant(piece.id)
        fits = len(unit.trays) <= board.catalogue.terrain[piece.card].capacity
        inside = shapely.contains_xy(space.piece_body(board, piece).polygon, *body.centre)
        if fits and inside and (occupant is None or occupant.id == unit.id):
            return piece.id
    return ""
