"""How well each plan joins two poses, before any obstacle is considered.

A plan has at most two unknowns. A reform's angle is whatever the facings leave over, and the
fraction of one template that was cut short is found by Gauss-Newton. There are hundreds of plans,
so all are fitted at once. Points are complex numbers, with the start at 0 and facing along +1.
"""

from cmath import rect
from math import degrees, pi, radians, sqrt, tau
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from runewars_core.engine.catalogue.model import Measures
from runewars_core.engine.geometry import Body, Cell, Pose, rounded_pose
from runewars_core.engine.geometry.convex import Slide
from runewars_core.engine.geometry.templates import motion_of
from runewars_core.engine.reconstruct.noise import UNEXPLAINED, Noise, chance_positive, turn_between
from runewars_core.engine.reconstruct.plans import MOST_STEPS, REFORM, Plans, Step, Steps

Array = NDArray[Any]
WHOLE = -1  # in place of the index of the step that was cut short
LEAST_FRACTION = 0.05
NEGLIGIBLE = 2e-4  # of the best fit
NUDGE = 0.01  # of a template, for a derivative


class Fit(NamedTuple):
    steps: Steps
    stopped: int  # which step was cut short, or WHOLE
    fraction: float  # of that step
    pivot: Cell | None  # the tray that a reform turns on; None for the centre
    poses: tuple[Pose, ...]  # at the start, and after each step
    likelihood: float  # of the end, if every fraction and every reform's angle is as likely


