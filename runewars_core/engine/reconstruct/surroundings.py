"""What stood in a unit's way, when all that is known is where things began and ended the round.

Each other unit stood at one of two places, by whether it had activated yet. Poses are noisy, so
nothing here is a yes or a no: a gap gives a chance of passing, or of being stopped.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import compress
from math import dist, exp
from typing import Literal, NamedTuple

import numpy as np
import shapely
from msgspec import Struct
from msgspec.structs import replace

from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.geometry import Body, Pose
from runewars_core.engine.geometry.convex import depth
from runewars_core.engine.reconstruct.noise import (
    GAP_NOISE,
    chance_positive,
    density,
    off_square,
    pose_density,
    turn_between,
)
from runewars_core.engine.rules import space
from runewars_core.engine.unit import Unit

FAR = 30.0  # millimetres: no noise closes a gap this wide
TOUCHING = 22.0
STILL = 1e-4  # a `pose_density` above this is one pose read twice
THROUGH = {"terrain": 0.01, "enemy": 0.03, "ally": 0.3}  # the chance to pass in spite of it
# Players steer round most things, and a unit that meets an enemy nearly always squares up.
STOPPED_BY = {"terrain": 0.8, "enemy": 0.45, "ally": 0.5}
ASKEW = 0.4  # of those that an enemy stopped, and that could not square up
UNSEEN_STOP = 0.02  # by something that stood elsewhere at both ends of the round


class Place(Struct, frozen=True, gc=False):
    """Somewhere that an obstacle stood."""

    obstacle: str
    kind: Literal["terrain", "enemy", "ally"]
    body: Body
    when: Literal["always", "start", "end"] = "always"


class Passage(Struct, frozen=True, gc=False):
    """What one place means for a path, if the obstacle was there at the time."""

    place: Place
    clear: float  # the chance of getting by
    stopping: float  # the density, over the template, of being stopped where the path was


def stood_still(start: Pose, end: Pose) -> bool:
    return pose_density(start, end) > STILL


def poses_at_width(body: Body, width: int) -> list[Pose]:
    """A file lost from the front rank moves the middle of the front edge, to either side."""
    lost, pose = abs(body.width - width), body.pose
    offsets = [(files - lost / 2) * body.tray for files in range(lost + 1)]
    return [Pose(*pose.point(right, 0), pose.facing) for right in offsets]


@lru_cache(maxsize=4096)
def gap(one: Body, other: Body) -> float:
    """Negative when they overlap, and never more than FAR."""
    if dist(one.centre, other.centre) > one.radius + other.radius + FAR:
        return FAR
    depths = [
        depth(ours, theirs, -FAR)
        for ours in one.pieces
        for theirs in other.pieces
        if dist(ours.centre, theirs.centre) < ours.radius + theirs.radius + FAR
    ]
    return -max([-FAR, *depths])


def squared(one: Body, other: Body) -> bool:
    return abs(off_square(turn_between(one.pose, other.pose))) < 0.25


class Surroundings:
    def __init__(self, board: Board, ends: Mapping[str, Unit], unit: Unit) -> None:
        """`ends` holds each unit as it ended the round."""
        self.places = [*_mat_edges(board)]
        for key, piece in board.terrain.items():
            if key != unit.terrain:
                self.places.append(Place(key, "terrain", space.piece_body(board, piece)))
        for other in board.in_play():
            if other.id != unit.id:
                self.places += _places(board, other, ends[other.id], unit.seat)
        self.enemies = [place for place in self.places if place.kind == "enemy"]
        self._polygons = np.array([place.body.polygon for place in self.places])

    def enemies_at(self, body: Body) -> list[Place]:
        return [place for place in self.enemies if gap(body, place.body) < TOUCHING]

    def engaged(self, body: Body) -> float:
        """The chance that a unit which stood there was engaged at the time."""
        sides: dict[str, float] = {}
        for place in self.enemies_at(body):
            share = 0.9 if place.when == "always" else 0.45
            share *= 1 if squared(body, place.body) else 0.4
            sides[place.obstacle] = sides.get(place.obstacle, 0) + share
        return max(sides.values(), default=0.0)

    def passages(self, path: list[Body], closing_over: float = 0.0) -> Iterator[Passage]:
        """For a path that was cut short, `closing_over` is the fraction between its last poses."""
        track = shapely.linestrings([body.centre for body in path])
        near = shapely.dwithin(self._polygons, track, path[0].radius + FAR)
        for place in compress(self.places, near):
            first, *later = [gap(body, place.body) for body in path]
            if min(later) >= FAR:
                continue
            # It may slide along what it began against.
            allowed = GAP_NOISE - min(0.0, first) if first < TOUCHING else GAP_NOISE / 3
            through = THROUGH[place.kind]
            clear = through + (1 - through) * chance_positive(min(later) + allowed, GAP_NOISE)
            if place.kind == "ally":  # passed through, but never ended on (MOVE-7)
                ends_clear = chance_positive(later[-1] + allowed, GAP_NOISE)
                clear = min(clear, THROUGH["enemy"] + ends_clear)
            stopping = 0.0
            if closing_over:
                closing = max(0.0, [first, *later][-2] - later[-1]) / closing_over
                stopping = density(later[-1], GAP_NOISE) * closing * STOPPED_BY[place.kind]
                if place.kind == "enemy" and not squared(path[-1], place.body):
                    stopping *= ASKEW
            yield Passage(place, clear, stopping)


class PlayOrder(NamedTuple):
    """What the other units' guesses say about who acted before one unit."""

    initiatives: Mapping[str, float] = {}
    followers: Mapping[str, float] = {}  # the chance that each ran into it, at its final place

    def presence(self, place: Place, initiative: int | None) -> float:
        """The chance that the obstacle was there when the unit acted at that initiative."""
        if place.when == "always":
            return 1.0
        gone_first = 0.5
        if initiative is not None and place.obstacle in self.initiatives:
            later_by = self.initiatives[place.obstacle] - initiative
            gone_first = 0.1 + 0.8 / (1 + exp(1.5 * later_by))
        gone_first *= 1 - 0.98 * self.followers.get(place.obstacle, 0.0)
        return gone_first if place.when == "end" else 1 - gone_first


