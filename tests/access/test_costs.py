"""Every route that needs no account says in costs.txt why it cannot be used to stall the site."""

import cProfile
import re
from random import Random

import pytest
from django.core.cache import cache
from msgspec.structs import replace

from frontend.armies.links import Build
from replays import workers
from runewars_core.engine.armies import random_army
from runewars_core.engine.cards import catalogue
from runewars_core.site.api import schema_view
from runewars_core.site.web import rate_limits
from tests.access.site_with_secrets import SiteWithSecrets
from tests.access.test_routes import EXPECTED, read_routes
from tests.replays.stored_games import uploaded

COSTS = read_routes("costs.txt", str)
#: About 0.1 s. Drawing a film makes several times as many.
CHEAP_CALLS = 120_000


def without_account(allowed):
    """The role to ask as. A route that nobody reaches in the site is there for the public."""
    roles = [role for role in ("anonymous", "seat0") if role in allowed]
    if "player" in allowed and "stranger" not in allowed:  # by her private link
        roles.append("player")
    return next(iter(roles), None) if allowed else "anonymous"


REACHED = {
    (route, method): role
    for route, methods in EXPECTED.items()
    for method, allowed in methods.items()
    if (role := without_account(allowed))
}


def test_every_route_that_needs_no_account_says_what_it_costs():
    declared = {(route, method) for route, methods in COSTS.items() for method in methods}
    assert declared == set(REACHED)
    for route, method in declared:
        unlimited = ("cheap", "cached") if method == "GET" else ()
        assert COSTS[route][method] in (*rate_limits.LIMITS, *unlimited), route


@pytest.fixture
def world(make_user, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    world = SiteWithSecrets(make_user)
    shown = ("pairings_public", "standings_public", "lists_shown", "listed")
    world.day.do.update_event(changes=dict.fromkeys(shown, True))
    world.whole_game = uploaded(world.users["organizer"], visibility="public")
    workers.check_game(world.whole_game.jobs.get(kind="check").pk)
    return world


def address(world, route, method, variant):
    """Of a whole game where it can be, and with a query that no earlier request has had."""
    path = world.address(route)
    if method == "GET" and re.fullmatch(r".*/games/<public_id>/[^<]*(<name>|<sequence>/)?", route):
        path = path.replace(world.game.public_id, world.whole_game.public_id)
    if route.startswith("/armies/") and method == "GET":
        army = random_army(Random(variant), catalogue(), 200, "daqan")
        longest = replace(army, units=(army.units * 60)[:60])
        return f"{path}?{Build(longest).url().partition('?')[2]}"
    return f"{path}?at={600 + variant}&after={variant}&top={variant}&page_size=1000&x={variant}"


def observed(world, route, method, monkeypatch):
    """The limits that count a request, and the calls that a second one makes."""
    counted, role = set(), REACHED[route, method]
    monkeypatch.setattr(rate_limits, "count_use", lambda name, *_, **__: counted.add(name))
    cache.clear()
    world.ask(role, method, route, address(world, route, method, 1))
    if method != "GET" or counted:
        return counted, 0
    again = address(world, route, method, 2)
    with cProfile.Profile(builtins=False) as profile:
        world.ask(role, method, route, again)
    return counted, sum(function.callcount for function in profile.getstats())


@pytest.mark.slow
@pytest.mark.one_database
def test_each_costs_what_it_says(world, monkeypatch):
    monkeypatch.setattr(schema_view, "_written", {})
    monkeypatch.setattr(schema_view.SchemaGenerator, "parse", lambda *_: {})  # slow to make
    wrong = []
    for route, method in REACHED:
        if (kind := COSTS[route][method]) != "write":  # The middleware counts every write.
            counted, calls = observed(world, route, method, monkeypatch)
            if calls > CHEAP_CALLS or kind not in (counted or ("cheap", "cached")):
                wrong.append(f"{method} {route} is not {kind}: {calls} calls, limits {counted}")
    assert not wrong, "\n".join(wrong)
