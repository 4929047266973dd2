"""Who waits behind whom, through the real server. This module is also its URLs."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from frontend import urls
from runewars_core.site.web.lanes import ARRIVED, RELOAD_THREADS, STAFF_COOKIE, RightOfWay
from tests.fixtures.prerequisites import wait_until
from tests.tournaments.event_day import small_event

RELOAD = "Live-Reload: true\r\n"
begun, go_on = [], threading.Event()


def slow(request):
    begun.append(request)
    assert go_on.wait(60)
    return HttpResponse()


urlpatterns = [path("slow/", slow), *urls.urlpatterns]
pytestmark = pytest.mark.urls(__name__)


@contextmanager
def queued(site, threads, *kinds):
    """Forty requests of each kind, which hold that many threads until the block ends."""
    begun.clear()
    go_on.clear()
    with ExitStack() as phones:
        phones.callback(go_on.set)
        for headers in kinds * 40:
            phone = phones.enter_context(socket.create_connection(("127.0.0.1", site.port), 40))
            phone.sendall(f"GET /slow/ HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n".encode())
        wait_until(lambda: len(begun) >= threads, "the threads to be taken")
        yield
        assert len(begun) == threads


@pytest.fixture
def browser(live_site):
    with httpx.Client(base_url=live_site.url, trust_env=False, timeout=30) as client:
        yield client


@pytest.mark.slow
@pytest.mark.one_database
def test_staff_pass_any_number_of_players_and_viewers(live_site, browser, owner, settings):
    slug, client = small_event(owner).event.slug, Client()
    client.force_login(owner)
    browser.cookies[settings.SESSION_COOKIE_NAME] = client.session.session_key
    browser.get(f"/events/{slug}/desk/").raise_for_status()
    browser.get(f"/events/{slug}/", headers={"HX-Request": "true"}).raise_for_status()
    forged = f"Cookie: {STAFF_COOKIE}=staff:forged\r\n"
    with queued(live_site, settings.WEB_THREADS + RELOAD_THREADS, "", RELOAD, forged):
        for page in ("desk/", "projector/", ""):
            for headers in ({}, {"HX-Request": "true", "Live-Reload": "true"}):
                assert browser.get(f"/events/{slug}/{page}", headers=headers).status_code == 200
        browser.cookies.clear()
        # The lane is chosen before the token is checked, and grants nothing.
        assert (
            browser.get("/api/v1/events/", headers={"Authorization": "Bearer x"}).status_code == 401
        )


def test_a_players_tap_passes_a_room_that_is_reloading(live_site, browser):
    with queued(live_site, RELOAD_THREADS, RELOAD):
        assert browser.get("/healthz").status_code == 200


def test_others_hold_back_for_staff_until_their_patience_ends(monkeypatch):
    monkeypatch.setattr("runewars_core.site.web.lanes.RIGHT_OF_WAY_SECONDS", 60)
    started, finish, order = threading.Event(), threading.Event(), []

    def app(environ, _start_response):
        if environ["who"] == "staff":
            started.set()
            assert finish.wait(60)
        order.append(environ["who"])

    def request(who):
        return {"who": who, "asgi.scope": {ARRIVED: time.monotonic()}}, None

    way = RightOfWay(app)
    with ThreadPoolExecutor(2) as pool:
        pool.submit(way.staff, *request("staff"))
        assert started.wait(60)
        pool.submit(way.after_staff(60), *request("patient"))
        way.after_staff(0.05)(*request("hurried"))
        finish.set()
    assert order == ["hurried", "staff", "patient"]


def test_a_player_is_not_marked_as_staff(client, owner):
    day = small_event(owner)
    assert client.get(f"/p/{day['Ana'].token}/", follow=True).status_code == 200
    assert STAFF_COOKIE not in client.cookies
