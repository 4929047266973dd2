"""Of an event's choices and a game's, the stricter stand. No player opens a list alone."""

import importlib
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.apps import apps
from django.test import Client

from replays import services as games
from replays.access import site_access
from replays.models import StoredGame
from runewars_core.engine import commands
from runewars_core.engine.board import Result
from runewars_core.site.refusals import Forbidden
from tests.replays.stored_games import access_for, new_game, play_until_a_unit_acts, send
from tests.tournaments.event_day import ARMY, Day
from tournaments import eventfile, services
from tournaments.models import Entrant


@pytest.fixture
def day(user):
    day = Day(user, swiss_rounds=1)
    for name in ("Ana", "Ben", "Cy", "Dee"):
        day.add(name, army="Reanimates 3x2" if name == "Ben" else ARMY)
    day.seat("Ana Ben", "Cy Dee")
    return day


def start(day, name="Ana"):
    return day.do.start_game(table=day.table(name), mode="online").game


def choose(day, game, **changes):
    games.update_game(access=access_for(game, user=day.user), changes=changes)


def in_force(game):
    return StoredGame.objects.values_list("visibility", "spectator_delay").get(pk=game.pk)


def opens(game):
    return Client().get(game.get_absolute_url()).status_code == 200


def phone(day, name):
    client = Client()
    client.get(f"/p/{day[name].token}/")
    return client


def finish(day):
    day.finish_round()
    day.do.finish_event()


def test_a_private_game_stays_private_whatever_its_event_does(day):
    day.do.update_event(changes={"lists_shown": True})
    game = start(day)
    assert opens(game)
    choose(day, game, visibility="private", spectator_delay=300)
    for changes in ({"listed": True}, {"lists_shown": False}, {"lists_shown": True}):
        day.do.update_event(changes={**changes, "spectator_delay": 20})
        assert in_force(game) == ("private", 300)
    finish(day)
    assert not opens(game)


def test_a_game_can_be_made_private_while_its_event_still_hides_it(day, client, user):
    game = start(day)
    client.force_login(user)
    address = f"{game.get_absolute_url()}settings/"
    assert "Its event keeps it private for now" in client.get(address).text
    form = {"visibility": "private", "spectator_delay": 0, "name_0": "Ana", "name_1": "Ben"}
    assert client.post(address, form).status_code == 302
    day.do.update_event(changes={"lists_shown": True})
    assert not opens(game)


def test_a_game_is_no_more_open_than_its_event(day):
    day.do.update_event(changes={"spectator_delay": 120})
    game = start(day)
    choose(day, game, visibility="public", spectator_delay=0)
    assert in_force(game) == ("private", 120)


@pytest.mark.parametrize(
    ("own", "hidden", "shown"),
    [("private", "private", "private"), ("unlisted", "private", "unlisted")],
)
def test_attaching_a_game_opens_neither_it_nor_the_lists(day, user, own, hidden, shown):
    game = new_game(user, mode="table", visibility=own)
    day.do.attach_game(table=day.table("Ana"), game=game)
    assert in_force(game)[0] == hidden
    day.do.update_event(changes={"lists_shown": True, "listed": True})
    assert in_force(game)[0] == shown


def test_someone_elses_game_is_not_linked_while_lists_are_hidden(day, make_user, client):
    game = new_game(make_user("other"))
    table = day.do.attach_game(table=day.table("Ana"), game=game)
    doors = ("/events/test-open/rounds/1/", f"/api/v1/events/test-open/tables/{table.pk}/")
    assert [game.public_id in client.get(door).text for door in doors] == [False, False]
    day.do.update_event(changes={"lists_shown": True})
    assert [game.public_id in client.get(door).text for door in doors] == [True, True]


@pytest.mark.parametrize("parting", ["detach", "delete"])
def test_parting_from_its_event_opens_no_game(day, parting):
    day.do.update_event(changes={"spectator_delay": 60})
    game = start(day)
    if parting == "detach":
        day.do.detach_game(table=day.table("Ana"))
    else:
        services.delete_event(event=day.event, actor=day.organizer)
    games.update_game(access=site_access(game), changes={"title": "A"})
    assert in_force(game) == ("private", 60)


def test_a_game_whose_table_was_changed_still_follows_its_event(day):
    day.do.update_event(changes={"lists_shown": True})
    game = start(day)
    table = day.table("Ana")
    services.seating.reseat(table, table.a, table.b)
    day.player("Ana").erase_name(entrant=day["Ana"])
    day.do.update_event(changes={"lists_shown": False})
    assert not opens(game)
    assert StoredGame.objects.get(pk=game.pk).names == ("Player 1", "Ben")


