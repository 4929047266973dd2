"""The hard bot thinks on a worker. The easy bot's mind stands in for its search, to be quick."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from replays import services
from replays.models import StoredGame
from replays.services import SeatHolder, bot_turns, turns
from runewars_core.engine import commands as cmd
from runewars_core.engine.bots import BOTS
from tests.replays.stored_games import access_for, load_game, new_game, orders, send, uploaded

AGAINST_HARD = (SeatHolder("Ana", mine=True), SeatHolder(bot="strong"))


@pytest.fixture
def thoughts(monkeypatch):
    """Each decision that the bot thought about. `meanwhile` happens during its first."""

    class Thoughts(list):
        meanwhile = None

    def think(board, decision, rng):
        seen.append(decision.kind)
        if seen.meanwhile and len(seen) == 1:
            seen.meanwhile()
        return BOTS["tactical"](board, decision, rng)

    seen = Thoughts()
    monkeypatch.setitem(BOTS, "strong", think)
    return seen


def bot_orders(game):
    entries = load_game(game).entries
    return [e for e in entries if e.seat == 1 and isinstance(e.command, cmd.SetOrders)]


def test_no_request_thinks_and_the_worker_holds_no_lock(transactional_db, thoughts, monkeypatch):
    monkeypatch.setattr(turns, "wake_bot", lambda public_id: None)
    game = new_game(players=AGAINST_HARD)
    send(game, 0, orders(game, 0))
    assert thoughts == []
    locked = []
    thoughts.meanwhile = lambda: locked.append(connection.in_atomic_block)

    bot_turns.play_bot(game.public_id)

    assert locked == [False]
    game.refresh_from_db()
    assert (game.awaited, game.thinking_since) == ([0], None)


def test_the_opponents_orders_do_not_make_it_think_again(db, thoughts):
    game = new_game(players=AGAINST_HARD)
    thoughts.meanwhile = lambda: send(game, 0, orders(game, 0))
    bot_turns.play_bot(game.public_id)
    assert thoughts.count("orders") == len(bot_orders(game)) == 1


def test_an_answer_for_a_position_that_has_changed_is_dropped(db, thoughts):
    game = new_game(players=AGAINST_HARD)
    thoughts.meanwhile = lambda: send(game, 0, cmd.Adjust((cmd.SetFigures("b1", 0),)))
    bot_turns.play_bot(game.public_id)
    (given,) = bot_orders(game)
    assert "b1" not in given.command.orders


def test_two_workers_give_one_answer(db, thoughts):
    game = new_game(players=AGAINST_HARD)
    thoughts.meanwhile = lambda: bot_turns.play_bot(game.public_id)
    bot_turns.play_bot(game.public_id)
    assert len(bot_orders(game)) == 1


def test_the_sweep_wakes_a_bot_whose_task_was_lost(worker, thoughts):
    game = new_game(players=AGAINST_HARD)
    with worker():
        bot_turns.wake_lost_bots()
    assert not bot_orders(game)
    StoredGame.objects.update(thinking_since=timezone.now() - timedelta(minutes=1))
    with worker():
        bot_turns.wake_lost_bots()
    assert len(bot_orders(game)) == 1


def test_a_fault_in_the_search_does_not_leave_the_game_stuck(db, thoughts):
    game = new_game(players=AGAINST_HARD)
    thoughts.meanwhile = lambda: 1 / 0
    bot_turns.play_bot(game.public_id)
    assert len(bot_orders(game)) == 1


@pytest.mark.slow
@pytest.mark.one_database
def test_playing_on_takes_a_level(worker, thoughts):
    access = access_for(uploaded())
    with worker():
        game = services.branch(access=access, key=uuid4(), at=1, opponent="bot", level="strong")
    assert (game.seat(1).bot, thoughts) == ("strong", ["orders"])
