"""A league's pools: who is in which, and the round in which each fixture falls."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from runewars_core.engine.text import _
from tournaments.rules.pairing import round_robin
from tournaments.rules.pairing_notes import Table

POOL_LETTERS = "ABCDEFGHIJKLMNOP"
#: Someone who joins late is given up to this many fixtures a round, and then further rounds.
CATCHING_UP = 2


def pool_name(number: int) -> str:
    """
    >>> pool_name(2)
    'Pool B'
    """
    return _("Pool %(letter)s") % {"letter": POOL_LETTERS[number - 1]} if number else ""


def smallest_pool(taken: Iterable[int], pools: int) -> int:
    sizes = Counter(taken)
    return min(range(1, pools + 1), key=lambda pool: sizes[pool])


def draw_pools(players: Mapping[str, int | None], pools: int, *, seed: int) -> dict[str, int]:
    """Whoever has a pool keeps it. The rest, in an order drawn by lot, each join the smallest."""
    placed = {player: pool for player, pool in players.items() if pool and pool <= pools}
    others = sorted(players.keys() - placed.keys())
    Random(seed).shuffle(others)
    for player in others:
        placed[player] = smallest_pool(placed.values(), pools)
    return placed


def rounds_needed(largest_pool: int, meetings: int) -> int:
    return meetings * max(largest_pool - 1 + largest_pool % 2, 1)


def draw_fixtures(pool_of: Mapping[str, int], meetings: int, *, seed: int) -> list[list[Table]]:
    """Each round's fixtures. In an odd pool one player rests each round, which is no bye.

    Every pool starts its second time round together, with the sides exchanged.
    """
    first: list[list[Table]] = []
    for pool in sorted(set(pool_of.values())):
        members = [player for player in pool_of if pool_of[player] == pool]
        for index, pairing in enumerate(round_robin(members, seed=seed)):
            if index == len(first):
                first.append([])
            first[index] += pairing.tables
    return first + [[(b, a) for a, b in tables] for tables in first] * (meetings - 1)


def fit_in(fixtures: Sequence[Table], rounds: Sequence[Sequence[Table]], spare: int) -> list[int]:
    """For each of a newcomer's fixtures, an index into the `rounds` that are still to come.

    Their games are spread evenly, and go where the opponent rests if they can. An index past the
    end is one of up to `spare` new rounds.
    """
    needed = -(-len(fixtures) // CATCHING_UP)
    count = max(len(rounds), min(needed, len(rounds) + spare))
    games = [Counter(player for table in tables for player in table) for tables in rounds]
    games += [Counter() for _new in range(count - len(rounds))]
    share = -(-len(fixtures) // max(count, 1))
    added = [0] * count
    places: dict[int, int] = {}
    # Opponents who rest in some round choose first, before others have filled it.
    for number in sorted(range(len(fixtures)), key=lambda n: all(g[fixtures[n][0]] for g in games)):
        opponent = fixtures[number][0]
        free = (index for index in range(count) if added[index] < share)
        place = places[number] = min(free, key=lambda i: (games[i][opponent], added[i]))
        games[place][opponent] += 1
        added[place] += 1
    return [places[number] for number in range(len(fixtures))]
