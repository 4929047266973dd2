"""Amending a stored game: who may, what a retry does, and what follows from it."""

from uuid import uuid4

import pytest

from replays import selectors, services
from replays.access import site_access
from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Result
from runewars_core.engine.gamefile import read_game
from runewars_core.engine.history.parts import parts_of
from runewars_core.engine.tabletop import mending
from runewars_core.engine.verify import verify, verify_file
from runewars_core.site.refusals import Conflict, Forbidden
from tests.engine.tabletop.test_mending import RESULT, part, skirmish
from tests.replays.api_player import Guest
from tests.replays.stored_games import access_for, load_game, new_game, send


def recorded(**details):
    """`skirmish`, sent a part at a time."""
    game = new_game(mode="table", settings=skirmish().board.setup.settings, **details)
    for each in parts_of(skirmish().entries):
        send(game, 0, *(entry.command for entry in each.entries))
    game.refresh_from_db()
    return game


@pytest.fixture
def game(db):
    return recorded()


def amend(game, edit, seat=0, **more):
    return services.amend(access=access_for(game, seat), key=uuid4(), edit=edit, **more)


def no_contact():
    return mending.Remove(part(skirmish(), "adjustment").first)


def test_the_api_amends_once_however_often_it_is_sent_and_lists_the_conflict(game, api):
    guest = Guest(api, f"/api/v1/games/{game.public_id}/", game.seat(1).token)
    body, key = {"edit": {"edit": "remove", "at": no_contact().at}, "seen": game.length}, uuid4()
    first, again = (guest.post("amendments/", body, str(key)).json() for _ in range(2))
    assert again == first | {"repeated": True}
    assert "Spearmen, round 1" in first["conflicts"][0]["text"]
    assert guest.post("amendments/", body).status_code == 409
    (listed,) = guest.get("amendments/").json()["amendments"]
    assert (listed["text"], listed["seat"]) == ("Removed: Changes by hand, round 1", 1)
    game.refresh_from_db()
    assert (game.length, game.finished, game.amended) == (first["last"], True, "amended")
    assert verify_file(read_game(selectors.export_of(access_for(game)))).ok


def test_only_players_and_staff_amend(game):
    with pytest.raises(Forbidden):
        amend(game, no_contact(), seat=None)
    services.amend(access=site_access(game), key=uuid4(), edit=no_contact())
    assert [notice.seat for notice in selectors.amendments_of(access_for(game))] == [None]


def test_the_result_of_an_events_game_is_not_the_games_to_change(db):
    game = recorded(event_label="Open")
    with pytest.raises(Conflict, match="at its table"):
        amend(game, mending.CorrectResult(Result(1, (0, 9), "time")))
    assert load_game(game).board.result == RESULT


def test_a_note_and_a_link_follow_their_moment(game, client):
    attack = part(skirmish(), "activation", "spearmen").last
    services.add_note(
        access=access_for(game, 0), key=uuid4(), sequence=attack, text="Oh", public=True
    )
    amend(game, mending.Remove(part(skirmish(), "activation", "oathsworn-cavalry").first))
    now = part(load_game(game), "activation", "spearmen").last
    (note,) = client.get(f"/api/v1/games/{game.public_id}/notes/").json()["notes"]
    assert note["sequence"] == now != attack
    assert client.get(f"{game.get_absolute_url()}?at={attack}").context["at"] == now


def test_undo_after_an_amendment_goes_back_one_submission_and_no_further(game):
    amend(game, mending.Remove(part(skirmish(), "activation", "oathsworn-cavalry").first))
    before = parts_of(load_game(game).entries)
    for undone in (1, 2):
        send(game, 0, cmd.Undo())
        assert parts_of(load_game(game).entries) == before[:-undone]


def test_a_branch_from_inside_an_amendment_passes_the_check(game):
    amend(game, no_contact())
    at = part(load_game(game), "checkpoint").last
    branch = services.branch(access=access_for(game, 0), key=uuid4(), at=at)
    assert verify(load_game(branch).entries).findings == ()
    assert load_game(branch).board.units == load_game(game).at(at).board.units
