"""Undo appends a retraction, and is free only where it could not be a peek or a reroll."""

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.game import Game
from runewars_core.engine.history import log
from runewars_core.engine.verify import verify
from tests.engine.game_builders import answer, asked, battle, first_round, full_game, played_until


def test_ones_own_choice_comes_back_freely_and_nothing_is_erased():
    before = played_until(full_game(), "deploy-unit")
    chosen = answer(before, asked(before).options[0].id)
    undone = chosen.play(asked(before).seat, cmd.Undo())
    assert (undone.board, asked(undone).kind) == (before.board, "deploy-unit")
    assert undone.entries[:-1] == chosen.entries
    assert Game.load(undone.entries).board == before.board
    with pytest.raises(Stale):
        undone.play(asked(before).seat, cmd.Choose(asked(before).id, asked(before).options[0].id))


def _after_a_roll():
    game = battle()
    roll = next(e for e in game.entries[2:] if isinstance(e.command, cmd.Draw) and not e.at_rest)
    return game.at(roll.sequence), roll.seat


@pytest.mark.parametrize("reply", ["yes", "no"])
def test_past_a_roll_it_needs_the_opponent(reply):
    game, seat = _after_a_roll()
    request = game.play(seat, cmd.Undo())
    assert (asked(request).kind, asked(request).seat) == ("allow-undo", 1 - seat)
    back = game.at(asked(request).request.to)
    answered = answer(request, reply)
    assert answered.board == (back if reply == "yes" else game).board
    report = verify(played_until(answered, lambda g: g.finished).entries)
    listed = [override.what for override in report.overrides]
    assert (report.ok, listed) == (True, ["reroll"] if reply == "yes" else [])


def test_a_reveal_cannot_be_taken_back_alone():
    game = played_until(first_round(), "activate")
    revealed = answer(game, asked(game).options[0].id)
    assert asked(revealed.play(asked(game).seat, cmd.Undo())).kind == "allow-undo"


def test_a_judge_needs_nobody():
    game, _seat = _after_a_roll()
    assert game.play(None, cmd.Undo(2)).board == game.at(2).board


def test_there_may_be_nothing_to_take_back():
    for command in (cmd.Undo(), cmd.Undo(99), cmd.Undo(-1)):
        with pytest.raises(Refused):
            first_round().play(0, command)


def test_boards_follow_an_undo_backwards():
    game = _after_a_roll()[0].play(None, cmd.Undo(4))
    boards = list(log.boards(game.entries))
    assert boards[-1] == boards[3] == log.fold(game.entries)


def test_work_in_progress_from_older_rules_restarts_one_activation():
    game, _seat = _after_a_roll()
    line = log.encode_entry(game.entries[-1]).replace(b'"frame":"', b'"frame":"old-')
    old = Game.load([*game.entries[:-1], log.decode_entry(line)])
    assert (old.resumable, old.decisions) == (False, ())
    assert asked(old.restarted()).kind == "activate"
