"""The routes of a unit that began the round in terrain and ended it outside (TER-11)."""

from collections.abc import Iterator
from math import dist, tau

from msgspec.structs import replace

from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Measures
from runewars_core.engine.events import UnitMoved
from runewars_core.engine.geometry import Body, Edge, Pose
from runewars_core.engine.geometry.templates import motion_of, pose_along
from runewars_core.engine.reconstruct.noise import (
    GAP_NOISE,
    LEAST_REFORM,
    chance_positive,
    density,
    turn_between,
)
from runewars_core.engine.reconstruct.plans import REFORM, Plans, Steps
from runewars_core.engine.reconstruct.routes import Route
from runewars_core.engine.reconstruct.surroundings import (
    TOUCHING,
    gap,
)
from runewars_core.engine.rules import space
from runewars_core.engine.unit import Order, Unit


def leaving_routes(board: Board, unit: Unit, end: Unit, plans: Plans) -> Iterator[Route]:
    """Its first march or shift put it anywhere against the piece, so work back from the end."""
    piece, last = space.body(board, unit), space.trays_at(board, end)
    ways: dict[tuple[str, Steps], dict[Order | None, float]] = {}
    for (first, *later), orders in plans.items():
        if first.how in ("march", "shift") and len(later) <= 1:
            weights = ways.setdefault((first.how, tuple(later)), {})
            for order, weight in orders.items():
                weights[order] = weights.get(order, 0.0) + weight
    for (how, steps), orders in ways.items():
        edges: tuple[Edge, ...] = ("rear",) if how == "march" else ("front", "left", "right")
        origins = _origins(last, steps, board.catalogue.measures)
        exits = {pose: _against(last.at(pose), piece, edges) for pose in origins}
        pose = max(exits, key=lambda pose: exits[pose])
        chance = sum(exits.values()) / len(exits)
        if steps == (REFORM,):
            chance *= chance_positive(abs(turn_between(pose, last.pose)) - LEAST_REFORM, 0.1)
        moves = [UnitMoved(unit.id, pose, "leave")]
        moves += [UnitMoved(unit.id, last.pose, step.how, step.template) for step in steps]
        yield Route(tuple(moves), orders, chance / (tau * piece.radius * len(edges)))


def _origins(last: Body, steps: Steps, measures: Measures) -> list[Pose]:
    """The poses from which at most one whole step leads to the end."""
    if not steps:
        return [last.pose]
    template = steps[0].template
    if template is None:
        return [geometry.reformed(last, last.pose.facing + turn) for turn in range(0, 360, 10)]
    return [pose_along(last.pose, motion_of(last, template, measures), -1)]


def _against(body: Body, piece: Body, edges: tuple[Edge, ...]) -> float:
    """The density of a unit's having been put down there, with one of those edges on the piece."""
    apart = gap(body, piece)
    if abs(apart) > TOUCHING * 1.5:
        return 0.0
    right, ahead = replace(body.pose, x=body.centre[0], y=body.centre[1]).local(piece.centre)
    toward = {"front": ahead, "rear": -ahead, "left": -right, "right": right}
    squarely = max(toward[edge] for edge in edges) / (dist(body.centre, piece.centre) + 1)
    return density(apart, GAP_NOISE) * (0.02 + max(0.0, squarely) ** 12)
