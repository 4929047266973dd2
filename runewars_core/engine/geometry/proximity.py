"""How near two bodies are, and whether one lies within an area.

Ask these rather than Shapely's predicates, which are exact and so usually deny that two flush
units touch.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from math import ceil, dist, inf

import shapely

from runewars_core.engine.catalogue.model import Measures
from runewars_core.engine.geometry.body import Body
from runewars_core.engine.geometry.convex import Piece, depth, from_outline
from runewars_core.engine.geometry.pose import CONTACT_TOLERANCE, Area, Point

_ROUNDING = 1e-3  # what stored poses can add to a length that is exact on paper


@lru_cache(maxsize=2048)
def distance(a: Body, b: Body) -> float:
    """The shortest gap; 0 if they overlap."""
    return float(shapely.distance(a.polygon, b.polygon))


def within(a: Body, b: Body, gap: float) -> bool:
    """Whether the shortest gap is at most that. Most cases need no measuring."""
    if surely_beyond(a.centre, b, a.radius + gap):
        return False
    if surely_within(a.centre, b, a.shape.core + gap):
        return True
    if clear_of(a.outline, b, gap + _ROUNDING):
        return False
    corner = min(a.outline, key=partial(dist, b.centre))
    return from_outline(corner, b.outline) < gap or distance(a, b) <= gap


def surely_beyond(point: Point, body: Body, gap: float) -> bool:
    """A quick proof that all of the body is further than that from the point."""
    gap += _ROUNDING
    return dist(point, body.centre) > body.radius + gap or clear_of((point,), body, gap)


def surely_within(point: Point, body: Body, gap: float) -> bool:
    """A quick proof that some of the body is nearer than that to the point."""
    gap -= _ROUNDING
    apart = dist(point, body.centre)
    if gap <= 0 or apart > body.radius + gap:
        return False
    if apart < body.shape.core + gap or not clear_of((point,), body, 0.0):
        return True
    return not clear_of((point,), body, gap) and from_outline(point, body.outline) < gap


def clear_of(points: Sequence[Point], body: Body, margin: float) -> bool:
    """A quick proof that they are apart, which needs none of a newly placed body's pieces."""
    for piece in body.pieces:
        for nx, ny, offset in piece.lines:
            beyond = offset + margin
            for x, y in points:
                if nx * x + ny * y <= beyond:
                    break
            else:
                break  # this line parts the piece from every point
        else:
            return False
    return True


def near(body: Body, others: Mapping[str, Body]) -> dict[str, Body]:
    """Those that it might touch."""
    centre, reach = body.centre, body.radius + CONTACT_TOLERANCE
    return {key: o for key, o in others.items() if dist(centre, o.centre) <= reach + o.radius}


def overlaps(a: Body, b: Body) -> bool:
    """Whether one is inside the other by more than the tolerance."""
    if dist(a.centre, b.centre) >= a.radius + b.radius or clear_of(a.outline, b, -_ROUNDING):
        return False
    for ours in a.pieces:
        for theirs in b.pieces:
            close = dist(ours.centre, theirs.centre) < ours.radius + theirs.radius
            if close and depth(ours, theirs, CONTACT_TOLERANCE) > CONTACT_TOLERANCE:
                return True
    return False


def touches(a: Body, b: Body) -> bool:
    """Whether they are within the tolerance of each other, or overlap."""
    if dist(a.centre, b.centre) > a.radius + b.radius + CONTACT_TOLERANCE:
        return False
    return not clear_of(a.outline, b, 2 * CONTACT_TOLERANCE) and _pieces_touch(a, b)


@lru_cache(maxsize=1024)  # a move, its contacts and their edges each ask of the same two
def _pieces_touch(a: Body, b: Body) -> bool:
    depths = [
        depth(ours, theirs, -2 * CONTACT_TOLERANCE)
        for ours in a.pieces
        for theirs in b.pieces
        if dist(ours.centre, theirs.centre) <= ours.radius + theirs.radius + CONTACT_TOLERANCE
    ]
    deepest = max(depths, default=-inf)
    if deepest >= -_ROUNDING:
        return True
    # Between two corners the gap is wider than any one edge's line shows.
    return deepest >= -CONTACT_TOLERANCE and distance(a, b) <= CONTACT_TOLERANCE


def on_mat(body: Body, area: Area) -> bool:
    low, right, top = -CONTACT_TOLERANCE, area[0] + CONTACT_TOLERANCE, area[1] + CONTACT_TOLERANCE
    return all(low <= x <= right and low <= y <= top for x, y in body.outline)


def inside(body: Body, regions: Sequence[Body]) -> bool:
    """Whether the regions together cover the body."""
    if len(regions) == 1 and len(regions[0].pieces) == 1:
        return _in_piece(body, regions[0].pieces[0], CONTACT_TOLERANCE)
    if any(_in_piece(body, piece, 0.0) for region in regions for piece in region.pieces):
        return True
    return bool(_widened(tuple(regions)).covers(body.polygon))


def _in_piece(body: Body, piece: Piece, margin: float) -> bool:
    for nx, ny, offset in piece.lines:
        for x, y in body.outline:
            if nx * x + ny * y > offset + margin:
                return False
    return True


def in_range(a: Body, b: Body, reach: int, measures: Measures) -> bool:
    """Whether `range_band` of their distance is at most `reach`."""
    return reach >= 1 and within(a, b, reach * measures.range_segment + _ROUNDING)


def range_band(mm: float, measures: Measures) -> int:
    """The ruler segment that reaches that far. Touching is range 1; past the ruler it counts on."""
    return max(1, ceil((mm - _ROUNDING) / measures.range_segment))


@lru_cache(maxsize=64)
def _widened(regions: tuple[Body, ...]) -> shapely.geometry.base.BaseGeometry:
    union = shapely.union_all([region.polygon for region in regions])
    return union.buffer(CONTACT_TOLERANCE, join_style="mitre")
