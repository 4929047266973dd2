"""Likely moves: offered to everyone, worked out once, and stored only when a player accepts."""

from uuid import uuid4

import pytest
from django.core.cache import cache

from replays import services
from replays.selectors import likely_moves as selector
from runewars_core.engine import events as ev
from runewars_core.engine.commands import Checkpoint, MoveUnit, Reveal
from runewars_core.engine.geometry import Pose
from runewars_core.engine.history import log
from runewars_core.engine.present.likely_round import checkpointed_round
from runewars_core.engine.tabletop.mending import SetCheckpoint
from runewars_core.engine.unit import Order
from runewars_core.engine.verify import verify
from runewars_core.site.web.rate_limits import LIMITS, Limit
from tests.frontend.review.round_games import checkpointed_game
from tests.replays.stored_games import access_for, load_game, new_game, send

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    cache.clear()
    return checkpointed_game()


@pytest.fixture
def likely(client, game):
    """With choices, it is a POST."""

    def ask(*choices, seat=0, round=1, key=None):
        url = f"/games/{game.public_id}/likely/?round={round}"
        headers = {
            "Seat-Token": "" if seat is None else game.seat(seat).token,
            "Accept": "application/json",
            "Idempotency-Key": str(key or uuid4()),
        }
        if not choices:
            return client.get(url, headers=headers)
        return client.post(url, {"choices": choices}, "application/json", headers=headers)

    return ask


def by_unit(response):
    return {one["unit"]: one for one in response.json()}


def choice(one, index=0, **more):
    return {"unit": one["unit"], "offer": one["offers"][index]["id"], **more}


def accepted(game):
    events = [e for entry in log.not_undone(load_game(game).entries) for e in entry.events]
    return [event.inferred for event in events if isinstance(event, ev.MovesInferred)]


def test_anyone_is_told_the_likely_moves_and_nothing_is_stored(likely, game):
    offered = by_unit(likely(seat=None))
    words = {unit: [offer["words"] for offer in one["offers"]] for unit, one in offered.items()}
    assert words == {"a1": ["march, straight 2"], "b1": ["march, straight 3"]}
    assert b'"text":"likely"' in likely(seat=None).content
    assert len(load_game(game).entries) == game.length
    assert likely(choice(offered["a1"]), seat=None).status_code == 403
    assert [likely(round=round).json() for round in (0, 3, "x")] == [[]] * 3


def test_accepting_keeps_the_boards_the_result_and_the_check(likely, game):
    before = load_game(game)
    assert likely(*map(choice, likely().json())).status_code == 200
    after = load_game(game)
    assert after.entries[: game.length] == before.entries
    assert after.board == before.board
    for number in (1, 2):
        was, now = (checkpointed_round(each.entries, number) for each in (before, after))
        assert now.after.units == was.after.units
    assert verify(after.entries).ok
    assert {each.unit: each.moves[0].template.speed for each in accepted(game)} == {
        "a1": 2,
        "b1": 3,
    }
    assert all(one["accepted"] for one in likely(seat=None).json())


def test_one_unit_at_a_time_with_a_change_of_mind(likely, game):
    offered = by_unit(likely())
    likely(choice(by_unit(likely(round=2))["a1"]), round=2)
    likely(choice(offered["a1"]))
    likely(choice(offered["b1"], -1), seat=1)  # none of them
    assert sorted((each.unit, len(each.moves)) for each in accepted(game)) == [
        ("a1", 1),
        ("a1", 1),
        ("b1", 0),
    ]
    likely({"unit": "a1", "offer": ""}, choice(offered["b1"], dials={"action": 1, "modifier": 0}))
    board = load_game(game).board
    card, (first, second) = board.card(board.units["b1"]), accepted(game)
    assert (first.order.action, first.order.modifier) == (card.actions[1], card.modifiers[0])
    assert (first.unit, second.unit) == ("b1", "a1")


def test_the_second_time_adds_nothing(likely, game):
    chosen, key = choice(likely().json()[0]), uuid4()
    likely(chosen, key=key)
    length = len(load_game(game).entries)
    assert [likely(chosen, key=again).status_code for again in (key, None)] == [200, 200]
    assert len(load_game(game).entries) == length


@pytest.mark.parametrize(
    ("change", "status"),
    [({"offer": "old"}, 409), ({"unit": "zz"}, 409), ({"dials": {"action": 99}}, 400)],
)
def test_what_was_not_offered_is_refused_whole(likely, game, change, status):
    first, second = map(choice, likely().json())
    assert likely(first, second | change).status_code == status
    assert len(load_game(game).entries) == game.length


def test_a_round_is_worked_out_once_whoever_asks_and_whatever_is_accepted(likely, monkeypatch):
    asked, real = [], selector.likely_moves
    monkeypatch.setattr(selector, "likely_moves", lambda *b: asked.append(b) or real(*b))
    likely(seat=None)
    likely(choice(likely().json()[0]))
    likely(seat=1)
    assert len(asked) == 1


def test_strangers_cannot_use_up_the_players_allowance(likely, monkeypatch):
    monkeypatch.setitem(LIMITS, "likely-moves-anonymous", Limit(1, 60))
    assert [likely(seat=None, round=round).status_code for round in (1, 1, 2)] == [200, 200, 429]
    assert likely(round=2).status_code == 200


def test_placing_one_unit_again_keeps_the_moves_accepted_for_the_others(likely, game):
    changes = load_game(game).entries[2].command.changes
    likely(*map(choice, likely().json()))
    edit = SetCheckpoint(1, (changes[0], MoveUnit("b1", Pose(450, 450, 270))))
    services.amend(access=access_for(game, 0), key=uuid4(), edit=edit)
    assert [each.unit for each in accepted(game)] == ["a1"]


def test_a_recorded_activation_gets_no_guess_and_survives_in_the_round_that_ends_the_game(client):
    game = new_game(mode="table")
    send(game, 0, *[Checkpoint()] * 8)
    board = load_game(game).board
    units = [board.units[key] for key in ("a1", "b1")]
    send(game, 0, Reveal("", "a1", Order(board.card(units[0]).actions[0])), accept=True)
    ahead = board.catalogue.measures.straight[2]
    moves = [MoveUnit(u.id, Pose(*u.pose.point(0, ahead), u.pose.facing)) for u in units]
    send(game, 0, Checkpoint(tuple(moves)))
    before, url = load_game(game), f"/games/{game.public_id}/likely/?round=8"
    seat = {"Seat-Token": game.seat(0).token}
    (only,) = client.get(url, headers=seat).json()
    client.post(url, {"choices": [choice(only)]}, "application/json", headers=seat)
    assert [each.unit for each in accepted(game)] == ["b1"]
    assert before.finished
    assert load_game(game).board == before.board
    assert verify(load_game(game).entries).ok
