"""The shapes on the mat: units, terrain, zones and tokens.

A unit with a partial rank is not convex, nor need terrain be, so each body is also kept as convex
pieces. Bodies are cached by what they are built from, and work out their parts only when asked.
"""

from functools import lru_cache
from itertools import groupby
from math import dist, hypot, inf
from typing import NamedTuple

import shapely
from msgspec import Struct

from runewars_core.engine.geometry.convex import Piece, from_outline, lines_of, piece_of, sides_of
from runewars_core.engine.geometry.pose import Cell, Edge, Point, Pose, heading
from runewars_core.engine.lazy import lazy

_DISC_SIDES = 48  # strays 0.03 mm from a 25 mm token's rim, well inside the contact tolerance


class EdgePart(NamedTuple):
    """A straight stretch of a unit's outline. A partial rank splits an edge into several."""

    edge: Edge
    start: Point
    end: Point


class Footprint(Struct, frozen=True, gc=False, eq=False):
    """A body in its own coordinates, anticlockwise. It is a cache's key, by its identity."""

    outline: tuple[Point, ...]
    pieces: tuple[tuple[Point, ...], ...]
    centre: Point
    radius: float
    core: float  # the radius of the widest circle on its centre that it covers, or -inf
    edges: tuple[Edge, ...] = ()  # for a unit, the edge that starts at each outline point
    cells: tuple[Cell, ...] = ()  # empty for anything but a unit
    tray: float = 0.0


class Body:
    """A shape at a pose. Build one with `unit_body`, `outline_body` or `disc_body`."""

    def __init__(self, shape: Footprint, pose: Pose) -> None:
        self.shape = shape
        self.pose = pose
        self.cells = shape.cells
        self.tray = shape.tray
        self.centre = pose.point(*shape.centre)  # of the bounding rectangle
        self.radius = shape.radius  # from the centre to the furthest corner
        self.outline = self._placed(shape.outline)

    def __repr__(self) -> str:
        return f"Body({self.pose}, {self.cells or self.shape.outline})"

    def at(self, pose: Pose) -> "Body":
        if self.cells:
            return _unit_at(self.shape, pose)
        return Body(self.shape, pose)

    @lazy
    def pieces(self) -> tuple[Piece, ...]:
        if len(self.shape.pieces) == 1:
            if self.cells:  # a rectangle, whose circle is the body's
                return (Piece(self.outline, lines_of(self.outline), self.centre, self.radius),)
            return (piece_of(self.outline),)
        return tuple([piece_of(self._placed(points)) for points in self.shape.pieces])

    @lazy
    def polygon(self) -> shapely.Polygon:
        return shapely.polygons(self.outline)  # twice as quick as the class

    @lazy
    def sides(self) -> tuple[EdgePart, ...]:
        """A unit's outline, with the edge that each stretch belongs to."""
        stretches = zip(self.shape.edges, sides_of(self.outline), strict=True)
        return tuple([EdgePart(edge, start, end) for edge, (start, end) in stretches])

    @lazy
    def width(self) -> int:
        """Trays in the front rank."""
        return [rank for _, rank in self.cells].count(0)

    @lazy
    def ranks(self) -> int:
        """Ranks, a partial one included."""
        return 1 + max([rank for _, rank in self.cells])

    @lazy
    def tray_pieces(self) -> tuple[Piece, ...]:
        half = self.tray / 2
        pieces = []
        for x, y in map(self.own_tray_centre, self.cells):
            corners = self._placed(_rectangle(x - half, x + half, y - half, y + half))
            centre = self.pose.point(x, y)
            pieces.append(Piece(corners, lines_of(corners), centre, hypot(half, half)))
        return tuple(pieces)

    def own_tray_centre(self, cell: Cell) -> Point:
        return (cell[0] + 0.5 - self.width / 2) * self.tray, -(cell[1] + 0.5) * self.tray

    def tray_centre(self, cell: Cell) -> Point:
        return self.pose.point(*self.own_tray_centre(cell))

    def whole_edge(self, edge: Edge) -> tuple[Point, Point]:
        """The ends, anticlockwise, of one edge of a unit's bounding rectangle."""
        half = self.width * self.tray / 2
        corners = _rectangle(-half, half, -self.ranks * self.tray, 0)
        first = ("front", "left", "rear", "right").index(edge)
        return self.pose.point(*corners[first]), self.pose.point(*corners[(first + 1) % 4])

    def _placed(self, points: tuple[Point, ...]) -> tuple[Point, ...]:
        x, y = self.pose.x, self.pose.y
        c, s = heading(self.pose.facing)
        return tuple([(x + u * s + v * c, y - u * c + v * s) for u, v in points])


