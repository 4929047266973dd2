"""The table of limits, and the store that counts them."""

import ast
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from runewars_core.site.refusals import TooMany
from runewars_core.site.web import rate_counters
from runewars_core.site.web.rate_limits import LIMITS, Limit, count_use, forget_uses
from tests.tournaments.event_day import Day

ROOT = Path(__file__).parents[3]
COUNTS = re.compile(r"(partial\(|[\w.]+\.)?(throttle\w*|count_use)\b")


def limits_named(source):
    """The strings given to `throttle` or `count_use`, directly or through `partial`."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and COUNTS.match(ast.unparse(call)):
            for argument in call.args:
                choices = (argument.body, argument.orelse) if type(argument) is ast.IfExp else ()
                yield from (c.value for c in (argument, *choices) if type(c) is ast.Constant)


def test_every_limit_is_in_the_table_and_the_manual_and_is_used():
    used = {
        name
        for package in ("frontend", "replays", "runewars_core", "tournaments")
        for path in (ROOT / package).rglob("*.py")
        if COUNTS.search(source := path.read_text(encoding="utf-8"))
        for name in limits_named(source)
    }
    manual = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| `([a-z-]+)` \| ([\d,]+) ", manual)
    assert used - {""} == set(LIMITS)
    assert {name: int(uses.replace(",", "")) for name, uses in listed} == {
        name: limit.uses for name, limit in LIMITS.items()
    }


def test_the_limit_on_guesses_outlasts_any_number_of_cached_pages(client, user):
    guess = {"username": "kari", "password": "wrong"}
    assert {client.post("/accounts/sign-in/", guess).status_code for _ in range(10)} == {200}
    for page in range(1100):
        cache.set(f"page-{page}", "")
    assert client.post("/accounts/sign-in/", guess).status_code == 429


def test_a_new_account_does_not_lengthen_the_period_of_event_sign_ups(user, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(rate_counters, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setitem(LIMITS, "event-sign-up", LIMITS["event-sign-up"]._replace(uses=2))
    path = f"/join/{Day(user).event.signup_token}/"
    made = Client().post("/accounts/sign-up/", {"username": "jo", "password": "a long phrase"})
    assert made.status_code == 302
    answers = [Client().post(path, {"name": name}).status_code for name in ("Ana", "Ben", "Cy")]
    assert answers == [302, 302, 429]
    clock[0] = 60
    assert Client().post(path, {"name": "Cy"}).status_code == 302


def test_a_full_redis_evicts_pages_and_keeps_counters(redis_server, settings, monkeypatch):
    monkeypatch.setattr("runewars_core.site.redis_client._resting_until", 0)
    settings.REDIS_URL, redis = redis_server.url, redis_server.client
    redis.config_set("maxmemory", 4_000_000)
    redis.config_set("maxmemory-policy", "volatile-lru")  # as deploy/compose.yaml has it
    for _ in range(10):
        count_use("password-guess", "kari")
    for page in range(300):
        redis.set(f"page {page}", bytes(50_000), ex=600)
    assert redis.info("stats")["evicted_keys"] > 200
    with pytest.raises(TooMany) as refused:
        count_use("password-guess", "kari")
    assert 240 < int(refused.value.headers["Retry-After"]) <= 300
    forget_uses("password-guess", "kari")
    count_use("password-guess", "kari")

    # A period that has ended starts afresh, and is cleared away by anyone's next use.
    assert [rate_counters.count("brief", 0)[0] for _ in range(2)] == [1, 1]
    count_use("password-guess", "kari")
    assert redis.hlen("rate-limits:uses") == redis.zcard("rate-limits:ends") == 1

    redis_server.stop()
    assert [rate_counters.count("outage", 60)[0] for _ in range(2)] == [1, 2]


def test_opening_a_link_with_no_cookie_cannot_store_sessions_without_end(user, monkeypatch):
    monkeypatch.setitem(LIMITS, "new-session", Limit(2, 3600))
    path = reverse("events:private-link", args=[Day(user, "Ana")["Ana"].token])
    assert [Client().get(path).status_code for _ in range(3)] == [302, 302, 429]
    assert Session.objects.count() == 2
