"""Exact odds of an attack, when every reroll is chosen for the most wounds (ATK-5, ATK-7 to 10).

Only hits and mortal strikes wound, so a pool is just how many dice of each colour show each
result, and best play is worked backward from the last reroll. Between rerolls with the same mean,
the one likelier to give the highest number of wounds is taken. Abilities are left out.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod
from typing import NamedTuple

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _
from runewars_core.engine.value import Value

MOST_DICE = 12
MOST_REROLLS = 10
_LARGEST_NUMBER = 99
MOST_FACES = 20
MOST_ON_A_FACE = 4  # hits and mortal strikes together
_MOST_POOLS = 44_100  # the most that MOST_DICE printed dice can make

Faces = Mapping[str, Sequence[Sequence[str]]]  # each colour's faces, each face its icons
_Result = tuple[int, int]  # hits and mortal strikes


class Attack(Value, frozen=True, kw_only=True):
    dice: dict[str, int]
    threat: int
    defense: int
    rerolls: int = 0  # of any dice
    partial_rank: bool = False  # then a reroll of one die
    hits: int = 0  # icons added to the roll
    mortal_strikes: int = 0
    lethal: int = 0
    protected: int = 0
    most_wounds: int | None = None  # what the defender has left; None: no limit


class Odds(NamedTuple):
    wounds: dict[int, Fraction]  # the chance of each number that can happen, rising

    @property
    def mean(self) -> Fraction:
        return sum((wounds * chance for wounds, chance in self.wounds.items()), Fraction())

    def at_least(self, wounds: int) -> Fraction:
        return sum((chance for each, chance in self.wounds.items() if each >= wounds), Fraction())


def attack_odds(attack: Attack, faces: Faces) -> Odds:
    """Raises `Unreadable` for an unknown colour, a number out of range or unworkable dice.

    >>> coin = {"red": [["hit"], []]}
    >>> attack_odds(Attack(dice={"red": 1}, threat=2, defense=1, rerolls=1), coin).wounds
    {0: Fraction(1, 4), 2: Fraction(3, 4)}
    """
    _check(attack, faces)
    pools = _pools(_dice(attack, faces))
    plan = _Plan(attack, pools)
    return plan.odds(plan.on_rolling(plan.after(attack.rerolls))[0])


def is_workable(dice: Mapping[str, int], faces: Faces) -> bool:
    """The one bound on dice from elsewhere: the work grows steeply with what a die can show."""
    pools = 1
    for colour, number in dice.items():
        if number > 0:
            results = set(map(_result, faces[colour]))
            if len(faces[colour]) > MOST_FACES or max(map(sum, results)) > MOST_ON_A_FACE:
                return False
            pools *= comb(number + len(results), number)
    return pools <= _MOST_POOLS


def estimated_odds(attack: Attack, faces: Faces) -> Odds:
    """For forecasts and bots, which need some figure: an unworkable die only hits or misses."""
    if attack.dice.keys() <= faces.keys() and not is_workable(attack.dice, faces):
        faces = {
            colour: [["hit"] * any(_result(face)) for face in die[:MOST_FACES]]
            for colour, die in faces.items()
        }
    return attack_odds(attack, faces)


def wounds_dealt(attack: Attack, icons: Iterable[str]) -> int:
    """The wounds from the icons on the dice, with those that the attack adds."""
    return _wounds(attack, _result(list(icons)))


def best_reroll(attack: Attack, faces: Faces, rolled: Sequence[tuple[str, int]]) -> tuple[int, ...]:
    """Which of the rolled (colour, face) to reroll now; the attack's rerolls include this one.

    Where wounds are the same either way, blanks are rerolled and other icons kept.
    """
    _check(attack, faces)
    if not (attack.rerolls or attack.partial_rank):
        return ()
    pools = _pools(_dice(attack, faces))
    plan = _Plan(attack, pools)
    worth = plan.on_rolling(plan.after(attack.rerolls - 1) if attack.rerolls else plan.final)
    shown = [faces[colour][face] for colour, face in rolled]
    keys = [pools.keys[die[0], _result(icons)] for die, icons in zip(rolled, shown, strict=True)]

    def merit(chosen: tuple[int, ...]) -> tuple[int, int]:
        kept = pools.places[sum(keys) - sum(keys[die] for die in chosen)]
        return worth[kept], sum(-1 if shown[die] else 1 for die in chosen)

    sizes = range(len(rolled) + 1 if attack.rerolls else 2)
    return max((c for size in sizes for c in combinations(range(len(rolled)), size)), key=merit)


class _Dice(NamedTuple):
    colour: str
    number: int
    results: tuple[tuple[_Result, int], ...]  # each with the number of faces that give it


class _Pools(NamedTuple):
    """Every way that some or all of the dice can lie, those with fewer dice first."""

    keys: dict[tuple[str, _Result], int]  # a pool's key is the sum of its dice's
    places: dict[int, int]  # in the lists below, by key
    totals: list[_Result]
    smaller: list[list[int]]  # the pools with one die picked up
    larger: list[list[tuple[int, int]]]  # the faces and pools that the next die can give
    rolls: int  # the equally likely ways for all the dice to fall


class _Plan:
    """What each pool is worth under best play.

    A worth is a whole distribution packed into one integer: a field for the weight of each number
    of wounds, and above them the weighted total. Adding worths mixes the distributions, and
    comparing them compares the means, exactly and far faster than fractions would.
    """

    def __init__(self, attack: Attack, pools: _Pools) -> None:
        self.pools = pools
        self.partial_rank = attack.partial_rank
        self.bits = (pools.rolls ** (attack.rerolls + 2)).bit_length()
        wounds = {total: _wounds(attack, total) for total in set(pools.totals)}
        self.outcomes = sorted(set(wounds.values()))
        packed = {
            number: (number << self.bits * len(self.outcomes)) + (1 << self.bits * field)
            for field, number in enumerate(self.outcomes)
        }
        self.final = [packed[wounds[total]] for total in pools.totals]

    def on_rolling(self, worth: list[int]) -> list[int]:
        """The worth of keeping each pool and rolling the rest, from that of the whole pools."""
        rolled = [0] * len(worth)
        for pool in reversed(range(len(worth))):
            if larger := self.pools.larger[pool]:
                total = sides = 0
                for faces, outcome in larger:
                    total += faces * rolled[outcome]
                    sides += faces
                rolled[pool] = total // sides
            else:
                rolled[pool] = worth[pool] * self.pools.rolls  # so that every division is exact
        return rolled

    def after(self, rerolls: int) -> list[int]:
        """Each whole pool's worth with that many full rerolls, and any partial one, to come."""
        worth = self.final
        if self.partial_rank:
            kept = self.on_rolling(worth)
            worth = [
                max([kept[pool], *[kept[less] for less in smaller]])
                for pool, smaller in enumerate(self.pools.smaller)
            ]
        for _reroll in range(rerolls):
            worth = self.on_rolling(worth)
            for pool, smaller in enumerate(self.pools.smaller):
                for less in smaller:
                    if worth[less] > worth[pool]:
                        worth[pool] = worth[less]
        return worth

    def odds(self, worth: int) -> Odds:
        mask = (1 << self.bits) - 1
        weights = [(worth >> self.bits * field) & mask for field in range(len(self.outcomes))]
        pairs = zip(self.outcomes, weights, strict=True)
        return Odds({wounds: Fraction(weight, sum(weights)) for wounds, weight in pairs if weight})


