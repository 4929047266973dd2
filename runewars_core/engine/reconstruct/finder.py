"""Finding the routes that could have taken one unit from where it began to where it ended."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from math import ceil, degrees, dist, radians, sqrt, tau

from msgspec.structs import replace

from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.events import UnitMoved
from runewars_core.engine.geometry import Area, Body, Edge, Pose, Template, rounded_pose
from runewars_core.engine.geometry.convex import Motion
from runewars_core.engine.geometry.movement import first_contact
from runewars_core.engine.geometry.templates import motion_of, pose_along
from runewars_core.engine.reconstruct.fitting import WHOLE, Fit, Variants
from runewars_core.engine.reconstruct.leaving import leaving_routes
from runewars_core.engine.reconstruct.noise import (
    GAP_NOISE,
    LEAST_REFORM,
    NOISE,
    Noise,
    chance_positive,
    density,
    off_square,
    pose_density,
    turn_between,
)
from runewars_core.engine.reconstruct.plans import REFORM, STANDING, all_plans
from runewars_core.engine.reconstruct.routes import Route
from runewars_core.engine.reconstruct.surroundings import (
    Passage,
    Place,
    PlayOrder,
    Surroundings,
    poses_at_width,
    squared,
)
from runewars_core.engine.rules import space
from runewars_core.engine.unit import Unit

FITS = 16  # of one journey, the best fits that are checked against obstacles
# Lost files multiply a unit's journeys, and each is tried against each enemy that it ended beside.
# They share this many fits, which bounds the work of a crowded round.
SHARED_FITS = 32
FEWEST_FITS = 4
SQUARING_UP = Noise(35.0, radians(25))  # how far squaring up may take a unit from its template
SQUARED = Noise(8.0, NOISE.radians)  # the enemy's facing swings the place against it
USUAL_REFORM = radians(40)  # half of all free reforms are small turns, with this deviation
LAST_STRETCH = 12.0  # millimetres over which a stopped unit is seen to close on what stopped it
NO_MATCH = 300  # a fit this many times worse than a route already found is not followed
SWERVES = ((0.0, 0.5), (-5.0, 0.25), (5.0, 0.25))  # degrees that a start may be out, and how often
AIMED_REFORM = 1 / 15  # the share of its angles that lead to the same collision
AIMED_CURVE = 2.0  # a player curves to the side where the target is
# The weight of closing in on an enemy that lost trays, by whether the two began the round engaged.
CLOSING_IN = {False: 0.1, True: 0.8}
SLACK = 0.15  # of a template: a collision is looked for this far beyond each end


class RouteFinder:
    def __init__(self, board: Board, ends: Mapping[str, Unit], unit: Unit) -> None:
        self.board, self.unit, self.end = board, unit, ends[unit.id]
        self.measures = board.catalogue.measures
        self.best = 0.0  # the greatest weight of a route so far
        self.around = Surroundings(board, ends, unit)
        self.first, self.last = space.trays_at(board, unit), space.trays_at(board, self.end)
        self.shapes = list(self._shapes())
        met = {place.obstacle for place in self.around.enemies_at(self.last)}
        held = {place.obstacle for place in self.around.enemies_at(self.first)}
        self.touched = bool(met or held)
        thinned = {key for key in met if len(ends[key].trays) < len(board.units[key].trays)}
        closing = CLOSING_IN[bool(thinned & held)] if thinned and board.setup.advanced else 0.0
        self.plans = all_plans(board, unit, closing_in=closing)

    def routes(self) -> Iterator[Route]:
        if self.unit.terrain:
            if not self.end.terrain:  # from one piece into another, any route would do
                yield from leaving_routes(self.board, self.unit, self.end, self.plans)
            return
        for body, journeys in self.shapes:
            variants = Variants(self.plans, body, self.measures, engaged=self.touched)
            share = 1 / len(journeys)
            for start, end in journeys:
                routes = self._entering if self.end.terrain else self._in_the_open
                for route in routes(variants, body.at(start), end):
                    weight = route.chance(None, PlayOrder()) * sum(route.orders.values())
                    self.best = max(self.best, weight)
                    yield replace(route, likelihood=route.likelihood * share)

    def _shapes(self) -> Iterator[tuple[Body, list[tuple[Pose, Pose]]]]:
        """The trays that it moved with, and its poses with them: losses came after, or before."""
        first, last = self.first, self.last
        yield first, [(first.pose, end) for end in poses_at_width(last, first.width)]
        if (first.width, first.ranks) != (last.width, last.ranks):
            yield last, [(start, last.pose) for start in poses_at_width(first, last.width)]

    def _fits_each(self, enemies: int = 1) -> int:
        tries = enemies * sum(len(journeys) for _body, journeys in self.shapes)
        return min(FITS, max(FEWEST_FITS, SHARED_FITS // tries))

    def _in_the_open(self, variants: Variants, body: Body, end: Pose) -> Iterator[Route]:
        yield Route((), {None: STANDING}, pose_density(body.pose, end))
        for fit in variants.best(body.pose, end, NOISE, self._fits_each()):
            if fit.likelihood * sum(self.plans[fit.steps].values()) * NO_MATCH > self.best:
                yield self._followed(body, fit._replace(poses=_bent_to(fit.poses, end)))
        arrived = body.at(end)
        held_by = [place for place in self.around.enemies_at(body) if squared(body, place.body)]
        enemies = [
            place
            for place in self.around.enemies_at(arrived)
            if squared(arrived, place.body) and (place.when != "always" or place not in held_by)
        ]
        if enemies:
            count = self._fits_each(len(enemies))
            for fit in variants.best(body.pose, end, SQUARING_UP, count, colliding=True):
                for enemy in enemies:
                    yield from self._squaring_up(body, fit, enemy, end)

    def _followed(self, body: Body, fit: Fit) -> Route:
        """A fit, with what lies along its path."""
        moves, likelihood = [], fit.likelihood
        passages: list[Passage] = []
        for index, (step, (start, end)) in enumerate(
            zip(fit.steps, pairwise(fit.poses), strict=True)
        ):
            engaged = self.around.engaged(body.at(start))
            stopped = index == fit.stopped
            fraction = fit.fraction if stopped else 1.0
            moves.append(UnitMoved(self.unit.id, end, step.how, step.template, round(fraction, 3)))
            if step.template is None:
                likelihood *= _reforming(body, turn_between(start, end), fit, engaged)
                passages += self.around.passages([body.at(start), body.at(end)])
                continue
            if step.how == "march" or step.template.side:  # ENG-6, ENG-7
                likelihood *= 1 - engaged
            passages += self._along(body.at(start), step.template, end, fraction)
        orders = self.plans[fit.steps]
        return Route(tuple(moves), orders, likelihood, tuple(passages), fit.stopped != WHOLE)

    def _along(self, body: Body, template: Template, end: Pose, fraction: float) -> list[Passage]:
        """The path is bent to finish at `end`, since the poses at both of its ends are noisy."""
        motion = motion_of(body, template, self.measures)
        miss = pose_along(body.pose, motion, fraction)
        length = dist((body.pose.x, body.pose.y), (miss.x, miss.y))
        count = ceil(length / body.tray) or 1
        shares = [step / count for step in range(1, count)]
        last_stretch = min(LAST_STRETCH / (length + 1), 0.5) if fraction < 1 else 0.0
        if last_stretch:
            shares.append(1 - last_stretch)
        poses = [_bent(pose_along(body.pose, motion, fraction * s), s, miss, end) for s in shares]
        path = [body, *map(body.at, poses), body.at(end)]
        return list(self.around.passages(path, fraction * last_stretch))

    def _collisions(
        self, body: Body, fit: Fit, target: Body
    ) -> Iterator[tuple[Pose, float, float]]:
        """Where the step that was cut short meets the target, at what fraction, and how surely."""
        template, start = fit.steps[fit.stopped].template, fit.poses[fit.stopped]
        assert template is not None
        for swerve, share in SWERVES:
            turned = body.at(replace(start, facing=start.facing + swerve))
            motion = motion_of(turned, template, self.measures)
            if met := _first_meeting(turned, motion, target):
                stop, fraction = met
                length = dist(turned.centre, motion.carry(turned.centre, 1))
                reached = chance_positive((1 - fraction) * length, GAP_NOISE)
                yield stop, min(max(fraction, 0.0), 0.99), share * reached

    def _up_to(self, body: Body, fit: Fit, stop: Pose, fraction: float, chance: float) -> Route:
        """The route as far as a collision whose chance is already known."""
        steps, poses = fit.steps[: fit.stopped + 1], (*fit.poses[: fit.stopped + 1], stop)
        route = self._followed(body, Fit(steps, fit.stopped, fraction, fit.pivot, poses, chance))
        likelihood = route.likelihood * (AIMED_REFORM if REFORM in steps else 1)
        if (template := steps[-1].template) and template.side:
            likelihood *= AIMED_CURVE
        return replace(route, orders=self.plans[fit.steps], likelihood=likelihood, cut_short=False)

    def _squaring_up(self, body: Body, fit: Fit, enemy: Place, end: Pose) -> Iterator[Route]:
        template, later = fit.steps[fit.stopped].template, fit.steps[fit.stopped + 1 :]
        assert template is not None
        found = []
        for stop, fraction, share in self._collisions(body, fit, enemy.body):
            outcomes = _squared_up(
                body.at(stop), enemy.body, self.board.setup.area, template.direction
            )
            for place, pose in enumerate(outcomes):
                final = _nearest_quarter_turn(body.at(pose), end, fit) if later else pose
                chance = share * pose_density(final, end, SQUARED) * (0.4 if place else 0.6)
                found.append((chance / 3 if later else chance, stop, fraction, pose))
        if (total := sum(each[0] for each in found)) > 1e-9:
            _chance, stop, fraction, pose = max(found, key=lambda each: each[0])
            route = self._up_to(body, fit, stop, fraction, total)
            moves = [*route.moves, UnitMoved(self.unit.id, pose, "square-up")]
            if later:
                moves.append(UnitMoved(self.unit.id, end, "reform"))
            yield replace(route, moves=tuple(moves), met=enemy)

    def _entering(self, variants: Variants, body: Body, end: Pose) -> Iterator[Route]:
        """A unit keeps its facing as it enters, but players may well turn it to fit."""
        piece = space.body(self.board, self.end)
        anywhere_on_it = Noise((piece.radius + body.radius) / 2, 2 * NOISE.radians)
        for fit in variants.best(body.pose, end, anywhere_on_it, 2 * FITS, colliding=True):
            if fit.steps[-1] == REFORM:  # TER-9
                continue
            found = [
                (share * (density(turn_between(stop, end), 0.12) + 0.02), stop, fraction)
                for stop, fraction, share in self._collisions(body, fit, piece)
            ]
            if found:
                _chance, stop, fraction = max(found, key=lambda each: each[0])
                total = sum(each[0] for each in found) / (tau * 2 * NOISE.mm**2)
                route = self._up_to(body, fit, stop, fraction, total)
                entered = UnitMoved(self.unit.id, end, "enter", terrain=self.end.terrain)
                yield replace(route, moves=(*route.moves, entered))


@lru_cache(maxsize=512)  # many plans begin alike
def _first_meeting(body: Body, motion: Motion, target: Body) -> tuple[Pose, float] | None:
    behind, limit = body.at(pose_along(body.pose, motion, -SLACK)), 1 + 2 * SLACK
    met = first_contact(behind, motion, target.pieces, limit, limit)
    return (pose_along(behind.pose, motion, met), met - SLACK) if met else None


@lru_cache(maxsize=512)
def _squared_up(body: Body, enemy: Body, area: Area, leading: Edge) -> tuple[Pose, ...]:
    return geometry.square_up(body, enemy, obstacles=(), area=area, leading=leading)


def _reforming(body: Body, turn: float, fit: Fit, engaged: float) -> float:
    """How much likelier this reform is than one to any angle. Engaged, it turns by right angles."""
    deviation = NOISE.radians * sqrt(2)
    square = density(off_square(turn), deviation) * tau / 4
    free = 0.5 + 0.5 * density(turn, USUAL_REFORM) * tau
    chance = engaged * square / (len(body.cells) + 1) + (0 if fit.pivot else (1 - engaged) * free)
    return chance * chance_positive(abs(turn) - LEAST_REFORM, deviation)


def _nearest_quarter_turn(body: Body, end: Pose, fit: Fit) -> Pose:
    quarters = round(degrees(turn_between(body.pose, end)) / 90) or 2
    return geometry.reformed(body, body.pose.facing + 90 * quarters, fit.pivot)


def _bent_to(poses: tuple[Pose, ...], end: Pose) -> tuple[Pose, ...]:
    """The poses, with the last one's error shared out so that they finish at `end`."""
    first, *between, miss = poses
    shared = [_bent(pose, i / (len(poses) - 1), miss, end) for i, pose in enumerate(between, 1)]
    return (first, *shared, end)


def _bent(pose: Pose, share: float, miss: Pose, end: Pose) -> Pose:
    x, y, turn = end.x - miss.x, end.y - miss.y, degrees(turn_between(miss, end))
    return rounded_pose(pose.x + x * share, pose.y + y * share, pose.facing + turn * share)
