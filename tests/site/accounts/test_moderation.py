from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from frontend.accounts.moderation import KINDS
from replays.models import LogEntry
from replays.selectors import library, notes_of
from replays.services import add_note
from runewars_core.engine.commands import Concede
from tests.replays.stored_games import access_for, new_game, send, uploaded
from tests.tournaments.event_day import Day, small_event
from tournaments.models import Event


@pytest.fixture
def as_owner(client, owner):
    client.force_login(owner)
    return client


def test_an_event_is_hidden_shown_again_and_removed(
    as_owner, user, django_capture_on_commit_callbacks
):
    event = small_event(user, name="Spam Open", listed=True).event

    def act(action):
        with django_capture_on_commit_callbacks(execute=True):
            answer = as_owner.post(f"/accounts/content/events/{event.pk}/", {"action": action})
        assert answer.status_code == 302
        return Client().get(f"/events/{event.slug}/").status_code, "Spam" in Client().get("/").text

    assert act("hide") == (404, False)
    assert "Hidden from view" in as_owner.get("/accounts/content/events/?q=spam").text
    assert act("show") == (200, True)
    assert act("remove") == act("remove") == (404, False)
    assert not Event.objects.exists()


def note_on(game, author, text="Buy gold", public=True):
    access = access_for(game, user=author)
    return add_note(access=access, key=uuid4(), sequence=1, text=text, public=public)


def test_a_game_is_hidden_and_then_removed_with_its_log(as_owner, user):
    game = new_game(user, visibility="public")
    assert "Ana against Ben" in as_owner.get("/accounts/content/games/?q=ben").text
    as_owner.post(f"/accounts/content/games/{game.pk}/", {"action": "hide"})
    assert not library().exists()
    assert Client().get(f"/api/v1/games/{game.public_id}/").status_code == 404
    as_owner.post(f"/accounts/content/games/{game.pk}/", {"action": "show"})
    assert Client().get(f"/api/v1/games/{game.public_id}/").status_code == 200
    as_owner.post(f"/accounts/content/games/{game.pk}/", {"action": "remove"})
    assert not LogEntry.objects.exists()


def test_a_public_note_is_hidden_and_removed_and_a_private_one_is_not_shown(as_owner, user):
    game = uploaded(user, visibility="public")
    note, private = note_on(game, user), note_on(game, user, "My plan", public=False)
    page = as_owner.get("/accounts/content/notes/").text
    assert "Buy gold" in page
    assert "My plan" not in page
    assert list(notes_of(access_for(game))) == [note]
    as_owner.post(f"/accounts/content/notes/{note.pk}/", {"action": "hide"})
    assert list(notes_of(access_for(game))) == []
    as_owner.post(f"/accounts/content/notes/{note.pk}/", {"action": "remove"})
    assert list(game.notes.all()) == [private]


@pytest.mark.parametrize("kind", KINDS)
def test_only_an_owner_moderates(client, user, kind):
    client.force_login(user)
    assert client.get(f"/accounts/content/{kind}/").status_code == 403
    assert client.post(f"/accounts/content/{kind}/1/", {"action": "remove"}).status_code == 403


@pytest.mark.parametrize("kind", [*KINDS, "nothing"])
def test_an_id_that_cannot_exist_is_not_found(as_owner, kind):
    assert as_owner.post(f"/accounts/content/{kind}/x/", {"action": "hide"}).status_code == 404


@pytest.mark.parametrize(
    "url", ["/", "/accounts/people/", *(f"/accounts/content/{kind}/" for kind in KINDS)]
)
@pytest.mark.one_database
def test_more_rows_take_no_more_queries(as_owner, make_user, url):
    counts = []
    for number in range(2):
        author = make_user(f"organizer{number}")
        Day(author, listed=True)
        game = new_game(author, visibility="public")
        send(game, 0, Concede())
        note_on(game, author)
        with CaptureQueriesContext(connection) as queries:
            assert as_owner.get(url).status_code == 200
        counts.append(len(queries))
    assert len(set(counts)) == 1
