"""What each setting of a unit's dials would have it do, given its cards and banes."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from runewars_core.engine.analysis.card_value import ready_abilities, rough_gain
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Ability, ActionKind, Icon, Modifier
from runewars_core.engine.commands import Dials
from runewars_core.engine.rules.abilities.amounts import printed
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.abilities.windows import ChooseSkill
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.phases.actions import CURVES
from runewars_core.engine.rules.phases.activation import MOVES, initiative
from runewars_core.engine.unit import Order, Unit

Curve = Literal["straight", "turn", "wheel"]
_MAY: tuple[Curve, ...] = ("turn", "wheel")


class Act(NamedTuple):
    kind: ActionKind
    speed: int = 0
    curves: tuple[Curve, ...] = ()  # the templates that it may pick from
    charge: bool = False
    icons: tuple[Icon, ...] = ()


class Plan(NamedTuple):
    """Settings that come to the same thing have equal plans."""

    initiative: int
    acts: tuple[Act, ...]
    guard: int = 0  # defense added


def _only_moves(ability: Ability) -> bool:
    return all(
        clause["do"] == "act" and clause["action"] in (*MOVES, "reform") and "unit" not in clause
        for clause in ability.do
    )


def skill_worth(board: Board, unit: Unit) -> float:
    """In points, of its best skill. One that only moves it is played out instead."""
    offers = [o for o in ChooseSkill(unit.id).offers(Referee(board)) if not _only_moves(o.ability)]
    return max([0.0, *(rough_gain(board, offer.ability.do, offer.use) for offer in offers)])


class Planner:
    def __init__(self, board: Board, unit: Unit, has_skill: bool) -> None:
        self.board, self.unit, self.has_skill = board, unit, has_skill
        self._plans: dict[tuple[object, ...], Plan] = {}
        self._stats: dict[str, int] = {}
        spare = 0 if unit.revealed else unit.count("inspiration")  # it can remove a bane first
        self.stunned = unit.count("stun") > spare and not unit.revealed
        self.immobilized = unit.count("immobilize") > spare and not unit.revealed
        # What its cards force on it before it reveals.
        self.forced = tuple(
            self.act(clause["action"], printed(board, clause.get("speed", 0)))
            for ability in ready_abilities(board, unit)
            if ability.when == "activation.before_reveal" and not ability.optional
            for clause in ability.do
            if clause["do"] == "act" and clause["action"] in MOVES and not unit.revealed
        )

    def unhindered(self) -> "Planner":
        return Planner(self.board, replace(self.unit, tokens={}), self.has_skill)

    def plans(self) -> dict[Dials, Plan]:
        """Every setting, with those whose colours match first."""
        card = self.board.card(self.unit)
        orders = {
            Dials(first, second): Order(action, modifier)
            for first, action in enumerate(card.actions or ())
            for second, modifier in enumerate(card.modifiers or ())
        }
        settings = sorted(orders, key=lambda dials: not orders[dials].matches)
        return {dials: self.plan(orders[dials]) for dials in settings}

    def plan(self, order: Order) -> Plan:
        counts = order.matches or self._stat("white-modifier")
        cancelled = self.stunned or self.unit.modifier_cancelled
        modifier = order.modifier if counts and not cancelled else None
        key = order.action, modifier, order.sooner
        if key not in self._plans:
            self._plans[key] = self._plan(order, modifier)
        return self._plans[key]

    def _plan(self, order: Order, modifier: Modifier | None) -> Plan:
        when = initiative(self.board, self.unit, order)
        guard = printed(self.board, modifier.value) if modifier and modifier.kind == "defend" else 0
        if self.immobilized and order.action.kind in MOVES:
            return Plan(when, self.forced, guard)
        acts = [self.act(order.action.kind, printed(self.board, order.action.speed), modifier)]
        stalled = self.immobilized or (acts[0].kind in MOVES and acts[0].speed < 1)  # D11
        if modifier and modifier.action and not (stalled and modifier.action in MOVES):
            acts.append(self.act(modifier.action, printed(self.board, modifier.speed)))
        acts = [each for act in acts for each in self._spelled_out(act)]
        return Plan(when, (*self.forced, *filter(self._does_something, acts)), guard)

    def _spelled_out(self, act: Act) -> list[Act]:
        """A skill that only moves the unit is those moves, unless it has a better one."""
        if act.kind == "skill" and not self.has_skill:
            for ability in ready_abilities(self.board, self.unit):
                if ability.when == "skill" and not ability.given and _only_moves(ability):
                    return [
                        self.act(clause["action"], printed(self.board, clause.get("speed", 0)))
                        for clause in ability.do
                        if clause["action"] == "reform" or not self.unit.engaged
                    ]
        return [act]

    def _does_something(self, act: Act) -> bool:
        if act.kind == "reform":
            return not self._stat("cannot-reform")
        return act.speed > 0 if act.kind in MOVES else act.kind != "skill" or self.has_skill

    def act(self, kind: ActionKind, speed: int, modifier: Modifier | None = None) -> Act:
        if kind not in MOVES:
            return Act(
                kind, icons=modifier.icons if modifier and kind in ("melee", "ranged") else ()
            )
        name, change = (modifier.kind, modifier.speed_change) if modifier else ("", 0)
        if name in CURVES and self._stat("curves-keep-speed"):
            change = max(0, change)
        curves: list[Curve] = [CURVES.get(name, "straight")]
        curves += [curve for curve in _MAY if self._stat(f"{kind}-may-{curve}")]
        return Act(
            kind,
            0 if self._stat(f"cannot-{kind}") else speed + change + self._stat("speed"),
            tuple(dict.fromkeys(curves)),
            name.endswith("charge") or self._stat(f"{kind}-charges") > 0,
        )

    def _stat(self, name: str) -> int:
        if name not in self._stats:
            self._stats[name] = stat(self.board, self.unit, name)
        return self._stats[name]
