"""A position's chance to win, estimated from bots' games.

Each feature is a count of points, seat 0's less seat 1's. Their weighted sum is the lead that
seat 0 should end with, and the chance is a logistic curve of that lead, which is flatter the more
rounds are left. `python -m tests.benchmarks.fit_evaluation` writes the weights.
"""

from functools import cache
from importlib.resources import files
from math import hypot, sqrt, tanh
from typing import NamedTuple

import msgspec

from runewars_core.engine.analysis.forecast import prospects
from runewars_core.engine.analysis.forecast.field import Field, Position
from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.value import Value
from runewars_core.engine.view import seen_board

FEATURES = (
    "score",  # as if the game ended now
    "wear",  # losses that have not yet changed the score
    "peril",  # the same again, in the units that are about to lose more
    "banes",  # less boons
    "heroes",  # their attacks, which wounds do not weaken, and with them their many abilities
    "mobility",  # the worth of the units that charge far, or can move and reform in one round
    "melee",  # what the fights under way should bring
    "charges",  # the same, of the fights that units can reach
    "volleys",  # the same, of shooting
    "tokens",  # the objective tokens that units can reach
    "flanks",  # the objective points for flanking
)
SCORE, WEAR, PERIL, BANES, HEROES, MOBILITY = range(6)
MELEE, CHARGES, VOLLEYS, TOKENS, FLANKS = range(6, len(FEATURES))
_BY_KIND = {"melee": MELEE, "charge": CHARGES, "volley": VOLLEYS}
_WIPED_OUT = 100  # GAME-7: the last army on the mat wins, whatever the score
_LEAST_SPREAD = 6.0  # a look-ahead to the end of the game still leaves out the cards
_SPARE = 0.85  # the share of its next fight that a unit counts on when its target is all but dead
_STANDARD_ARMY = 200
MODEL_FILE = files(__package__) / "evaluation.json"


class Model(Value, frozen=True):
    weights: dict[str, float]
    spread: tuple[float, float]  # in points: a base, and more by the root of the rounds left


class Scale(NamedTuple):
    """What a lead is measured against."""

    rounds_left: float
    size: float  # of the armies that are left; 1 for two whole standard ones

    def spread(self, base: float, a_round: float) -> float:
        """It narrows through the last round, as less and less is left to chance."""
        root = sqrt(self.rounds_left)
        return self.size * max(_LEAST_SPREAD, (base + a_round * root) * min(1.0, root))


@cache
def model() -> Model:
    return msgspec.json.decode(MODEL_FILE.read_bytes(), type=Model)


def chance(board: Board) -> float:
    """Seat 0's chance to win, with a draw as half. It reads no dial.

    >>> from runewars_core.engine.game import new_game
    >>> 0 < chance(new_game().board) < 1
    True
    """
    if board.result:
        return 0.5 if board.result.winner is None else float(board.result.winner == 0)
    return chance_at(position_of(board), 0)


def position_of(board: Board) -> Position:
    return Position(Field(seen_board(board, None)))


def chance_at(position: Position, seat: int) -> float:
    return 0.5 + 0.5 * tanh(lead(position, seat) / spread_at(position) / 2)


def spread_at(position: Position) -> float:
    """The lead that gives odds of e to 1."""
    return scale(position).spread(*model().spread)


def lead(position: Position, seat: int) -> float:
    """The points by which the seat should win."""
    sides = features(position)
    return weighed(sides[seat], sides[1 - seat])


def weighed(ours: list[float], theirs: list[float]) -> float:
    weights = model().weights
    return sum([weights[name] * (ours[i] - theirs[i]) for i, name in enumerate(FEATURES)])


def scale(position: Position) -> Scale:
    fighters, health = position.field.fighters, position.health
    waiting = len(position.waiting) / max(1, len(fighters))
    worth = sum([fighter.wound_worth * health[fighter.index] for fighter in fighters])
    return Scale(position.rounds + waiting, sqrt(max(0.05, worth / 2 / _STANDARD_ARMY)))


