"""Photos of an event's game: ending its record after the slip, and removal by the staff."""

from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from replays import selectors
from replays.models import StoredGame
from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Result
from runewars_core.engine.verify import verify
from tests.replays.reported_games import photographed
from tests.replays.stored_games import access_for, load_game, new_game, send
from tests.tournaments.event_day import ARMY, Day
from tournaments import tasks
from tournaments.models import Entrant, Table
from tournaments.services.late_games import end_as_confirmed

OFFER = "End the game with this result"


@pytest.fixture
def day(user):
    day = Day(user, pairings_public=True, lists_shown=True)
    day.add("Ana", army=ARMY)
    day.add("Ben", army="Reanimates 3x2")
    day.seat("Ana Ben")
    return day


@pytest.mark.parametrize(("ending", "seat_of_a"), [("played", 0), ("played", 1), ("concession", 0)])
def test_a_record_ends_in_one_tap_with_its_tables_result(day, client, ending, seat_of_a):
    game = day.player("Ana").start_game(table=day.table("Ana"), mode="table").game
    Table.objects.update(seat_of_a=seat_of_a)
    photographed(game, 1, seat_of_a)
    home, photos = f"/p/{day['Ana'].token}/", f"/games/{game.public_id}/photos/"
    client.get(home)
    client.get(reverse("events:table-game", args=[day.event.slug, day.table("Ana").pk]))
    pages = home, photos, game.play_url, game.get_absolute_url()

    def offered():
        return [OFFER in client.get(page, follow=True).text for page in pages]

    assert not any(offered())
    assert client.post(photos, {"end": ""}).status_code == 409
    result = day.score("Ana", 120, 45, ending, wins=True).result
    assert all(offered())
    assert Client().post(photos, {"end": ""}).status_code == 403
    assert not selectors.shared_photos(game)

    for _tap in range(2):
        assert client.post(photos, {"end": ""}).url == game.get_absolute_url()
    tasks.propose_what_was_missed()
    table = day.table("Ana")
    scores = table.game.score_0, table.game.score_1
    assert (scores[seat_of_a], scores[1 - seat_of_a]) == (result.score_a, result.score_b)
    assert table.game.winner == seat_of_a
    assert len(selectors.shared_photos(table.game)) == 1
    assert (table.result, table.reports.count()) == (result, 0)
    assert not any(offered())


@pytest.mark.parametrize("seat_of_a", [0, 1])
def test_a_record_that_ended_with_its_tables_result_follows_each_correction(day, seat_of_a):
    game = day.player("Ana").start_game(table=day.table("Ana"), mode="table").game
    Table.objects.update(seat_of_a=seat_of_a)
    day.score("Ana", 120, 45)
    end_as_confirmed(access=access_for(game, 0), key=uuid4())

    def shown():
        game = StoredGame.objects.get()
        scores = game.score_0, game.score_1
        assert verify(load_game(game).entries).ok
        return scores[seat_of_a], scores[1 - seat_of_a], game.winner == seat_of_a

    table = day.score("Ana", 45, 120, reason="Backwards")
    assert shown() == (45, 120, False)
    table = day.do.undo_result(table=table, version=table.version)
    assert shown() == (120, 45, True)
    day.do.undo_result(table=table, version=table.version, clear=True)
    day.score("Ana", 130, 45)
    assert shown() == (130, 45, True)


def test_a_record_with_a_result_of_its_own_keeps_it(day):
    game = day.player("Ana").start_game(table=day.table("Ana"), mode="table").game
    own = Result(0, (110, 45), "played")
    send(game, 0, cmd.DeclareResult(own))
    day.score("Ana", 120, 45)
    day.score("Ana", 45, 120, reason="Backwards")
    assert load_game(StoredGame.objects.get()).board.result == own


@pytest.mark.parametrize("plays_there", [True, False])
def test_staff_remove_a_photo_of_their_players_attached_game_but_not_of_a_strangers(
    day, client, user, django_user_model, plays_there
):
    maker, game = django_user_model.objects.create_user("maker"), new_game(mode="table")
    StoredGame.objects.update(owner=maker, visibility="public", own_visibility="public")
    photographed(game, 1)
    send(game, 0, cmd.Concede())
    if plays_there:
        Entrant.objects.filter(name="Ana").update(user=maker)
    day.do.attach_game(table=day.table("Ana"), game=StoredGame.objects.get())
    page, photo = f"/games/{game.public_id}/photos/", game.photos.get()
    client.force_login(user)
    assert ("Remove the photo" in client.get(page).text) == plays_there
    assert client.post(page, {"move": f"{photo.pk}:3"}).status_code == 403
    client.post(page, {"remove": photo.pk})
    assert game.photos.exists() != plays_there
