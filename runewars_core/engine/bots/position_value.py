"""How good a place is for a unit: what it could do from there, less what could be done to it.

Enemies are taken to stay where they are, since their orders are secret.
"""

from math import atan2, degrees, dist, hypot, inf
from typing import NamedTuple

from runewars_core.engine import geometry
from runewars_core.engine.analysis.unit_value import Strengths
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Icon
from runewars_core.engine.geometry import Body, Point, Pose, Template
from runewars_core.engine.rules import space
from runewars_core.engine.rules.objective_tokens import objective
from runewars_core.engine.setup import ROUNDS
from runewars_core.engine.unit import Unit

PANIC = 1.5  # what a bane token costs
_A_ROUND_LATER = 0.72  # the share of a gain that is left for each round's wait
_DEGREES_A_ROUND = 60
_CAUTION = 0.18  # of the charge that an enemy could make
_ELBOW_ROOM = 20  # millimetres to leave when passing something
_DRIFT = 0.003  # a millimetre nearer the goal, so that far units still head for it


class Goal(NamedTuple):
    """Somewhere to get to, and the gain each round once it is within `reach` straight ahead."""

    key: str
    shape: Body
    gain: float
    reach: float
    spread: float = 0.0  # degrees either side of straight ahead that will do


class Outlook:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.strengths = Strengths(board)
        self.obstacles = space.obstacles(board)
        self.rounds_left = 0 if board.time_called else ROUNDS - board.round
        self.ruler = space.LONGEST_RANGE * board.catalogue.measures.range_segment
        self._shapes = {unit.id: space.body(board, unit) for unit in board.in_play()}
        self._enemies = [board.in_play(1), board.in_play(0)]
        self._roads: dict[str, float] = {}
        self._screens = space.obstacles(board, without=space.seen_through(board))
        # What will still be in the way next round.
        self._fixtures = {
            key: shape
            for key, shape in self.obstacles.items()
            if key in board.terrain or board.units[key].engaged
        }
        card = objective(board)
        self._flanking_prize = (card.value or 0) / 2 if card.scoring == "flanking" else 0
        self._prizes = [
            (marker, disc, card.value or 0)
            for marker in board.markers.values()
            if (disc := space.marker_body(board, marker))
            and card.scoring in ("carried", "enemy-token-reached")
        ]

    def shape(self, unit: Unit) -> Body:
        return self._shapes[unit.id]

    def enemies(self, unit: Unit) -> list[Unit]:
        return self._enemies[unit.seat]

    def at(self, unit: Unit, pose: Pose) -> float:
        return self.of(unit, space.trays_at(self.board, unit, pose))

    def of(self, unit: Unit, shape: Body) -> float:
        """The unit's prospects with that shape: its trays, or the terrain that it occupies."""
        taken, goals = self._objectives(unit, shape)
        if met := self.met(unit, shape):
            return taken + self._fighting(unit, shape, met)
        goals += self._quarry(unit, shape)
        walled_in = self._walled_in(unit, shape)
        hopes = sorted([self._hope(unit, shape, goal, walled_in) for goal in goals], reverse=True)
        hope = hopes[0] + 0.15 * max([0.0, *hopes[1:2]]) if hopes else 0.0
        nerve = self.rounds_left / ROUNDS  # no stand-off lasts the whole game
        return taken + hope - _CAUTION * nerve * self.peril(unit, shape)

    def met(self, unit: Unit, shape: Body) -> list[Unit]:
        return [e for e in self.enemies(unit) if geometry.in_contact(shape, self.shape(e))]

    def flanks(self, shape: Body, enemy: Unit) -> bool:
        """Whether the shape lies off the enemy's side or rear."""
        return _off_flank(shape, self.shape(enemy))

    def melee(self, unit: Unit, shape: Body, enemy: Unit, icons: tuple[Icon, ...] = ()) -> float:
        theirs = self.shape(enemy)
        ours_turned, theirs_turned = _off_flank(theirs, shape), _off_flank(shape, theirs)
        return self.strengths.blow(
            unit,
            enemy,
            "melee",
            flanking=theirs_turned and not ours_turned,
            flanked=ours_turned and not theirs_turned,
            threat=geometry.edge_threat(shape, theirs) if ours_turned else 0,
            icons=icons,
        )

    def in_sight(self, unit: Unit, shape: Body) -> list[Unit]:
        seen = []
        raised = not shape.cells and space.terrain_keyword(self.board, unit.terrain, "elevated")
        for enemy in self.enemies(unit):
            target = self.shape(enemy)
            if dist(shape.centre, target.centre) > self.ruler + shape.radius + target.radius:
                continue
            line = geometry.line_of_sight(
                shape,
                target,
                blockers=[
                    screen
                    for key, screen in self._screens.items()
                    if not raised and key != unit.id and screen not in (shape, target)
                ],
                measures=self.board.catalogue.measures,
                arcs=("front",) if shape.cells else None,
            )
            if line and line.length <= self.ruler:
                seen.append(enemy)
        return seen

    def chargers(self, unit: Unit, shape: Body) -> list[Unit]:
        """The enemies that look able to charge it there."""
        found = []
        for enemy in self.enemies(unit):
            theirs, reach = self.shape(enemy), self.strengths[enemy].reach
            if reach and theirs.cells and not enemy.engaged:
                right, ahead = theirs.pose.local(shape.centre)
                width = theirs.width * theirs.tray / 2 + shape.radius
                gap = ahead - 0.7 * shape.radius
                in_front = ahead > 0 and abs(right) < width + ahead / 4
                if in_front and gap < reach and ahead - shape.radius < self._road(enemy):
                    found.append(enemy)
        return found

    def _road(self, unit: Unit) -> float:
        """How far it could march straight ahead before terrain stopped it."""
        if unit.id not in self._roads:
            board, lengths = self.board, self.board.catalogue.measures.straight
            stop = geometry.move(
                self.shape(unit),
                Template("straight", len(lengths)),
                obstacles={key: self.obstacles[key] for key in board.terrain},
                allies=(),
                area=board.setup.area,
                measures=board.catalogue.measures,
            )
            blocked = any(key in board.terrain for key in stop.collided)
            self._roads[unit.id] = stop.fraction * lengths[-1] if blocked else inf
        return self._roads[unit.id]

    def peril(self, unit: Unit, shape: Body, guard: int = 0) -> float:
        """The points that it would lose if every enemy that can charge it did."""
        return sum(
            self.strengths.blow(
                enemy, unit, "melee", flanking=_off_flank(self.shape(enemy), shape), guard=guard
            )
            for enemy in self.chargers(unit, shape)
        )

    def exchange(self, unit: Unit, shape: Body, met: list[Unit]) -> tuple[float, float]:
        """The points that it deals in a round of melee with those enemies, and that it loses."""
        ours = max([self.melee(unit, shape, enemy) for enemy in met], default=0.0)
        theirs = 0.0
        for enemy in met:
            others = len(enemy.contacts.keys() - {unit.id})
            theirs += self.strengths.blow(
                enemy,
                unit,
                "melee",
                flanking=_off_flank(self.shape(enemy), shape),
                flanked=self.flanks(shape, enemy),
            ) / (1 + others)
        return ours, theirs

    def _fighting(self, unit: Unit, shape: Body, met: list[Unit]) -> float:
        prize = self._flanking_prize * any(self.flanks(shape, enemy) for enemy in met)
        return prize + (_net(*self.exchange(unit, shape, met)) if self.rounds_left else 0.0)

    def _objectives(self, unit: Unit, shape: Body) -> tuple[float, list[Goal]]:
        taken, goals = 0.0, []
        for marker, disc, value in self._prizes:
            if objective(self.board).carried or marker.seat != unit.seat:
                if geometry.overlaps(shape, disc):
                    taken += value
                else:
                    goals.append(Goal(marker.id, disc, 0.7 * value, self.strengths[unit].pace))
        return taken, goals

    def _quarry(self, unit: Unit, shape: Body) -> list[Goal]:
        strengths, goals = self.strengths, []
        for enemy in self.enemies(unit):
            flanking, target = self.flanks(shape, enemy), self.shape(enemy)
            ours = strengths.blow(unit, enemy, "melee", flanking=flanking)
            theirs = strengths.blow(enemy, unit, "melee", flanked=flanking)
            gain = _net(ours, theirs / (1 + flanking + len(enemy.contacts)))
            gain += self._flanking_prize * flanking
            goals.append(Goal(enemy.id, target, 0.9 * gain, strengths[unit].reach))
            if volley := strengths.blow(unit, enemy, "ranged"):
                goals.append(Goal(enemy.id, target, volley, 0.85 * self.ruler, spread=35))
        return goals

    def _hope(self, unit: Unit, shape: Body, goal: Goal, walled_in: bool) -> float:
        start, end = shape.centre, goal.shape.centre
        way = self._way_round(unit, shape, goal)
        length = dist(start, way) + dist(way, end)
        gap = length - 0.7 * (shape.radius + goal.shape.radius)
        rounds = max(0.0, gap - goal.reach) / self.strengths[unit].pace + 0.6 * (way != end)
        rounds += walled_in and (gap > goal.reach or not goal.spread)
        off = 0.0
        if shape.cells:
            bearing = degrees(atan2(way[1] - start[1], way[0] - start[0]))
            off = abs((bearing - shape.pose.facing + 180) % 360 - 180)
            breadth = shape.width * shape.tray / 3 + goal.shape.radius / 2 * (way == end)
            allowed = max(goal.spread, degrees(atan2(breadth, dist(start, way))))
            rounds += min(1.3, max(0.0, off - allowed) / _DEGREES_A_ROUND + 0.3 * (off > allowed))
        elif not goal.spread:
            rounds += 0.7  # it must leave the terrain first
        in_time = 1.0 if rounds + 0.5 < self.rounds_left else 0.1
        drift = _DRIFT * (abs(gap - goal.reach) if goal.spread else gap) + 0.002 * off
        return float(goal.gain * in_time * _A_ROUND_LATER**rounds - drift)

    def _way_round(self, unit: Unit, shape: Body, goal: Goal) -> Point:
        """Where to head: the goal, or a point beside the first thing in the way of it."""
        (x, y), end = shape.centre, goal.shape.centre
        length = hypot(end[0] - x, end[1] - y) or 1.0
        dx, dy = (end[0] - x) / length, (end[1] - y) / length
        half_width = 0.0 if goal.spread else unit.width * self.board.catalogue.measures.tray / 2
        nearest, way = length, end
        for key, other in self._fixtures.items():
            ox, oy = other.centre[0] - x, other.centre[1] - y
            along = ox * dx + oy * dy
            if not 0 < along < nearest or abs(oy * dx - ox * dy) > other.radius + half_width:
                continue
            across = [(v - y) * dx - (u - x) * dy for u, v in other.outline]
            left, right = max(across) + half_width, min(across) - half_width
            if right < 0 < left and key != unit.id and other not in (goal.shape, shape):
                aside = left + _ELBOW_ROOM if left < -right else right - _ELBOW_ROOM
                nearest, way = along, (x + dx * along - dy * aside, y + dy * along + dx * aside)
        return way

    def _walled_in(self, unit: Unit, shape: Body) -> bool:
        """Whether something that will stay there stands just ahead of it."""
        if not shape.cells:
            return False
        probe = shape.at(Pose(*shape.pose.point(0, 0.9 * shape.tray), shape.pose.facing))
        return not geometry.on_mat(probe, self.board.setup.area) or any(
            geometry.overlaps(probe, other)
            for key, other in self._fixtures.items()
            if key != unit.id and self._bars(unit, key)
        )

    def _bars(self, unit: Unit, key: str) -> bool:
        board = self.board
        if key in board.units:
            return board.units[key].seat == unit.seat
        occupant = board.occupant(key)
        if occupant:
            return occupant.seat == unit.seat
        return len(unit.trays) > board.catalogue.terrain[board.terrain[key].card].capacity


def _net(ours: float, theirs: float) -> float:
    """A fight's worth. Even a losing one ties the enemy down."""
    return max(ours - 0.4 * theirs, 0.3 * ours)


def _off_flank(shape: Body, other: Body) -> bool:
    if not other.cells:
        return False
    if geometry.touches(shape, other) and (edges := geometry.contact_edges(other, shape)):
        return "front" not in edges
    right, ahead = other.pose.local(shape.centre)
    return ahead < 0 or ahead < abs(right) - other.width * other.tray / 2 - shape.radius
