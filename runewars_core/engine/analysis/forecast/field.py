"""The field, which stays the same through a look-ahead, and a position on it, which changes."""

from copy import copy
from functools import cached_property
from math import hypot, inf
from typing import Literal, NamedTuple

from runewars_core.engine.analysis.forecast.approach import approach, attacks_left, detour, in_lane
from runewars_core.engine.analysis.forecast.boxes import Box, box_around, on_mat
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


class Hindrance(NamedTuple):
    """Going round a unit."""

    delay: float
    bearing: float
    hides: bool  # the target from a shot


class Field:
    def __init__(self, board: Board) -> None:
        self.board, self.area = board, board.setup.area
        units = [unit for unit in board.units.values() if unit.trays and not unit.destroyed]
        self.fighters = [Fighter(board, unit, index) for index, unit in enumerate(units)]
        self.by_id = {fighter.unit.id: fighter for fighter in self.fighters}
        self.armies = [[f for f in self.fighters if f.seat == seat] for seat in (0, 1)]
        self.worths = [sum(f.wound_worth * f.health for f in army) for army in self.armies]
        self.enemies = [[f.index for f in self.armies[1 - seat]] for seat in (0, 1)]
        self.bodies = {key: space.piece_body(board, piece) for key, piece in board.terrain.items()}
        self.pieces = {key: box_around(body, key) for key, body in self.bodies.items()}
        self.capacity = {
            key: board.catalogue.terrain[piece.card].capacity
            for key, piece in board.terrain.items()
        }
        self.screens = [key for key in self.pieces if not self.keyword(key, "exposed")]
        # Units whose boxes cover trays that they lack, where they stand now.
        self.ragged = {
            f.box_at(pose): f
            for f in self.fighters
            if (pose := f.unit.pose) and f.unit.full_ranks < f.unit.ranks and not f.unit.terrain
        }
        card = objective(board)
        self.prize_value = card.value or 0
        self.flanking_prize = self.prize_value if card.scoring == "flanking" else 0
        self._ways: list[dict[tuple[Box, Box, int], Way]] = [{} for _ in units]
        self._rates: dict[tuple[int, int], tuple[dict[int, Rate], float]] = {}

    @cached_property
    def vanguard(self) -> list[int]:
        """The order in which to act: where most hangs on the first blow, then nearest the enemy."""

        def place(ours: Fighter) -> tuple[float, float]:
            enemies = [self.by_id[key] for key in ours.unit.contacts if key in self.by_id]
            stake = sum(
                self.rates(one, one.health)[0][other.index].melee
                for enemy in enemies
                if not enemy.unit.activated
                for one, other in ((ours, enemy), (enemy, ours))
            )
            return -stake, _from_enemy(self.board, ours.unit)

        return [fighter.index for fighter in sorted(self.fighters, key=place)]

    @cached_property
    def appetite(self) -> list[dict[int, float]]:
        """The share of each fight's gain that is left, since the enemy will strike back."""
        rates = [self.rates(fighter, fighter.health)[0] for fighter in self.fighters]
        return [
            {
                e: 1.25 * (r.melee + 0.1) / (r.melee + 0.1 + 0.3 * rates[e][own].melee)
                for e, r in against.items()
            }
            for own, against in enumerate(rates)
        ]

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

    def way(
        self, fighter: Fighter, box: Box, target: Box, turns: int, *, token: bool = False
    ) -> "Way":
        """To an enemy or a token, for a unit that will activate that many more times."""
        known = self._ways[fighter.index]
        found = known.get((box, target, turns))
        if found is None:
            reach = fighter.pace if token else fighter.reach
            found = known[box, target, turns] = Way(self, fighter, box, target, turns, reach)
        return found


class Way:
    """An approach with the terrain in its lane, and what each unit that stands there would cost."""

    def __init__(
        self, field: Field, fighter: Fighter, box: Box, target: Box, turns: int, reach: float
    ) -> None:
        self._trip, self._area = (fighter, box, target, reach), field.area
        self.delay, self.bearing, self.shot_delay, self.flank, self.lane = direct = approach(
            *self._trip
        )
        self.gap = self.lane[2]
        for key, piece in field.pieces.items():
            if piece is box or piece is target:
                continue
            if in_lane(box, self.lane, piece, fighter.half_width - 8):
                around = detour(*self._trip, piece, field.area)
                if len(fighter.unit.trays) <= field.capacity[key]:
                    around = min(around, (max(direct.delay + 0.7, 2.2), direct.bearing))
                if around[0] > self.delay:
                    self.delay, self.bearing = around
                if key in field.screens and in_lane(box, self.lane, piece, -20):
                    self.shot_delay = direct.shot_delay + 1.2
        dx, dy, gap = self.lane
        if gap < reach and not box.piece:
            there = Box(
                (box.x + dx * gap, box.y + dy * gap), box.facing, box.half_width, box.half_depth
            )
            self.delay += not on_mat(there, field.area)  # the mat's edge would stop it first
        self.attacks = attacks_left(self.delay, turns)
        self.shots = attacks_left(self.shot_delay, turns) if fighter.range else 0.0
        self.hindrances: dict[Box, Hindrance | None] = {box: None, target: None}

    def hindrance(self, other: Box) -> Hindrance | None:
        """Read `hindrances` first: this is the search's innermost loop."""
        fighter, box, _target, _reach = self._trip
        found = None
        if not other.piece and in_lane(box, self.lane, other, fighter.half_width):
            hides = fighter.range > 0 and in_lane(box, self.lane, other, -25)
            found = Hindrance(*detour(*self._trip, other, self._area), hides)
        self.hindrances[other] = found
        return found


def _from_enemy(board: Board, unit: Unit) -> float:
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
        self.turns = max(1, self.rounds)  # for steering by, even in the last round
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