def features(position: Position) -> list[list[float]]:
    """Each seat's own count of each of `FEATURES`."""
    field, health = position.field, position.health
    sides = [[0.0] * len(FEATURES) for _seat in SEATS]
    rounds = position.rounds + bool(position.waiting)
    for seat, side in enumerate(sides):
        side[SCORE] = position.scored[seat]
        alive = False
        for fighter in field.armies[seat]:
            left = health[fighter.index]
            side[SCORE] += fighter.points[left]
            if left:
                side[WEAR] += fighter.worth[left] - fighter.points[left]
                side[BANES] -= position.burden[fighter.index]
                side[MOBILITY] += fighter.wound_worth * left * fighter.mobility
                if fighter.hero:
                    side[HEROES] += 3 * field.rates(fighter, left)[1]
                alive = True
        side[SCORE] -= _WIPED_OUT * (not alive)
        side[WEAR] *= rounds / (rounds + 1)
        side[BANES] *= min(1.0, (rounds + 0.3) / 2)
        side[HEROES] *= min(rounds, 6) / 6
        side[MOBILITY] *= min(rounds, 6) / 6
    if rounds:
        _add_fights(position, sides)
        if position.prizes:
            for seat, side in enumerate(sides):
                side[TOKENS] = _token_hopes(position, seat)
    return sides


def _add_fights(position: Position, sides: list[list[float]]) -> None:
    """Each unit goes for its best target. One that is itself hard pressed will do less."""
    field, health = position.field, position.health
    pressure = [0.0] * len(health)  # the share of each unit that it should lose
    fights = []
    for index, box in position.boxes.items():
        fighter, turns = field.fighters[index], position.rounds + (index in position.waiting)
        if turns and (fight := prospects.best_fight(position, fighter, box, turns)):
            target = field.fighters[fight.target]
            worth = max(1.0, target.wound_worth * health[fight.target])
            pressure[fight.target] += fight.expected / worth
            fights.append((fighter, box, turns, fight))
    for fighter, share in zip(field.fighters, pressure, strict=True):
        wear = fighter.worth[health[fighter.index]] - fighter.points[health[fighter.index]]
        sides[fighter.seat][PERIL] += wear * share**2 / (1 + share**2)
    for fighter, box, turns, fight in fights:
        side, lasting = sides[fighter.seat], 1 / (1 + 0.4 * pressure[fighter.index]) ** 2
        absorbed = 1 / hypot(1, 0.9 * pressure[fight.target])
        side[_BY_KIND[fight.kind]] += lasting * absorbed * fight.expected
        # What its target cannot absorb goes to the next, and for less than if the first were dead:
        # otherwise a unit would rather keep a beaten enemy than finish it.
        if absorbed < _SPARE and (
            later := prospects.best_fight(position, fighter, box, turns, after=fight.target)
        ):
            side[_BY_KIND[later.kind]] += lasting * (_SPARE - absorbed) * later.expected
        if fight.flank and field.flanking_prize:
            share = 0.7 if fight.kind == "melee" else 0.5
            side[FLANKS] = max(side[FLANKS], share * field.flanking_prize * fight.rounds * absorbed)


def _token_hopes(position: Position, seat: int) -> float:
    """Each token counts for the best placed free unit, and less if that has another to get."""
    field, prizes = position.field, prospects.open_prizes(position, seat)
    hopes = [
        (prospects.prize_hope(position, fighter, box, turns, prize)[0], fighter.index, prize.id)
        for fighter in field.armies[seat]
        if (box := position.boxes.get(fighter.index))
        and not position.contacts[fighter.index]
        and (turns := position.rounds + (fighter.index in position.waiting))
        for prize in prospects.nearest_prizes(prizes, fighter, box)
    ]
    total, errands, claimed = 0.0, [0] * len(field.fighters), set()
    for share, index, key in sorted(hopes, reverse=True):
        if key not in claimed:
            total += share * 0.5 ** errands[index]
            errands[index] += 1
            claimed.add(key)
    return total * field.prize_value
