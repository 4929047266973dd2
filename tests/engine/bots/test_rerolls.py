from random import Random

from runewars_core.engine import commands as cmd
from runewars_core.engine.bots import bot_command
from tests.engine.bots.positions import duel, facing, ordering

TARGET = ("reanimates", 2, 2)


def rerolled(attacker, action, gap, faces):
    """The faces that `strong` rerolls after that first roll."""
    game = duel(attacker, TARGET, *facing((500, 400, 90), (500, 400 + gap, 270)))
    game = ordering(ordering(game, 0, action), 1, "rally")
    while (decision := game.decisions[0]).kind != "reroll":
        command = bot_command("tactical", game.board, decision, Random(0))
        rolling = decision.chance and game.board.attack
        game = game.play(decision.seat, cmd.Draw(decision.id, faces) if rolling else command)
    chosen = bot_command("strong", game.board, decision, Random(0)).options
    return [option.die.face for option in decision.options if option.id in chosen]


def test_surges_that_only_buy_a_step_are_rerolled_for_hits():
    archers = ("deepwood-archers", 3, 2)
    assert rerolled(archers, "ranged", 300, ("surge surge", "hit")) == ["surge surge"]


def test_surges_that_buy_a_sure_hit_are_kept():
    # No blue face has two hits, so a reroll cannot do better.
    scouts = ("outland-scouts", 2, 2)
    assert rerolled(scouts, "melee", 0, ("surge surge", "accuracy")) == ["accuracy"]
