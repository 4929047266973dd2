"""Playing out a round. What an order leaves open, such as which way to turn, is chosen greedily."""

from collections.abc import Iterable, Mapping, Sequence
from math import hypot
from typing import NamedTuple

from runewars_core.engine.analysis.forecast import prospects
from runewars_core.engine.analysis.forecast.approach import attacks_left
from runewars_core.engine.analysis.forecast.boxes import (
    Box,
    abut,
    edge_toward,
    on_mat,
    overlap,
    squared,
)
from runewars_core.engine.analysis.forecast.field import Field, Happening, HappeningKind, Position
from runewars_core.engine.analysis.forecast.fighters import BANE, Fighter
from runewars_core.engine.analysis.forecast.fighting import attack, wound
from runewars_core.engine.analysis.forecast.plans import Act, Plan
from runewars_core.engine.analysis.forecast.routes import Route, exits
from runewars_core.engine.geometry import EDGES, Edge
from runewars_core.engine.rules import paths
from runewars_core.engine.rules.movement.marching import OPPOSITE

_REFORM_STEP = 15  # degrees between the facings that the rules offer
_CAUTION = 0.4  # how much the enemy's prospects count when a unit picks its way


class End(NamedTuple):
    """Where a move ends, and the unit or the terrain that stopped it."""

    box: Box
    unit: int | None = None
    piece: str = ""
    leading: Edge = "front"


