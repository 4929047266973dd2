"""No page's query count grows with its rows: every route is read, before and after more of all."""

from random import Random
from uuid import uuid4

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from frontend.armies.links import Build
from replays import services as games
from replays import workers
from runewars_core.engine.armies import random_army
from runewars_core.engine.cards import catalogue
from runewars_core.engine.commands import Concede
from runewars_core.site.accounts import tokens
from tests.access.site_with_secrets import SiteWithSecrets
from tests.access.test_routes import EXPECTED
from tests.replays.stored_games import access_for, new_game, send
from tests.tournaments.event_day import ARMY, Day
from tests.tournaments.publishing.published_events import claim
from tournaments.publishing import services as publishing

pytestmark = [pytest.mark.django_db, pytest.mark.slow, pytest.mark.one_database]
LIST = Build(random_army(Random(1), catalogue(), 200, "daqan")).url().partition("?")[2]
READERS = ("owner", "organizer", "player")
# The schema is slow to make. The others are files that hold whole games, read one at a time.
LEFT_OUT = {"/api/v1/schema/", "/api/v1/events/<slug>/file/", "/events/<slug>/publishing/site.zip"}
LEFT_OUT.add("/play/<public_id>/mend/<draft_id>/screen/")  # It answers only in mid-amendment.


def add_one_of_everything(world, make_user, number):
    day, organizer, person = world.day, world.users["organizer"], make_user(f"person-{number}")
    publishing.save_profile(user=person, name=f"Person {number}")
    first, second = (day.add(f"{name} {number}", army=ARMY) for name in ("Left", "Right"))
    claim(day, first.name, person)
    day.staff(make_user(f"judge-{number}"), "judge")
    day.do.seat_players(round=day.round, first=first, second=second, confirm=True)
    table = day.do.start_game(table=day.table(first.name), mode="online")
    day.player(first.name).call_judge(note="Range")
    day.do.give_ruling(table=table, ruling="Slow", minutes=1, penalty="warning", offender=first)
    send(table.game, 0, Concede())
    day.score(first.name, 10, 20)

    other = Day(organizer, "Olga", "Ana", "Guest", "Ben", name=f"Other {number}", listed=True)
    for name, user in (("Olga", organizer), ("Ana", world.users["player"]), ("Guest", person)):
        claim(other, name, user)
    other.play(1)
    other.do.finish_event()
    events = [*world.season.events.all(), other.event]
    for season in (world.season, None):
        settings = {"name": f"League {number}"}
        publishing.save_season(
            user=organizer, key=uuid4(), settings=settings, events=events, season=season
        )

    for reader in READERS:
        tokens.create_token(user=world.users[reader], name=f"Token {number}", key=uuid4())
        send(new_game(world.users[reader], visibility="public"), 0, Concede())
    seat = access_for(world.game, 0)
    games.add_note(access=seat, key=uuid4(), sequence=1, text=f"Note {number}", public=True)
    render = games.request_render(access=seat, form="svg", width=400 + 2 * number)
    workers.render_game(render.pk)


def query_counts(world):
    counts = {}
    for route, methods in EXPECTED.items():
        readers = [role for role in READERS if role in methods.get("GET", ())]
        if readers and route not in LEFT_OUT:
            address = world.address(route) + (f"?{LIST}" if route.startswith("/armies/") else "")
            if route.endswith("/trace/"):  # Only a game played in person is traced.
                address = f"/games/{world.in_person.public_id}/trace/"
            cache.clear()
            with CaptureQueriesContext(connection) as queries:
                status = world.ask(readers[-1], "GET", route, address).status_code
            assert status in (200, 302), route
            if status == 200:
                counts[route] = len(queries)
    return counts


def test_no_routes_queries_grow_with_its_rows(make_user, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    world = SiteWithSecrets(make_user)
    shown = dict.fromkeys(("pairings_public", "standings_public", "lists_shown", "listed"), True)
    world.day.do.update_event(changes=shown)
    claim(world.day, "Ana", world.users["player"])
    world.day.do.publish_round(round=world.day.round)
    world.in_person = new_game(world.users["organizer"], mode="table")
    add_one_of_everything(world, make_user, 0)
    few = query_counts(world)
    for number in (1, 2):
        add_one_of_everything(world, make_user, number)
    many = query_counts(world)
    assert few.keys() == many.keys()
    assert len(few) > 100
    assert {route: (few[route], many[route]) for route in few if many[route] > few[route]} == {}
