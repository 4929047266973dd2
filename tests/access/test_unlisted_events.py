"""An unlisted event is found only by those who were given its address."""

import html
import re
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.tournaments.event_day import Day, small_event
from tournaments import services
from tournaments.models import Event
from tournaments.publishing.services import save_season

RESULTS = b"round,player_a,score_a,player_b,score_b\n1,Ana,180,Ben,20\n1,Cy,95,Dee,90\n"
LISTINGS = ("/", "/events/", "/seasons/", "/api/v1/events/", "/api/v1/seasons/")


def listed_anywhere(text):
    return [page for page in LISTINGS if text in Client().get(page).text]


@pytest.mark.parametrize("listed", [False, True])
def test_a_new_events_address_cannot_be_guessed(owner, client, listed):
    settings = {"name": "Spring Open", "listed": listed}
    event = services.create_event(user=owner, key=uuid4(), settings=settings)
    Day(owner, event=event).do.update_event(changes={"listed": False})
    assert re.fullmatch("spring-open-[a-z2-9]{10}", event.slug)
    assert client.get("/events/spring-open/").status_code == 404
    assert client.get(f"/events/{event.slug}/").status_code == 200


def test_an_import_is_previewed_and_then_unlisted_until_it_is_published(owner, client):
    client.force_login(owner)
    sent = {"results": SimpleUploadedFile("Old Cup.csv", RESULTS)}
    page = client.post("/organize/import/", sent)
    assert re.findall(r'scope="row"><bdi>(\w+)', page.text) == ["Ana", "Cy", "Dee", "Ben"]
    assert not Event.objects.exists()
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    form = {name: html.unescape(value) for name, value in hidden}
    assert client.post("/organize/import/", {"upload": form["upload"][:-1]}).status_code == 400
    for _twice in range(2):
        assert client.post("/organize/import/", form).status_code == 302
    event = Event.objects.get()
    assert (event.name, bool(event.finished_at), listed_anywhere("Old Cup")) == (
        "Old Cup",
        True,
        [],
    )
    client.post(f"/events/{event.slug}/publishing/", {"listed": "on", "standings_public": "on"})
    assert "/" in listed_anywhere("Old Cup")


def test_an_import_over_the_api_is_unlisted(owner, client):
    client.force_login(owner)
    sent = {"name": "Old Cup", "results": SimpleUploadedFile("cup.csv", RESULTS)}
    assert client.post("/api/v1/events/import/", sent).status_code == 201
    assert listed_anywhere("Old Cup") == []


def test_finishing_undoes_no_choice_of_the_organizers(owner):
    day = small_event(owner, listed=True)
    day.do.update_event(changes={"listed": False, "pairings_public": False})
    day.do.finish_event()
    assert (day.event.listed, day.event.pairings_public) == (False, False)
    day.do.update_event(changes={"standings_public": False})
    day.do.reopen_event()
    day.do.finish_event()
    assert not day.event.standings_public


def test_a_season_of_an_unlisted_event_is_unlisted_too(owner, client):
    day = small_event(owner)
    day.do.finish_event(listed=False)
    league = {"key": uuid4(), "settings": {"name": "League"}, "events": [day.event]}
    season = save_season(user=owner, **league)
    assert listed_anywhere(season.slug) == []
    assert client.get("/seasons/league/").status_code == 404
    assert "Ana" in client.get(f"/seasons/{season.slug}/").text
    client.force_login(owner)
    assert season.slug in client.get("/seasons/").text


def test_an_event_that_is_unlisted_leaves_other_peoples_seasons(owner, make_user, client):
    day = small_event(owner)
    day.do.finish_event()
    league = {"key": uuid4(), "settings": {"name": "League"}, "events": [day.event]}
    slug = save_season(user=make_user("fan"), **league).slug
    doors = [f"/seasons/{slug}/{end}" for end in ("", "table.csv")]
    doors += [f"/api/v1/seasons/{slug}/{end}" for end in ("", "table/")]
    assert all(day.event.slug in client.get(door).text for door in doors)
    day.do.update_event(changes={"listed": False})
    assert [door for door in doors if day.event.slug in client.get(door).text] == []
