"""The rounds that a round robin has left, whoever has joined or dropped.

Each player's byes are the rounds left less their games left, so the shortest schedule is also the
one with the fewest byes.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import chain, combinations
from random import Random

import rustworkx

from tournaments.rules.games import Ending, TableResult
from tournaments.rules.pairing import round_robin
from tournaments.rules.pairing_notes import Table, meetings

Schedule = tuple[tuple[Table, ...], ...]

# Tries at a shorter schedule, times the games to place. Small fields get hundreds.
_EFFORT = 4000


def yet_to_meet(players: Collection[str], games: Sequence[TableResult]) -> tuple[Table, ...]:
    met = meetings(games)
    return tuple(pair for pair in combinations(sorted(players), 2) if frozenset(pair) not in met)


def rounds_left(players: Collection[str], games: Sequence[TableResult]) -> Schedule:
    """Rounds in which each two `players` who have not met do so, in as few as were found."""
    pairs = yet_to_meet(players, games)
    if not pairs:
        return ()
    circle = _circle_left(pairs, games)
    if circle and len(circle) == _fewest_rounds(pairs):
        return circle
    found = _search(pairs)
    return circle if circle and len(circle) <= len(found) else found


def most_byes(players: Collection[str], games: Sequence[TableResult]) -> int:
    """The most byes that any of `players` will have had once they have all met."""
    schedule = rounds_left(players, games)
    to_play = Counter(chain.from_iterable(chain.from_iterable(schedule)))
    had = Counter(game.a for game in games if game.ending is Ending.BYE)
    return max((had[player] + len(schedule) - to_play[player] for player in players), default=0)


def with_last_round_filled(
    players: Collection[str], games: Sequence[TableResult]
) -> list[TableResult]:
    """`games`, as they would be if those without a game in the last round met each other in it."""
    last = max(game.round for game in games)
    free = set(players).difference(*(g.players for g in games if g.round == last and g.b))
    tables = fullest_round(yet_to_meet(free, games), Random(0))
    seated = set(chain.from_iterable(tables))
    kept = [game for game in games if game.round < last or game.a not in seated]
    return [*kept, *(TableResult(last, a, b) for a, b in tables)]


def fullest_round(pairs: Sequence[Table], chance: Random) -> tuple[Table, ...]:
    """As many of `pairs` as can play at once, seating first those with the most games left."""
    left = Counter(chain.from_iterable(pairs))
    graph: rustworkx.PyGraph[str, int] = rustworkx.PyGraph()
    node = {player: graph.add_node(player) for player in left}
    for a, b in pairs:
        graph.add_edge(node[a], node[b], 10_000 * (left[a] + left[b]) + chance.randrange(100))
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    chosen = {frozenset((graph[i], graph[j])) for i, j in matched}
    return tuple(pair for pair in pairs if frozenset(pair) in chosen)


def _fewest_rounds(pairs: Sequence[Table]) -> int:
    left = Counter(chain.from_iterable(pairs))
    return max(*left.values(), -(-len(pairs) // (len(left) // 2)))


@lru_cache(maxsize=64)
def _search(pairs: tuple[Table, ...]) -> Schedule:
    best: list[tuple[Table, ...]] = []
    for attempt in range(min(_EFFORT // len(pairs) + 1, 200)):
        chance, left, rounds = Random(attempt), pairs, []
        while left:
            rounds.append(fullest_round(left, chance))
            left = tuple(pair for pair in left if pair not in rounds[-1])
        if not best or len(rounds) < len(best):
            best = rounds
        if len(best) == _fewest_rounds(pairs):
            break
    return tuple(best)


def _circle_left(pairs: Sequence[Table], games: Sequence[TableResult]) -> Schedule:
    """What is left of the circle schedule that starts with the real round 1, if it has `pairs`."""
    first = [game for game in games if game.round == 1]
    players = [player for game in first if game.b for player in game.players]
    players += [game.a for game in first if game.ending is Ending.BYE]
    if not set(players).issuperset(chain.from_iterable(pairs)):
        return ()
    circle = round_robin([str(slot) for slot in range(len(players))], seed=0)
    slots = [*chain.from_iterable(circle[0].tables), *circle[0].byes]
    player_in = dict(zip(slots, players, strict=True))
    wanted = {frozenset(pair): pair for pair in pairs}
    rounds = ([frozenset((player_in[a], player_in[b])) for a, b in each.tables] for each in circle)
    left = (tuple(wanted[pair] for pair in each if pair in wanted) for each in rounds)
    return tuple(each for each in left if each)
