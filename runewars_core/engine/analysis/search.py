"""The search for a round's orders, from what one seat can know.

A sample is one likely set of the opponent's orders with one fall of the dice. Every set of orders
is played out on the same samples, so that the difference between two is far surer than either.
The search improves one unit's order at a time (Churchill and Buro's portfolio greedy search). Its
work is counted in look-aheads, never in time, so a seed fixes its answer.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import cycle
from math import exp, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Literal, NamedTuple

from runewars_core.engine.analysis import evaluation, steering
from runewars_core.engine.analysis.forecast import headlong
from runewars_core.engine.analysis.forecast.approach import approach
from runewars_core.engine.analysis.forecast.field import Field, Position
from runewars_core.engine.analysis.forecast.fighters import Fighter
from runewars_core.engine.analysis.forecast.plans import Plan
from runewars_core.engine.analysis.forecast.prospects import best_fight
from runewars_core.engine.analysis.forecast.pruning import useful_plans
from runewars_core.engine.analysis.forecast.rounds import Forecaster
from runewars_core.engine.analysis.foresight import Foresight, foresight_of
from runewars_core.engine.board import Board
from runewars_core.engine.commands import Dials
from runewars_core.engine.unit import Order
from runewars_core.engine.view import seen_board

Orders = dict[str, Dials]
Plans = dict[int, Plan]  # by the fighter's index
Worths = dict[int, dict[Plan, float]]
Opponent = Literal["scripted", "headlong", "rash", "wary"]
Step = Callable[[Position, Sequence[float]], None]  # changes a position, given each unit's luck

_IMPATIENCE = 0.25  # the share of its hopes that a unit forfeits by waiting behind an obstacle
_DOUBT = 1.5  # points by which an order must be worse for the opponent to pick it e times less
_RASHNESS = 0.3  # the boldness of a first look at the board, on which nothing else moves
# Who the opponent is in each sample. A rash one draws from the orders that suit a headlong one,
# and a wary one answers what this seat might do. The first few samples must be a fair mixture.
_OPPONENTS: tuple[Opponent, ...] = (
    "scripted", "headlong", "rash", "scripted", "wary", "scripted",
    "rash", "scripted", "headlong", "scripted", "wary", "rash",
)  # fmt: skip


class Sample(NamedTuple):
    plans: Plans  # the opponent's
    luck: list[float]


class Alternative(NamedTuple):
    dials: Dials
    gain: float  # in the seat's chance to win
    noise: float  # the gain's standard error


class Search:
    """At a Command Phase, or for `best_step` at any moment of a round.

    `scripted` is what a fair script would dial in the opponent's place.
    """

    def __init__(
        self,
        board: Board,
        seat: int,
        rng: Random,
        samples: int = 12,
        scripted: Orders | None = None,
    ) -> None:
        self.board, self.seat, self._scripted = seen_board(board, seat), seat, scripted or {}
        self.field = Field(self.board)
        self.start = Position(self.field)
        self.forecaster = Forecaster(self.field)
        self._seed, self._count = rng.random(), max(2, samples)
        self._played: dict[tuple[object, ...], float] = {}
        self._useful: dict[int, list[Plan]] = {}

    def best_orders(self) -> Orders:
        return self._orders(self._best_plans)

    def chances(self, orders: Orders) -> list[float]:
        """The seat's chance to win after the round, in each sample."""
        return [evaluation.chance_at(end, self.seat) for end in self._ends(orders)]

    def compare(self, orders: Orders, unit: str, dials: Dials) -> Alternative:
        return self._compared(self.chances(orders), orders, unit, dials)

    def alternatives(self, orders: Orders, unit: str) -> list[Alternative]:
        """The best few other orders for one unit, best first."""
        fighter, plans = self.field.by_id[unit], self._plans(orders)
        others = [plan for plan in self._candidates(fighter) if plan != plans.get(fighter.index)]
        stages = ((3, 10), (8, 4))
        best = self._sift(fighter, plans, others, self.samples, stages, 0.0)
        given = self.chances(orders)
        found = [self._compared(given, orders, unit, _dials(fighter, plan)) for plan in best]
        return sorted(found, key=lambda alternative: -alternative.gain)

    def foresee(self, orders: Orders) -> list[Foresight]:
        return [
            foresight_of(end, self.seat, self._orders(sample.plans) | orders)
            for sample, end in zip(self.samples, self._ends(orders), strict=True)
        ]

    def dials_of(self, unit: str, order: Order) -> Dials | None:
        """The setting that shows an order revealed at a table, if the unit's dials have one."""
        fighter = self.field.by_id[unit]
        card, plan = self.board.card(fighter.unit), fighter.planner.plan(order)
        actions, modifiers = card.actions or (), card.modifiers or ()
        if order.action in actions and order.modifier in modifiers:
            return Dials(actions.index(order.action), modifiers.index(order.modifier))
        return _dials(fighter, plan) if plan in fighter.plans.values() else None

    def best_step(self, steps: Sequence[Step]) -> int:
        """Which of some ways to go on from the middle of a round is best for the seat."""
        waiting = [f for f in self._waiting(self.seat) if f.unit.id != self.board.active]
        plans = {f.index: f.planner.plan(f.unit.order) for f in waiting if f.unit.order}
        samples, boldness = self._samples(_OPPONENTS[:4]), self._boldness

        def worth(choice: int, among: Sequence[Sample]) -> float:
            total = 0.0
            for sample in among:
                position = self.start.copy()
                steps[choice](position, sample.luck)
                self.forecaster.play(position, plans | sample.plans, sample.luck)
                total += steering.worth(position, self.seat, boldness)
            return total

        choices = list(range(len(steps)))
        if len(choices) > 4:
            choices = sorted(choices, key=lambda choice: -worth(choice, samples[:2]))[:4]
        return max(choices, key=lambda choice: worth(choice, samples))

    @cached_property
    def samples(self) -> list[Sample]:
        return self._samples(_OPPONENTS)

    def _samples(self, opponents: Sequence[Opponent]) -> list[Sample]:
        rng, rash = Random(self._seed), self._first_sight(1 - self.seat)
        luck, headlong_plans = self._luck(rng), _favourites(rash)
        unknown = [self.field.fighters[index] for index, plans in rash.items() if len(plans) > 1]
        scripted = {
            f.index: f.plans[self._scripted[f.unit.id]]
            for f in unknown
            if f.unit.id in self._scripted
        }
        wary = self._answers(rash, rng, luck) if "wary" in opponents else {}
        draw: dict[Opponent, Callable[[], Plans]] = {
            "scripted": lambda: self._drawn(rash, rng) | scripted,
            "headlong": lambda: headlong_plans,
            "rash": lambda: self._drawn(rash, rng),
            "wary": lambda: self._drawn(wary, rng),
        }
        return [Sample(draw[kind](), fall) for fall, kind in zip(luck, cycle(opponents))]

    def _answers(self, rash: Worths, rng: Random, luck: list[list[float]]) -> Worths:
        """What the opponent's plans are worth against orders that this seat might give."""
        ours = [Sample(self._drawn(self._own_first_sight, rng), luck[n]) for n in (0, 1)]
        enemy, plans = 1 - self.seat, _favourites(rash)
        return {
            f.index: {
                plan: steering.points(
                    self._end(plans | {f.index: plan}, ours[f.index % 2]), enemy, 0.7 * _RASHNESS
                )
                for plan in self._shortlist(f, rash[f.index])
            }
            for f in self._waiting(enemy)
        }

    def _luck(self, rng: Random) -> list[list[float]]:
        """Each unit's rolls cover their spread evenly, in pairs of a low and a high one."""
        columns = []
        for _fighter in self.field.fighters:
            lows = [(n + 0.5) / self._count for n in range((self._count + 1) // 2)]
            lows.sort(key=lambda low: rng.random() - 2 * low)  # the first to be tried are middling
            columns.append([luck for low in lows for luck in rng.sample((low, 1 - low), 2)])
        return [[column[n] for column in columns] for n in range(self._count)]

    @cached_property
    def _boldness(self) -> float:
        return steering.boldness(self.start, self.seat)

    @cached_property
    def _best_plans(self) -> Plans:
        sight = self._own_first_sight
        plans, finalists = _favourites(sight), {}
        for fighter in self._waiting(self.seat):
            index = fighter.index
            shortlist = self._shortlist(fighter, sight[index])
            stages = ((max(2, self._count // 4), 7), (max(2, self._count // 2), 3))
            finalists[index] = self._sift(
                fighter, plans, shortlist, self.samples, stages, self._boldness
            )
            plans[index] = finalists[index][0]
        for fighter in self._waiting(self.seat):
            index, stage = fighter.index, ((self._count, 1),)
            [plans[index]] = self._sift(
                fighter, plans, finalists[index], self.samples, stage, self._boldness
            )
        return plans

    def _candidates(self, fighter: Fighter) -> list[Plan]:
        if fighter.index not in self._useful:
            self._useful[fighter.index] = useful_plans(self.start, fighter)
        return self._useful[fighter.index]

    def _waiting(self, seat: int) -> list[Fighter]:
        """Those in the thick of it first."""
        fighters = [self.field.fighters[index] for index in self.field.vanguard]
        due = self.start.waiting & self.start.boxes.keys()
        return [f for f in fighters if f.seat == seat and f.index in due and f.plans]

    @cached_property
    def _own_first_sight(self) -> Worths:
        return self._first_sight(self.seat)

    def _first_sight(self, seat: int) -> Worths:
        """What each of a seat's plans is worth if no other unit acts."""
        alone, worths = Sample({}, [0.5] * len(self.field.fighters)), {}
        for fighter in self._waiting(seat):
            unit, plans = fighter.unit, self._candidates(fighter)
            if unit.id == self.board.active:
                continue
            if unit.order and unit.spied and seat != self.seat:
                plans = [fighter.planner.plan(unit.order)]
            ends = {plan: self._end({fighter.index: plan}, alone) for plan in plans}
            worths[fighter.index] = {
                plan: steering.points(end, seat, _RASHNESS) - 0.1 * plan.initiative
                if seat == self.seat
                else headlong.appeal(self.start, end, fighter)
                for plan, end in ends.items()
            }
        return worths

    def _shortlist(self, fighter: Fighter, worths: dict[Plan, float]) -> list[Plan]:
        """The best at first sight, and those whose worth depends on what the enemy does."""
        ranked = sorted(worths, key=lambda plan: -worths[plan])
        engaged = bool(self.start.contacts[fighter.index])
        return [
            plan
            for place, plan in enumerate(ranked)
            if place < (5 if engaged else 10)
            or plan.guard
            or any(
                act.kind in ("melee", "ranged") or (act.charge and not engaged) for act in plan.acts
            )
        ]

    def _drawn(self, worths: Worths, rng: Random) -> Plans:
        plans = {}
        for index, worth in worths.items():
            likely = sorted(worth, key=lambda plan: -worth[plan])[:6]
            weights = [exp((worth[plan] - worth[likely[0]]) / _DOUBT) for plan in likely]
            [plans[index]] = rng.choices(likely, weights)
        return plans

    def _sift(
        self,
        fighter: Fighter,
        plans: Plans,
        choices: list[Plan],
        samples: list[Sample],
        stages: Sequence[tuple[int, int]],
        boldness: float,
    ) -> list[Plan]:
        """Successive halving: a stage tries the choices on so many samples, and keeps so many."""
        for tries, kept in stages:
            worth = {
                plan: self._mean(
                    fighter.seat, plans | {fighter.index: plan}, samples[:tries], boldness
                )
                for plan in choices
            }
            choices = sorted(choices, key=worth.__getitem__, reverse=True)[:kept]
        return choices

    def _mean(self, seat: int, plans: Plans, samples: Sequence[Sample], boldness: float) -> float:
        total = 0.0
        for sample in samples:
            key = (seat, boldness, *(plans | sample.plans).items(), *sample.luck)
            if key not in self._played:
                end = self._end(plans, sample)
                self._played[key] = steering.worth(end, seat, boldness) - self._loitering(end)
            total += self._played[key]
        return total / len(samples)

    @cached_property
    def _detours(self) -> dict[int, float]:
        """What each unit hopes for that must first go round something."""
        start, hopes = self.start, {}
        for fighter in self._waiting(self.seat) if start.rounds > 1 else ():
            box = start.boxes[fighter.index]
            fight = best_fight(start, fighter, box, start.rounds)
            if fight and fight.kind == "charge":
                direct = approach(fighter, box, start.boxes[fight.target], fighter.reach)
                if fight.bearing != direct.bearing:
                    hopes[fighter.index] = fight.gain
        return hopes

    def _loitering(self, end: Position) -> float:
        """A way round looks no shorter from a first step, so a unit could put it off for ever."""
        return _IMPATIENCE * sum(
            hope
            for index, hope in self._detours.items()
            if end.boxes.get(index) is self.start.boxes[index] and not end.contacts[index]
        )

    def _end(self, plans: Plans, sample: Sample) -> Position:
        position = self.start.copy()
        self.forecaster.play(position, plans | sample.plans, sample.luck)
        return position

    def _ends(self, orders: Orders) -> list[Position]:
        plans = self._plans(orders)
        return [self._end(plans, sample) for sample in self.samples]

    def _compared(self, given: list[float], orders: Orders, unit: str, dials: Dials) -> Alternative:
        changed = self.chances(orders | {unit: dials})
        gains = [after - before for before, after in zip(given, changed, strict=True)]
        return Alternative(dials, fmean(gains), stdev(gains) / sqrt(len(gains)))

    def _plans(self, orders: Orders) -> Plans:
        ordered = [f for f in self._waiting(self.seat) if f.unit.id in orders]
        return {f.index: f.plans[orders[f.unit.id]] for f in ordered}

    def _orders(self, plans: Plans) -> Orders:
        fighters = [f for f in self.field.fighters if f.index in plans]
        return {f.unit.id: _dials(f, plans[f.index]) for f in fighters}


def _favourites(worths: Worths) -> Plans:
    return {index: max(worth, key=worth.__getitem__) for index, worth in worths.items()}


def _dials(fighter: Fighter, plan: Plan) -> Dials:
    """A card can shift an initiative off the dial, so the acts decide first."""
    return max(
        fighter.plans, key=lambda d: (fighter.plans[d] == plan, fighter.plans[d].acts == plan.acts)
    )
