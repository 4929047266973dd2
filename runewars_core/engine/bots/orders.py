"""Setting the dials: each unit tries every order on the board as it stands, and takes the best."""

from collections.abc import Iterator
from functools import cached_property
from math import atan2, degrees, dist
from random import Random
from typing import Literal, NamedTuple

from runewars_core.engine import geometry
from runewars_core.engine.analysis.card_value import skill_worth
from runewars_core.engine.analysis.unit_value import orders_of
from runewars_core.engine.bots.position_value import PANIC, Outlook
from runewars_core.engine.catalogue.model import ActionKind, Icon, Modifier
from runewars_core.engine.commands import Dials
from runewars_core.engine.geometry import Body, Edge, Template
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.amounts import printed
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.unit import Order, Unit

_ICONS: dict[Icon, float] = {"surge": 0.8, "morale": 1.0, "accuracy": 0.1}
_CURVES: dict[str, Literal["turn", "wheel"]] = {
    "turn": "turn",
    "turning_charge": "turn",
    "wheel": "wheel",
}
_SIDES: tuple[Literal["left", "right"], ...] = ("left", "right")
_IMPATIENCE = 0.3
_WHIM = 0.15  # so that an opponent cannot count on one order


class Prospect(NamedTuple):
    gain: float  # at once, apart from where it leaves the unit
    shape: Body
    certainty: float = 1.0  # that an enemy it runs into will still be there


def plan_orders(outlook: Outlook, units: list[Unit], rng: Random) -> dict[str, Dials]:
    """Those nearest the enemy plan first, and the rest keep clear of where they will be."""

    def gap(unit: Unit) -> float:
        centre = outlook.shape(unit).centre
        enemies = outlook.enemies(unit)
        return min([dist(centre, outlook.shape(enemy).centre) for enemy in enemies], default=0)

    dials: dict[str, Dials] = {}
    moves: dict[str, tuple[int, Body]] = {}
    for unit in sorted(units, key=gap):
        plan = OrderPlanner(outlook, unit, moves)
        settings = {order: Dials(a, m) for a, m, order in orders_of(outlook.board, unit)}
        tried = [(*plan.follow(order), order) for order in settings]
        _value, shape, order = max(tried, key=lambda each: each[0] + _WHIM * rng.random())
        dials[unit.id] = settings[order]
        if shape.cells and not unit.terrain:
            moves[unit.id] = order.action.initiative, shape
    return {unit.id: dials[unit.id] for unit in units}


