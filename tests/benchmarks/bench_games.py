"""A stored 200-point game: loading it, checking it, and playing on in it over HTTP.

The long game is the same one played ten times over, with a judge's undo between.
"""

import io
import statistics
import time
from functools import partial
from pathlib import Path
from random import Random
from uuid import uuid4

import chess
import chess.pgn
import httpx
import msgspec
from django.conf import settings
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from replays import services, store
from replays.models import Job
from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import random_army
from runewars_core.engine.bots import bot_command, play_on
from runewars_core.engine.cards import catalogue
from runewars_core.engine.game import new_game
from runewars_core.engine.gamefile import write_game
from runewars_core.engine.geometry import body, contact, pose, proximity, sight
from runewars_core.engine.history import log
from runewars_core.engine.setup import Settings
from runewars_core.engine.verify import verify
from runewars_core.engine.view import View
from tests.benchmarks.measure import (
    Row,
    best_of,
    by_turns,
    database,
    duration,
    peak_memory,
    percentile,
)
from tests.fixtures.sites import Served

PLIES = 600
LATE_ROUND = 6


def battles():
    rng = Random(1)
    armies = [random_army(rng, catalogue(), 200, faction) for faction in ("daqan", "waiqar")]

    def played(game):
        for later in play_on(game, ("tactical", "tactical"), Random(1), pace=1):
            game = later
        return game

    opening = new_game(Settings("standard"), tuple(armies), time=0)
    long = short = played(opening)
    for _ in range(9):
        long = played(long.at(len(long.entries) - 1).play(None, cmd.Undo(1), time=0))
    return short, long


def stored(entries):
    data = write_game(entries)
    game = services.store_game(data=data, name="", key=uuid4(), user=None, restored=True)
    Job.objects.all().delete()  # so that no worker competes with what is timed
    return game


def load(game):
    store.forget(game)
    return store.load(store.row(game.public_id))


def forget_geometry():
    """A worker meets each game once, so nothing measured in an earlier run may be kept."""
    for module in (body, contact, pose, proximity, sight):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def fold_every_entry(game):
    """Undone entries too, which `load` would skip."""
    return list(log.boards(list(map(log.decode_entry, store.lines(game)))))


def check(game):
    forget_geometry()
    report = verify(load(game).entries, store.lines(game))
    # The long game's undos are a judge's, which the check lists.
    assert report.status in ("verified", "overrides")
    assert report.finished


def growth(name, work, game, longer, runs):
    """Beside ten games with their results kept: one alone reuses memory that is already warm."""
    once, ten, tenfold = by_turns(
        partial(work, game),
        lambda: [work(game) for _ in range(10)],
        partial(work, longer),
        turns=runs,
    )
    small, large = (peak_memory(partial(work, each)) for each in (game, longer))
    return Row(
        work=f"{name} ten times the log ({longer.length:,} entries)",
        target="linear: at most 1.4 times ten games; memory at most 14 times one",
        ours=f"{duration(tenfold)}; memory ×{large / small:.1f}",
        peer=f"ten games {duration(ten)}; one {duration(once)}",
        met=tenfold / ten < 1.4 and large / small < 14,
    )


class Table(Aggregate):
    def __init__(self):
        self.units = {}

    @event("Moved")
    def move(self, unit: str, x: float, y: float, facing: float):
        self.units[unit] = (x, y, facing)


def library_load(count):
    name = str(settings.DATA_DIR / "peer.sqlite3")
    app = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": name})
    table = Table()
    for number in range(count - 1):
        table.move(f"u{number % 12}", number * 1.5, 300.25, 90.0)
    app.save(table)
    return lambda: app.repository.get(table.id)


def chess_check():
    rng, board = Random(1), chess.Board()
    while board.ply() < PLIES:
        if moves := list(board.legal_moves):
            board.push(rng.choice(moves))
        else:
            board.reset()
    text = str(chess.pgn.Game.from_board(board))
    return best_of(lambda: chess.pgn.read_game(io.StringIO(text)), 20)


def late(battle):
    rounds = [entry for entry in log.not_undone(battle.entries) if entry.at_rest]
    cut = next(e.sequence for e in rounds if battle.at(e.sequence).board.round == LATE_ROUND)
    return battle.entries[:cut]


def command_times(client, game):
    """Play up to the last round, as two people would. Each answer holds the new view."""
    url, rng = f"/api/v1/games/{game.public_id}/", Random(1)
    tokens = [{"Seat-Token": seat.token} for seat in game.both_seats]
    seat = 0
    while True:
        view = msgspec.json.decode(
            client.get(url + "view/", headers=tokens[seat]).content, type=View
        )
        if view.board.result or view.board.round == 8:
            return
        if view.waiting[0].seat != seat:
            seat = 1 - seat
            continue
        command = bot_command("tactical", view.board, view.decisions[0], rng)
        body = {"commands": [msgspec.to_builtins(command)]}
        start = time.perf_counter()
        client.post(url + "commands/", json=body, headers=tokens[seat]).raise_for_status()
        yield time.perf_counter() - start


def over_http(short, long):
    logs = [late(short), late(long)]
    pairs = [[stored(entries) for entries in logs] for _ in range(3)]
    site = Served(["serve"], Path(settings.DATA_DIR)).start()
    times = [[], []]
    try:
        with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as client:
            for pair in pairs:
                # Turn about, so that whatever else the machine does falls on both alike.
                for both in zip(*(command_times(client, game) for game in pair), strict=False):
                    for taken, seconds in zip(times, both, strict=True):
                        taken.append(seconds)
    finally:
        site.stop()
    medians = [statistics.median(taken) for taken in times]
    for entries, taken, median, target in zip(
        logs, times, medians, ("", ", and no slower"), strict=True
    ):
        p95 = percentile(taken, 95)
        yield Row(
            work=f"a command over HTTP, after {len(entries):,} entries",
            target=f"p95 under 30 ms{target}",
            ours=f"p95 {duration(p95)}, median {duration(median)}",
            met=p95 < 0.03 and median < medians[0] * 1.2,  # runs differ by about that much
        )


def rows():
    database()
    short, long = battles()
    game, longer = stored(short.entries), stored(long.entries)
    events = sum(len(entry.events) for entry in short.entries)
    ours, peer = by_turns(lambda: load(game), library_load(events), turns=10, runs=20)
    yield Row(
        work=f"load a 200-point game ({events:,} events) from the database and fold it",
        target="10 times the library's events a second; under 5 ms",
        ours=f"{duration(ours)}, {events / ours:,.0f} events/s",
        peer=f"eventsourcing {duration(peer)}, {events / peer:,.0f} events/s",
        met=ours < 0.005 and peer / ours >= 10,
    )
    yield growth("load and fold", fold_every_entry, game, longer, runs=10)
    once = best_of(lambda: check(game), 10)
    yield Row(
        work=f"load and check that game ({game.length:,} entries)",
        target="under 100 ms",
        ours=duration(once),
        peer=f"python-chess, {PLIES} plies: {duration(chess_check())}",
        met=once < 0.1,
    )
    yield growth("load and check", check, game, longer, runs=3)
    yield from over_http(short, long)
