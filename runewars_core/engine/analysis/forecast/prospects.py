"""What a unit can hope for from where it stands: a fight, a shot or an objective token."""

from typing import Literal, NamedTuple

from runewars_core.engine.analysis.forecast.approach import DISCOUNT, Approach, detour, in_lane
from runewars_core.engine.analysis.forecast.boxes import Box, overlap
from runewars_core.engine.analysis.forecast.field import Position, Prize
from runewars_core.engine.analysis.forecast.fighters import Fighter

_PRIZE_DISCOUNT = 0.8  # a token does not run away


class Prospect(NamedTuple):
    gain: float  # in points, over the rest of the game
    rounds: float  # of attacks, discounted
    target: int
    kind: Literal["melee", "charge", "volley"]
    bearing: float
    flank: bool = False


def attacks_left(delay: float, turns: int) -> float:
    """The rounds from `delay` to the end, each discounted. The enemy may come sooner than that."""
    soon: float = DISCOUNT**delay
    return max(soon - DISCOUNT**turns, 0.08 * soon) / (1 - DISCOUNT)


def best_fight(position: Position, fighter: Fighter, box: Box, turns: int) -> Prospect | None:
    field, index = position.field, fighter.index
    rates = field.rates(fighter, position.health[index])[0]
    best = None
    if position.contacts[index]:
        rounds = attacks_left(0, turns)
        for other, edge in position.contacts[index].items():
            rate, flank = rates[other], position.flanks(index, other)
            gain = rate.flanking if flank else rate.melee
            if edge != "front":  # it can reform, at the cost of an attack
                gain = max(rate.flanked, gain * attacks_left(0.9, turns) / rounds)
            if best is None or gain * rounds > best.gain:
                best = Prospect(gain * rounds, rounds, other, "melee", box.facing, flank)
        return best

    hopes = []
    for other, rate in rates.items():
        if target := position.boxes.get(other):
            way = field.approach(fighter, box, target, fighter.reach)
            gain = rate.flanking if way.flank else rate.melee
            hopes.append((gain * attacks_left(way.delay, turns), other, False, gain, way))
            if fighter.range:
                gain = rate.ranged * (0.75 if position.contacts[other] else 0.9)
                hopes.append((gain * attacks_left(way.shot_delay, turns), other, True, gain, way))
    hopes.sort(reverse=True)
    for most, other, shooting, gain, way in hopes[:3]:
        if best and most <= best.gain:
            break
        target = position.boxes[other]
        if shooting:
            delay, bearing = way.shot_delay + _screened(position, box, target, way), way.bearing
        else:
            delay, bearing = _past_units(position, fighter, box, target, way, fighter.reach)
        rounds = attacks_left(delay, turns)
        if best is None or gain * rounds > best.gain:
            flank = way.flank and not shooting
            best = Prospect(
                gain * rounds, rounds, other, "volley" if shooting else "charge", bearing, flank
            )
    return best


def prize_hope(
    position: Position, fighter: Fighter, box: Box, turns: int, prize: Prize
) -> tuple[float, float]:
    """The share of a token's value that the unit can count on, and the bearing to it."""
    way = position.field.approach(fighter, box, prize.box, fighter.pace)
    delay, bearing = way.delay, way.bearing
    if delay < turns + 0.5:
        delay, bearing = _past_units(position, fighter, box, prize.box, way, fighter.pace)
    in_time = min(1.0, max(0.03, (turns - delay) / 1.2))
    return 0.8 * in_time * _PRIZE_DISCOUNT**delay, bearing


def open_prizes(position: Position, seat: int) -> list[Prize]:
    """Those that the seat can score, but for any that an enemy stands on."""
    guards = [position.boxes.get(f.index) for f in position.field.armies[1 - seat]]
    return [
        prize
        for prize in position.prizes
        if seat in prize.seats
        and (len(prize.seats) > 1 or not any(box and overlap(box, prize.box, 10) for box in guards))
    ]


def _past_units(
    position: Position, fighter: Fighter, box: Box, target: Box, way: Approach, reach: float
) -> tuple[float, float]:
    """The delay and the bearing, with the units that stand in its lane."""
    field, delay, bearing = position.field, way.delay, way.bearing
    for index, other in position.boxes.items():
        if other is target or index == fighter.index or other.piece:
            continue
        if in_lane(box, way.lane, other, fighter.half_width):
            around, heading = detour(fighter, box, target, reach, other, field.area)
            if not position.contacts[index]:  # it may move on
                around = (way.delay + min(around, way.delay + 1.5)) / 2
            if around > delay:
                delay, bearing = around, heading
    return delay, bearing


def _screened(position: Position, box: Box, target: Box, way: Approach) -> float:
    """The rounds lost to a unit that hides the target."""
    for other in position.boxes.values():
        if other is not target and other is not box and in_lane(box, way.lane, other, -25):
            return 0.8
    return 0.0
