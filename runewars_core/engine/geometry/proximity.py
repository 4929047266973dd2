"""How near two bodies are, and whether one lies within an area.

Ask these rather than Shapely's predicates, which are exact and so usually deny that two flush
units touch.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, dist, inf

import shapely

from runewars_core.engine.catalogue.model import Measures
from runewars_core.engine.geometry.body import Body
from runewars_core.engine.geometry.convex import depth
from runewars_core.engine.geometry.pose import CONTACT_TOLERANCE, Area

_ROUNDING = 1e-3  # what stored poses can add to a length that is exact on paper


def distance(a: Body, b: Body) -> float:
    """The shortest gap; 0 if they overlap."""
    return float(shapely.distance(a.polygon, b.polygon))


def overlaps(a: Body, b: Body) -> bool:
    """Whether one is inside the other by more than the tolerance."""
    if dist(a.centre, b.centre) >= a.radius + b.radius:
        return False
    return any(
        depth(ours, theirs, CONTACT_TOLERANCE) > CONTACT_TOLERANCE
        for ours in a.pieces
        for theirs in b.pieces
        if dist(ours.centre, theirs.centre) < ours.radius + theirs.radius
    )


def touches(a: Body, b: Body) -> bool:
    """Whether they are within the tolerance of each other, or overlap."""
    if dist(a.centre, b.centre) > a.radius + b.radius + CONTACT_TOLERANCE:
        return False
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
    return bool(_widened(tuple(regions)).covers(body.polygon))


def range_band(mm: float, measures: Measures) -> int:
    """The ruler segment that reaches that far. Touching is range 1; past the ruler it counts on."""
    return max(1, ceil((mm - _ROUNDING) / measures.range_segment))


@lru_cache(maxsize=64)
def _widened(regions: tuple[Body, ...]) -> shapely.geometry.base.BaseGeometry:
    union = shapely.union_all([region.polygon for region in regions])
    return union.buffer(CONTACT_TOLERANCE, join_style="mitre")
