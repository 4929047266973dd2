"""Exact odds of the largest usual attack, beside estimating them by rolling."""

import random

from runewars_core.engine import odds
from runewars_core.engine.cards import builtin_catalogue
from tests.benchmarks.measure import Row, best_of, duration

FACES = builtin_catalogue().dice
ATTACK = odds.Attack(dice={"red": 2, "blue": 2, "white": 2}, threat=3, defense=2, rerolls=2)


def exact():
    odds._pools.cache_clear()
    return odds.attack_odds(ATTACK, FACES)


def sampled():
    """Good to about a percentage point, and it only ever rerolls misses."""
    rng = random.Random(0)
    for _ in range(10_000):
        icons = []
        for colour in [colour for colour, number in ATTACK.dice.items() for _ in range(number)]:
            for _ in range(1 + ATTACK.rerolls):
                if {"hit", "mortal_strike"} & set(face := rng.choice(FACES[colour])):
                    break
            icons += face
        odds.wounds_dealt(ATTACK, icons)


def rows():
    ours = best_of(exact, 5)
    yield Row(
        work="exact odds of 6 dice with 2 rerolls",
        target="under 50 ms",
        ours=duration(ours),
        peer=f"10,000 sampled rolls {duration(best_of(sampled, 3))}",
        met=ours < 0.05,
    )
