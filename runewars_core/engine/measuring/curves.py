"""A curved template's radius and angle, from what a ruler can measure. Angles are degrees."""

from math import atan, atan2, degrees, radians, sin

from runewars_core.engine.homography import Point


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
