"""Games to draw and narrate. The samples are stored, so a change to the bots changes no test."""

import gzip
from functools import cache
from pathlib import Path
from random import Random

from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Result
from runewars_core.engine.game import new_game
from runewars_core.engine.gamefile import read_game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.present.recording import Recording
from runewars_core.engine.setup import Settings
from runewars_core.engine.view import seen_entries
from tests.soak import random_corrections
from tests.soak.checked_games import opening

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


def by_checkpoints():
    """The introductory battle recorded only round by round: the Spearmen move and lose a tray."""
    game = new_game(Settings(mode="table"), time=0)
    changes = (cmd.MoveUnit("a1", Pose(200, 400, 45)), cmd.SetFigures("a1", 12))
    for command in (cmd.Checkpoint(), cmd.Checkpoint(changes), cmd.Checkpoint()):
        game = game.play(0, command, time=0)
    return game.play(0, cmd.DeclareResult(Result(1, (7, 8), "time")), time=0)


@cache
def meddled_with(seed):
    """A game that is adjusted, overruled and undone at random."""
    *_earlier, game = random_corrections.positions(opening(seed, "unruly"), Random(seed))
    return game