class Forecaster:
    def __init__(self, field: Field) -> None:
        self.field = field
        self._routes: dict[tuple[Box, Act], list[Route]] = {}
        self._by_template: dict[tuple[Box, object], Route] = {}
        self._outlooks: dict[tuple[object, ...], float] = {}
        self._duels: dict[tuple[Fighter, Box, Fighter, Box], tuple[float, float]] = {}
        self._exits: dict[tuple[int, str, str], list[Box]] = {}

    def play(self, position: Position, plans: Mapping[int, Plan], luck: Sequence[float]) -> None:
        """The rest of the round. A waiting unit with no plan stands still."""
        for index in self._turn_order(position, plans):
            position.guard[index] += plans[index].guard
            self.perform(position, self.field.fighters[index], plans[index].acts, luck[index])
        position.waiting = set()
        if prize := self.field.flanking_prize:
            for seat, army in enumerate(self.field.armies):
                if any(
                    position.flanks(f.index, e) for f in army for e in position.contacts[f.index]
                ):
                    position.scored[seat] += prize

    def _turn_order(self, position: Position, plans: Mapping[int, Plan]) -> list[int]:
        """By initiative. In a tie the seats alternate, in the order of `vanguard`."""
        fighters, board = self.field.fighters, self.field.board
        taken: dict[tuple[int, int], int] = {}
        keyed = []
        for index in self.field.vanguard:
            if index in plans and index in position.waiting:
                tie = plans[index].initiative, fighters[index].seat
                taken[tie] = taken.get(tie, 0) + 1
                begun = board.phase == "activation" and tie[0] == board.initiative
                second = board.last_seat if begun else 1 - board.first_player
                keyed.append((tie[0], taken[tie], tie[1] == second, index))
        return [each[-1] for each in sorted(keyed)]

    def perform(
        self, position: Position, fighter: Fighter, acts: Iterable[Act], luck: float
    ) -> None:
        index = fighter.index
        for act in acts:
            if index not in position.boxes:
                return
            if act.kind == "march" or act.kind == "shift":
                outside = not position.boxes[index].piece
                self._move(position, fighter, act, luck)
                if outside and index in position.boxes and position.boxes[index].piece:
                    return  # TER-2
            elif act.kind == "melee" or act.kind == "ranged":
                attack(position, fighter, act.kind, act.icons, luck)
            elif act.kind == "reform":
                self._reform(position, fighter)
            elif act.kind == "rally":
                burden = position.burden[index]
                position.burden[index] = (
                    0.0 if burden > 0.6 * BANE else max(-BANE, burden - 0.2 * BANE)
                )
            else:
                position.burden[index] -= fighter.skill_worth * self._nearness(position, fighter)

    def _nearness(self, position: Position, fighter: Fighter) -> float:
        box, boxes = position.boxes[fighter.index], position.boxes
        near = any(
            hypot(other.x - box.x, other.y - box.y) < 400
            for enemy in self.field.armies[1 - fighter.seat]
            if (other := boxes.get(enemy.index))
        )
        return 0.8 if near else 0.15

    def _move(self, position: Position, fighter: Fighter, act: Act, luck: float) -> None:
        box, contacts = position.boxes[fighter.index], position.contacts[fighter.index]
        if box.piece:
            ends = self._ways_out(position, fighter, act)
        elif contacts:
            edges = set(contacts.values())
            away = OPPOSITE[edges.pop()] if len(edges) == 1 and act.kind == "shift" else None
            ends = (
                [
                    e
                    for e in self._ends(position, fighter, act)
                    if e.leading == away and e.box is not box
                ]
                if away
                else []
            )
        else:
            ends = self._ends(position, fighter, act)
        if not ends:
            position.happenings.append(Happening("idle", fighter.unit.id))
            return
        end = ends[0]
        if len(ends) > 1:
            end = max(ends, key=lambda end: self._appeal(position, fighter, end, act.charge))
        self.arrive(position, fighter, end, act.charge, luck)

    def _ends(self, position: Position, fighter: Fighter, act: Act) -> list[End]:
        box = position.boxes[fighter.index]
        if (box, act) not in self._routes:
            directions: tuple[Edge, ...] = EDGES if act.kind == "shift" else ("front",)
            templates = paths.templates(self.field.board, act.speed, act.curves, directions)
            for template in templates:
                if (box, template) not in self._by_template:
                    self._by_template[box, template] = Route(self.field, fighter, box, template)
            self._routes[box, act] = [self._by_template[box, template] for template in templates]
        return [
            End(*route.end(position), route.template.direction) for route in self._routes[box, act]
        ]

    def _ways_out(self, position: Position, fighter: Fighter, act: Act) -> list[End]:
        piece = position.boxes[fighter.index].piece
        key = fighter.index, piece, act.kind
        if key not in self._exits:
            self._exits[key] = exits(fighter, self.field.bodies[piece], act.kind == "march")
        return [End(box) for box in self._exits[key] if self._fits(position, fighter, box, piece)]

    def _fits(self, position: Position, fighter: Fighter, box: Box, beside: str = "") -> bool:
        for index, other in position.boxes.items():
            if index != fighter.index and not other.piece and overlap(box, other):
                return False
        # A piece's box is larger than the piece.
        return on_mat(box, self.field.area) and not any(
            key != beside and overlap(box, piece, 8) for key, piece in self.field.pieces.items()
        )

    def _met(self, position: Position, end: End) -> int | None:
        if end.piece:
            return next((i for i, box in position.boxes.items() if box.piece == end.piece), None)
        return end.unit

    def _appeal(self, position: Position, fighter: Fighter, end: End, charge: bool) -> float:
        met = self._met(position, end)
        if met is None:
            return self._outlook(position, fighter, end.box) - BANE * charge
        if self.field.fighters[met].seat == fighter.seat:
            return self._outlook(position, fighter, end.box) - BANE * (2 + charge)
        rate = self.field.rates(fighter, position.health[fighter.index])[0][met]
        flank = edge_toward(position.boxes[met], end.box) != "front"
        rounds = attacks_left(0.5, position.rounds + 1) + charge - 1
        return (rate.flanking if flank else rate.melee) * rounds - BANE * (not charge)

    def _outlook(self, position: Position, fighter: Fighter, box: Box) -> float:
        """Roughly what it is worth to the unit to stand there."""
        field, turns = self.field, position.turns
        targets = tuple(map(position.boxes.get, field.enemies[fighter.seat]))
        key = fighter, box, targets, position.prizes
        if key not in self._outlooks:
            hope = danger = 0.0
            for enemy, target in zip(field.armies[1 - fighter.seat], targets, strict=True):
                if target:
                    pair = fighter, box, enemy, target
                    if pair not in self._duels:
                        self._duels[pair] = self._duel(*pair, turns)
                    gain, loss = self._duels[pair]
                    hope, danger = max(hope, gain), max(danger, loss)
            shares = [
                1.0
                if overlap(box, prize.box)
                else prospects.prize_share(
                    field.way(fighter, box, prize.box, turns, token=True).delay, turns
                )
                for prize in prospects.nearest_prizes(position.prizes, fighter, box)
            ]
            prize = field.prize_value * max(shares, default=0.0)
            self._outlooks[key] = hope - _CAUTION * danger + prize
        return self._outlooks[key]

    def _duel(
        self, fighter: Fighter, box: Box, enemy: Fighter, target: Box, turns: int
    ) -> tuple[float, float]:
        """What it could take from that enemy, and lose to its charge, both as the round began."""
        field = self.field
        way, rate = (
            field.way(fighter, box, target, turns),
            field.rates(fighter, fighter.health)[0][enemy.index],
        )
        gain = max(
            (rate.flanking if way.flank else rate.melee) * way.attacks,
            0.9 * rate.ranged * way.shots,
        )
        if way.gap > 300 or enemy.unit.engaged:
            return gain, 0.0
        way, rate = (
            field.way(enemy, target, box, turns),
            field.rates(enemy, enemy.health)[0][fighter.index],
        )
        return gain, (rate.flanking if way.flank else rate.melee) * way.attacks

    def arrive(
        self, position: Position, fighter: Fighter, end: End, charge: bool, luck: float
    ) -> None:
        """End a move there, with all that follows from it (MOVE-8 to MOVE-10)."""
        field, index, name = self.field, fighter.index, fighter.unit.id
        moved = end.box is not position.boxes[index]
        if position.contacts[index]:
            position.disengage(index)
            position.burden[index] += BANE
            position.happenings.append(Happening("disengage", name))
        position.boxes[index] = end.box
        met = self._met(position, end)
        if met is not None and field.fighters[met].seat != fighter.seat:
            self._collide(position, fighter, field.fighters[met], end.leading, charge, luck)
        else:
            if charge:
                position.burden[index] += BANE
                position.happenings.append(Happening("missed-charge", name))
            if met is not None:
                position.happenings.append(Happening("ally", name, field.fighters[met].unit.id))
            elif end.piece and moved:
                self._meet_terrain(position, fighter, end.piece)
        if position.prizes and index in position.boxes:
            self.take_prizes(position, fighter)

    def _collide(
        self,
        position: Position,
        fighter: Fighter,
        enemy: Fighter,
        leading: Edge,
        charge: bool,
        luck: float,
    ) -> None:
        index, box, target = (
            fighter.index,
            position.boxes[fighter.index],
            position.boxes[enemy.index],
        )
        edge = edge_toward(target, box)
        if not target.piece:
            flush = fighter.box(*squared(box, leading, target, fighter.tray))
            if self._fits(position, fighter, flush):
                position.boxes[index] = box = flush
        position.engage(index, leading, enemy.index, edge)
        for other in self.field.armies[enemy.seat]:
            beside = position.boxes.get(other.index)
            if beside and other is not enemy and not beside.piece and abut(box, beside):
                position.engage(
                    index, edge_toward(box, beside), other.index, edge_toward(beside, box)
                )
        kind: HappeningKind = "charge" if charge else "collision"
        position.happenings.append(Happening(kind, fighter.unit.id, enemy.unit.id, edge))
        if charge:
            position.burden[enemy.index] += BANE * fighter.impact
            attack(position, fighter, "melee", (), luck)
        elif not fighter.collides_calmly:
            position.burden[index] += BANE

    def _meet_terrain(self, position: Position, fighter: Fighter, key: str) -> None:
        field, index = self.field, fighter.index
        position.happenings.append(Happening("terrain", fighter.unit.id, key))
        position.burden[index] += BANE * field.keyword(key, "taxing")
        wound(position, fighter, field.keyword(key, "deadly") // fighter.defense, fighter)
        if 0 < fighter.trays[position.health[index]] <= field.capacity[key]:
            places = (field.pieces[key], position.boxes[index])
            position.boxes[index] = max(
                places, key=lambda box: self._outlook(position, fighter, box)
            )

    def take_prizes(self, position: Position, fighter: Fighter) -> None:
        box = position.boxes[fighter.index]
        for prize in position.prizes:
            if fighter.seat in prize.seats and overlap(box, prize.box):
                position.scored[fighter.seat] += self.field.prize_value
                position.prizes = tuple(other for other in position.prizes if other is not prize)
                position.happenings.append(Happening("token", fighter.unit.id, prize.id))

    def _reform(self, position: Position, fighter: Fighter) -> None:
        index = fighter.index
        box, contacts = position.boxes[index], position.contacts[index]
        if box.piece:
            return
        if contacts:
            if len(contacts) == 1 and fighter.can_face_enemy:
                position.contacts[index] = dict.fromkeys(contacts, "front")
            return
        turns = position.turns
        fight = prospects.best_fight(position, fighter, box, turns)
        bearings = [fight.bearing] if fight else []
        hopes = [
            prospects.prize_hope(position, fighter, box, turns, prize)
            for prize in prospects.nearest_prizes(position.prizes, fighter, box)
        ]
        bearings += [max(hopes)[1]] if hopes else []
        nearest = [
            (way.gap, way.bearing)
            for enemy in self.field.armies[1 - fighter.seat]
            if (target := position.boxes.get(enemy.index))
            and (way := self.field.way(fighter, box, target, turns))
        ]
        bearings += [min(nearest)[1]] if nearest else []
        places = [box]
        for steps in dict.fromkeys(round((b - box.facing) % 360 / _REFORM_STEP) for b in bearings):
            for more in (0, 1, -1, 2, -2, 3, -3):  # the nearest facing for which there is room
                turned = fighter.box((box.x, box.y), box.facing + (steps + more) * _REFORM_STEP)
                if turned in places:
                    break
                if self._fits(position, fighter, turned):
                    places.append(turned)
                    break
        if len(places) > 1:
            position.boxes[index] = max(
                places, key=lambda place: self._facing_worth(position, fighter, place)
            )
            self.take_prizes(position, fighter)

    def _facing_worth(self, position: Position, fighter: Fighter, box: Box) -> float:
        """As `_outlook`, but minding the units in its way, which are often why it reforms."""
        fight = prospects.best_fight(position, fighter, box, position.turns)
        return self._outlook(position, fighter, box) + (2 * fight.gain if fight else 0.0)
