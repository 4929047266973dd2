"""Small invented events, with names for ids."""

from random import Random

from tournaments.rules import Ending, Player, TableResult, pair_swiss, rank


def field(names):
    return [Player(name, name, lot) for lot, name in enumerate(names.split(), start=1)]


def bye(number, player):
    return TableResult(number, player, ending=Ending.BYE)


def absent(number, player):
    return TableResult(number, player, ending=Ending.ABSENT)


FIVE = field("Ana Ben Cy Dee Eli")
ROUND_1 = [
    TableResult(1, "Ana", "Ben", 180, 20),
    TableResult(1, "Cy", "Dee", 120, 100),
    bye(1, "Eli"),
]
ROUND_2 = [
    TableResult(2, "Ana", "Cy", 140, 100),
    TableResult(2, "Dee", "Eli", 170, 15),
    bye(2, "Ben"),
]
TWO_ROUNDS = ROUND_1 + ROUND_2


def by_name(standings):
    return {standing.player.id: standing for standing in standings}


def order(standings):
    return " ".join(standing.player.id for standing in standings)


def tables(pairing):
    return sorted("-".join(sorted(table)) for table in pairing.tables)


def random_day(size, rounds, seed=1):
    """The players and games of a Swiss event with random scores."""
    chance = Random(seed)
    players = [Player(f"p{n}", f"Player {n}", chance.randrange(1, 10**9)) for n in range(size)]
    games = []
    for number in range(1, rounds + 1):
        pairing = pair_swiss(rank(players, games), games, seed=number, allow_rematches=True)
        for table, (a, b) in enumerate(pairing.tables, start=1):
            games.append(TableResult(number, a, b, *chance.sample(range(230), 2), table=table))
        games += [bye(number, player) for player in pairing.byes]
    return players, games
