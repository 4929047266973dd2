"""A curved template's radius and angle, from what a ruler can measure. Angles are degrees."""

from collections.abc import Sequence
from math import asin, atan, atan2, degrees, dist, radians, sin

import numpy as np

from runewars_core.engine.homography import Point

FEWEST_ON_EDGE = 10
ROUGHEST_EDGE = 0.3  # millimetres off its circle; a point farther out is a notch or printed art
FARTHEST_MARK = 1.0  # millimetres; a circle that misses a mark by more has followed another edge


def radius_of(chord: float, angle: float) -> float:
    """
    >>> round(radius_of(100, 60), 6)
    100.0
    """
    return chord / (2 * sin(radians(angle) / 2))


def chord_of(radius: float, angle: float) -> float:
    return 2 * radius * sin(radians(angle) / 2)


def angle_of_bulge(chord: float, bulge: float) -> float:
    """`bulge` is how far the middle of the curve lies from its chord.

    >>> round(angle_of_bulge(100, 50))
    180
    """
    return degrees(4 * atan(2 * bulge / chord))


def angle_through(start: Point, end: Point, between: Point) -> float:
    """Of the arc through three points: twice the bend at the one between.

    >>> round(angle_through((5, 0), (0, 5), (3, 4)))
    90
    """
    first = atan2(between[1] - start[1], between[0] - start[0])
    second = atan2(end[1] - between[1], end[0] - between[0])
    return 2 * abs((degrees(second - first) + 180) % 360 - 180)


def fitted_angle(start: Point, end: Point, between: Point, edge: Sequence[Point]) -> float | None:
    """Of the circle that best fits points along the edge, or None if they are not on this arc.

    Three marks are too few: on the longest turn, one that is 0.2 mm out moves the radius by 3 mm.
    """
    points = np.array(edge)
    while len(points) >= max(FEWEST_ON_EDGE, 2 * len(edge) / 3):
        # On a circle, x² + y² is linear in x and y (Kåsa's least squares).
        terms = np.column_stack([2 * points, np.ones(len(points))])
        centre = np.linalg.lstsq(terms, (points**2).sum(axis=1))[0][:2]
        radii = np.linalg.norm(points - centre, axis=1)
        radius, off = float(radii.mean()), abs(radii - radii.mean())
        if off.max() <= ROUGHEST_EDGE:
            miss = max(abs(dist(mark, centre) - radius) for mark in (start, end, between))
            chord = dist(start, end)
            fits = miss <= FARTHEST_MARK and chord < 2 * radius
            return degrees(2 * asin(chord / (2 * radius))) if fits else None
        points = np.delete(points, off.argmax(), axis=0)
    return None
