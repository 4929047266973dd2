"""Pairing beside networkx, ranking from the database, and both at ten times the usual size."""

from functools import partial
from itertools import count
from uuid import uuid4

import networkx
from django.db import connection
from django.test.utils import CaptureQueriesContext

from runewars_core.site.models import User
from tests.benchmarks.measure import Row, best_of, by_turns, database, duration, peak_memory
from tests.tournaments.rules.invented_events import random_day
from tournaments import selectors, services
from tournaments.files import Results, read_results, write_results
from tournaments.rules import pair_swiss, rank
from tournaments.rules.matching import FIRST_BAND, edges
from tournaments.rules.pairing import field_of

#: Ten times the work may take this many times as long: sorting and the CPU's caches add a little.
LINEAR = 14
_users = count()


def store(players, games):
    user = User.objects.create_user(f"organizer{next(_users)}")
    results = Results(tuple(players), tuple(games))
    return services.import_event(user=user, key=uuid4(), results=results, settings={"name": "Big"})


def pairing():
    players, games = random_day(1024, 7)
    standings = rank(players, games)
    ours = max(best_of(partial(pair_swiss, standings, games, seed=seed), 2) for seed in range(5))
    graph = networkx.Graph()
    field = field_of(standings, games, seed=0)[1]
    graph.add_weighted_edges_from(edges(field, FIRST_BAND, rematches=False))
    peer = best_of(lambda: networkx.max_weight_matching(graph, maxcardinality=True), 1)
    return Row(
        work="pair round 8 of 1,024 players (slowest of 5 seeds)",
        target="under 1 s; 20 times networkx",
        ours=duration(ours),
        peer=f"networkx, on the same band and weights, {duration(peer)}",
        met=ours < min(1, peer / 20),
    )


def ranking():
    players, games = random_day(1024, 8)
    event = store(players, games)
    with CaptureQueriesContext(connection) as queries:
        selectors.standings(event)
    ours = best_of(lambda: selectors.standings(event), 9)
    return Row(
        work="rank 1,024 players over 8 rounds, from the database",
        target="under 150 ms",
        ours=f"{duration(ours)}, {len(queries)} queries",
        peer=f"the same in memory {duration(best_of(lambda: rank(players, games)))}",
        met=ours < 0.15,
    )


def jobs(size):
    players, games = random_day(size, 5)
    data = write_results(Results(tuple(players), tuple(games)), "csv")
    standings = rank(players, games)

    def import_file():
        results = read_results(data, "results.csv")
        store(results.players, results.games)

    return {
        "import": import_file,
        "pair": lambda: pair_swiss(standings, games, seed=1),
        "rank": lambda: rank(players, games),
    }


def rows():
    database()
    yield pairing()
    yield ranking()
    usual, big = jobs(100), jobs(1000)
    for name in usual:
        small, large = by_turns(usual[name], big[name], turns=5, runs=3)
        memory = peak_memory(big[name]) / peak_memory(usual[name])
        yield Row(
            work=f"{name} 1,000 players after 5 rounds",
            target=f"linear: at most {LINEAR} times 100 players",
            ours=f"{duration(large)}: time ×{large / small:.1f}, memory ×{memory:.1f}",
            peer=f"100 players {duration(small)}",
            met=max(large / small, memory) <= LINEAR,
        )
