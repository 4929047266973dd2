"""Positions for the bots' tests: a game at the start of round 1, arranged by a judge."""

from random import Random

from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.bots import play_on
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.engine.game import new_game
from runewars_core.engine.geometry import Pose
from runewars_core.engine.setup import Settings

CARDS = builtin_catalogue()


def duel(ours, theirs, *changes, objective="demoralize-their-forces"):
    """Units a1 and b1, each (card, width, ranks), with the one terrain piece out of the way."""
    armies = tuple(Army(CARDS.units[u[0]].faction, (ArmyUnit(*u),)) for u in (ours, theirs))
    settings = Settings("standard", deployment="standoff", objective=objective, terrain=("forest",))
    setting_up = play_on(new_game(settings, armies, CARDS), ("random", "random"), Random(0))
    game = next(game for game in setting_up if game.board.phase == "command")
    aside = cmd.MoveTerrain(Pose(1600, 450, 90), "t1")
    return game.play(None, cmd.Adjust((aside, *changes)))


def facing(ours, theirs):
    """The changes that put a1 and b1 at those (x, y, facing)."""
    return cmd.MoveUnit("a1", Pose(*ours)), cmd.MoveUnit("b1", Pose(*theirs))


def ordering(game, seat, action, modifier=None):
    """Give a seat's only unit that action, with that modifier or else one that cannot count."""
    [unit] = game.board.in_play(seat)
    card = game.board.card(unit)
    first = next(i for i, each in enumerate(card.actions) if each.kind == action)
    colour = card.actions[first].colour
    second = next(
        i
        for i, each in enumerate(card.modifiers)
        if (each.icons == modifier if modifier else each.colour not in (colour, "white"))
    )
    decision = next(d for d in game.decisions if d.seat == seat)
    return game.play(seat, cmd.SetOrders(decision.id, {unit.id: cmd.Dials(first, second)}))
