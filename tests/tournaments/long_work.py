"""Files of any size for imports and restores, for the tests and the benchmark."""

import datetime

from msgspec.structs import replace

from runewars_core.engine.bots import play_game
from runewars_core.engine.gamefile import Header, write_game
from tests.engine.game_builders import rechained

LIST = "Spearmen 3x3\nOathsworn Cavalry 2x1\nRune Golems 1x1"


def name(number):
    """No two are near enough to be asked about."""
    return f"Player {number * 7919 % 100_003:06}"


def results_sheet(players, rounds):
    half = players // 2
    rows = (
        f"{round + 1},{name(a)},{100 + (a + round) % 90},{name(half + (a + round) % half)},{a % 95}"
        for round in range(rounds)
        for a in range(half)
    )
    return "\n".join(["round,player_a,score_a,player_b,score_b", *rows]).encode()


def roster_sheet(players, *, lists=True):
    rows = (f'{name(n)},"Army {n}\n{LIST}"' if lists else f"{name(n)}," for n in range(players))
    return "\n".join(["Name,List", *rows]).encode()


def history_sheet(events, games, *, casual=False):
    """Each event has up to 20 players. A sheet with more games begins with the same ones."""
    rows = ["Date,Event,Player 1,Score 1,Player 2,Score 2"]
    for event in range(events):
        day = datetime.date(2010, 1, 13) + datetime.timedelta(weeks=event)
        for game in range(games):
            round, a = divmod(game, 10)
            first, second = name(a), name(10 + (a + round) % 10)
            rows.append(f"{day},{'' if casual else f'Cup {event}'},{first},150,{second},{game}")
    return "\n".join(rows).encode()


def padded_game(entries=0):
    """A finished game's file, with entries that do nothing to make up the number."""
    first, *others = play_game(1, start=1_700_000_000_000).entries
    idle = replace(others[len(others) // 2], events=())
    log = [first, *[idle] * (entries - 1 - len(others)), *others]
    numbered = [replace(entry, sequence=n) for n, entry in enumerate(log, start=1)]
    return write_game(rechained(numbered), Header(players=("Ana", "Ben")))
