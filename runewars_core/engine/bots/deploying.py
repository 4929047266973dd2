"""Set-up: which unit goes down next and where, and what to do with the objective."""

from math import dist

from runewars_core.engine import geometry
from runewars_core.engine.bots.orders import OrderPlanner
from runewars_core.engine.bots.position_value import Outlook
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.geometry import Point, Template
from runewars_core.engine.rules import space
from runewars_core.engine.rules.frames import DECLINE
from runewars_core.engine.rules.objective_tokens import objective
from runewars_core.engine.unit import Order


def _army_centre(outlook: Outlook, seat: int) -> Point:
    """The middle of the seat's units, or of its zones while none is down."""
    board = outlook.board
    points = [outlook.shape(unit).centre for unit in board.in_play(seat)]
    points = points or [point for zone in board.zones[seat] for point in zone] or [(0.0, 0.0)]
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def rate_next_unit(outlook: Outlook, decision: Decision, option: Option) -> float:
    """Big units first, while there is room."""
    return len(outlook.board.units[option.unit].trays)


def rate_position(outlook: Outlook, decision: Decision, option: Option) -> float:
    """Across from the enemy and near its friends, with a clear road ahead."""
    board = outlook.board
    unit, measures = board.units[decision.unit], board.catalogue.measures
    shape = space.trays_at(board, unit, option.pose)
    road = geometry.move(
        shape,
        Template("straight", len(measures.straight)),
        obstacles=outlook.obstacles,
        allies=(),
        area=board.setup.area,
        measures=measures,
    )
    crowded = any(geometry.distance(shape, other) < 20 for other in outlook.obstacles.values())
    away = dist(shape.centre, _army_centre(outlook, 1 - unit.seat))
    apart = dist(shape.centre, _army_centre(outlook, unit.seat))
    return 300 * road.fraction - 100 * crowded - away - 0.3 * apart


def rate_token(outlook: Outlook, decision: Decision, option: Option) -> float:
    """A token to defend goes far from the enemy; one to collect, as near home as allowed."""
    if option.pose is None:
        return 0.0
    point = option.pose.x, option.pose.y
    if objective(outlook.board).placing == "own-zone":
        return dist(point, _army_centre(outlook, 1 - decision.seat))
    return -dist(point, _army_centre(outlook, decision.seat))


def rate_claim(outlook: Outlook, decision: Decision, option: Option) -> float:
    """A bot cannot read an objective that is scored by hand, so it claims nothing."""
    return -(option.count or 0)


def rate_marked_unit(outlook: Outlook, decision: Decision, option: Option) -> float:
    """The hardest to destroy."""
    strength = outlook.strengths[outlook.board.units[option.unit]]
    return strength.health * strength.defense


def rate_scouting(outlook: Outlook, decision: Decision, option: Option) -> float:
    unit = outlook.board.units[decision.unit]
    plan, card = OrderPlanner(outlook, unit), outlook.board.card(unit)
    if option.id == DECLINE:
        return plan.value(outlook.shape(unit))
    action, modifier = map(int, option.id.split())
    order = Order((card.actions or ())[action], (None, *(card.modifiers or ()))[modifier])
    return plan.follow(order)[0]
