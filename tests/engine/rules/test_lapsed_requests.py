from random import Random

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.game import new_game


def test_a_request_about_a_unit_that_a_judge_then_removes_lapses():
    """Otherwise the opponent would be offered an agreement that is refused."""
    game = new_game().settled(Random(0)).play(0, cmd.Adjust((cmd.Wound("b1", 1),)))
    assert game.decisions[0].kind == "allow-adjustment"
    game = game.play(None, cmd.Adjust((cmd.SetFigures("b1", 0),)))
    assert ev.ConsentAnswered(1, agreed=False) in game.entries[-1].events
    assert [decision.kind for decision in game.decisions] == ["orders", "orders"]