class OrderPlanner:
    """What one unit's actions would come to. `moves` holds when and where allies will go."""

    def __init__(
        self, outlook: Outlook, unit: Unit, moves: dict[str, tuple[int, Body]] | None = None
    ) -> None:
        self.outlook = outlook
        self.board = outlook.board
        self.unit = unit
        self.moves = moves or {}
        self._values: dict[Body, float] = {}
        self._outcomes: dict[tuple[object, ...], Prospect] = {}

    def value(self, shape: Body) -> float:
        if shape not in self._values:
            self._values[shape] = self.outlook.of(self.unit, shape)
        return self._values[shape]

    def total(self, outcome: Prospect) -> float:
        sure = outcome.gain + self.value(outcome.shape)
        if outcome.certainty == 1:
            return sure
        missed = 0.7 * self.value(self.outlook.shape(self.unit)) - PANIC
        return outcome.certainty * sure + (1 - outcome.certainty) * missed

    def follow(self, order: Order) -> tuple[float, Body]:
        """The order's worth, and where it leaves the unit."""
        action, modifier, start = order.action, order.modifier, self.outlook.shape(self.unit)
        when = action.initiative
        speed = printed(self.board, action.speed)
        outcome = self.act(start, action.kind, speed, when, modifier)
        entered = outcome.shape is not start and not outcome.shape.cells
        stalled = modifier and speed <= 0 and {action.kind, modifier.action} <= {"march", "shift"}
        if modifier and modifier.action and not entered and not stalled:  # TER-2, D11
            bonus = self.act(
                outcome.shape, modifier.action, printed(self.board, modifier.speed), when
            )
            outcome = Prospect(
                outcome.gain + bonus.gain, bonus.shape, min(outcome.certainty, bonus.certainty)
            )
        value = self.total(outcome)
        if (
            outcome.gain < PANIC / 2
            and not self.unit.engaged
            and _barely_moved(start, outcome.shape)
        ):
            # Waiting would look as good next round, so the hope of getting on from here is false.
            value -= _IMPATIENCE * abs(value)
        if modifier and modifier.kind == "defend":
            value += self._guard(outcome.shape, printed(self.board, modifier.value), when)
        return value - 0.01 * when, outcome.shape

    def act(
        self, shape: Body, kind: ActionKind, speed: int, when: int, modifier: Modifier | None = None
    ) -> Prospect:
        icons = modifier.icons if modifier else ()
        if kind == "melee" and stat(self.board, self.unit, "melee-at-range"):
            kind = kind if self.outlook.met(self.unit, shape) else "ranged"
        if kind == "melee":
            return Prospect(self._melee(shape, icons, when), shape)
        if kind == "rally":
            return Prospect(self._rally(), shape)
        if kind == "skill":
            return Prospect(self._skill, shape)
        name = modifier.kind if modifier else ""
        speed += modifier.speed_change if modifier else 0
        curve, charge = _CURVES.get(name), name.endswith("charge")
        charge = charge or stat(self.board, self.unit, f"{kind}-charges") > 0
        key = (shape, kind, speed, when, curve, charge, icons)
        if key not in self._outcomes:
            if kind == "ranged":
                outcomes = [Prospect(self._volley(shape, icons, when), shape)]
            elif kind == "reform":
                before = self._edge_in_melee(shape)
                outcomes = [
                    Prospect(self._edge_in_melee(turned) - before, turned)
                    for turned in self._reforms(shape)
                ]
            else:
                outcomes = list(self._moves(shape, kind, speed, curve, charge, when))
            self._outcomes[key] = max(outcomes, key=self.total, default=Prospect(-0.2, shape))
        return self._outcomes[key]

    def arrival(self, shape: Body, collided: tuple[str, ...], charge: bool) -> Prospect:
        """What ending a move there would bring, having run into those things."""
        board, unit, outlook = self.board, self.unit, self.outlook
        gain = 0.0
        for key in collided:
            if key in board.units and board.units[key].seat == unit.seat:
                gain -= 0.2  # crowding it
            elif key in board.terrain:
                damage = space.terrain_keyword(board, key, "deadly")
                gain -= outlook.strengths.loss(unit, damage // outlook.strengths[unit].defense)
                gain -= PANIC * space.terrain_keyword(board, key, "taxing")
                if self.may_enter(key) and not outlook.met(unit, shape):
                    shape = outlook.obstacles[key]
        met = outlook.met(unit, shape) if collided else []
        if met and charge:
            return Prospect(gain + max(outlook.melee(unit, shape, enemy) for enemy in met), shape)
        return Prospect(gain - PANIC * bool(met or charge), shape)

    def may_enter(self, piece: str) -> bool:
        capacity = self.board.catalogue.terrain[self.board.terrain[piece].card].capacity
        return len(self.unit.trays) <= capacity and self.board.occupant(piece) is None

    def _moves(
        self,
        shape: Body,
        kind: ActionKind,
        speed: int,
        curve: Literal["turn", "wheel"] | None,
        charge: bool,
        when: int,
    ) -> Iterator[Prospect]:
        board, unit = self.board, self.unit
        engaged = bool(self.outlook.met(unit, shape))
        if speed < 1 or (engaged and shape.cells and (kind == "march" or curve)):
            return
        obstacles = {key: body for key, body in self.outlook.obstacles.items() if key != unit.id}
        obstacles |= {key: body for key, (moment, body) in self.moves.items() if moment <= when}
        if not shape.cells:
            yield from self._exits(shape, kind, obstacles, PANIC * (engaged + charge))
            return
        allies = [ally.id for ally in board.in_play(unit.seat)]
        directions: tuple[Edge, ...] = ("front",) if kind == "march" else geometry.EDGES
        for direction in directions:
            for side in _SIDES if curve else (None,):
                stop = geometry.move(
                    shape,
                    Template(curve or "straight", speed, direction, side),
                    obstacles=obstacles,
                    allies=allies,
                    area=board.setup.area,
                    measures=board.catalogue.measures,
                )
                if stop.fraction == 0:
                    continue
                gain, end, _certainty = self.arrival(shape.at(stop.pose), stop.collided, charge)
                met = self.outlook.met(unit, end)
                if engaged:
                    yield Prospect(gain - PANIC * (not met) - 0.1, end)
                elif met and not (met[0].engaged or met[0].terrain):
                    # It may move first; the less of the template it takes, the less that matters.
                    yield Prospect(gain, end, 1 - min(0.6, 0.03 * when * (1 + stop.fraction)))
                else:
                    yield Prospect(gain, end)

    def _exits(
        self, piece: Body, kind: ActionKind, obstacles: dict[str, Body], cost: float
    ) -> Iterator[Prospect]:
        trays = space.trays_at(self.board, self.unit)
        others = [other for other in obstacles.values() if other is not piece]
        edge: Edge = "rear" if kind == "march" else "left"
        for pose in geometry.touching_poses(trays, piece, (edge,), 12):
            shape = trays.at(pose)
            clear = not any(geometry.touches(shape, other) for other in others)
            if clear and geometry.on_mat(shape, self.board.setup.area):
                yield Prospect(-cost, shape)

    def _edge_in_melee(self, shape: Body) -> float:
        """A facing goes on paying for as long as the fight lasts."""
        outlook = self.outlook
        ours, theirs = outlook.exchange(self.unit, shape, outlook.met(self.unit, shape))
        return (ours - theirs) * min(1.0, outlook.rounds_left / 2)

    def _reforms(self, shape: Body) -> Iterator[Body]:
        if not shape.cells:
            return
        outlook, (x, y) = self.outlook, shape.centre
        met = outlook.met(self.unit, shape)
        if met:
            poses = [
                geometry.reformed(shape, shape.pose.facing + turn, pivot)
                for turn in (90, 180, 270)
                for pivot in shape.cells
                if "front" not in geometry.contact_edges(shape, outlook.shape(met[0]))
            ]
        else:
            centres = [outlook.shape(enemy).centre for enemy in outlook.enemies(self.unit)]
            nearest = sorted(centres, key=lambda centre: dist(centre, shape.centre))[:3]
            facings = [degrees(atan2(v - y, u - x)) for u, v in nearest]
            facings += [shape.pose.facing + turn for turn in (-90, -45, 45, 90)]
            poses = [geometry.reformed(shape, facing) for facing in facings]
        others = [body for key, body in outlook.obstacles.items() if key != self.unit.id]
        for turned in map(shape.at, poses):
            if (
                geometry.on_mat(turned, self.board.setup.area)
                and not any(geometry.overlaps(turned, other) for other in others)
                and outlook.met(self.unit, turned) == met
            ):
                yield turned

    def _melee(self, shape: Body, icons: tuple[Icon, ...], when: int) -> float:
        outlook, unit = self.outlook, self.unit
        extras = sum(_ICONS.get(icon, 0) for icon in icons)
        if met := outlook.met(unit, shape):
            blow = max(outlook.melee(unit, shape, enemy, icons) for enemy in met)
            return (blow + extras) * (1.1 - 0.03 * when)  # striking first thins the reply
        # Braced: it strikes back this round if it is charged first.
        return max(
            [
                0.3 * (outlook.strengths.blow(unit, enemy, "melee", icons=icons) + extras)
                for enemy in outlook.chargers(unit, shape)
                if outlook.strengths[enemy].charges_at < when
            ],
            default=-0.2,
        )

    def _volley(self, shape: Body, icons: tuple[Icon, ...], when: int) -> float:
        outlook, unit = self.outlook, self.unit
        if outlook.met(unit, shape):
            return -0.2
        volleys = [
            outlook.strengths.blow(unit, enemy, "ranged", icons=icons) - 0.5 * len(enemy.contacts)
            for enemy in outlook.in_sight(unit, shape)
        ]
        extras = sum(_ICONS.get(icon, 0) for icon in icons)
        return (max(volleys) + extras) * (1 - 0.03 * when) if volleys else -0.2

    def _rally(self) -> float:
        spent = sum(upgrade.state == "exhausted" for upgrade in self.unit.upgrades)
        return (
            0.7 * PANIC * (self.unit.banes + spent)
            or 0.3 / (1 + self.unit.count("inspiration")) ** 2
        )

    @cached_property
    def _skill(self) -> float:
        centre = self.outlook.shape(self.unit).centre
        near = any(
            dist(centre, self.outlook.shape(enemy).centre) < self.outlook.ruler
            for enemy in self.outlook.enemies(self.unit)
        )
        return skill_worth(self.board, self.unit) * (1.0 if near else 0.15) or -0.2

    def _guard(self, shape: Body, guard: int, when: int) -> float:
        """What that much more defense should save, from the blows that come after the reveal."""
        outlook, unit = self.outlook, self.unit
        blow = outlook.strengths.blow
        saved = 0.3 * (outlook.peril(unit, shape) - outlook.peril(unit, shape, guard))
        for enemy in outlook.met(unit, shape):
            saved += blow(enemy, unit, "melee") - blow(enemy, unit, "melee", guard=guard)
        return 0.05 + saved * max(0.1, 1 - 0.12 * when)


def _barely_moved(start: Body, end: Body) -> bool:
    return max(map(dist, start.outline, end.outline)) < 15
