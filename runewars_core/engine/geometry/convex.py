"""Convex pieces, and the exact moment at which a moving one enters another.

Two convex pieces are apart exactly when the line of some edge of either has the other wholly
outside it. So a path is followed by asking how long the best such line goes on separating them,
which has a closed form for slides and for turns. Nothing is sampled.
"""

from collections.abc import Sequence
from itertools import repeat
from math import acos, atan2, cos, dist, hypot, inf, sin, tau

from msgspec import Struct

from runewars_core.engine.geometry.pose import Point

# An outward unit normal and an offset: inside is where nx * x + ny * y < offset.
HalfPlane = tuple[float, float, float]

_STEP = 1e-8  # of a path: just past a crossing, well clear of rounding error


class Piece(Struct, frozen=True, gc=False):
    points: tuple[Point, ...]  # anticlockwise
    lines: tuple[HalfPlane, ...]  # line i runs from point i to the next
    centre: Point  # of a circle that holds it
    radius: float


def line_through(start: Point, end: Point) -> HalfPlane:
    """The line whose inside is on the left, looking from `start` to `end`."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = hypot(dx, dy)
    nx, ny = dy / length, -dx / length
    return nx, ny, nx * start[0] + ny * start[1]


def sides_of(points: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(points, (*points[1:], points[0]), strict=True))


def lines_of(points: Sequence[Point]) -> tuple[HalfPlane, ...]:
    return tuple(map(line_through, points, (*points[1:], points[0])))


def piece_of(points: Sequence[Point]) -> Piece:
    xs, ys = zip(*points, strict=True)
    centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return Piece(tuple(points), lines_of(points), centre, max(map(dist, repeat(centre), points)))


def lowest(nx: float, ny: float, points: Sequence[Point]) -> float:
    """The least that any of the points reaches along a normal."""
    least = inf
    for x, y in points:  # twice as quick as `min`, in the engine's innermost loop
        height = nx * x + ny * y
        if height < least:
            least = height
    return least


def depth(a: Piece, b: Piece, floor: float = -inf) -> float:
    """How far `a` must move to clear `b`; negative when apart. Gives up at or below `floor`."""
    least = inf
    for lines, points in ((a.lines, b.points), (b.lines, a.points)):
        for nx, ny, offset in lines:
            for x, y in points:
                if offset - (nx * x + ny * y) >= least:
                    break
            else:
                least = offset - lowest(nx, ny, points)
                if least <= floor:
                    return least
    return least


class Slide(Struct, frozen=True, gc=False):
    """A straight path. Like `Swing`, it is travelled as `t` goes from 0 to 1."""

    dx: float
    dy: float

    def reverse(self) -> "Slide":
        return Slide(-self.dx, -self.dy)

    def carry(self, point: Point, t: float) -> Point:
        return point[0] + self.dx * t, point[1] + self.dy * t

    def outside_until(self, line: HalfPlane, points: Sequence[Point], t: float) -> float:
        """When the first of the points crosses into `line`; -1 if one is already inside at `t`."""
        nx, ny, offset = line
        closing = -(nx * self.dx + ny * self.dy)
        closed = closing * t
        for x, y in points:
            if nx * x + ny * y - offset < closed:
                return -1.0
        return (lowest(nx, ny, points) - offset) / closing if closing > 0 else inf


class Swing(Struct, frozen=True, gc=False):
    """A turn about a point, anticlockwise when `radians` is positive."""

    x: float
    y: float
    radians: float

    def reverse(self) -> "Swing":
        return Swing(self.x, self.y, -self.radians)

    def carry(self, point: Point, t: float) -> Point:
        c, s = cos(self.radians * t), sin(self.radians * t)
        x, y = point[0] - self.x, point[1] - self.y
        return self.x + x * c - y * s, self.y + x * s + y * c

    def outside_until(self, line: HalfPlane, points: Sequence[Point], t: float) -> float:
        nx, ny, offset = line
        cx, cy, angle = self.x, self.y, self.radians
        offset -= nx * cx + ny * cy
        c, s = cos(angle * t), sin(angle * t)
        nx, ny = nx * c + ny * s, ny * c - nx * s  # turning the line back saves turning each point
        level = offset + nx * cx + ny * cy
        for x, y in points:
            if nx * x + ny * y < level:
                return -1.0
        soonest = inf
        for x, y in points:
            height, rising = nx * (x - cx) + ny * (y - cy), ny * (x - cx) - nx * (y - cy)
            radius = hypot(height, rising)
            if radius > -offset and radius > 0:
                peak = atan2(rising if angle > 0 else -rising, height)
                ahead = (peak + acos(min(1.0, offset / radius)) + 1e-7) % tau - 1e-7
                soonest = min(soonest, ahead)
        return t + max(soonest, 0.0) / abs(angle)


Motion = Slide | Swing


def wake(centre: Point, radius: float, motion: Motion, t: float) -> tuple[Point, Point, float]:
    """A segment, and a distance from it that holds a moving circle up to `t`."""
    if isinstance(motion, Swing):
        radius += dist(centre, (motion.x, motion.y)) * (1 - cos(motion.radians * t / 2))
    return centre, motion.carry(centre, t), radius


def first_overlap(
    mover: Piece, motion: Motion, fixed: Piece, deeper: float, start: float, end: float
) -> float | None:
    """The first moment from `start` to `end` at which the pieces overlap by more than `deeper`."""
    views = ((motion, fixed.lines, mover.points), (motion.reverse(), mover.lines, fixed.points))
    t = start
    while True:
        apart_until = -1.0
        for seen, lines, points in views:
            for nx, ny, offset in lines:
                until = seen.outside_until((nx, ny, offset - deeper), points, t + _STEP)
                if until >= end:
                    return None
                if until > apart_until:
                    apart_until = until
        if apart_until < 0:
            return t
        t = max(apart_until, t + _STEP)


def nearest_on(point: Point, start: Point, end: Point) -> Point:
    """The point of a segment that is nearest to `point`."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy
    if along <= 0:
        return start
    squared = dx * dx + dy * dy
    if along >= squared:
        return end
    return start[0] + dx * along / squared, start[1] + dy * along / squared


def from_outline(point: Point, outline: Sequence[Point]) -> float:
    """The distance to the nearest side, from within or without."""
    return min([dist(point, nearest_on(point, start, end)) for start, end in sides_of(outline)])


def clip(start: Point, end: Point, lines: Sequence[HalfPlane]) -> tuple[float, float] | None:
    """The stretch of a segment, as fractions of it, that is inside all the lines."""
    (x0, y0), (x1, y1) = start, end
    low, high = 0.0, 1.0
    for nx, ny, offset in lines:
        first, last = nx * x0 + ny * y0 - offset, nx * x1 + ny * y1 - offset
        if first > 0:
            if last > 0:
                return None
            crossing = first / (first - last)
            if crossing > low:
                low = crossing
        elif last > 0:
            crossing = first / (first - last)
            if crossing < high:
                high = crossing
    return (low, high) if low <= high else None


def between(start: Point, end: Point, fraction: float) -> Point:
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction
