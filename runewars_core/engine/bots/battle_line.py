"""How `strong` sets up: a close line abreast, in which each unit has a clear lane to the enemy."""

from collections.abc import Callable, Iterable
from itertools import groupby, islice
from math import atan2, degrees, dist
from statistics import fmean

from runewars_core.engine.analysis.forecast.approach import in_lane
from runewars_core.engine.analysis.forecast.boxes import Box
from runewars_core.engine.analysis.forecast.field import Field, Position
from runewars_core.engine.analysis.forecast.fighters import Fighter
from runewars_core.engine.board import Board
from runewars_core.engine.bots.random_bot import choosing
from runewars_core.engine.catalogue.zones import zone_box
from runewars_core.engine.commands import AnyCommand, Place
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.geometry import Point, Pose
from runewars_core.engine.rules.frames import DECLINE, Referee
from runewars_core.engine.rules.objective_tokens import objective
from runewars_core.engine.rules.setup.deployment import Deploy
from runewars_core.engine.rules.setup.objectives import PlaceMarker
from runewars_core.engine.rules.setup.terrain import PlaceTerrain
from runewars_core.engine.setup import ROUNDS

_OBJECTIVES: dict[str | None, float] = {"carried": 3.0, "enemy-token-reached": 2.5, "flanking": 3.0}
_MOST_PLACES = 900
_STAND_OFF = 560  # millimetres from the enemy, which leave a round or two to outmanoeuvre it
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


def _highest(decision: Decision, rate: Callable[[Option], float]) -> AnyCommand:
    return choosing(decision, max(decision.options, key=rate))


def _best_place(
    decision: Decision, places: Iterable[Pose], rate: Callable[[Pose], float]
) -> AnyCommand:
    """The options are only a few samples of the legal places, so it looks at more."""
    pose = max(places, key=rate, default=None)
    return Place(decision.id, pose) if pose else choosing(decision, decision.options[0])


def choose_card(board: Board, decision: Decision) -> AnyCommand:
    """Points that are won by moving well, and room to move in before the armies meet.

    The opponent picks from the other deck, so a card counts by how far it outdoes its own.
    """

    def worth(option: Option) -> float:
        if option.detail == "objective":
            return _OBJECTIVES.get(board.catalogue.objectives[option.card].scoring, 0.0)
        card, segment = (
            board.catalogue.deployments[option.card],
            board.catalogue.measures.range_segment,
        )
        if not (card.red and card.blue):
            return -8.0
        boxes = [zone_box(zone, board.setup.area, segment) for zone in (*card.red, *card.blue)]
        narrowest = min(right - left for left, _near, right, _far in boxes) / segment
        return narrowest / 4 - card.red[0].depth - card.blue[0].depth

    def rate(option: Option) -> float:
        return worth(option) - fmean(
            worth(o) for o in decision.options if o.detail == option.detail
        )

    return _highest(decision, rate)


def choose_unit(board: Board, decision: Decision) -> AnyCommand:
    """Wide units first, while there is room; a lone tray fits anywhere."""
    units = board.units
    return _highest(decision, lambda o: units[o.unit].width + len(units[o.unit].trays) / 10)


def deploy(board: Board, decision: Decision) -> AnyCommand:
    position = Position(Field(board))
    fighter = position.field.by_id[decision.unit]
    home, away = (_army_middle(position, seat) for seat in (fighter.seat, 1 - fighter.seat))
    bearing = degrees(atan2(home[1] - away[1], home[0] - away[0]))
    friends, enemy = Box(home, 0, 0, 0), Box(away, bearing, 200, fighter.tray)

    def rate(pose: Pose) -> float:
        box = fighter.box_at(pose)
        return _place_worth(position, fighter, box, enemy) - abs(box.local(friends)[0]) / 600

    # Those that face the enemy come first.
    facings = groupby(
        Deploy(decision.unit).legal(Referee(board)), key=lambda pose: pose.facing % 180
    )
    places = next((islice(poses, _MOST_PLACES) for _facing, poses in facings), ())
    return _best_place(decision, places, rate)


def _place_worth(position: Position, fighter: Fighter, box: Box, enemy: Box) -> float:
    """In rounds saved."""
    field, seat = position.field, fighter.seat
    way = field.way(fighter, box, enemy, ROUNDS)
    turning = way.delay - max(0.0, way.gap - fighter.reach) / fighter.pace
    worth = -0.5 * turning - abs(box.local(enemy)[1] - box.half_depth - _STAND_OFF) / 300
    ahead = box.cos, box.sin, _LANE
    for key, piece in field.pieces.items():
        if in_lane(box, ahead, piece, box.half_width + 5):
            passable = len(fighter.unit.trays) <= field.capacity[key]
            worth -= (0.4 if passable else 1.2) * (1.5 - box.gaps(piece)[1] / _LANE)
    for ally in field.armies[seat]:
        if other := position.boxes.get(ally.index):
            beside = box.gaps(other)[0]
            worth -= 2.5 if beside < -1 else 0.6 * max(0.0, 1 - beside / _ELBOW_ROOM)
            if beside < -1 and box.local(other)[1] < 0:  # the lesser unit should be the one to wait
                worth -= ally.points[-1] / max(1.0, fighter.points[-1]) / 2
    from_edge = min(box.x, field.area[0] - box.x) - box.half_width
    worth -= max(0.0, 1 - from_edge / (2 * _ELBOW_ROOM))
    reachable = [prize.box for prize in position.prizes if seat in prize.seats]
    delays = [field.way(fighter, box, prize, ROUNDS, token=True).delay for prize in reachable]
    return worth - min(delays, default=0.0) * fighter.pace / 1000


def place_terrain(board: Board, decision: Decision) -> AnyCommand:
    """In the enemy's way, so that its line must break to pass."""
    home, away = (_zone_middle(board, seat) for seat in (decision.seat, 1 - decision.seat))

    def rate(pose: Pose) -> float:
        return 0.5 * dist((pose.x, pose.y), home) - dist((pose.x, pose.y), away)

    card = decision.region.card if decision.region else ""
    places = PlaceTerrain(decision.seat, card).legal(Referee(board))
    return _best_place(decision, islice(places, _MOST_PLACES // 6), rate)


def hold_back_scouts(board: Board, decision: Decision) -> AnyCommand:
    """Ahead of the line they would be charged before it could help."""
    return _highest(decision, lambda option: option.id == DECLINE)


def place_token(board: Board, decision: Decision) -> AnyCommand:
    """A token to defend goes behind the line; one that either side can take, nearer home."""
    home, away = (_zone_middle(board, seat) for seat in (decision.seat, 1 - decision.seat))
    nearness = 0.6 if objective(board).placing == "own-zone" else 1.15

    def rate(pose: Pose) -> float:
        return dist((pose.x, pose.y), away) - nearness * dist((pose.x, pose.y), home)

    places = PlaceMarker(decision.seat).legal(Referee(board))
    return _best_place(decision, islice(places, _MOST_PLACES // 6), rate)


def mark_unit(board: Board, decision: Decision) -> AnyCommand:
    """The unit that this enemy would take longest to destroy."""
    field = Field(board)

    def endurance(fighter: Fighter) -> float:
        enemies = field.armies[1 - fighter.seat]
        rates = [field.rates(enemy, enemy.health)[0][fighter.index] for enemy in enemies]
        return (
            fighter.wound_worth * fighter.health / (1 + sum(max(r.melee, r.ranged) for r in rates))
        )

    return _highest(decision, lambda option: endurance(field.by_id[option.unit]))


ANSWERS: dict[str, Callable[[Board, Decision], AnyCommand]] = {
    "scenario-card": choose_card,
    "place-terrain": place_terrain,
    "scout": hold_back_scouts,
    "place-token": place_token,
    "deploy-unit": choose_unit,
    "deploy": deploy,
    "mark-unit": mark_unit,
}
