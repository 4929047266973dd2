"""The coach on games between `strong` bots: does it find a ruinous order, and keep quiet otherwise?

The games are slow to play, so they are kept in `.pytest_cache/coach-games`. Delete that folder
after a change to the bot. COACH_GAMES and COACH_FIRST set how many there are, and the first seed.
"""

import os
import time
from pathlib import Path
from random import Random
from statistics import fmean

from runewars_core.engine import events as ev
from runewars_core.engine.analysis.attacks import attack_reports, wounds_left
from runewars_core.engine.armies import random_army
from runewars_core.engine.bots import play_game
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.coach.dialled_rounds import dialled_rounds
from runewars_core.engine.coach.mistakes import Effort, judge
from runewars_core.engine.coach.review import review
from runewars_core.engine.gamefile import Header, read_game_file, write_game
from runewars_core.engine.history import log
from runewars_core.engine.rules.score import score
from runewars_core.engine.unit import Order
from tests.benchmarks.measure import Row, duration

FOLDER = Path(__file__).parents[2] / ".pytest_cache" / "coach-games"
FIRST, GAMES = (int(os.environ.get(f"COACH_{k}", n)) for k, n in (("FIRST", 0), ("GAMES", 14)))
FACTIONS = ("daqan", "waiqar", "latari", "uthuk")
PLANTED = 100
GOOD_ATTACK = 8  # points of the enemy's that the exact odds expect it to take
SHOWN = 3  # mistakes of a side that the page lists first


def strong_game(seed):
    path = FOLDER / f"{seed}.jsonl"
    if not path.exists():
        army = random_army(Random(f"coach {seed}"), builtin_catalogue(), faction=FACTIONS[seed % 4])
        game = play_game(seed, bots=("strong", "strong"), armies=(army, army))
        FOLDER.mkdir(parents=True, exist_ok=True)
        path.write_bytes(write_game(game.entries, Header(simulated=True)))
    return read_game_file(path).game


def good_attacks(game):
    """The rounds and units whose dialled attack or charge had good exact odds."""
    rounds = {dialled.board.round: dialled for dialled in dialled_rounds(game.entries)}
    acting, active = {}, ""
    for entry in game.entries:
        started = [e.unit for e in entry.events if isinstance(e, ev.ActivationStarted)]
        acting[entry.sequence] = active = next(iter(started), active)
    found = {}
    for attack in attack_reports(log.opening(game.entries), game.entries):
        dialled = rounds[attack.round]
        board, order = dialled.board, dialled.orders.get(attack.attacker)
        if order is None or acting[attack.first] != attack.attacker or not _attacks(order):
            continue
        enemy = board.units[attack.defender]
        worth = sum(line.points for line in score(board, enemy.seat).lines if line.unit == enemy.id)
        if attack.mean * worth / max(1, wounds_left(board, enemy)) >= GOOD_ATTACK:
            found[attack.round, attack.attacker] = dialled, board.units[attack.attacker]
    return list(found.values())


def _attacks(order):
    charges = order.matches and order.modifier.kind.endswith("charge")
    return charges or order.action.kind in ("melee", "ranged")


def ruinous(board, unit, rng):
    """It turns aside or reforms in place of its attack. In a fight, it does nothing or runs."""
    card = board.card(unit)
    harmless = [
        order
        for action in card.actions
        for modifier in card.modifiers
        if not _attacks(order := Order(action, modifier))
        and action.kind != "skill"
        and not (order.matches and (modifier.action or modifier.kind == "defend"))
    ]
    turning = [o for o in harmless if o.action.kind == "reform" or (o.matches and not unit.engaged)]
    return rng.choice(turning or harmless)


def planted_ranks(games, reviews):
    """For each ruinous order, its place among its side's mistakes; None if it is not named."""
    rng = Random(0)
    places = [(n, *place) for n, game in enumerate(games) for place in good_attacks(game)]
    for n, dialled, unit in rng.sample(places, min(PLANTED, len(places))):
        orders = dialled.orders | {unit.id: ruinous(dialled.board, unit, rng)}
        # A round's verdict rests on nothing later, so the rest of the game is not played again.
        verdict = judge(dialled._replace(orders=orders), unit.seat, Effort())
        others = [
            mistake
            for mistake in reviews[n].mistakes
            if mistake.seat == unit.seat and mistake.round != dialled.board.round
        ]
        ranked = sorted([*verdict.mistakes, *others], key=lambda mistake: -mistake.loss)
        named = [(m.round, m.unit) == (dialled.board.round, unit.id) for m in ranked]
        yield named.index(True) if any(named) else None


def rows():
    games = [strong_game(seed) for seed in range(FIRST, FIRST + GAMES)]
    reviews, times = [], []
    for game in games:
        start = time.process_time()
        reviews.append(review(game))
        times.append(time.process_time() - start)
    yield Row(
        work=f"the coach reviews a 200-point game (the slowest of {GAMES})",
        target="under 60 s",
        ours=f"{duration(max(times))} of CPU; mean {duration(fmean(times))}",
        met=max(times) < 60,
    )
    a_side = fmean(len(one.mistakes) for one in reviews) / 2
    yield Row(
        work="mistakes that it names in unaltered `strong` games",
        target="at most 1 a side",
        ours=f"{a_side:.2f} a side, in {fmean(sum(one.judged) for one in reviews) / 2:.0f} orders",
        met=a_side <= 1,
    )
    ranks = list(planted_ranks(games, reviews))
    named = sum(rank is not None and rank < SHOWN for rank in ranks)
    yield Row(
        work=f"a ruinous order is among its side's first {SHOWN} mistakes",
        target="80 of 100",
        ours=f"{named} of {len(ranks)}; first in {ranks.count(0)}",
        met=named >= 0.8 * len(ranks),
    )
