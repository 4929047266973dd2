"""Shared by the placements of set-up: where to look for a legal spot, and how to show the area."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.geometry import Body, Point, Pose, rounded_pose

GRID = 25  # millimetres between the spots tried before deciding that none is legal
Outlines = tuple[tuple[tuple[Point, ...], ...], ...]
Box = tuple[float, float, float, float]  # left, near, right and far


def zone_bodies(board: Board, *seats: int) -> list[Body]:
    return [geometry.outline_body(outline) for seat in seats for outline in board.zones[seat]]


def zones_or_half(board: Board, seat: int) -> list[Body]:
    """A card may have zones that nobody has sourced: the player's half will do."""
    width, depth = board.setup.area
    near, far = (depth / 2, depth) if seat else (0, depth / 2)
    half = ((0, near), (width, near), (width, far), (0, far))
    return zone_bodies(board, seat) or [geometry.outline_body(half)]


@lru_cache(maxsize=32)
def spots(left: float, near: float, right: float, far: float) -> tuple[Point, ...]:
    """A grid over a box, in a scattered but fixed order, so that the first few are spread out."""
    step = max(GRID, (right - left) / 200, (far - near) / 200)
    columns, rows = int((right - left) / step) + 1, int((far - near) / step) + 1
    grid = [(left + i * step, near + j * step) for i in range(columns) for j in range(rows)]
    shuffler = Random(0)
    return tuple(sorted(grid, key=lambda _point: shuffler.random()))


@lru_cache(maxsize=4096)  # every placement tries the same first few
def pose_on(x: float, y: float, facing: float) -> Pose:
    return rounded_pose(x, y, facing)


def cleared(area: BaseGeometry, bodies: Iterable[Body], margin: float) -> BaseGeometry:
    return area.difference(around(tuple(bodies), margin))


@lru_cache(maxsize=64)
def around(bodies: tuple[Body, ...], margin: float) -> BaseGeometry:
    """The bodies, and all within that margin of them."""
    return shapely.union_all([_grown(body, margin) for body in bodies])


@lru_cache(maxsize=64)
def _grown(body: Body, margin: float) -> BaseGeometry:
    return body.polygon.buffer(margin, 4)


def outlines(area: BaseGeometry) -> Outlines:
    """An area as `Region.within` holds it."""
    polygons = [part for part in shapely.get_parts(area) if isinstance(part, shapely.Polygon)]
    return tuple(
        tuple(map(_corners, shapely.get_rings(polygon)))
        for polygon in polygons
        if not polygon.is_empty
    )


@lru_cache(maxsize=64)  # the same for every unit of an army, or each of a player's tokens
def outlines_of(zones: tuple[Body, ...], boxes: tuple[Box, ...] = ()) -> Outlines:
    parts = [*(zone.polygon for zone in zones), *(shapely.box(*box) for box in boxes)]
    return outlines(shapely.union_all(parts))


def _corners(ring: BaseGeometry) -> tuple[Point, ...]:
    points = shapely.get_coordinates(ring)[:-1].tolist()
    return tuple([(round(x, 1), round(y, 1)) for x, y in points])