def test_a_branch_is_no_more_open_than_the_event_of_its_game(day, user):
    game = start(day)
    send(game, 0, commands.Concede())
    branch = games.branch(access=access_for(game, user=user), key=uuid4(), at=1)
    choose(day, branch, visibility="unlisted")
    assert not opens(branch)
    day.do.update_event(changes={"lists_shown": True})
    assert opens(branch)
    day.do.update_event(changes={"lists_shown": False})
    assert not opens(branch)


def test_a_restored_copy_keeps_each_games_choices_and_is_unlisted(day, user):
    day.do.update_event(changes={"lists_shown": True, "listed": True})
    choose(day, start(day), visibility="private", spectator_delay=45)
    start(day, "Cy")
    saved = eventfile.read(eventfile.write(day.event), "day")
    copy = eventfile.restore_event(user=user, key=uuid4(), saved=saved)
    assert [in_force(table.game) for table in copy.tables.all()] == [
        ("private", 45),
        ("unlisted", 0),
    ]
    assert len(copy.slug) >= len("test-open-") + 10


@pytest.mark.parametrize("mode", ["table", "online"])
def test_a_player_reads_no_hidden_list_until_the_opponent_agrees(day, mode):
    ana, ben, me = phone(day, "Ana"), phone(day, "Ben"), "/events/test-open/me/"
    for _twice in range(2):
        assert day.player("Ana").start_game(table=day.table("Ana"), mode=mode).game is None
    assert not StoredGame.objects.exists()
    assert "Waiting for Ben to agree" in ana.get(me).text
    assert "Ana asks to" in ben.get(me).text
    assert day.player("Ben").start_game(table=day.table("Ben"), mode=mode).game.mode == mode


def test_agreeing_to_one_kind_of_game_starts_no_other(day):
    day.player("Ana").start_game(table=day.table("Ana"), mode="table")
    assert day.player("Ben").start_game(table=day.table("Ben"), mode="online").game is None


def test_a_request_ends_when_it_is_refused_or_its_players_change(day):
    day.player("Ana").start_game(table=day.table("Ana"), mode="table")
    with pytest.raises(Forbidden):
        day.player("Cy").decline_game(table=day.table("Ana"))
    day.player("Ben").decline_game(table=day.table("Ben"))
    assert day.player("Ben").start_game(table=day.table("Ben"), mode="table").game is None
    day.do.swap_players(round=day.round, first=day["Ana"], second=day["Cy"])
    assert day.player("Cy").start_game(table=day.table("Cy"), mode="table").game is None


def test_staff_see_a_request_and_can_agree(day, client, user):
    table = day.player("Ana").start_game(table=day.table("Ana"), mode="table")
    client.force_login(user)
    assert "Ana asks to record" in client.get(f"/events/test-open/tables/{table.pk}/").text
    assert day.do.start_game(table=table, mode="table").game


def test_the_end_opens_only_the_games_that_were_played_and_reopening_closes_them(day):
    played, conceded = start(day), start(day, "Cy")
    play_until_a_unit_acts(played)
    send(conceded, 0, commands.Concede())
    finish(day)
    assert (opens(played), opens(conceded)) == (True, False)
    assert conceded.public_id not in Client().get("/events/test-open/rounds/1/").text
    day.do.reopen_event()
    assert not opens(played)


def test_a_table_that_recorded_only_its_result_has_played(day):
    game = day.do.start_game(table=day.table("Ana"), mode="table").game
    send(game, 0, commands.DeclareResult(Result(0, (120, 80), "played")))
    finish(day)
    assert opens(game)


def test_the_releases_games_become_no_more_public_when_migrated(day):
    following, closed = start(day), start(day, "Cy")
    play_until_a_unit_acts(following)
    alone = new_game(visibility="private", spectator_delay=30)
    finish(day)
    # As the release stored them, with the columns that the migration before this one adds.
    Entrant.seats.through.objects.all().delete()
    StoredGame.objects.update(own_visibility="unlisted", event_visibility="public", played=False)
    StoredGame.objects.filter(pk=closed.pk).update(visibility="private", spectator_delay=90)
    migration = "tournaments.migrations.0006_games_follow_the_stricter_choice"
    models = {"Game": StoredGame, "Table": apps.get_model("tournaments", "Table")}
    as_named_then = SimpleNamespace(get_model=lambda _app, name: models[name])
    importlib.import_module(migration).split_choices(as_named_then, None)
    day.do.update_event(changes={"lists_shown": True, "listed": False})
    choose(day, following, title="Kept")
    assert [in_force(game) for game in (following, closed, alone)] == [
        ("unlisted", 0),
        ("private", 90),
        ("private", 30),
    ]
    assert list(StoredGame.objects.filter(played=True)) == [following]
