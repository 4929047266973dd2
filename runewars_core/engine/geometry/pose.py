"""Points, poses and the tolerance that all the geometry shares.

Lengths are millimetres and angles degrees. A pose is the middle of the front edge and a facing, so
losing a rear rank never moves a unit. A unit's own coordinates are (right, ahead) from its pose.
"""

from functools import lru_cache
from math import cos, radians, sin
from typing import Literal

from runewars_core.engine.value import Value

Point = tuple[float, float]
Cell = tuple[int, int]  # file from the unit's own left, rank from its front
Edge = Literal["front", "rear", "left", "right"]
Area = tuple[float, float]

# Units that have squared up are flush on paper but seldom in floating point.
CONTACT_TOLERANCE = 0.1

EDGES: tuple[Edge, ...] = ("front", "left", "right", "rear")
# Degrees anticlockwise from the facing to each edge's outward direction.
BEARING: dict[Edge, float] = {"front": 0, "left": 90, "rear": 180, "right": 270}


@lru_cache(maxsize=1024)
def heading(degrees: float) -> Point:
    """The unit vector at that angle, exact at right angles."""
    x, y = cos(radians(degrees)), sin(radians(degrees))
    return (float(round(x)), float(round(y))) if degrees % 90 == 0 else (x, y)


class Pose(Value, frozen=True, array_like=True):
    """`facing` is anticlockwise from +x, so 90 faces +y."""

    x: float
    y: float
    facing: float

    def point(self, right: float, ahead: float) -> Point:
        """The position on the mat of a point given in the unit's own coordinates.

        >>> Pose(100, 50, 90).point(10, -20)
        (110.0, 30.0)
        """
        c, s = heading(self.facing)
        return self.x + right * s + ahead * c, self.y - right * c + ahead * s

    def local(self, point: Point) -> Point:
        """How far to the right of the pose, and ahead of it, a point of the mat lies."""
        c, s = heading(self.facing)
        x, y = point[0] - self.x, point[1] - self.y
        return x * s - y * c, x * c + y * s


def rounded_pose(x: float, y: float, facing: float) -> Pose:
    """A pose as it is stored: short in JSON, and the same on every platform."""
    # Adding zero turns -0.0, which JSON would write differently, into 0.0.
    return Pose(round(x, 4) + 0.0, round(y, 4) + 0.0, round(facing % 360, 6) % 360 + 0.0)


def pose_placing(local: Point, at: Point, facing: float) -> Pose:
    """The pose with that facing which puts the unit's own point `local` on the mat at `at`."""
    return rounded_pose(*Pose(at[0], at[1], facing).point(-local[0], -local[1]), facing)
