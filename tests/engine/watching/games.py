"""Games to draw and narrate. The samples are stored, so a change to the bots changes no test."""

import gzip
from functools import cache
from pathlib import Path

from runewars_core.engine.gamefile import read_game
from runewars_core.engine.recording import Recording
from runewars_core.engine.view import seen_entries

SAMPLES = Path(__file__).parents[2] / "samples"
HOSTILE = '</text></script><script>alert("x")</script>&amp;%(a)s'


@cache
def sample(name):
    return read_game(gzip.decompress((SAMPLES / f"{name}.jsonl.gz").read_bytes())).game


def introductory():
    return sample("introductory")


def standard():
    return sample("standard")


def recorded(game, players=("Ana", "Ben"), title=""):
    return Recording(seen_entries(game.entries, None, all_orders=True), players, title)


def first_entry_with(game, kind, test=lambda event: True):
    return next(
        entry.sequence
        for entry in game.entries
        if any(isinstance(event, kind) and test(event) for event in entry.events)
    )
