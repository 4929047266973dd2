"""Costly requests wait with no thread, one at a time, and visitors are served in rotation."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import httpx
import pytest
from django.core.cache import cache
from drf_spectacular.generators import SchemaGenerator

from frontend.review import views as review
from runewars_core.site.web import costs, turns
from runewars_core.site.web.rate_limits import LIMITS, Limit
from tests.fixtures.prerequisites import wait_until
from tests.replays.stored_games import new_game, play_until_a_unit_acts


def served(visitors):
    """The order in which costly requests are worked on, and their statuses."""
    order, statuses = [], []

    async def app(scope, receive, send):
        turn = scope[turns.TURN]
        if turn.come:
            order.append(scope["visitor"])
            await asyncio.sleep(0)
        else:
            turn.visitor = scope["visitor"]
        await send({"status": 200 if turn.come else 100})

    async def send(message):
        statuses.append(message.get("status"))

    async def arrive():
        site = turns.Turns(app)
        await asyncio.gather(*(site({"visitor": one}, None, send) for one in visitors))

    with ThreadPoolExecutor(1) as thread:  # A browser's fixture may have a loop on this one.
        thread.submit(asyncio.run, arrive()).result()
    return "".join(order), list(filter(None, statuses))


def test_a_visitor_waits_for_one_of_anothers_requests_and_not_for_all():
    assert served("aaaabc") == ("abcaaa", [200] * 6)


def test_only_so_many_of_a_visitors_requests_wait(monkeypatch):
    monkeypatch.setattr(turns, "MOST_WAITING", 2)
    order, statuses = served("aaab")
    assert (order, sorted(statuses)) == ("aba", [200, 200, 200, 429])


@pytest.mark.slow
@pytest.mark.one_database
def test_pages_are_served_while_more_films_wait_than_there_are_threads(live_site, monkeypatch):
    game, go_on, begun, draw = new_game(), threading.Event(), [], review.film_of
    play_until_a_unit_acts(game)
    asked, take_turn = [], review.take_turn

    def held_up(*arguments):
        begun.append(arguments)
        go_on.wait(60)
        return draw(*arguments)

    monkeypatch.setattr(review, "film_of", held_up)
    monkeypatch.setattr(review, "take_turn", lambda r: (asked.append(r), take_turn(r)))
    film = f"{game.get_absolute_url()}film/?after="
    with httpx.Client(base_url=live_site.url, trust_env=False, timeout=60) as visitor:
        with ThreadPoolExecutor(30) as pool:
            answers = [pool.submit(visitor.get, f"{film}{n % 3}") for n in range(30)]
            try:
                wait_until(lambda: len(asked) > 30 and begun, "every request to arrive")
                assert visitor.get("/rules/").status_code == 200
                assert len(begun) == 1
            finally:
                go_on.set()
        assert {answer.result().status_code for answer in answers} == {200}
    assert len(begun) == 3, "those that waited found their film drawn"


@pytest.mark.slow
@pytest.mark.one_database
def test_a_form_that_waited_is_read_again_and_counted_once(live_site, make_user, monkeypatch):
    user = make_user("ida")
    user.set_password("a long secret")
    user.save()
    monkeypatch.setitem(LIMITS, "write", Limit(1, 60))
    with httpx.Client(base_url=live_site.url, trust_env=False, timeout=60) as visitor:
        token = visitor.get("/accounts/sign-in/").cookies["csrftoken"]
        form = {"username": "ida", "password": "a long secret", "csrfmiddlewaretoken": token}
        assert visitor.post("/accounts/sign-in/", data=form).status_code == 302
        assert visitor.get("/api/v1/me/").json()["username"] == "ida"


def each_request_takes(monkeypatch, seconds):
    monkeypatch.setattr(costs, "time", SimpleNamespace(thread_time=count(step=seconds).__next__))


def test_a_visitor_has_half_a_minute_of_costly_work_and_then_only_what_is_kept(
    client, db, monkeypatch
):
    each_request_takes(monkeypatch, 16)
    game = new_game()
    play_until_a_unit_acts(game)
    cache.clear()
    film = f"{game.get_absolute_url()}film/?after="
    answers = [client.get(f"{film}{n}") for n in (0, 1, 2, 0)]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 200]
    assert int(answers[2]["Retry-After"]) <= 60
    assert client.get(f"{film}2", REMOTE_ADDR="127.0.0.2").status_code == 200
    assert client.get(game.get_absolute_url()).status_code == 200
    client.get(game.seat(0).private_path)
    assert client.get(f"{film}3").status_code == 200, "a player at the same venue"


@pytest.mark.parametrize(("seconds", "waits"), [(0.1, False), (1, True)])
def test_any_route_that_proves_costly_takes_turns(client, user, monkeypatch, seconds, waits):
    def must_wait(path, **more):
        turn = turns.Turn()
        client.get(path, **{"asgi.scope": {turns.TURN: turn}}, **more)
        return turn.visitor is not None

    each_request_takes(monkeypatch, seconds)
    assert [must_wait(f"/events/?q={n}") for n in range(3)] == [False, False, waits]
    assert not must_wait("/seasons/")
    assert not must_wait("/events/", REMOTE_ADDR="127.0.0.2")
    assert client.get("/events/").status_code == 200, "it is never refused"
    client.force_login(user)
    assert not must_wait("/events/")


@pytest.mark.slow
def test_no_query_has_the_schema_made_again(client, db, monkeypatch):
    first = client.get("/api/v1/schema/").content
    monkeypatch.delattr(SchemaGenerator, "parse")
    for query in ("a=1", "lang=xx", "version=9"):
        assert client.get(f"/api/v1/schema/?{query}").content == first


@pytest.mark.slow
@pytest.mark.one_database
def test_the_schema_comes_in_the_format_that_its_address_names(client, db):
    for accept in ("*/*", "text/html,*/*;q=0.8", "application/json"):
        schema = client.get("/api/v1/schema/?format=json", headers={"Accept": accept})
        assert schema.json()["info"]["title"] == "Runewars API"
    assert client.get("/api/v1/schema/?format=yaml").text.startswith("openapi:")
    refused = client.get("/api/v1/schema/?format=xml")
    assert (refused.status_code, "json or yaml" in refused.text) == (400, True)
