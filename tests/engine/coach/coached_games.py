"""Short games with a plain mistake in them."""

from functools import cache
from random import Random

from runewars_core.engine import commands as cmd
from runewars_core.engine.game import new_game
from runewars_core.engine.setup import Settings
from runewars_core.engine.unit import Order
from tests.engine.game_builders import played_until, set_orders

CAVALRY = "a3"


def dials(game, unit, action):
    """The first face with that action if there is one, and a modifier that does not count."""
    card = game.board.card(game.board.units[unit])
    index, face = max(enumerate(card.actions), key=lambda each: each[1].kind == action)
    idle = max(range(len(card.modifiers)), key=lambda i: not Order(face, card.modifiers[i]).matches)
    return index, idle


def at_the_flank(time=0):
    """The introductory battle, with the Cavalry already against the Reanimates' flank."""
    game = new_game(Settings(advanced=True), time=time).settled(Random(0), time=time)
    reanimates = next(u.id for u in game.board.in_play(1) if u.card == "reanimates")
    return game.play(None, cmd.Adjust((cmd.Collide(CAVALRY, reanimates, "left"),)), time=time)


def first_round_of(game, cavalry="rally", enemy="reform", seed=0):
    """Played to the end of the round, with everyone else reforming."""
    for seat in (0, 1):
        actions = {u.id: enemy if seat else "reform" for u in game.board.in_play(seat)}
        actions |= {} if seat else {CAVALRY: cavalry}
        game = set_orders(
            game, seat, **{u: dials(game, u, action) for u, action in actions.items()}
        )
    return played_until(game, lambda g: g.board.round == 2, seed, ("tactical", "tactical"))


@cache
def blundered(time=0):
    """The Cavalry rally where they could attack a flank, and their player then gives up."""
    return first_round_of(at_the_flank(time)).play(0, cmd.Concede())
