"""Whole games for tests that need a log."""

from functools import cache
from random import Random

from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.bots import play_game, play_on
from runewars_core.engine.game import new_game
from runewars_core.engine.history.log import sealed
from runewars_core.engine.setup import Settings

DAQAN = Army(
    "daqan",
    (
        ArmyUnit("spearmen", 2, 2, ("shield-wall", "kari-wraithstalker-infantry")),
        ArmyUnit("oathsworn-cavalry", 2, 1),
    ),
)  # 53 + 20 points
WAIQAR = Army("waiqar", (ArmyUnit("reanimates", 3, 2), ArmyUnit("ardus-ixerebus", 1, 1)))  # 35 + 37


@cache
def battle(seed=3):
    return play_game(seed, settings=Settings(advanced=True))


def first_round(**settings):
    return new_game(Settings(**settings)).settled(Random(0))


def full_game(armies=(DAQAN, WAIQAR), kind="standard", **settings):
    return new_game(Settings(kind, **settings), armies)


def asked(game, seat=None):
    return next(d for d in game.decisions if seat in (None, d.seat))


def answer(game, option):
    decision = asked(game)
    return game.play(decision.seat, cmd.Choose(decision.id, option))


def set_orders(game, seat, default=(2, 0), **dials):
    """By default each unit sets its third action and first modifier."""
    decision = asked(game, seat)
    orders = {o.unit: cmd.Dials(*dials.get(o.unit, default)) for o in decision.options}
    return game.play(seat, cmd.SetOrders(decision.id, orders))


def played_until(game, stop, seed=0, bots=("random", "random")):
    """Let bots play until `stop(game)` holds, or until a decision of that kind is open."""
    reached = stop
    if isinstance(stop, str):

        def reached(game):
            return bool(game.decisions) and game.decisions[0].kind == stop

    if reached(game):
        return game
    return next(later for later in play_on(game, bots, Random(seed)) if reached(later))


def rechained(entries):
    """The entries with fresh hashes, as a forger would give them."""
    chain = []
    for entry in entries:
        chain.append(sealed(entry, chain[-1].hash if chain else ""))
    return tuple(chain)
