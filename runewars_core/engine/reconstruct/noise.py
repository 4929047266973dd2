"""How far out a pose that was read off a photo may be, and the odds that follow from that."""

from cmath import phase, rect
from math import erf, exp, pi, radians, sqrt, tau
from typing import NamedTuple

from runewars_core.engine.geometry import Pose


class Noise(NamedTuple):
    """Standard deviations of one pose, on either board."""

    mm: float
    radians: float


NOISE = Noise(6.0, radians(4))
GAP_NOISE = 9.0  # millimetres, in the gap between two bodies
LEAST_REFORM = radians(13)  # a smaller one is lost in the noise
UNEXPLAINED = 3e-8  # the weight times density of a move that no plan gives


def density(value: float, deviation: float) -> float:
    """Of the normal distribution about 0."""
    return exp(-((value / deviation) ** 2) / 2) / (deviation * sqrt(tau))


def chance_positive(value: float, deviation: float) -> float:
    """That what was measured as `value` is really above 0."""
    return (1 + erf(value / deviation / sqrt(2))) / 2


def turn_between(start: Pose, end: Pose) -> float:
    """In radians, anticlockwise, the short way round."""
    return phase(rect(1, radians(end.facing - start.facing)))


def off_square(turn: float) -> float:
    """How far an angle is from a whole number of right angles."""
    return (turn + pi / 4) % (pi / 2) - pi / 4


def pose_density(one: Pose, other: Pose, noise: Noise = NOISE) -> float:
    """Of reading one pose as both of these, per square millimetre and radian."""
    mm, angle = noise.mm * sqrt(2), noise.radians * sqrt(2)
    apart = density(one.x - other.x, mm) * density(one.y - other.y, mm)
    return apart * density(turn_between(one, other), angle)
