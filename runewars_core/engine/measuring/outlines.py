"""A terrain piece's outline, from its corners or from its size. Lengths are millimetres."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import atan2, degrees, dist

from shapely import Polygon, affinity

from runewars_core.engine.catalogue.model import MOST_OUTLINE_POINTS
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.homography import Point
from runewars_core.engine.measuring.lengths import read_number
from runewars_core.engine.text import _

LIKELY_SIDE = (25, 450)


def _polygon(corners: Sequence[Point]) -> Polygon:
    if not 3 <= len(corners) <= MOST_OUTLINE_POINTS:
        raise Unreadable(_("An outline has 3 to %(most)d corners.") % {"most": MOST_OUTLINE_POINTS})
    shape = Polygon(corners)
    if not shape.is_valid or shape.area < 1:
        raise Unreadable(_("The outline crosses itself. Go round the piece in one direction."))
    return shape


def _corners(shape: Polygon) -> list[Point]:
    return [(round(x, 1), round(y, 1)) for x, y in shape.exterior.coords[:-1]]


def centred(corners: Sequence[Point]) -> list[Point]:
    """Around its own middle, with its length across."""
    shape = _polygon(corners)
    frame = list(shape.minimum_rotated_rectangle.boundary.coords)
    start, end = max(pairwise(frame), key=lambda side: dist(*side))
    shape = affinity.rotate(shape, -degrees(atan2(end[1] - start[1], end[0] - start[0])))
    left, near, right, far = shape.bounds
    return _corners(affinity.translate(shape, -(left + right) / 2, -(near + far) / 2))


def size_of(outline: Sequence[Point]) -> Point:
    left, near, right, far = Polygon(outline).bounds
    return right - left, far - near


def stretched(outline: Sequence[Point], size: Point) -> list[Point]:
    """
    >>> stretched([(-1, -1), (1, -1), (0, 1)], (100, 40))
    [(-50.0, -20.0), (50.0, -20.0), (0.0, 20.0)]
    """
    length, width = size_of(outline)
    return _corners(affinity.scale(Polygon(outline), size[0] / length, size[1] / width))


def read_corners(text: str) -> list[Point]:
    """Pairs of numbers, with a semicolon or a new line after each pair."""
    pairs = [line.replace(", ", " ").split() for line in re.split(r"[;\n]", text) if line.strip()]
    if any(len(pair) != 2 for pair in pairs):
        raise Unreadable(_("Give each corner as two numbers, such as 0 0; 120 10; 90 80."))
    return centred([(read_number(x), read_number(y)) for x, y in pairs])
