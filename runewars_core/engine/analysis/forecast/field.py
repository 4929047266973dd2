"""The field, which stays the same through a look-ahead, and a position on it, which changes."""

from copy import copy
from math import hypot, inf
from typing import Literal, NamedTuple

from runewars_core.engine.analysis.forecast.approach import Approach, approach, detour, in_lane
from runewars_core.engine.analysis.forecast.boxes import Box, box_around
from runewars_core.engine.analysis.forecast.fighters import Fighter
from runewars_core.engine.board import Board
from runewars_core.engine.geometry import Edge
from runewars_core.engine.rules import space
from runewars_core.engine.rules.objective_tokens import objective
from runewars_core.engine.setup import ROUNDS
from runewars_core.engine.unit import Unit

HappeningKind = Literal[
    "charge", "melee", "ranged", "destroyed", "collision", "missed-charge",
    "ally", "terrain", "idle", "token", "disengage",
]  # fmt: skip


class Happening(NamedTuple):
    kind: HappeningKind
    unit: str
    other: str = ""  # a unit, a piece of terrain or a token
    edge: str = ""  # the other's
    wounds: int = 0


class Prize(NamedTuple):
    """An objective token that lies on the mat."""

    id: str
    box: Box
    seats: tuple[int, ...]  # those that score by reaching it


class Rate(NamedTuple):
    """The points that one unit should take from another in a round."""

    melee: float
    flanking: float
    flanked: float
    ranged: float


class Field:
    def __init__(self, board: Board) -> None:
        self.board, self.area = board, board.setup.area
        units = [unit for unit in board.units.values() if unit.trays and not unit.destroyed]
        self.fighters = [Fighter(board, unit, index) for index, unit in enumerate(units)]
        self.by_id = {fighter.unit.id: fighter for fighter in self.fighters}
        self.armies = [[f for f in self.fighters if f.seat == seat] for seat in (0, 1)]
        self.vanguard = sorted(range(len(units)), key=lambda index: from_enemy(board, units[index]))
        self.bodies = {key: space.piece_body(board, piece) for key, piece in board.terrain.items()}
        self.pieces = {key: box_around(body, key) for key, body in self.bodies.items()}
        self.capacity = {
            key: board.catalogue.terrain[piece.card].capacity
            for key, piece in board.terrain.items()
        }
        self.screens = [key for key in self.pieces if not self.keyword(key, "exposed")]
        card = objective(board)
        self.prize_value = card.value or 0
        self.flanking_prize = self.prize_value if card.scoring == "flanking" else 0
        self._approaches: list[dict[tuple[Box, Box], Approach]] = [{} for _ in units]
        self._rates: dict[tuple[int, int], tuple[dict[int, Rate], float]] = {}

    def keyword(self, piece: str, keyword: str) -> int:
        return space.terrain_keyword(self.board, piece, keyword)

    def rates(self, fighter: Fighter, health: int) -> tuple[dict[int, Rate], float]:
        """Against each enemy, and its best attack's mean over them all."""
        trays = fighter.trays[health]
        if (fighter.index, trays) not in self._rates:
            enemies = self.armies[1 - fighter.seat]
            rates = {enemy.index: _rate(fighter, trays, enemy) for enemy in enemies}
            usual = sum(max(r.melee, r.ranged) for r in rates.values()) / max(1, len(rates))
            self._rates[fighter.index, trays] = rates, usual
        return self._rates[fighter.index, trays]

    def approach(self, fighter: Fighter, box: Box, target: Box, reach: float) -> Approach:
        """With the terrain in the way, but no units."""
        known = self._approaches[fighter.index]
        if found := known.get((box, target)):
            return found
        delay, bearing, shot_delay, flank, lane = direct = approach(fighter, box, target, reach)
        for key, piece in self.pieces.items():
            if (
                piece is box
                or piece is target
                or not in_lane(box, lane, piece, fighter.half_width - 8)
            ):
                continue
            around = detour(fighter, box, target, reach, piece, self.area)
            if len(fighter.unit.trays) <= self.capacity[key]:
                around = min(around, (max(direct.delay + 0.7, 2.2), direct.bearing))
            if around[0] > delay:
                delay, bearing = around
            if shot_delay < inf and key in self.screens and in_lane(box, lane, piece, -20):
                shot_delay = direct.shot_delay + 1.2
        known[box, target] = found = Approach(delay, bearing, shot_delay, flank, lane)
        return found


