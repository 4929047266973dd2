"""How long the tactical bot keeps a player waiting, in 200-point games."""

import time
from random import Random

from runewars_core.engine.armies import random_army
from runewars_core.engine.bots import bot_command
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.game import new_game
from runewars_core.engine.setup import Settings
from tests.benchmarks.measure import Row, duration, percentile


def thinking_times(name, games=10):
    cards = builtin_catalogue()
    for seed in range(games):
        rng = Random(seed)
        armies = random_army(rng, cards), random_army(rng, cards)
        game = new_game(Settings("standard"), armies, cards).settled(rng)
        while not game.finished:
            decision, start = game.decisions[0], time.process_time()
            command = bot_command(name, game.board, decision, rng)
            if decision.form == "orders":
                yield time.process_time() - start
            game = game.play(decision.seat, command).settled(rng)


def rows():
    ours, peer = (percentile(list(thinking_times(name)), 99) for name in ("tactical", "random"))
    yield Row(
        work="the tactical bot sets an army's orders",
        target="p99 under 500 ms",
        ours=duration(ours),
        peer=f"the random bot {duration(peer)}",
        met=ours < 0.5,
    )
