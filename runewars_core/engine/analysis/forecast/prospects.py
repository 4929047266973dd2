"""What a unit can hope for from where it stands: a fight, a shot or an objective token."""

from collections.abc import Iterable
from math import hypot
from typing import Literal, NamedTuple

from runewars_core.engine.analysis.forecast.approach import attacks_left
from runewars_core.engine.analysis.forecast.boxes import Box, overlap
from runewars_core.engine.analysis.forecast.field import Position, Prize, Way
from runewars_core.engine.analysis.forecast.fighters import Fighter

_PRIZE_DISCOUNT = 0.8  # a token does not run away


class Prospect(NamedTuple):
    gain: float  # in points, over the rest of the game
    rounds: float  # of attacks, discounted
    target: int
    kind: Literal["melee", "charge", "volley"]
    bearing: float
    delay: float = 0.0  # in rounds, before its first attack
    flank: bool = False

    @property
    def expected(self) -> float:
        """Fights that are further off come about less often."""
        return float(self.gain * (0.6 + 0.4 * 0.3**self.delay))


def best_fight(
    position: Position, fighter: Fighter, box: Box, turns: int, after: int | None = None
) -> Prospect | None:
    """With `after`, the best that is left once that enemy is destroyed."""
    field, index = position.field, fighter.index
    rates = field.rates(fighter, position.health[index])[0]
    best = None
    if position.contacts[index].keys() - {after}:
        rounds = attacks_left(0, turns)
        for other, edge in position.contacts[index].items():
            rate, flank = rates[other], position.flanks(index, other)
            gain = rate.flanking if flank else rate.melee
            if edge != "front":  # it can reform, at the cost of an attack
                gain = max(rate.flanked, gain * attacks_left(0.9, turns) / rounds)
            if other != after and (best is None or gain * rounds > best.gain):
                best = Prospect(gain * rounds, rounds, other, "melee", box.facing, flank=flank)
        return best

    hopes, boxes, contacts = [], position.boxes, position.contacts
    for other, rate in rates.items():
        if other != after and (target := boxes.get(other)):
            way = field.way(fighter, box, target, turns)
            gain = rate.flanking if way.flank else rate.melee
            if not contacts[other]:
                gain *= field.appetite[index][other]
            hopes.append((gain * way.attacks, other, False, gain, way))
            if way.shots:
                gain = rate.ranged * (0.75 if contacts[other] else 0.9)
                hopes.append((gain * way.shots, other, True, gain, way))
    hopes.sort(reverse=True)
    for most, other, shooting, gain, way in hopes[:3]:
        if best and most <= best.gain:
            break
        delay, bearing, hidden = _past_units(position, fighter, way)
        if shooting:
            delay = way.shot_delay + 0.8 * hidden
            rounds = attacks_left(delay, turns) if hidden else way.shots
            found = Prospect(gain * rounds, rounds, other, "volley", way.bearing, delay)
        else:
            rounds = attacks_left(delay, turns) if delay > way.delay else way.attacks
            found = Prospect(gain * rounds, rounds, other, "charge", bearing, delay, way.flank)
        if best is None or found.gain > best.gain:
            best = found
    return best


def prize_hope(
    position: Position, fighter: Fighter, box: Box, turns: int, prize: Prize
) -> tuple[float, float]:
    """The share of a token's value that the unit can count on, and the bearing to it."""
    way = position.field.way(fighter, box, prize.box, turns, token=True)
    delay, bearing = way.delay, way.bearing
    if delay < turns + 0.5:
        delay, bearing, _hidden = _past_units(position, fighter, way)
    return prize_share(delay, turns), bearing


def prize_share(delay: float, turns: int) -> float:
    in_time = min(1.0, max(0.03, (turns - delay) / 1.2))
    return float(0.8 * in_time * _PRIZE_DISCOUNT**delay)


def nearest_prizes(prizes: Iterable[Prize], fighter: Fighter, box: Box) -> list[Prize]:
    """The two nearest its front that it can score."""
    x, y = box.x + box.cos * fighter.pace / 2, box.y + box.sin * fighter.pace / 2
    ours = [prize for prize in prizes if fighter.seat in prize.seats]
    return sorted(ours, key=lambda prize: hypot(prize.box.x - x, prize.box.y - y))[:2]


def open_prizes(position: Position, seat: int) -> list[Prize]:
    """Those that the seat can score, but for any that an enemy stands on."""
    guards = [position.boxes.get(f.index) for f in position.field.armies[1 - seat]]
    return [
        prize
        for prize in position.prizes
        if seat in prize.seats
        and (len(prize.seats) > 1 or not any(box and overlap(box, prize.box, 10) for box in guards))
    ]


def _past_units(position: Position, fighter: Fighter, way: Way) -> tuple[float, float, bool]:
    """With the units in its lane: the delay, the bearing, and whether one hides the target."""
    delay, bearing, hidden, known = way.delay, way.bearing, False, way.hindrances
    for index, other in position.boxes.items():
        hindrance = known[other] if other in known else way.hindrance(other)
        if hindrance and index != fighter.index:
            around, hidden = hindrance.delay, hidden or hindrance.hides
            if not position.contacts[index]:  # it may move on
                around = (way.delay + min(around, way.delay + 1.5)) / 2
            if around > delay:
                delay, bearing = around, hindrance.bearing
    return delay, bearing, hidden