class Variants:
    """Each plan whole, and with each of its templates cut short: one row of arrays apiece."""

    def __init__(self, plans: Plans, body: Body, measures: Measures, *, engaged: bool) -> None:
        self.rows: list[tuple[Steps, int, Cell | None]] = []
        weights: list[float] = []
        indexes: list[int] = []
        known: dict[tuple[Step, Cell | None], int] = {}
        # Only an engaged unit may reform on a tray (REF-3).
        trays = body.cells if engaged and len(body.cells) > 1 else ()
        for steps, orders in plans.items():
            weight = sum(orders.values())
            stops = [WHOLE, *(index for index, step in enumerate(steps) if step.template)]
            for pivot in (None, *(trays if REFORM in steps and len(steps) < MOST_STEPS else ())):
                keys = [(step, None if step.template else pivot) for step in steps]
                row = [known.setdefault(key, len(known) + 1) for key in keys]
                self.rows += [(steps, stop, pivot) for stop in stops]
                indexes += (row + [0] * (MOST_STEPS - len(row))) * len(stops)
                weights += [weight / (len(trays) if pivot else 1)] * len(stops)
        at_origin = body.at(Pose(0.0, 0.0, 0.0))
        motions = np.array([(0, 0, 0, 0), *(_motion(at_origin, *key, measures) for key in known)])
        by_step = np.array(indexes).reshape(-1, MOST_STEPS).T
        self.slides, self.pivots, angles, reforms = motions.T.take(by_step, axis=1)
        self.angles, self.reforms = angles.real.copy(), reforms.real > 0
        self.cut = np.arange(MOST_STEPS)[:, None] == np.array([row[1] for row in self.rows])
        later = np.maximum.accumulate(self.cut, axis=0) & ~self.cut
        goes_on = (later & ((self.slides != 0) | (self.angles != 0))).any(axis=0)
        self.last_is_cut = self.cut.any(axis=0) & ~goes_on
        self.weights = np.array(weights)

    def best(
        self, start: Pose, end: Pose, noise: Noise, count: int, *, colliding: bool = False
    ) -> list[Fit]:
        """The fits with the greatest weight times likelihood.

        With `colliding`, only those whose last template is cut short.
        """
        goal = complex(end.x - start.x, end.y - start.y) * rect(1, -radians(start.facing))
        turn = turn_between(start, end)
        stopped = self.cut.any(axis=0)
        fraction = np.full(len(self.rows), 0.5)
        for _ in range(2):
            errors = self._errors(fraction, goal, turn, noise)[0]
            slope = (self._errors(fraction + NUDGE, goal, turn, noise)[0] - errors) / NUDGE
            steepness = (slope**2).sum(axis=0) + 1e-9
            unbounded = fraction - (slope * errors).sum(axis=0) / steepness
            fraction = unbounded.clip(LEAST_FRACTION, 1 - NUDGE)
        errors, scale, points, facings = self._errors(fraction, goal, turn, noise)
        spread = np.where(stopped, np.minimum(1, np.sqrt(tau / steepness)), 1.0)
        likelihood = scale * spread * np.exp(-(errors**2).sum(axis=0) / 2)
        score = likelihood * self.weights * (self.last_is_cut if colliding else 1)
        fits, least = [], max(score.max() * NEGLIGIBLE, UNEXPLAINED)
        for row in np.argsort(-score)[:count]:
            if score[row] <= least:
                break
            steps, stop, pivot = self.rows[row]
            # Near either end of a template, half of the fractions that would fit lie beyond it.
            room = min(fraction[row] - LEAST_FRACTION, 1 - fraction[row])
            share = 1 if stop == WHOLE else chance_positive(room, steepness[row] ** -0.5)
            path = [_on_mat(start, points[i][row], facings[i][row]) for i in range(len(steps))]
            chance = float(likelihood[row]) * share
            fits.append(Fit(steps, stop, float(fraction[row]), pivot, (start, *path), chance))
        return fits

    def _errors(
        self, fraction: Array, goal: complex, turn: float, noise: Noise
    ) -> tuple[Array, Array, Array, Array]:
        """The three errors in standard deviations, their peak density, and each step's end."""
        travelled = np.where(self.cut, fraction, 1.0)
        angles = self.angles * travelled
        left_over = (turn - angles.sum(axis=0) + pi) % tau - pi
        angles = np.where(self.reforms, left_over, angles)
        facings = angles.cumsum(axis=0)
        after = np.cos(facings) + 1j * np.sin(facings)
        before = np.vstack([np.ones_like(after[0]), after[:-1]])
        points = (before * self.slides * travelled + self.pivots * (before - after)).cumsum(axis=0)

        # An error in a facing swings the path like a lever. A reform parts it into two levers,
        # one from each end; without one, the two facings share their difference.
        reformed = self.reforms.any(axis=0)
        joint = ((points + self.pivots * after) * self.reforms).sum(axis=0)
        askew = np.where(reformed, 0.0, left_over)
        miss = goal - points[-1] * (1 + 1j * askew.clip(-0.3, 0.3) / 2)
        first = 1j * noise.radians * np.where(reformed, joint, goal / sqrt(2))
        second = 1j * noise.radians * np.where(reformed, goal - joint, 0)
        xx = 2 * noise.mm**2 + first.real**2 + second.real**2
        yy = 2 * noise.mm**2 + first.imag**2 + second.imag**2
        xy = first.real * first.imag + second.real * second.imag
        along, across = np.sqrt(xx), np.sqrt(yy - xy**2 / xx)
        turning = noise.radians * sqrt(2)
        errors = [miss.real / along, (miss.imag - miss.real * xy / xx) / across, askew / turning]
        scale = np.where(reformed, 1 / tau, 1 / (turning * sqrt(tau))) / (tau * along * across)
        return np.array(errors), scale, points, facings


def _motion(
    body: Body, step: Step, pivot: Cell | None, measures: Measures
) -> tuple[complex, complex, float, bool]:
    """A step's slide, the point that it turns about, its angle, and whether it is a reform."""
    if step.template is None:
        return 0, complex(*(body.tray_centre(pivot) if pivot else body.centre)), 0, True
    motion = motion_of(body, step.template, measures)
    if isinstance(motion, Slide):
        return complex(motion.dx, motion.dy), 0, 0, False
    return 0, complex(motion.x, motion.y), motion.radians, False


def _on_mat(start: Pose, point: complex, facing: float) -> Pose:
    x, y = start.point(-float(point.imag), float(point.real))
    return rounded_pose(x, y, start.facing + degrees(facing))
