import asyncio
import json
import socket
from contextlib import ExitStack, contextmanager
from functools import partial
from types import SimpleNamespace
from uuid import uuid4

import httpx
import pytest
from django.db import transaction

from runewars_core.site import live, redis_client
from runewars_core.site.live import publish, relay
from runewars_core.site.live.hub import Hub, hub, now
from runewars_core.site.redis_client import ForgivingCache
from runewars_core.site.web import rate_limits
from tests.fixtures.prerequisites import wait_until
from tests.replays.stored_games import new_game, orders, send
from tests.tournaments.event_day import Day


@contextmanager
def listening(site, *channels):
    """Yields a function that waits for the next event, and gives its name and its times."""
    options = {"params": {"channel": channels}, "trust_env": False, "timeout": 60}
    with httpx.stream("GET", f"{site.url}/live/", **options) as response:
        lines = response.iter_lines()

        def hear():
            name, data, _ = next(lines), next(lines), next(lines)
            name = name.removeprefix("event: ")
            return hear() if name == "ping" else (name, json.loads(data.removeprefix("data: ")))

        yield hear


def test_only_a_committed_change_to_ones_own_channel_is_heard(live_site):
    with listening(live_site, "undone", "done") as hear:
        assert hear()[0] == "hello"
        with transaction.atomic():
            publish("undone")
            transaction.set_rollback(True)
        publish("another")
        publish("done")
        name, times = hear()
    assert (name, list(times)) == ("changed", ["done"])
    wait_until(lambda: not hub.listeners, "the listener to be forgotten")


@pytest.mark.parametrize(
    ("channel", "listeners", "rests", "turns"),
    [
        ("event:public", 3, [0.3, 0.3], [3, 0]),
        ("event:public", 1000, [8 / 5] * 6, [200] * 5 + [0]),
        ("game:1", 1000, [], []),
    ],
)
def test_only_a_public_channel_rests_and_all_hear_the_end_of_a_burst(
    monkeypatch, channel, listeners, rests, turns
):
    own, timers = Hub(), []
    loop = SimpleNamespace(call_later=lambda wait, *call: timers.append((wait, partial(*call))))
    monkeypatch.setattr(asyncio, "get_running_loop", lambda: loop)
    with ExitStack() as lines:
        crowd = [lines.enter_context(own.listening({channel})) for _ in range(listeners)]

        def told():
            count = sum(bool(listener.changed) for listener in crowd)
            for listener in crowd:
                listener.changed.clear()
            return count

        own.deliver(channel)
        assert told() == listeners
        for _ in range(50):
            own.deliver(channel)
        assert told() == (0 if rests else listeners)
        after_each_rest = [end() or told() for _, end in timers]
        assert [wait for wait, _ in timers] == pytest.approx(rests)
        assert after_each_rest == turns
        own.deliver(channel)
        assert told() == listeners


def test_hello_tells_a_late_page_what_it_missed(live_site):
    rendered = now()
    wait_until(lambda: now() > rendered)
    publish("changed")
    with listening(live_site, "changed", "quiet") as hear:
        _, times = hear()
    assert times["quiet"] <= rendered < times["changed"]


@pytest.mark.parametrize(
    "query",
    ["", "channel=a%0Ab", "&".join(f"channel={n}" for n in range(101))],
    ids=["none", "newline", "too many"],
)
def test_a_bad_subscription_is_refused(live_site, query):
    answer = httpx.get(f"{live_site}/live/?{query}", trust_env=False)
    assert (answer.status_code, answer.json()["error"]["code"]) == (400, "invalid")


def test_viewers_catch_up_after_redis_has_been_down(redis_server, settings, live_site):
    settings.REDIS_URL = redis_server.url
    live_site.stop()
    live_site.start()
    wait_until(lambda: redis_server.client.pubsub_channels(), "the relay")
    with listening(live_site, "first", "second") as hear:
        hear()
        redis_server.stop()
        publish("first")
        while list(hear()[1]) == ["first"]:
            pass  # That one was delivered in this process; next comes "anything may have changed".
        redis_server.start()
        wait_until(lambda: redis_server.client.pubsub_channels(), "the relay to come back")

        def heard():  # sent each time, since the first may share its millisecond with the return
            redis_server.client.publish("runewars:live", "after again")
            return hub.changed_at("again") > hub.changed_at("never")

        wait_until(heard, "the message")


def test_a_change_made_without_redis_reaches_the_other_processes_later(redis_server, settings):
    settings.REDIS_URL = redis_server.url
    topic = redis_server.client.pubsub(ignore_subscribe_messages=True)
    topic.subscribe("runewars:live")
    redis_client.attempt(lambda: redis_server.client.execute_command("NONSENSE"), lambda: None)
    relay.send("unheard")
    wait_until(
        lambda: (topic.get_message() or {}).get("data", b"").endswith(b" unheard"), "the message"
    )


def test_a_retry_tells_the_viewers_in_case_the_first_process_died_before_it_could(
    user, monkeypatch
):
    day, game, key, told = Day(user, "Ana", "Ben"), new_game(), uuid4(), []
    day.start_round()
    command = orders(game, 0)
    for _ in range(2):
        day.do.add_time(key=key, round=day.round, minutes=10)
        send(game, 0, command, key=key)
        monkeypatch.setattr(live, "publish", lambda *channels: told.extend(channels))
    assert {day.event.public_channel, day.event.channel, game.channel} <= set(told)


def test_a_client_cannot_choose_the_address_that_limits_count(live_site, settings, monkeypatch):
    settings.PROXY_COUNT, counted = 1, []
    monkeypatch.setattr(rate_limits, "count_use", lambda name, by: counted.append(by))
    headers = [("X-Forwarded-For", "192.0.2.1"), ("X_Forwarded_For", "192.0.2.99")]
    httpx.post(f"{live_site}/api/v1/games/", headers=headers, trust_env=False)
    assert set(counted) == {"192.0.2.1"}


def test_the_cache_goes_on_in_memory_without_redis(redis_server, monkeypatch, settings):
    monkeypatch.setattr("runewars_core.site.redis_client._resting_until", 0)
    settings.REDIS_URL = redis_server.url
    cache = ForgivingCache(redis_server.url, {})
    cache.set("kept", 1)
    assert cache.get("kept") == 1
    assert redis_server.client.keys() == [b":1:kept"]
    redis_server.stop()
    assert cache.get("kept") is None
    cache.set("kept", 2)
    assert cache.get("kept") == 2


def test_phones_that_drop_in_mid_upload_do_not_freeze_the_site(live_site, settings):
    head = (
        b"POST /accounts/sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
        b"Content-Type: application/x-www-form-urlencoded\r\nCookie: csrftoken=%s\r\n\r\nuser"
    ) % (b"a" * 32)
    address = ("127.0.0.1", live_site.port)
    phones = [socket.create_connection(address) for _ in range(settings.WEB_THREADS + 2)]
    try:
        for phone in phones:
            phone.sendall(head)
        assert httpx.get(live_site.url, trust_env=False, timeout=40).status_code == 200
    finally:
        for phone in phones:
            phone.close()


def test_a_chunked_body_arrives_whole(live_site, user):
    user.set_password("oathsworn-77")
    user.save()
    token = "a" * 32
    parts = [b"username=kari&padding=", b"x" * 3_000_000, b"&password=oathsworn-77"]
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"csrftoken={token}",
        "X-CSRFToken": token,
    }
    url = live_site + "/accounts/sign-in/"
    answer = httpx.post(url, content=iter(parts), headers=headers, trust_env=False, timeout=60)
    assert answer.status_code == 302
