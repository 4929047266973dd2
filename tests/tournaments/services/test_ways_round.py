"""Roundabout ways to what a role may not have, each of several steps that are allowed."""

from uuid import uuid4

import pytest

from frontend.standings import recordings
from replays import services as games
from replays.access import access_to, site_access
from replays.models import StoredGame
from runewars_core.engine.gamefile import read_game
from runewars_core.site.refusals import Conflict, NotFound
from tests.replays.stored_games import access_for, new_game, orders, send
from tests.tournaments.event_day import ARMY, Day
from tournaments import eventfile, selectors
from tournaments.devices import Device
from tournaments.permissions import Actor, actor_for
from tournaments.publishing.selectors import public_event


@pytest.fixture
def day(user):
    day = Day(user)
    for name in ("Ana", "Ben"):
        day.add(name, army=ARMY)
    day.seat("Ana Ben")
    return day


def start(day):
    return day.do.start_game(table=day.table("Ana"), mode="online").game


def claim(day, name, user):
    day.by(actor_for(day.event, user, day[name].token)).claim_entrant(entrant=day[name])


def test_linking_ones_own_game_to_an_event_does_not_open_the_opponents_seat(day, user, make_user):
    table = day.do.attach_game(table=day.table("Ana"), game=new_game(user))
    with pytest.raises(NotFound):
        selectors.seat_in_game(table, day["Ben"])
    day.staff(friend := make_user("friend"), "judge")
    assert not access_for(table.game, user=friend).judge


def test_a_linked_game_keeps_its_delay_and_its_privacy(day, make_user, monkeypatch):
    day.do.update_event(changes={"lists_shown": True})
    game = new_game(make_user("stranger"), spectator_delay=600)
    send(game, 0, orders(game, 0))
    day.do.attach_game(table=day.table("Ana"), game=StoredGame.objects.get())

    def saved():
        return eventfile.read(eventfile.write(day.event), "file").rounds[0].tables[0].game

    assert len(read_game(saved().fetch().encode()).lines) == 1
    monkeypatch.setattr(recordings, "standalone_html", lambda seen, **_: str(len(seen.entries)))
    event = public_event(day.event.slug)
    assert recordings.standalone_replay(event, event.rounds[0].tables[0], "index.html") == b"1"

    games.update_game(access=site_access(game), changes={"visibility": "private"})
    assert saved() is None


def test_a_judge_who_plays_does_not_judge_that_game(day, make_user):
    game = start(day)
    day.staff(judge := make_user("judge"), "judge")
    assert access_to(game, judge).judge
    claim(day, "Ana", judge)
    with pytest.raises(NotFound):
        access_to(game, judge)


def test_a_hidden_events_staff_cannot_publish_its_games(day, user, owner):
    game = start(day)
    day.by(actor_for(day.event, owner)).hide_event(hidden=True)
    with pytest.raises(NotFound):
        access_for(game, user=user)


def test_renewing_a_link_takes_back_all_that_it_gave(day, make_user):
    taking = {"key": uuid4(), "token": day.event.find_token, "entrant": day["Ana"]}
    taking["device"] = Device("1")
    day.by(Actor()).collect_link(**taking)
    claim(day, "Ana", impostor := make_user("impostor"))
    game = start(day)
    tokens = [seat.token for seat in game.both_seats]
    games.hand_out_seat(seat=game.seat(0), key=uuid4(), user=impostor)

    day.do.renew_link(entrant=day["Ana"])

    assert actor_for(day.event, impostor).entrant is None
    with pytest.raises(Conflict):
        day.by(Actor()).collect_link(**taking)
    game = StoredGame.objects.get()
    assert access_to(game, impostor, tokens).seats == (1,)
    seat = selectors.seat_in_game(day.table("Ana"), day["Ana"])
    games.hand_out_seat(seat=seat, key=uuid4(), user=None)
    assert access_to(game, tokens=[seat.token]).seats == (0,)
