"""Seating bots at a game."""

from collections.abc import Callable, Iterator
from random import Random

from runewars_core.engine.armies.model import Army
from runewars_core.engine.board import Board
from runewars_core.engine.bots import random_bot, strong, tactical
from runewars_core.engine.catalogue.model import Catalogue
from runewars_core.engine.commands import AnyCommand, Choose, Draw
from runewars_core.engine.decisions import Decision
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import Game, new_game
from runewars_core.engine.rules.frames import DECLINE
from runewars_core.engine.setup import Settings
from runewars_core.engine.text import _
from runewars_core.engine.view import seen_board

BOTS: dict[str, Callable[[Board, Decision, Random], AnyCommand]] = {
    "random": random_bot.answer,
    "tactical": tactical.answer,
    "strong": strong.answer,
}
PACE = 8_000  # milliseconds between a simulated game's entries, so that a seed fixes every byte


def bot_command(name: str, board: Board, decision: Decision, rng: Random) -> AnyCommand:
    """A bot's answer. Whatever its seat may not see is taken off the board first.

    It agrees to any undo or adjustment that its opponent asks for.
    """
    if board.mode == "table":
        raise Refused("GAME-2", _("Bots play only online games."))
    if decision.chance:
        return Draw(decision.id, decision.chance.sample(rng))
    if decision.kind.startswith("allow-"):
        return Choose(decision.id, next(o.id for o in decision.options if o.id != DECLINE))
    return BOTS[name](seen_board(board, decision.seat), decision, rng)


def play_on(
    game: Game, bots: tuple[str | None, str | None], rng: Random, *, pace: int | None = None
) -> Iterator[Game]:
    """The game after each entry, until it ends or waits for a seat that has no bot.

    Every roll comes from `rng`. With `pace`, entries are that many milliseconds apart, whatever
    the clock says.
    """
    while True:
        due = [d for d in game.decisions if not d.answered and (d.chance or bots[d.seat])]
        if not due:
            return
        seat = due[0].seat
        command = bot_command(bots[seat] or "random", game.board, due[0], rng)
        game = game.play(seat, command, time=None if pace is None else game.entries[-1].time + pace)
        yield game


def play_game(
    seed: int | str,
    *,
    bots: tuple[str, str] = ("tactical", "tactical"),
    settings: Settings | None = None,
    armies: tuple[Army, Army] | None = None,
    catalogue: Catalogue | None = None,
    start: int = 0,
) -> Game:
    """A whole game, by default the introductory battle. `start` is the time of its first entry."""
    if settings is None and armies is not None:
        settings = Settings("standard")
    game = new_game(settings, armies, catalogue, time=start)
    for later in play_on(game, bots, Random(seed), pace=PACE):
        game = later
    return game
