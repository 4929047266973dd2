from collections import Counter
from itertools import combinations

import pytest

from tournaments.rules import Ending, Player, Scoring, Status, TableResult, rank, seed_cut
from tournaments.rules.elimination import bracket
from tournaments.rules.pools import draw_fixtures, draw_pools, fit_in

PER_GAME = Scoring(per_game=True)


def players(names, **details):
    return [Player(name, name, lot, **details) for lot, name in enumerate(names.split())]


def order(field, games):
    return [row.player.id for row in rank(field, games, PER_GAME)]


def test_pools_are_level_and_keep_those_who_were_placed():
    field = {f"P{n}": 3 if n < 4 else None for n in range(14)}
    drawn = draw_pools(field, 3, seed=1)
    assert [drawn[f"P{n}"] for n in range(4)] == [3] * 4
    assert sorted(Counter(drawn.values()).values()) == [4, 5, 5]


@pytest.mark.parametrize("meetings", [1, 2])
@pytest.mark.parametrize("sizes", [(2,), (5,), (6, 7), (3, 4, 4)])
def test_each_two_of_a_pool_meet_and_nobody_plays_twice_in_a_round(sizes, meetings):
    pool_of = {f"{pool}-{n}": pool for pool, size in enumerate(sizes, 1) for n in range(size)}
    rounds = draw_fixtures(pool_of, meetings, seed=1)
    met = Counter(frozenset(table) for tables in rounds for table in tables)
    mates = [frozenset((a, b)) for a, b in combinations(pool_of, 2) if pool_of[a] == pool_of[b]]
    assert met == dict.fromkeys(mates, meetings)
    assert all(len(set(sum(tables, ()))) == 2 * len(tables) for tables in rounds)


def test_a_newcomer_meets_each_opponent_where_they_rest():
    rounds = [[("a", "b")], [("a", "c")], [("b", "c")]]
    assert fit_in([("a", "new"), ("b", "new"), ("c", "new")], rounds, spare=9) == [2, 1, 0]


def test_a_newcomer_has_two_fixtures_a_round_unless_the_rounds_run_out():
    fixtures = [(name, "new") for name in "abcde"]
    assert sorted(fit_in(fixtures, [[]], spare=9)) == [0, 0, 1, 1, 2]
    assert fit_in(fixtures, [[]], spare=0) == [0] * 5


def test_playing_more_games_does_not_lift_a_player():
    """Ben's three narrow losses make 15 TP, and Ana's one win 7."""
    games = [TableResult(1, "Ana", "Eli", 140, 100)]
    games += [
        TableResult(n, other, "Ben", 110, 100) for n, other in enumerate(("Cy", "Dee", "Eli"))
    ]
    rows = rank(players("Ben Cy Dee Eli Ana"), games, PER_GAME)
    assert [(row.player.id, row.rounds, row.tp) for row in rows] == [
        ("Ana", 1, 7),
        ("Cy", 1, 6),
        ("Dee", 1, 6),
        ("Eli", 2, 10),
        ("Ben", 3, 15),
    ]


def test_one_big_win_does_not_place_a_player_who_leaves_or_dodges_the_rest():
    games = [TableResult(1, "Ana", "Ben", 200, 0), TableResult(1, "Cy", "Dee", 110, 100)]
    games += [TableResult(2, "Ben", "Cy", 100, 110), TableResult(3, "Ben", "Dee", 100, 110)]
    field = players("Ana Ben Cy Dee")
    assert order(field, games)[0] == "Ana"
    dodged = [TableResult(2, "Ana", other, ending=Ending.VOID) for other in ("Cy", "Dee")]
    assert order(field, games + dodged[:1])[0] == "Ana"
    assert order(field, games + dodged) == ["Cy", "Dee", "Ben", "Ana"]
    assert order([*players("Ana", status=Status.DROPPED), *field[1:]], games)[-1] == "Ana"


@pytest.mark.parametrize(("pools", "size"), [(2, 4), (2, 6), (2, 8), (3, 6), (4, 8), (4, 16)])
@pytest.mark.parametrize("turn", range(4))
def test_a_play_off_takes_each_pools_best_and_opens_across_pools(pools, size, turn):
    field, games = [], []
    for pool in range(1, pools + 1):
        names = [f"{pool}-{place}" for place in range(5)]
        field += players(" ".join(names), pool=pool)
        for (high, a), (low, b) in combinations(enumerate(names), 2):
            # The margins, all in one band, order the pools differently at each place.
            games.append(TableResult(1, a, b, 101 + (pool * turn + pool * high * low) % 23, 100))
    seeds = seed_cut(rank(field, games, PER_GAME), size)
    assert [int(seed[-1]) for seed in seeds] == [n // pools for n in range(size)]
    opening = [match for match in bracket(seeds, []).rounds[0] if match.a and match.b]
    assert all(match.a[0] != match.b[0] for match in opening)
