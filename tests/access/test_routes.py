"""Every route and method as each role. A new route needs a line in expected.txt."""

import logging
import re
from pathlib import Path

import pytest
from django.urls import URLResolver, get_resolver

from replays.models import StoredGame
from runewars_core.site.monitoring.logs import JsonFormatter
from tests.access.site_with_secrets import ACCOUNTS, DEES_UNIT, ROLES, SiteWithSecrets
from tournaments.permissions import actor_for

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
GROUPS = {
    "nobody": set(),
    "everyone": set(ROLES),
    "accounts": set(ACCOUNTS),
    "players": {"player", "other-player"},
    "seats": {"seat0", "seat1"},
    "marshals": {"marshal", "organizer", "owner"},
    "leaders": {"judge", "marshal", "organizer", "owner"},
    **{role: {role} for role in ROLES},
}


def audience(text):
    return set().union(*(GROUPS[name] for name in text.split("+")))


def read_routes(name, meaning):
    expected, prefix = {}, ""
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines():
        if line.startswith("/"):
            prefix = line
        elif line and not line.startswith("#"):
            methods, who, *routes = line.replace(":", "").split()
            for route in routes:
                answers = expected.setdefault(prefix + route.removeprefix("."), {})
                answers |= dict.fromkeys(methods.split(","), meaning(who))
    return expected


EXPECTED = read_routes("expected.txt", audience)


def routes(patterns, prefix="/"):
    for pattern in patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


@pytest.fixture
def world(make_user, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return SiteWithSecrets(make_user)


def verdict(response):
    if response.status_code >= 500 or response.status_code == 405:
        return str(response.status_code)
    to_sign_in = response.get("Location", "").startswith("/accounts/sign-in/?next=")
    return "refused" if to_sign_in or response.status_code in (401, 403, 404) else "let in"


def leaks(secrets, role, address, response):
    if re.search("odds|armies|cards|rules|^/games/(mine/)?$", address):  # They list every card.
        secrets = {secret: who for secret, who in secrets.items() if secret != DEES_UNIT}
    return [
        f"{address} shows {role} {secret!r}"
        for secret, who in secrets.items()
        if secret in response.seen and secret not in address and role not in audience(who)
    ]


def test_every_route_has_an_expected_answer():
    assert set(routes(get_resolver().url_patterns)) == set(EXPECTED)


@pytest.mark.slow
@pytest.mark.one_database
def test_each_role_gets_the_expected_answer_and_no_secret(world, caplog):
    caplog.set_level(logging.INFO)
    caplog.handler.setFormatter(JsonFormatter())
    secrets, shown, wrong = world.secrets(), set(), []
    for route, methods in EXPECTED.items():
        address = world.address(route)
        for method, allowed in methods.items():
            for role in ROLES[:1] if route == "/api/v1/schema/" else ROLES:  # slow to make
                response = world.ask(role, method, route, address)
                if verdict(response) != ("let in" if role in allowed else "refused"):
                    wrong.append(f"{method} {route} as {role}: {response.status_code}")
                wrong += leaks(secrets, role, address, response)
                shown |= {secret for secret in secrets if secret in response.seen}
                assert response["Referrer-Policy"] == "same-origin"
                assert "unsafe" not in response["Content-Security-Policy"]
        # Whoever gets past the guard shows that no other method is behind it.
        insiders = set().union(*methods.values())
        insider = "owner" if "owner" in insiders else min(insiders, default="owner")
        for method in set(METHODS) - set(methods):
            if (status := world.ask(insider, method, route, address).status_code) != 405:
                wrong.append(f"{method} {route} has no expected answer, and gives {status}")
    assert not wrong, "\n".join(wrong)
    for_someone = {secret for secret, who in secrets.items() if audience(who)}
    assert shown == for_someone, "a secret that its audience is never shown proves nothing"
    assert "/p/<slug:token>/" in caplog.text
    links = [*secrets, world.day["Ben"].token, world.account_link]
    assert [link for link in links if link in caplog.text] == []


@pytest.mark.slow
def test_making_an_event_public_shows_no_secret(world):
    opened = {"pairings_public": True, "standings_public": True, "listed": True}
    world.day.do.update_event(changes=opened)
    world.day.do.disqualify(entrant=world.day["Eli"], reason="Loaded dice")
    StoredGame.objects.update(visibility="public")
    secrets, opens = world.secrets() | {"isqualified": "leaders"}, set()
    for route in (route for route, methods in EXPECTED.items() if "GET" in methods):
        if route != "/api/v1/schema/":
            first = world.address(route)
            draft_or_dee = first.replace("rounds/1", "rounds/2").replace("players/1", "players/4")
            for address in {first, draft_or_dee}:
                response = world.ask("anonymous", "GET", route, address)
                assert response.status_code < 500, address
                assert not leaks(secrets, "anonymous", address, response)
                opens.add(response.status_code == 200 and route)
    assert {"/events/<slug>/files/<name>", "/games/<public_id>/embed/"} <= opens


@pytest.mark.slow
@pytest.mark.one_database
def test_what_the_owner_hides_is_gone_for_those_who_made_it(world):
    world.day.by(actor_for(world.event, world.users["owner"])).hide_event(hidden=True)
    StoredGame.objects.update(hidden=True)
    wrong = []
    for route, methods in EXPECTED.items():
        about_it = re.search("events/<slug>|<public_id>|^/(p|join|find|staff)/", route)
        for method, allowed in methods.items():
            for role in sorted(allowed & {"organizer", "player", "seat0"})[:1]:
                if about_it or method == "GET":
                    response = world.ask(role, method, route)
                    if "Guarded Open" in response.seen or (
                        about_it and verdict(response) != "refused"
                    ):
                        wrong.append(f"{method} {route} as {role}: {response.status_code}")
    assert not wrong, "\n".join(wrong)


def test_ones_own_event_is_no_way_to_anothers_rows(world):
    tried = [r for r in EXPECTED if re.search("events/<slug>/.*<(id|table_id)>", r)]
    for route in tried:
        address = world.address(route).replace(world.event.slug, world.rivals_event.slug)
        for method in EXPECTED[route]:
            assert verdict(world.ask("rival", method, route, address)) == "refused", route
    assert len(tried) > 15
