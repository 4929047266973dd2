"""Where labels go: behind their unit or below their terrain, unless that would hide something."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

from runewars_core.engine.geometry import Area, Body, Cell, Point, Pose, heading, unit_body
from runewars_core.engine.present.drawing.shapes import tidy

FAR_GROWTH = 3.6  # labels are larger than life when the whole mat is in view
_SLANT = 20
_TUCKED_IN = 1.5
_BEYOND_THE_MAT = 34


def near_growth(area: Area) -> float:
    """A small mat shows whole names even on a phone; a large one, only from a laptop up."""
    return 2.2 if max(area) < 1100 else 1.6


class Labelled(NamedTuple):
    pose: Pose
    cells: tuple[Cell, ...]
    half_size: Point


class Signed(NamedTuple):
    """A piece of terrain that has a sign."""

    at: Point
    corners: tuple[Point, ...]  # from `at`, along the mat's axes
    half_size: Point


class LabelPlace(NamedTuple):
    at: Point  # on the edge of the unit or piece
    lean: Point  # from there to the middle of the label


class _Patch(NamedTuple):
    left: float
    low: float
    right: float
    high: float

    def overlap(self, others: Iterable["_Patch"]) -> float:
        left, low, right, high = self
        total = 0.0
        for west, south, east, north in others:
            if west < right and east > left and south < high and north > low:
                total += (min(right, east) - max(left, west)) * (min(high, north) - max(low, south))
        return total


def _patch(at: Point, across: float, down: float) -> _Patch:
    return _Patch(at[0] - across, at[1] - down, at[0] + across, at[1] + down)


class _Side(NamedTuple):
    at: Point
    outward: Point
    reluctance: float  # the share of a label that may hide something before this side is better


class _Crowd:
    """The trays on the mat, and the labels placed so far."""

    def __init__(self, bodies: list[Body], tray: float, area: Area, growth: float) -> None:
        self.growth = growth
        across, down = area[0] / 2, area[1] / 2
        self.mat = [_patch((across, down), across + _BEYOND_THE_MAT, down + _BEYOND_THE_MAT)]
        self.taken = [
            _patch(body.tray_centre(cell), tray / 2, tray / 2)
            for body in bodies
            # A unit of one tray would be lost altogether under a label, so it counts three times.
            for cell in body.cells * (3 if len(body.cells) == 1 else 1)
        ]

    def place(self, pose: Pose, half_size: Point, sides: Iterable[_Side]) -> LabelPlace:
        """`sides` come in order of reluctance."""
        (wide, high), k = half_size, self.growth
        (cos, sin), size = heading(pose.facing), 4 * wide * high * k * k
        least, best = inf, None
        for at, (right, ahead), reluctance in sides:
            if reluctance >= least:
                break
            dx, dy = right * sin + ahead * cos, ahead * sin - right * cos
            reach = abs(dx) * wide + abs(dy) * high - _TUCKED_IN
            if dx and dy:
                # Its corner need not clear the line of a slanting side, only the side itself.
                reach = min(reach, min(wide / abs(dx), high / abs(dy)) + _SLANT / k)
            x, y = pose.point(*at)
            patch = _patch((x + dx * reach * k, y + dy * reach * k), wide * k, high * k)
            hidden = patch.overlap(self.taken) + 2 * (size - patch.overlap(self.mat))
            if (cost := hidden / size + reluctance) < least:
                least, best = cost, (patch, at, (right * reach, ahead * reach))
        assert best
        self.taken += [best[0]] * 2  # hiding words is worse than hiding figures
        return LabelPlace(*tidy(best[1:]))


def _unit_sides(body: Body, tray: float) -> Iterator[_Side]:
    half, deep = body.width * tray / 2, body.ranks * tray
    full = len(body.cells) // body.width * tray
    rear = [file for file, rank in body.cells if rank == body.ranks - 1]
    left, right = min(rear) * tray - half, (max(rear) + 1) * tray - half
    inset = tray / 3  # on the very corner, it could be the next unit's label
    yield _Side(((left + right) / 2, -deep), (0, -1), 0)
    for sign in (-1, 1):
        yield _Side((sign * half, -full / 2), (sign, 0), 0.06)
    for end in (left + inset, right - inset):
        yield _Side((end, -deep), (0, -1), 0.1)
    for along in (inset - full, -inset):
        for sign in (-1, 1):
            yield _Side((sign * half, along), (sign, 0), 0.13)
    yield _Side((0, 10), (0, 1), 0.16)
    for sign in (-1, 1):
        yield _Side((sign * (half - inset), 6), (0, 1), 0.2)


def _terrain_sides(corners: tuple[Point, ...]) -> Iterator[_Side]:
    xs, ys = zip(*corners, strict=True)
    yield _Side((0, min(ys)), (0, -1), 0)
    yield _Side((0, max(ys)), (0, 1), 0.05)
    yield _Side((max(xs), 0), (1, 0), 0.1)
    yield _Side((min(xs), 0), (-1, 0), 0.1)
    yield _Side((0, 0), (0, 0), 0.15)


@lru_cache(maxsize=512)
def label_places(
    units: tuple[Labelled, ...], pieces: tuple[Signed, ...], tray: float, area: Area, growth: float
) -> list[LabelPlace]:
    """For each unit and then each piece."""
    bodies = [unit_body(unit.pose, unit.cells, tray) for unit in units]
    crowd = _Crowd(bodies, tray, area, growth)
    return [
        crowd.place(unit.pose, unit.half_size, _unit_sides(body, tray))
        for unit, body in zip(units, bodies, strict=True)
    ] + [
        crowd.place(Pose(*piece.at, 90), piece.half_size, _terrain_sides(piece.corners))
        for piece in pieces
    ]
