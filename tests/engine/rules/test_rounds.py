"""Orders, initiative, the End phase and the end of the game."""

from random import Random

import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Result
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.game import new_game
from runewars_core.engine.setup import Settings
from runewars_core.engine.view import view
from tests.engine.game_builders import (
    answer,
    asked,
    first_round,
    full_game,
    played_until,
    set_orders,
)
from tests.engine.table import Table

# Rallies and reforms: nobody moves. Initiative: a1 3, a2 2, a3 3, a4 3; b1 4, b2 3, b3 2, b4 3.
QUIET = {"a1": (2, 5), "a2": (3, 4), "a3": (4, 6), "a4": (3, 1)}
QUIET |= {"b1": (2, 4), "b2": (4, 6), "b3": (2, 3), "b4": (6, 6)}


def quiet_round(game):
    number = game.board.round
    game = set_orders(set_orders(game, 0, **QUIET), 1, **QUIET)
    while game.board.round == number and not game.finished:
        game = answer(game, asked(game).options[0].id).settled(Random(number))
    return game


def events(game, kind):
    return [event for entry in game.entries for event in entry.events if isinstance(event, kind)]


@pytest.mark.rule("GAME-9")
def test_the_introductory_battle():
    board = first_round().board
    assert (board.setup.area, board.first_player, board.terrain) == ((900, 900), 0, {})
    assert [sum(len(u.trays) for u in board.in_play(seat)) for seat in (0, 1)] == [8, 8]
    assert [board.card(unit).faction for unit in board.in_play()] == ["daqan"] * 4 + ["waiqar"] * 4


@pytest.mark.rule("GAME-1", "GAME-6", "GAME-9", "MOD-7")
def test_eight_rounds_of_three_phases_and_level_trays_draw():
    game = first_round()
    while not game.finished:
        game = quiet_round(game)
    assert [(e.round, e.first_player) for e in events(game, ev.RoundStarted)] == [
        (number, (number + 1) % 2) for number in range(1, 9)
    ]
    assert [e.phase for e in events(game, ev.PhaseStarted)] == ["activation", "end"] * 8
    assert [len(e.faces) for e in events(game, ev.EnergyCast)] == [5] * 8
    assert game.board.result == Result(None, (8, 8), "played")


@pytest.mark.rule("GAME-2")
def test_orders_can_be_changed_until_both_players_are_done():
    game = set_orders(set_orders(first_round(), 0, default=(0, 0)), 0, default=(1, 1))
    assert (game.board.phase, game.board.units["a1"].order.action.speed) == ("command", 3)
    revise = cmd.SetOrders(asked(game, 0).id, {})
    with pytest.raises(Stale):
        set_orders(game, 1).play(0, revise)


@pytest.mark.rule("GAME-2")
@pytest.mark.parametrize("orders", [{}, dict.fromkeys(("a1", "a2", "a3", "a4"), (7, 0))])
def test_orders_must_be_on_every_units_dials(orders):
    game = first_round()
    dials = {unit: cmd.Dials(*setting) for unit, setting in orders.items()}
    with pytest.raises(Refused) as refusal:
        game.play(0, cmd.SetOrders(asked(game, 0).id, dials))
    assert refusal.value.rule == "GAME-2"


@pytest.mark.rule("GAME-3", "GAME-4")
def test_units_act_by_initiative_and_players_alternate_on_ties():
    game = quiet_round(quiet_round(first_round()))
    assert [event.unit for event in events(game, ev.ActivationStarted)] == [
        *("a2", "b3", "a1", "b2", "a3", "b4", "a4", "b1"),
        *("b3", "a2", "b2", "a1", "b4", "a3", "a4", "b1"),
    ]


@pytest.mark.rule("GAME-3", "GAME-4")
def test_a_unit_cannot_jump_the_queue_nor_a_player_answer_for_the_other():
    game = set_orders(set_orders(first_round(), 0, **QUIET), 1, **QUIET)
    for seat, unit, rule in ((0, "a1", "GAME-3"), (1, "a2", "GAME-4")):
        with pytest.raises(Refused) as refusal:
            game.play(seat, cmd.Choose(asked(game).id, unit))
        assert refusal.value.rule == rule


@pytest.mark.rule("GAME-5")
def test_a_tool_is_secret_until_its_unit_activates():
    game = answer(set_orders(set_orders(first_round(), 0, **QUIET), 1, **QUIET), "a2")
    shown = [unit.id for unit in view(game, 1).board.in_play(0) if unit.order]
    assert shown == ["a2"]


def _last_unit_falls(**settings):
    table = Table(reserves=False, **settings)
    cavalry = table.daqan("oathsworn-cavalry", 2, 1)
    table.daqan("rune-golems", at=(100, 100, 90))
    table.waiqar("reanimate-archers", 2, 1, facing=cavalry)
    return table.reveal(cavalry, "melee").roll("hit hit", "hit hit", "blank")


@pytest.mark.rule("GAME-7")
def test_losing_the_last_unit_loses_at_once():
    assert _last_unit_falls().board.result == Result(0, (20 + 17, 0), "destroyed")


@pytest.mark.rule("GAME-7", "OP-8")
def test_in_a_tournament_the_round_is_played_out():
    table = _last_unit_falls(tournament=True)
    assert table.board.result is None
    assert table.end_round().board.result == Result(0, (20 + 17, 0), "destroyed")


@pytest.mark.rule("OP-14")
def test_at_time_the_round_is_finished_and_scored():
    game = first_round(tournament=True)
    with pytest.raises(Refused):
        game.play(0, cmd.CallTime())
    game = quiet_round(game.play(None, cmd.CallTime()))
    assert (game.board.round, game.board.result.ending) == (1, "time")


@pytest.mark.rule("OP-7")
def test_a_conceders_army_counts_as_destroyed():
    game = played_until(full_game(), "orders").play(1, cmd.Concede())
    assert game.board.result == Result(0, (73, 0), "concession")
    with pytest.raises(Stale):
        game.play(0, cmd.Concede())


@pytest.mark.rule("Q25")
def test_a_tournament_game_has_no_path_previews():
    assert new_game().board.setup.settings.path_previews
    assert not new_game(Settings(tournament=True)).board.setup.settings.path_previews


def test_regenerate_refills_slots_but_not_trays(table):
    table.runes(natural=3)
    reanimates = table.waiqar("reanimates", 2, 2)
    cavalry = table.daqan("oathsworn-cavalry", 2, 1, facing=reanimates)
    table.reveal(cavalry, "melee").roll("hit hit", "hit", "blank").finish()
    assert reanimates.figures == 10
    table.end_round()
    assert (reanimates.figures, reanimates.trays) == (12, 3)
