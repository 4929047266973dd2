"""One response for many visitors, through the real server and a real event's public page."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest
from django.test import Client

from frontend.standings import views
from runewars_core.site.web import shared_responses
from tests.fixtures.prerequisites import wait_until
from tests.tournaments.event_day import small_event
from tournaments.models import Event

PIECE = {"HX-Request": "true"}
RELOAD = {**PIECE, "Live-Reload": "true"}


@pytest.fixture
def day(owner, live_site):
    return small_event(owner)


@pytest.fixture
def get(day, live_site):
    with httpx.Client(trust_env=False, timeout=60) as client:
        yield lambda **headers: client.get(f"{live_site}/events/{day.event.slug}/", headers=headers)


@pytest.fixture
def arrivals(monkeypatch):
    """The requests that have reached the server, whether or not they have been answered."""
    seen, handle = [], shared_responses.SharedResponses.__call__

    async def counted(self, scope, receive, send):
        seen.append(scope)
        await handle(self, scope, receive, send)

    monkeypatch.setattr(shared_responses.SharedResponses, "__call__", counted)
    return seen


@pytest.fixture
def rush(day, get, arrivals, monkeypatch):
    """`with rush(12) as visits:` that many ask for the standings, which are being drawn."""
    drawing, finish, draws = threading.Event(), threading.Event(), []

    def slowly(slug, load=views.public_event):
        event = load(slug)
        draws.append(slug)
        drawing.set()
        assert finish.wait(60)
        return event

    @contextmanager
    def visiting(count, warmed_by=PIECE):
        get(**warmed_by)
        monkeypatch.setattr(views, "public_event", slowly)
        day.add("Fay Newcomer")
        with ThreadPoolExecutor(count + 1) as pool:

            def arrive(headers):
                before = len(arrivals)
                visit = pool.submit(get, **headers)
                wait_until(lambda: len(arrivals) > before, "the request to arrive")
                return visit

            try:
                visits = [arrive(PIECE) for _ in range(count)]
                assert drawing.wait(60)
                yield SimpleNamespace(visits=visits, draws=draws, arrive=arrive)
            finally:
                finish.set()

    return visiting


@pytest.mark.parametrize("asked_before", [PIECE, {}], ids=["the same", "the whole page"])
def test_in_a_rush_a_page_is_drawn_once_and_is_never_stale(rush, asked_before):
    with rush(12, asked_before) as crowd:
        assert not any(visit.done() for visit in crowd.visits)
    answers = [visit.result() for visit in crowd.visits]
    assert all("Fay Newcomer" in answer.text for answer in answers)
    assert all("content-security-policy" in answer.headers for answer in answers)
    assert all("x-request-id" in answer.headers for answer in answers)
    assert len({answer.headers["x-request-id"] for answer in answers}) <= 2
    assert len(crowd.draws) == 1


def test_who_asks_after_a_write_is_not_given_a_page_begun_before_it(day, rush):
    with rush(1) as crowd:
        day.add("Gus Latecomer")
        late = crowd.arrive(RELOAD)
    assert "Gus Latecomer" not in crowd.visits[0].result().text
    assert "Gus Latecomer" in late.result().text


def test_a_write_that_announces_nothing_shows_at_once(get):
    assert [get().status_code, get(**RELOAD).status_code] == [200, 200]
    Event.objects.update(hidden=True)
    assert [get().status_code, get(**RELOAD).status_code] == [404, 404]


def test_a_browser_that_is_up_to_date_is_sent_no_page(get):
    answer = get(**{"If-None-Match": get().headers["etag"]})
    assert (answer.status_code, answer.content) == (304, b"")


@pytest.mark.slow
def test_no_one_gets_a_page_that_was_made_for_someone_else(owner, get, settings):
    client = Client()
    client.force_login(owner)
    session = f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"
    spanish = f"{settings.LANGUAGE_COOKIE_NAME}=es"
    own = "You see what everyone sees."
    visitors = [
        ({"Cookie": session}, lambda page: own in page.text),
        ({}, lambda page: own not in page.text and '<html lang="en"' in page.text),
        ({"Accept-Language": "es-MX,en;q=0.5"}, lambda page: '<html lang="es"' in page.text),
        ({"Cookie": spanish}, lambda page: '<html lang="es"' in page.text),
        ({"HX_Request": "true", "Accept_Language": "es"}, lambda page: '="en"' in page.text),
        (PIECE, lambda page: "<html" not in page.text),
        ({"Accept-Encoding": "identity"}, lambda page: "content-encoding" not in page.headers),
        ({"Host": "elsewhere.test"}, lambda page: page.status_code == 400),
    ]
    with ThreadPoolExecutor(16) as pool:
        pages = [(pool.submit(get, **sent), sent, right) for sent, right in visitors * 15]
    assert [sent for page, sent, right in pages if not right(page.result())] == []


def test_reloads_that_follow_each_other_closely_share_one_fresh_drawing(
    day, get, arrivals, monkeypatch
):
    get(**PIECE)
    monkeypatch.setattr(shared_responses, "GATHER_SECONDS", 3)
    before = len(arrivals)
    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(get, **RELOAD)
        wait_until(lambda: len(arrivals) > before, "the request to arrive")
        day.add("Fay Newcomer")
        answers = [pool.submit(get, **RELOAD).result(), first.result()]
    assert all("Fay Newcomer" in answer.text for answer in answers)
    assert len({answer.headers["x-request-id"] for answer in answers}) == 1