def _result(icons: Sequence[str]) -> _Result:
    return icons.count("hit"), icons.count("mortal_strike")


def _wounds(attack: Attack, result: _Result) -> int:
    damage = (result[0] + attack.hits) * attack.threat + attack.lethal - attack.protected
    wounds = result[1] + attack.mortal_strikes + max(0, damage) // attack.defense
    return wounds if attack.most_wounds is None else min(wounds, attack.most_wounds)


def _dice(attack: Attack, faces: Faces) -> tuple[_Dice, ...]:
    return tuple(
        _Dice(colour, number, tuple(Counter(map(_result, faces[colour])).items()))
        for colour, number in sorted(attack.dice.items())
        if number
    )


@lru_cache(maxsize=32)
def _pools(dice: tuple[_Dice, ...]) -> _Pools:
    results = [(kind.colour, result) for kind in dice for result, _faces in kind.results]
    keys = {each: (MOST_DICE + 1) ** place for place, each in enumerate(results)}
    ways = [_ways(kind.number, len(kind.results)) for kind in dice]
    lying = sorted(product(*ways), key=lambda pool: sum(map(sum, pool)))
    pools = _Pools(
        keys, {}, [], [], [], prod(sum(n for _r, n in k.results) ** k.number for k in dice)
    )
    for number, pool in enumerate(lying):
        counts = [count for colour in pool for count in colour]
        pools.places[sum(n * key for n, key in zip(counts, keys.values(), strict=True))] = number
    for key, pool in zip(pools.places, lying, strict=True):
        hits = mortal_strikes = 0
        smaller: list[int] = []
        larger: list[tuple[int, int]] = []
        for kind, showing in zip(dice, pool, strict=True):
            rolls_next = not larger and sum(showing) < kind.number
            for (result, faces), count in zip(kind.results, showing, strict=True):
                hits += count * result[0]
                mortal_strikes += count * result[1]
                if count:
                    smaller.append(pools.places[key - keys[kind.colour, result]])
                if rolls_next:
                    larger.append((faces, pools.places[key + keys[kind.colour, result]]))
        pools.totals.append((hits, mortal_strikes))
        pools.smaller.append(smaller)
        pools.larger.append(larger)
    return pools


def _ways(dice: int, results: int) -> list[tuple[int, ...]]:
    """How many show each result, for every way that some or all of the dice can lie."""
    lying = combinations_with_replacement(range(results + 1), dice)  # the last is "not rolled"
    return sorted(tuple(map(shown.count, range(results))) for shown in lying)


def _check(attack: Attack, faces: Faces) -> None:
    for colour in attack.dice:
        if colour not in faces:
            raise Unreadable(
                _("There is no “%(colour)s” die. The colours are: %(colours)s.")
                % {"colour": colour, "colours": ", ".join(faces)}
            )
    for name, number, least, most in (
        *((_("dice"), number, 0, MOST_DICE) for number in attack.dice.values()),
        (_("dice"), sum(attack.dice.values()), 0, MOST_DICE),
        (_("rerolls"), attack.rerolls, 0, MOST_REROLLS),
        (_("threat"), attack.threat, 0, _LARGEST_NUMBER),
        (_("defense"), attack.defense, 1, _LARGEST_NUMBER),
        (_("added hits"), attack.hits, 0, _LARGEST_NUMBER),
        (_("added mortal strikes"), attack.mortal_strikes, 0, _LARGEST_NUMBER),
        (_("Lethal"), attack.lethal, 0, _LARGEST_NUMBER),
        (_("Protected"), attack.protected, 0, _LARGEST_NUMBER),
        (_("wounds left"), attack.most_wounds or 0, 0, 10 * _LARGEST_NUMBER),
    ):
        if not least <= number <= most:
            raise Unreadable(
                _("The number for %(name)s must be from %(least)s to %(most)s, not %(number)s.")
                % {"name": name, "least": least, "most": most, "number": number}
            )
    if not is_workable(attack.dice, faces):
        raise Unreadable(_("These dice can fall in too many ways for exact odds."))
