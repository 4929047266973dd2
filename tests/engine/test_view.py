"""What the opponent and a spectator may see."""

import msgspec
import pytest

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.gamefile import write_game
from runewars_core.engine.history import log
from runewars_core.engine.view import PUBLIC_EVENTS, exportable, seen_board, seen_entries, view
from tests.engine.game_builders import answer, battle, first_round, set_orders
from tests.engine.rules.test_rounds import QUIET

SECRET_EVENTS = {ev.OrdersSet, ev.OrderChanged, ev.OrderSeen, ev.MoralePeeked}


def test_every_event_is_public_or_known_to_be_secret():
    assert set(ev.Event.__subclasses__()) == PUBLIC_EVENTS | SECRET_EVENTS


@pytest.mark.parametrize("viewer", [1, None])
def test_hidden_dials_change_nothing_that_others_get(viewer):
    """In one game the Spearmen are tied with Kari for initiative, and in the other they are not."""
    start, seen = first_round(), []
    for spearmen in ((2, 5), (7, 0)):
        game = set_orders(start, 0, **{**QUIET, "a1": spearmen, "a2": (0, 0)})
        game = answer(answer(set_orders(game, 1, **QUIET), "b3"), "turn-0")
        entries = [msgspec.structs.replace(e, time=0) for e in seen_entries(game.entries, viewer)]
        seen.append(
            (msgspec.json.encode((view(game, viewer), entries)), write_game(exportable(game)))
        )
    assert seen[0] == seen[1]


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_the_entries_that_a_viewer_sees_fold_to_the_board_they_see(viewer):
    entries = battle().entries
    pairs = zip(log.boards(seen_entries(entries, viewer)), log.boards(entries), strict=True)
    assert all(seen == seen_board(whole, viewer) for seen, whole in pairs)


def test_the_hash_and_the_whole_log_come_out_only_at_the_end():
    game = set_orders(first_round(), 0)
    assert (view(game, 0).final_hash, len(exportable(game))) == ("", 2)
    over = game.play(1, cmd.Concede())
    assert (view(over, None).final_hash, exportable(over)) == (over.entries[-1].hash, over.entries)