def _places(board: Board, start: Unit, end: Unit, seat: int) -> Iterator[Place]:
    kind: Literal["enemy", "ally"] = "ally" if start.seat == seat else "enemy"
    stands = [
        Place(unit.id, kind, space.trays_at(board, unit), when)
        for unit, when in zip((start, end), _WHEN, strict=True)
        if unit.pose and unit.trays and not unit.terrain and not unit.destroyed
    ]
    if len(stands) == 2 and start.cells == end.cells:
        first, last = (place.body.pose for place in stands)
        if stood_still(first, last):
            facing = first.facing + ((last.facing - first.facing + 180) % 360 - 180) / 2
            mean = Pose((first.x + last.x) / 2, (first.y + last.y) / 2, facing)
            stands = [Place(start.id, kind, space.trays_at(board, replace(start, pose=mean)))]
    yield from stands


_WHEN: tuple[Literal["start", "end"], ...] = ("start", "end")


def _mat_edges(board: Board) -> Iterator[Place]:
    """Each edge as a slab of terrain that lies beyond it."""
    (width, height), slab = board.setup.area, 200.0
    for left, bottom, right, top in (
        (-slab, 0.0, 0.0, height),
        (width, 0.0, width + slab, height),
        (0.0, -slab, width, 0.0),
        (0.0, height, width, height + slab),
    ):
        corners = (left, bottom), (right, bottom), (right, top), (left, top)
        yield Place(f"{geometry.MAT_EDGE} {corners}", "terrain", geometry.outline_body(corners))