def from_enemy(board: Board, unit: Unit) -> float:
    """How far its front is from the nearest enemy's."""
    ours = unit.pose
    theirs = [enemy.pose for enemy in board.in_play(1 - unit.seat) if enemy.pose]
    return min([hypot(p.x - ours.x, p.y - ours.y) for p in theirs], default=0.0) if ours else inf


def _rate(fighter: Fighter, trays: int, enemy: Fighter) -> Rate:
    melee, ranged = fighter.icons["melee"], fighter.icons["ranged"]
    blows = (
        fighter.blow(enemy, "melee", trays, icons=melee),
        fighter.blow(enemy, "melee", trays, icons=melee, flanking=True),
        fighter.blow(enemy, "melee", trays, icons=melee, flanked=True, edge="left"),
        fighter.blow(enemy, "ranged", trays, icons=ranged),
    )
    upsets = [fighter.upset("melee", ())] * 3 + [fighter.upset("ranged", ())]
    worths = (min(blow.mean, enemy.health) * enemy.wound_worth for blow in blows)
    return Rate(*(worth + 0.7 * upset for worth, upset in zip(worths, upsets, strict=True)))


class Position:
    """Its lists are indexed as the field's fighters are."""

    def __init__(self, field: Field) -> None:
        board, fighters = field.board, field.fighters
        self.field = field
        # Only the units on the mat.
        self.boxes = {
            f.index: field.pieces[f.unit.terrain] if f.unit.terrain else f.box_at(f.unit.pose)
            for f in fighters
            if f.unit.pose
        }
        self.health = [f.health for f in fighters]
        self.burden = [f.burden for f in fighters]  # banes less boons, in points
        self.guard = [0] * len(fighters)
        # Each enemy that it touches, with its own edge there. Replace these; never change one.
        self.contacts: list[dict[int, Edge]] = [
            {
                field.by_id[k].index: edges[0]
                for k, edges in f.unit.contacts.items()
                if k in field.by_id
            }
            for f in fighters
        ]
        # The whole rounds to come, and the units that have yet to act before those.
        self.rounds = 0 if board.time_called else ROUNDS - board.round
        under_way = board.phase in ("command", "activation")
        self.waiting = {f.index for f in fighters if under_way and not f.unit.activated}
        self.scored = [float(tokens * field.prize_value) for tokens in board.objective_tokens]
        self.prizes = _prizes(board)
        self.happenings: list[Happening] = []

    def copy(self) -> "Position":
        other = copy(self)
        other.boxes, other.waiting = self.boxes.copy(), self.waiting.copy()
        other.health, other.burden, other.guard = self.health[:], self.burden[:], self.guard[:]
        other.contacts, other.scored = self.contacts[:], self.scored[:]
        other.happenings = self.happenings[:]
        return other

    def engage(self, one: int, edge: Edge, other: int, their_edge: Edge) -> None:
        self.contacts[one] = {**self.contacts[one], other: edge}
        self.contacts[other] = {**self.contacts[other], one: their_edge}

    def disengage(self, index: int) -> None:
        for other in self.contacts[index]:
            self.contacts[other] = {k: e for k, e in self.contacts[other].items() if k != index}
        self.contacts[index] = {}

    def flanks(self, one: int, other: int) -> bool:
        """ENG-11."""
        return self.contacts[one].get(other) == "front" and self.contacts[other][one] != "front"


def _prizes(board: Board) -> tuple[Prize, ...]:
    card, half = objective(board), 0.4 * board.catalogue.measures.token_diameter
    return tuple(
        Prize(m.id, Box(m.point, 90, half, half), (0, 1) if card.carried else (1 - m.seat,))
        for m in board.markers.values()
        if m.point and card.scoring in ("carried", "enemy-token-reached")
    )
