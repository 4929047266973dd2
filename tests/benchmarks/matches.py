"""Seeded games between bots and scripts, with what the benchmarks count in them."""

import time
from dataclasses import dataclass, field
from random import Random
from typing import get_args

from runewars_core.engine import events as ev
from runewars_core.engine.armies import random_army
from runewars_core.engine.bots import BOTS
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.catalogue.model import Faction
from runewars_core.engine.game import Game, new_game
from runewars_core.engine.history.apply import apply
from runewars_core.engine.rules import paths
from runewars_core.engine.setup import Settings
from runewars_core.engine.view import seen_board
from tests.benchmarks.scripts import SCRIPTS

PLAYERS = BOTS | SCRIPTS
FACTIONS = get_args(Faction)


@dataclass
class Played:
    game: Game | None = None
    round_starts: list = field(default_factory=list)  # boards
    # The rest are by seat.
    thinking: tuple = field(
        default_factory=lambda: ([], [])
    )  # seconds of CPU for each set of orders
    moves: list = field(default_factory=lambda: [0, 0])  # marches and shifts
    jostles: list = field(default_factory=lambda: [0, 0])  # those of them that an ally stopped


def play(seed, names, *, mirrored=True):
    """A 200-point game. Mirrored armies take the factions in turn."""
    cards, rng, played = builtin_catalogue(), Random(seed), Played()
    first = random_army(rng, cards, faction=FACTIONS[seed % len(FACTIONS)])
    armies = first, first if mirrored else random_army(rng, cards)
    game = new_game(Settings("standard"), armies, cards, time=0).settled(rng, time=0)
    while not game.finished:
        decision, board = game.decisions[0], game.board
        seat, start = decision.seat, time.process_time()
        command = PLAYERS[names[seat]](seen_board(board, seat), decision, rng)
        if decision.form == "orders":
            played.thinking[seat].append(time.process_time() - start)
            if not board.ordered:
                played.round_starts.append(board)
        later = game.play(seat, command, time=0).settled(rng, time=0)
        for entry in later.entries[len(game.entries) :]:
            for event in entry.events:
                _count_move(played, board, event)
                board = apply(board, event)
        game = later
    played.game = game
    return played


def _count_move(played, board, event):
    """An ally that it already stood against counts too, though the rules call that no collision."""
    if isinstance(event, ev.UnitMoved) and event.how in ("march", "shift") and event.template:
        unit = board.units[event.unit]
        stop = paths.travel(board, unit, event.template)
        met = {*stop.collided, *stop.touching[: stop.blocked]} if stop.pose == event.pose else set()
        others = [board.units.get(key) or board.occupant(key) for key in met]
        played.moves[unit.seat] += 1
        played.jostles[unit.seat] += any(other and other.seat == unit.seat for other in others)


def series(name, opponent, seeds):
    """Each seed twice, with the seats swapped. Yields `name`'s seat and the game."""
    for seed in seeds:
        yield 0, play(seed, (name, opponent))
        yield 1, play(seed, (opponent, name))
