"""From a photo of a flat surface to lengths on it, given four points that are known in both.

A photo's y grows downward and the surface's upward. Only the surface itself comes out true: the
top of whatever stands on it leans away from the camera.
"""

from collections.abc import Sequence
from itertools import combinations
from math import atan2, dist, log

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _

Point = tuple[float, float]
Matrix = NDArray[np.float64]

# Of a phone's main camera, in lengths of the picture's long side.
USUAL_FOCAL_LENGTH = 0.75
# Three points are in a line if their triangle is this thin, against the spread of all four.
THINNEST = 0.005


def homography(source: Sequence[Point], target: Sequence[Point]) -> Matrix:
    """The perspective map that takes four points to four others."""
    rows = []
    for (x, y), (u, v) in zip(source, target, strict=True):
        rows.append([x, y, 1, 0, 0, 0, -u * x, -u * y, -u])
        rows.append([0, 0, 0, x, y, 1, -v * x, -v * y, -v])
    matrix: Matrix = np.linalg.svd(np.array(rows, dtype=float))[2][-1].reshape(3, 3)
    return matrix


def mapped(matrix: Matrix, point: Point) -> Point:
    """
    >>> square, kite = [(0, 0), (1, 0), (1, 1), (0, 1)], [(0, 0), (6, 0), (4, 3), (2, 3)]
    >>> [round(value, 2) for value in mapped(homography(square, kite), (0.5, 0.5))]
    [3.0, 2.25]
    """
    x, y, w = matrix @ (*point, 1)
    return float(x / w), float(y / w)


def _turns(points: Sequence[Point]) -> list[float]:
    """For each three of the points, which way they turn and how widely."""
    spread = max(dist(a, b) for a, b in combinations(points, 2)) ** 2 or 1
    return [
        ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / spread
        for (ax, ay), (bx, by), (cx, cy) in combinations(points, 3)
    ]


def require_view(seen: Sequence[Point], known: Sequence[Point]) -> None:
    """Raises `Unreadable` unless a camera above the surface could see those points there."""
    in_photo, on_surface = _turns(seen), _turns(known)
    if min(map(abs, in_photo + on_surface)) < THINNEST:
        raise Unreadable(_("Three of the points are in a line. Choose four that are spread out."))
    if any(one * other > 0 for one, other in zip(in_photo, on_surface, strict=True)):
        raise Unreadable(_("No camera could see the points like that. Are two of them swapped?"))


def rectangle(sides: Point) -> list[Point]:
    """Anticlockwise from the origin."""
    return [(0, 0), (sides[0], 0), sides, (0, sides[1])]


def as_rectangle(corners: Sequence[Point], size: tuple[int, int], sides: Point) -> list[Point]:
    """A rectangle's corners in a photo of that size, in the order of `rectangle(sides)`.

    Perspective can make a long side look the shorter, so the sides are told apart by which choice
    needs the less stretching. Of the choices left, the first side is the lowest in the photo.
    """
    middle = np.mean(corners, axis=0)
    around = sorted(corners, key=lambda p: -atan2(p[1] - middle[1], p[0] - middle[0]))
    require_view(around, rectangle(sides))
    focal = USUAL_FOCAL_LENGTH * max(size)

    def misfit(order: list[Point]) -> tuple[float, float]:
        rays = [((x - size[0] / 2) / focal, (y - size[1] / 2) / focal) for x, y in order]
        along, across, _origin = np.linalg.norm(homography(rectangle(sides), rays), axis=0)
        return round(abs(log(along / across)), 3), -order[0][1] - order[1][1]

    return min((around[first:] + around[:first] for first in range(4)), key=misfit)


def straighten(
    photo: Image.Image, seen: Sequence[Point], known: Sequence[Point], area: Point, scale: float
) -> Image.Image:
    """The surface from the origin to `area`, from above, at `scale` pixels to its unit of length.

    It is clear where the photo shows nothing.
    """
    size = round(area[0] * scale), round(area[1] * scale)
    pixels = [(x / area[0] * size[0], (1 - y / area[1]) * size[1]) for x, y in known]
    matrix = homography(pixels, seen)
    coefficients = (matrix / matrix[2, 2]).flatten()[:8].tolist()
    return photo.convert("RGBA").transform(
        size, Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR
    )
