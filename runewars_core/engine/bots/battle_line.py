"""How `strong` sets up: a close line abreast, in which each unit has a clear lane to the enemy."""

from collections.abc import Callable
from math import dist

from runewars_core.engine.analysis.forecast.approach import in_lane
from runewars_core.engine.analysis.forecast.boxes import Box
from runewars_core.engine.analysis.forecast.field import Field, Position
from runewars_core.engine.analysis.forecast.fighters import Fighter
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Decision
from runewars_core.engine.geometry import Point
from runewars_core.engine.rules.objective_tokens import objective

_LANE = 350  # millimetres ahead that should be clear
_ELBOW_ROOM = 25  # between neighbours, so that either can turn


def _middle(points: list[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _zone_middle(board: Board, seat: int) -> Point:
    width, depth = board.setup.area
    return _middle(
        [point for zone in board.zones[seat] for point in zone] or [(width / 2, depth * seat)]
    )


def _army_middle(position: Position, seat: int) -> Point:
    """A unit that is not yet down counts as in the middle of its zone."""
    home = _zone_middle(position.field.board, seat)
    boxes = [position.boxes.get(fighter.index) for fighter in position.field.armies[seat]]
    return _middle([(box.x, box.y) if box else home for box in boxes] or [home])


def rate_units(board: Board, decision: Decision) -> list[float]:
    """Wide units first, while there is room; a lone tray fits anywhere."""
    units = [board.units[option.unit] for option in decision.options]
    return [unit.width + len(unit.trays) / 10 for unit in units]


def rate_places(board: Board, decision: Decision) -> list[float]:
    position = Position(Field(board))
    fighter = position.field.by_id[decision.unit]
    return [
        _place_worth(position, fighter, fighter.box_at(option.pose)) if option.pose else 0.0
        for option in decision.options
    ]


def _place_worth(position: Position, fighter: Fighter, box: Box) -> float:
    """In rounds saved."""
    field, seat = position.field, fighter.seat
    enemy = Box(_army_middle(position, 1 - seat), box.facing + 180, 200, fighter.tray)
    worth = -0.5 * field.approach(fighter, box, enemy, fighter.reach).delay
    worth -= abs(box.x - _army_middle(position, seat)[0]) / 600
    ahead = box.cos, box.sin, _LANE
    for key, piece in field.pieces.items():
        if in_lane(box, ahead, piece, box.half_width + 5):
            passable = len(fighter.unit.trays) <= field.capacity[key]
            worth -= (0.4 if passable else 1.2) * (1.5 - box.gaps(piece)[1] / _LANE)
    for ally in field.armies[seat]:
        if other := position.boxes.get(ally.index):
            beside = box.gaps(other)[0]
            worth -= 1.2 if beside < -1 else 0.4 * max(0.0, 1 - beside / _ELBOW_ROOM)
    reachable = [prize.box for prize in position.prizes if seat in prize.seats]
    delays = [field.approach(fighter, box, prize, fighter.pace).delay for prize in reachable]
    return worth - min(delays, default=0.0) * fighter.pace / 1000


def rate_tokens(board: Board, decision: Decision) -> list[float]:
    """A token to defend goes far from the enemy; one that either side can take, near home."""
    position = Position(Field(board))
    home, away = (_army_middle(position, seat) for seat in (decision.seat, 1 - decision.seat))
    points = [(o.pose.x, o.pose.y) if o.pose else away for o in decision.options]
    if objective(board).placing == "own-zone":
        return [dist(point, away) - 0.6 * dist(point, home) for point in points]
    return [dist(point, away) - dist(point, home) * 1.3 for point in points]


def rate_marks(board: Board, decision: Decision) -> list[float]:
    """The unit that this enemy would take longest to destroy."""
    field = Field(board)

    def endurance(fighter: Fighter) -> float:
        enemies = field.armies[1 - fighter.seat]
        rates = [field.rates(enemy, enemy.health)[0][fighter.index] for enemy in enemies]
        return (
            fighter.wound_worth * fighter.health / (1 + sum(max(r.melee, r.ranged) for r in rates))
        )

    return [endurance(field.by_id[option.unit]) for option in decision.options]


RATINGS: dict[str, Callable[[Board, Decision], list[float]]] = {
    "deploy-unit": rate_units,
    "deploy": rate_places,
    "place-token": rate_tokens,
    "mark-unit": rate_marks,
}
