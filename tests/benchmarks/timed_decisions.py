"""Prints how many decisions the engine lists and answers, and in how many seconds of CPU.

It uses only the documented names, so that it runs on any release. The bots play in another
process, so their thinking is not counted, and it warms none of the engine's caches. The arguments
are the number of games, and a file that keeps the bots' answers for the next turn.
"""

import pickle
import sys
import time
from multiprocessing import get_context
from pathlib import Path
from random import Random

from runewars_core.engine.armies import random_army
from runewars_core.engine.bots import bot_command
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.game import new_game
from runewars_core.engine.setup import Settings


def opening(seed):
    rng, cards = Random(seed), builtin_catalogue()
    return new_game(Settings("standard"), (random_army(rng, cards), random_army(rng, cards)), cards)


def answers(seed):
    game, rng, given = opening(seed), Random(seed), []
    while not game.finished:
        decision = game.decisions[0]
        command = bot_command(("random", "tactical")[seed % 2], game.board, decision, rng)
        given.append((decision.seat, command))
        game = game.play(decision.seat, command)
    return given


def seconds_for(game, given):
    start = time.process_time()
    for seat, command in given:
        assert game.decisions
        game = game.play(seat, command)
    assert game.finished
    return time.process_time() - start


if __name__ == "__main__":
    seeds, kept = range(int(sys.argv[1]) + 1), Path(sys.argv[2])
    if not kept.exists():
        with get_context("spawn").Pool(1) as pool:
            kept.write_bytes(pickle.dumps(pool.map(answers, seeds)))
    games = pickle.loads(kept.read_bytes())
    times = [seconds_for(opening(seed), games[seed]) for seed in seeds]
    # The first game pays for what a process builds once.
    print(sum(map(len, games[1:])), sum(times[1:]))
