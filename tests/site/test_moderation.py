import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from frontend.accounts.moderation import KINDS
from tests.tournaments.day import Day, small_event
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


@pytest.mark.parametrize("kind", KINDS)
def test_only_an_owner_moderates(client, user, kind):
    client.force_login(user)
    assert client.get(f"/accounts/content/{kind}/").status_code == 403
    assert client.post(f"/accounts/content/{kind}/1/", {"action": "remove"}).status_code == 403


@pytest.mark.parametrize("kind", [*KINDS, "nothing"])
def test_an_id_that_cannot_exist_is_not_found(as_owner, kind):
    assert as_owner.post(f"/accounts/content/{kind}/x/", {"action": "hide"}).status_code == 404


@pytest.mark.parametrize("url", ["/", "/accounts/people/", "/accounts/content/events/"])
def test_more_rows_take_no_more_queries(as_owner, make_user, url):
    counts = []
    for number in range(3):
        Day(make_user(f"organizer{number}"), listed=True)
        with CaptureQueriesContext(connection) as queries:
            assert as_owner.get(url).status_code == 200
        counts.append(len(queries))
    assert len(set(counts)) == 1
