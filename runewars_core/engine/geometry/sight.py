"""Firing arcs and the shortest line of sight (LOS-1 to LOS-3).

The shortest clear line between two sides is either the shortest of all, or is held by blockers'
corners: it runs through two corners or ends, or is the shortest through one corner. Trying those
lines is exact. A line may graze a blocker, but not slip between two that touch.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import atan2, cos, dist, inf, pi, radians, sin
from typing import NamedTuple

from runewars_core.engine.catalogue.model import Measures
from runewars_core.engine.geometry.body import Body
from runewars_core.engine.geometry.convex import (
    HalfPlane,
    Piece,
    between,
    clip,
    line_through,
    nearest_on,
    piece_of,
    sides_of,
)
from runewars_core.engine.geometry.pose import (
    BEARING,
    CONTACT_TOLERANCE,
    Edge,
    Point,
    heading,
)
from runewars_core.engine.geometry.proximity import touches
from runewars_core.engine.value import Value

Segment = tuple[Point, Point]
Corner = tuple[Point, Point, Point]  # with the one before and the one after
Candidate = tuple[float, Point, Point]

_GRAZE = 1e-3  # covers the rounding of stored poses


class Sight(Value, frozen=True):
    length: float
    start: Point
    end: Point


class _Screen(NamedTuple):
    """A convex part of a blocker."""

    piece: Piece
    lines: tuple[HalfPlane, ...]  # drawn in by `_GRAZE`
    corners: tuple[Corner, ...]  # those that stick out of the blocker, and so can hold a line


def line_of_sight(
    body: Body,
    target: Body,
    *,
    blockers: Sequence[Body],
    measures: Measures,
    arcs: tuple[Edge, ...] | None = ("front",),
) -> Sight | None:
    """The shortest valid line, however long. With `arcs=None`, from anywhere on the outline."""
    reach = max(body.radius, target.radius)
    near = [
        other
        for other in blockers
        if dist(other.centre, nearest_on(other.centre, body.centre, target.centre))
        < reach + other.radius
    ]
    return shortest_sight(body, target, tuple(near), measures.arc_angle, arcs)


@lru_cache(maxsize=512)  # one line is wanted to offer a target, to accept it and to measure it
def shortest_sight(
    body: Body, target: Body, near: tuple[Body, ...], flare: float, arcs: tuple[Edge, ...] | None
) -> Sight | None:
    pairs = sorted(
        (_nearest(source, seen), source, seen)
        for source, seen in _facing(body, target, flare, arcs)
    )
    if not pairs:
        return None
    screens = [screen for other in near for screen in _screens(other)]
    screens += [plug for one, another in combinations(near, 2) for plug in _plugs(one, another)]

    best: Candidate | None = None
    for shortest, source, seen in pairs:
        to_beat = best[0] if best else inf
        if shortest[0] >= to_beat:
            break
        if _is_clear(shortest[1], shortest[2], screens):
            best = shortest
        else:
            best = _round_screens(source, seen, screens, to_beat) or best
    if best is None:
        return None
    return Sight(round(best[0], 4), _rounded(best[1]), _rounded(best[2]))


def in_arc(body: Body, target: Body, measures: Measures, edge: Edge = "front") -> bool:
    """Whether any part of the target is in the arc, whose boundary lines count as inside."""
    lines = _arc_lines(body, measures.arc_angle, edge)
    return any(clip(start, end, lines) for start, end in sides_of(target.outline))


def _rounded(point: Point) -> Point:
    return round(point[0], 4) + 0.0, round(point[1], 4) + 0.0


def _arc_lines(body: Body, flare: float, edge: Edge) -> list[HalfPlane]:
    right, left = body.whole_edge(edge)
    ahead = body.pose.facing + BEARING[edge]
    return [
        (nx, ny, nx * x + ny * y + _GRAZE)
        for (x, y), (nx, ny) in (
            (left, heading(ahead + 180)),
            (left, heading(ahead + flare + 90)),
            (right, heading(ahead - flare - 90)),
        )
    ]


def _facing(
    body: Body, target: Body, flare: float, arcs: tuple[Edge, ...] | None
) -> Iterator[tuple[Segment, Segment]]:
    """Each side that a line may start from, with each stretch of the target that it may end on."""
    if arcs is None:
        sources = [
            (side, [(-nx, -ny, _GRAZE - offset)])
            for side in sides_of(body.outline)
            for nx, ny, offset in (line_through(*side),)
        ]
    else:
        sources = [(body.whole_edge(edge), _arc_lines(body, flare, edge)) for edge in arcs]
    for start, end in sides_of(target.outline):
        nx, ny, offset = line_through(start, end)
        for source, lines in sources:
            in_front = max([nx * x + ny * y for x, y in source]) > offset - CONTACT_TOLERANCE
            if in_front and (stretch := clip(start, end, lines)):
                yield source, (between(start, end, stretch[0]), between(start, end, stretch[1]))


@lru_cache(maxsize=512)
def _screens(body: Body) -> tuple[_Screen, ...]:
    return _screens_of(body.outline, body.pieces)


def _screens_of(outline: tuple[Point, ...], pieces: tuple[Piece, ...]) -> tuple[_Screen, ...]:
    corners = {
        (x, y): ((x, y), (x0, y0), (x1, y1))
        for (x0, y0), ((x, y), (x1, y1)) in zip(
            (outline[-1], *outline[:-1]), sides_of(outline), strict=True
        )
        if (x - x0) * (y1 - y) > (y - y0) * (x1 - x)
    }
    # The cuts that make concave terrain convex are not drawn in, or a line could run along one.
    cuts = {(end, start) for piece in pieces for start, end in sides_of(piece.points)}
    return tuple(
        _Screen(
            piece,
            tuple(
                (nx, ny, offset + (1e-9 if side in cuts else -_GRAZE))
                for (nx, ny, offset), side in zip(piece.lines, sides_of(piece.points), strict=True)
            ),
            tuple(corners.pop(point) for point in piece.points if point in corners),
        )
        for piece in pieces
    )


@lru_cache(maxsize=1024)
def _plugs(one: Body, another: Body) -> tuple[_Screen, ...]:
    """Small screens that close the crack between two blockers that touch."""
    if not touches(one, another):
        return ()
    size = 2 * CONTACT_TOLERANCE
    points = [
        point
        for ours, theirs in ((one, another), (another, one))
        for point in ours.outline
        if any(dist(point, nearest_on(point, *side)) <= size for side in sides_of(theirs.outline))
    ]
    diamonds = [((x + size, y), (x, y + size), (x - size, y), (x, y - size)) for x, y in points]
    return tuple(_screens_of(diamond, (piece_of(diamond),))[0] for diamond in diamonds)


def _is_clear(start: Point, end: Point, screens: Sequence[_Screen]) -> bool:
    for screen in screens:
        stretch = clip(start, end, screen.lines)
        if stretch and (stretch[1] - stretch[0]) * dist(start, end) > 1e-5:
            return False
    return True


def _end_to_side(source: Segment, seen: Segment) -> list[Candidate]:
    found = [(start, nearest_on(start, *seen)) for start in source]
    found += [(nearest_on(end, *source), end) for end in seen]
    return [(dist(start, end), start, end) for start, end in found]


def _nearest(source: Segment, seen: Segment) -> Candidate:
    return min(_end_to_side(source, seen))


def _round_screens(
    source: Segment, seen: Segment, screens: list[_Screen], to_beat: float
) -> Candidate | None:
    """The shortest clear line between two sides, if it is shorter than `to_beat`."""
    hull = _hull_lines(source, seen)
    in_the_way = [screen for screen in screens if _reaches(screen.piece, hull)]
    # A convex screen that hides both ends from both ends hides everything between.
    for screen in in_the_way:
        if not any(_is_clear(start, end, (screen,)) for start in source for end in seen):
            return None
    corners = [corner for screen in in_the_way for corner in screen.corners]
    for nx, ny, offset in hull:
        corners = [c for c in corners if nx * c[0][0] + ny * c[0][1] <= offset]

    candidates = _end_to_side(source, seen)
    candidates += [(dist(start, end), start, end) for start in source for end in seen]
    holding: list[Point] = []
    for corner in corners:
        x, y = point = corner[0]
        least = dist(point, nearest_on(point, *source)) + dist(point, nearest_on(point, *seen))
        if least >= to_beat:
            continue
        ways = [(end[0] - x, end[1] - y) for end in (*source, *seen)]
        ways += _shortest_ways(point, source, seen)
        ways += [(u - x, v - y) for u, v in holding]
        holding.append(point)
        for way in ways:
            if (
                (end := _crossing(point, way, seen))
                and (start := _crossing(point, way, source))
                and _grazes(corner, way)
            ):
                candidates.append((dist(start, end), start, end))
    for candidate in sorted(candidates):
        if candidate[0] >= to_beat:
            break
        for place, screen in enumerate(in_the_way):
            if not _is_clear(candidate[1], candidate[2], (screen,)):
                in_the_way.insert(0, in_the_way.pop(place))  # it will likely hide the next too
                break
        else:
            return candidate
    return None


def _reaches(piece: Piece, lines: list[HalfPlane]) -> bool:
    """Whether some of the piece is inside each of the lines."""
    for nx, ny, offset in lines:
        for x, y in piece.points:
            if nx * x + ny * y <= offset:
                break
        else:
            return False
    return True


def _hull_lines(source: Segment, seen: Segment) -> list[HalfPlane]:
    """Lines that enclose every line between the two sides."""
    points = (*source, *seen)
    found = []
    for start, end in combinations(points, 2):
        if dist(start, end) > _GRAZE:
            nx, ny, offset = line_through(start, end)
            heights = [nx * x + ny * y - offset for x, y in points]
            if max(heights) < 1e-9:
                found.append((nx, ny, offset + _GRAZE))
            if min(heights) > -1e-9:
                found.append((-nx, -ny, _GRAZE - offset))
    return found


def _grazes(corner: Corner, way: Point) -> bool:
    """Whether a line that way through the corner stays out of its screen."""
    (x, y), (x0, y0), (x1, y1) = corner
    dx, dy = way
    before, after = dx * (y0 - y) - dy * (x0 - x), dx * (y1 - y) - dy * (x1 - x)
    return before * after >= 0 or min(abs(before), abs(after)) <= _GRAZE * (abs(dx) + abs(dy))


def _crossing(point: Point, way: Point, side: Segment) -> Point | None:
    (x0, y0), (x1, y1) = side
    across = way[0] * (y1 - y0) - way[1] * (x1 - x0)
    if across == 0:
        return None
    fraction = (way[0] * (point[1] - y0) - way[1] * (point[0] - x0)) / across
    if -1e-9 <= fraction <= 1 + 1e-9:
        return x0 + (x1 - x0) * fraction, y0 + (y1 - y0) * fraction
    return None


def _shortest_ways(point: Point, source: Segment, seen: Segment) -> list[Point]:
    """The direction of the shortest line through a point between two sides (Philo's line)."""
    if dist(*seen) <= _GRAZE:
        return []
    ax, ay, a = line_through(*source)
    bx, by, b = line_through(*seen)
    behind = max(0.0, ax * point[0] + ay * point[1] - a)
    beyond = max(0.0, bx * point[0] + by * point[1] - b)
    # Turned by t from square to the source, it is behind / cos(t) + beyond / cos(skew - t) long.
    skew = atan2(ay * bx - ax * by, -(ax * bx + ay * by))
    span, right_angle = abs(skew), pi / 2 - radians(1e-4)
    low, high = max(0.0, span - right_angle), min(span, right_angle)
    while high - low > 1e-3:  # the length is so flat here that this fixes it to a micrometre
        t = (low + high) / 2
        if behind * sin(t) * cos(span - t) ** 2 < beyond * sin(span - t) * cos(t) ** 2:
            low = t
        else:
            high = t
    turn = low if skew > 0 else -low
    return [(ax * cos(turn) - ay * sin(turn), ax * sin(turn) + ay * cos(turn))]