def unit_body(pose: Pose, cells: tuple[Cell, ...], tray: float) -> Body:
    """A unit of square trays. Its front rank is files 0 upward; only its last can be partial."""
    return _unit_at(_unit_shape(cells, tray), pose)


@lru_cache(maxsize=2048)
def _unit_at(shape: Footprint, pose: Pose) -> Body:
    return Body(shape, pose)


@lru_cache(maxsize=512)
def outline_body(points: tuple[Point, ...], pose: Pose | None = None) -> Body:
    """Any simple polygon. With a pose, the points are as they lie around it when facing is 90."""
    return Body(_outline_shape(points), pose or Pose(0.0, 0.0, 90.0))


@lru_cache(maxsize=256)
def disc_body(centre: Point, diameter: float) -> Body:
    return Body(_disc_shape(diameter), Pose(centre[0], centre[1], 90.0))


def _rectangle(left: float, right: float, rear: float, front: float) -> tuple[Point, ...]:
    return (right, front), (left, front), (left, rear), (right, rear)


@lru_cache(maxsize=512)
def _unit_shape(cells: tuple[Cell, ...], tray: float) -> Footprint:
    if not cells:
        raise ValueError("A unit needs at least one tray.")
    width = 1 + max(file for file, _ in cells)
    depths = [sum(file == each for file, _ in cells) for each in range(width)]
    if 0 in depths or set(cells) != {(f, r) for f in range(width) for r in range(depths[f])}:
        raise ValueError(f"Every tray needs a tray in front of it, up to a whole front: {cells}")
    half = width * tray / 2
    outline: list[Point] = [(half, 0.0), (-half, 0.0)]
    edges: list[Edge] = ["front"]
    pieces = [_rectangle(-half, half, -min(depths) * tray, 0.0)]
    file = 0
    for ranks, run in groupby(depths):
        left, rear = file * tray - half, -ranks * tray
        file += len(list(run))
        right = file * tray - half
        edges += ["left" if rear < outline[-1][1] else "right", "rear"]
        outline += [(left, rear), (right, rear)]
        if ranks > min(depths):
            pieces.append(_rectangle(left, right, rear, 0.0))
    half_depth = max(depths) * tray / 2
    return Footprint(
        tuple(outline),
        tuple(pieces),
        (0.0, -half_depth),
        hypot(half, half_depth),
        _core(tuple(outline), (0.0, -half_depth)),
        (*edges, "right"),
        cells,
        tray,
    )


@lru_cache(maxsize=256)
def _outline_shape(points: tuple[Point, ...]) -> Footprint:
    if len(set(points)) < 3 or not (polygon := shapely.Polygon(points)).is_valid:
        raise ValueError("An outline needs three or more corners, and must not cross itself.")
    outline = _anticlockwise(polygon)
    pieces: tuple[tuple[Point, ...], ...] = (outline,)
    lines = lines_of(outline)
    if any(nx * x + ny * y > offset + 1e-9 for nx, ny, offset in lines for x, y in outline):
        triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(polygon))
        pieces = tuple(_anticlockwise(triangle) for triangle in triangles)
    left, bottom, right, top = polygon.bounds
    centre = (left + right) / 2, (bottom + top) / 2
    radius = max(dist(centre, point) for point in outline)
    return Footprint(outline, pieces, centre, radius, _core(outline, centre))


@lru_cache(maxsize=8)
def _disc_shape(diameter: float) -> Footprint:
    spokes = [heading(360 * step / _DISC_SIDES) for step in range(_DISC_SIDES)]
    outline = tuple((x * diameter / 2, y * diameter / 2) for x, y in spokes)
    return Footprint(outline, (outline,), (0.0, 0.0), diameter / 2, _core(outline, (0.0, 0.0)))


def _core(outline: tuple[Point, ...], centre: Point) -> float:
    covered = shapely.contains_xy(shapely.polygons(outline), *centre)
    return from_outline(centre, outline) if covered else -inf


def _anticlockwise(polygon: shapely.Polygon) -> tuple[Point, ...]:
    points = tuple(dict.fromkeys((point[0], point[1]) for point in polygon.exterior.coords))
    return points if polygon.exterior.is_ccw else points[::-1]
