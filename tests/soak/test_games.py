"""A few dozen checked games, and proof that the checks can fail."""

from random import Random

import pytest
from msgspec.structs import replace

from runewars_core.engine import view
from runewars_core.engine.bots import bot_command
from runewars_core.engine.decisions import Option
from runewars_core.engine.tabletop import mending
from tests.engine.tabletop.test_mending import skirmish
from tests.soak import checked_games, invariants, random_corrections
from tests.soak.invariants import Broken
from tests.soak.random_packs import HOME_MADE


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_an_introductory_battle_keeps_every_invariant(seed):
    played = checked_games.play(seed, "introductory")
    assert (played.failure, played.message) == ("", "")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16))
def test_a_game_between_random_armies_keeps_every_invariant(seed):
    played = checked_games.play(seed)
    assert (played.failure, played.message) == ("", "")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_a_game_that_is_corrected_at_random_ends_and_passes_the_check(seed):
    played = checked_games.play(seed, "unruly")
    assert (played.failure, played.message) == ("", "")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_a_game_that_is_undone_and_amended_at_random_passes_the_check(seed):
    played = checked_games.play(seed, "amended")
    assert (played.failure, played.message) == ("", "")
    assert played.undos
    assert played.amendments


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "bot"), [(0, None), (3, "strong")])
def test_a_game_under_a_rule_pack_keeps_every_invariant(seed, bot):
    assert checked_games.opening(seed, "pack").board.catalogue.units[HOME_MADE]
    played = checked_games.play(seed, "pack", stride=4, bot=bot)
    assert (played.failure, played.message) == ("", "")


def test_an_amendment_that_rewrites_the_log_is_noticed(monkeypatch):
    monkeypatch.setattr(random_corrections, "some_edit", lambda *_: mending.Remove(2))
    monkeypatch.setattr(mending, "amend", lambda game, *_, **__: game.at(1))
    with pytest.raises(Broken, match="rewrote"):
        random_corrections.amended(skirmish(), Random(0))


@pytest.fixture
def game():
    """Seat 0 has set its dials, and seat 1 has not."""
    game = checked_games.opening(0, "introductory").settled(Random(0))
    return game.play(0, bot_command("random", game.board, game.decisions[0], Random(0)))


def changed(board, key, **changes):
    return replace(board, units=board.units | {key: replace(board.units[key], **changes)})


def test_an_overlap_is_noticed(game):
    board = game.board
    with pytest.raises(Broken, match="overlaps"):
        invariants.nothing_overlaps(changed(board, "a2", pose=board.units["a1"].pose), board)
    with pytest.raises(Broken, match="off the table"):
        invariants.nothing_overlaps(changed(board, "a2", pose=replace(board.units["a2"].pose, y=9)))


def test_lost_figures_and_extra_cards_are_noticed(game):
    board = game.board
    with pytest.raises(Broken, match="figures"):
        invariants.figures_add_up(
            board, (), changed(board, "a1", trays=board.units["a1"].trays[:3])
        )
    with pytest.raises(Broken, match="morale"):
        invariants.morale_cards_add_up(replace(board, morale_discards=("betrayal",) * 4), ())


def test_an_option_that_is_refused_is_noticed(game):
    decision = replace(game.decisions[0], form="choice", options=(Option("x", "X"),))
    with pytest.raises(Broken, match="refused its own"):
        invariants.every_option_is_accepted(game.state, decision, Random(0))


def test_a_view_that_shows_dials_is_noticed(game, monkeypatch):
    monkeypatch.setattr(view, "seen_board", lambda board, viewer: board)
    with pytest.raises(Broken, match="dials show"):
        invariants.dials_stay_hidden(game, Random(0))
