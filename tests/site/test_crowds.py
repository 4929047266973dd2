"""One response for many visitors, through the real server and a real event's public page."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from django.test import Client

from frontend.standings import views
from runewars_core.site.live import crowds
from tests.tournaments.day import small_event
from tournaments.models import Event

RELOAD = {"HX-Request": "true", "Live-Reload": "true"}


@pytest.fixture
def day(owner, live_site, monkeypatch):
    monkeypatch.setattr(crowds, "FRESH_MS", 10**6)
    monkeypatch.setattr(crowds, "BEHIND_MS", 10**6)
    return small_event(owner)


@pytest.fixture
def get(day, live_site):
    with httpx.Client(trust_env=False, timeout=60) as client:
        yield lambda **headers: client.get(f"{live_site}/events/{day.event.slug}/", headers=headers)


def from_django(answer):
    return "x-request-id" in answer.headers


def settled(get, **headers):
    """A page begun in the very millisecond of a change is not trusted."""
    return next(a for _ in range(5) if not from_django(a := get(**headers)))


def test_visitors_share_a_page_until_the_event_changes(day, get):
    first, second = get(), settled(get)
    assert second.text == first.text
    assert second.headers["content-security-policy"] == first.headers["content-security-policy"]
    assert get(**{"If-None-Match": second.headers["etag"]}).status_code == 304
    day.add("Fay Newcomer")
    assert "Fay Newcomer" in get().text


def test_a_hidden_event_is_gone_at_once(day, get):
    settled(get)
    settled(get, **{"HX-Request": "true"})
    day.do.hide_event(hidden=True)
    assert [get().status_code, get(**RELOAD).status_code] == [404, 404]


def test_a_write_that_announces_nothing_shows_once_the_page_is_old(day, get, monkeypatch):
    settled(get)
    Event.objects.update(hidden=True)
    monkeypatch.setattr(crowds, "FRESH_MS", 0)
    assert get().status_code == 404


def test_no_one_gets_a_page_that_was_made_for_someone_else(owner, get, settings):
    client = Client()
    client.force_login(owner)
    session = f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"
    own = "You see what everyone sees."
    for _ in range(3):
        assert own in get(Cookie=session).text
        assert own not in get().text
        assert 'lang="en"' in get().text
        assert 'lang="es"' in get(**{"Accept-Language": "es-MX,en;q=0.5"}).text
        assert 'lang="es"' in get(Cookie=f"{settings.LANGUAGE_COOKIE_NAME}=es").text
        assert "<html" not in get(**{"HX-Request": "true"}).text
        assert "content-encoding" not in get(**{"Accept-Encoding": "identity"}).headers
        assert get(Host="elsewhere.test").status_code == 400


def test_in_a_rush_a_page_is_drawn_once_and_only_reloads_get_the_older_one(day, get, monkeypatch):
    settled(get, **{"HX-Request": "true"})
    monkeypatch.setattr(crowds, "REST", 0)
    drawing, finish, draws = threading.Event(), threading.Event(), []

    def slowly(slug, load=views.public_event):
        draws.append(slug)
        drawing.set()
        assert finish.wait(60)
        return load(slug)

    monkeypatch.setattr(views, "public_event", slowly)
    day.add("Fay Newcomer")
    with ThreadPoolExecutor(12) as pool, ExitStack() as at_the_end:
        at_the_end.callback(finish.set)
        visits = [pool.submit(get, **{"HX-Request": "true"}) for _ in range(12)]
        assert drawing.wait(60)
        older = get(**RELOAD)
    assert "Fay Newcomer" not in older.text
    assert int(older.headers["live-again"]) >= 0
    assert older.headers["cache-control"] == "no-store"
    assert all("Fay Newcomer" in visit.result().text for visit in visits)
    assert len(draws) == 1
