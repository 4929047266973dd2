"""The demo's armies, and the games that the bots play with them."""

from functools import cache
from itertools import count
from random import Random
from typing import NamedTuple

from frontend.demo.plans import DemoPlayer
from runewars_core.engine.armies import Army, random_army
from runewars_core.engine.bots import play_game
from runewars_core.engine.cards import catalogue
from runewars_core.engine.game import Game
from runewars_core.engine.gamefile import Header, write_game
from runewars_core.engine.setup import Settings


class DemoGame(NamedTuple):
    first: DemoPlayer
    second: DemoPlayer
    points: int
    round: int
    settings: Settings
    whole: bool = True


@cache
def army_of(entrant: DemoPlayer, points: int) -> Army:
    """Of a few legal armies, the one with the most kinds of unit: it makes the livelier game."""
    rng = Random(f"{entrant.name} {points}")
    armies = [random_army(rng, catalogue(), points, entrant.faction) for _try in range(5)]
    return max(armies, key=lambda army: len({unit.card for unit in army.units}))


def play(match: DemoGame, start: int) -> bytes:
    """The game file. A level game is played again, since no player is there to settle it."""
    names = (match.first.name, match.second.name)
    armies = (army_of(match.first, match.points), army_of(match.second, match.points))
    games = (
        play_game(f"{names} {match.round} {n}", settings=match.settings, armies=armies, start=start)
        for n in count()
    )
    game = next(game for game in games if _decided(game))
    entries = game.entries if match.whole else game.entries[: _midway(game)]
    return write_game(entries, Header(players=names, simulated=True))


def _decided(game: Game) -> bool:
    result = game.board.result
    return result is not None and result.scores[0] != result.scores[1]


def _midway(game: Game) -> int:
    rests = [entry.sequence for entry in game.entries[:-1] if entry.at_rest]
    return rests[len(rests) // 2]


def introductory_battle(start: int) -> bytes:
    game = play_game("demo", settings=Settings(advanced=True), start=start)
    title = "The introductory battle, with the advanced rules"
    return write_game(
        game.entries, Header(title=title, players=("Daqan bot", "Waiqar bot"), simulated=True)
    )
