import datetime
from uuid import uuid4

import icalendar
import pytest
from django.test import Client

from tests.tournaments.event_day import Day, small_event
from tests.tournaments.notices.copying import copied
from tournaments.notices.calendars import feed_path, feed_token
from tournaments.publishing.services import save_season

pytestmark = pytest.mark.django_db
DUE = datetime.datetime(2031, 3, 30, 21, 59, tzinfo=datetime.UTC)


def entries(path):
    response = Client().get(path)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return {str(e["summary"]): e for e in icalendar.Calendar.from_ical(response.content).events}


def test_an_events_day(user):
    name, date = "Open; the, best\\", datetime.date(2031, 3, 30)
    day = Day(user, name=name, venue="The Hall, Leeds", date=date)
    entry = entries(f"/events/{day.event.slug}/calendar.ics")[name]
    assert (entry.start, entry.end) == (date, datetime.date(2031, 3, 31))
    assert entry["location"] == "The Hall, Leeds"
    day.do.update_event(changes={"name": "Open\r\nEND:VCALENDAR"})
    assert Client().get(feed_path(day.add("Ana"))).text.count("\nEND:VCALENDAR") == 1


def test_a_feed_follows_ones_own_fixtures_under_the_same_uids(user):
    day = small_event(user, rounds=0)
    day.seat("Ana Ben", "Cy Dee", "Eli")
    day.event.tables.update(due_at=DUE, proposed_time=DUE)
    path = feed_path(day["Ana"])
    first = entries(path)
    assert set(first) == {"Test Open", "Due: Ana v Ben · Test Open"}
    assert first["Due: Ana v Ben · Test Open"].start == DUE

    agreed, extended = DUE - datetime.timedelta(days=3), DUE + datetime.timedelta(days=7)
    day.event.tables.update(due_at=extended, agreed_time=agreed)
    day.do.erase_name(entrant=day["Ben"])
    second = entries(path)
    due = second["Due: Ana v Player 2 · Test Open"]
    assert (due.start, due["uid"]) == (extended, first["Due: Ana v Ben · Test Open"]["uid"])
    assert second["Ana v Player 2 · Test Open"].start == agreed
    assert len({entry["uid"] for entry in second.values()}) == 3

    day.score("Ana", 180, 20)
    assert set(entries(path.replace("en.ics", "es.ics"))) == {
        "Test Open",
        "Ana contra Jugador 2 · Test Open",
    }


def test_a_feed_shows_no_draft_opens_nothing_else_and_goes_with_the_link(user, client):
    day = small_event(user, rounds=0)
    day.do.pair_round()
    day.event.tables.update(due_at=DUE)
    ana, path = day["Ana"], feed_path(day["Ana"])
    assert set(entries(path)) == {"Test Open"}
    assert ana.token not in path + client.get(path).text
    assert client.get(f"/p/{feed_token(ana)}/").status_code == 404
    assert client.get(path.replace(f"/{ana.pk}-", f"/{day['Ben'].pk}-")).status_code == 404
    day.do.renew_link(entrant=ana)
    assert client.get(path).status_code == 404


def test_every_round_and_table_can_be_copied(user, client):
    day = small_event(user)
    day.event.rounds.update(deployment="", objective="")
    day.do.finish_event()
    season = save_season(user=user, key=uuid4(), settings={"name": "Year"}, events=[day.event])
    client.force_login(user)
    round = "Test Open · Round 1\nTable 1: Ana 180–20 Ben\nTable 2: Cy 120–100 Dee\nEli: Bye"
    for path in ("rounds/1/", "desk/rounds/1/"):
        assert copied(client, f"/events/test-open/{path}") == [f"```\n{round}\n```"]
    for path in ("", "desk/standings/"):
        (text,) = copied(client, f"/events/test-open/{path}")
        assert text.splitlines()[2:4] == ["1. Ana · 17 TP (2–0)", "2. Dee · 15 TP (1–1)"]
    (text,) = copied(client, f"/seasons/{season.slug}/")
    assert text.startswith("```\nYear · Standings\n1. Ana · ")


def test_a_copied_name_stays_text(user, client):
    Day(user, '``` @everyone "<b>', "Ben").start_round()
    (text,) = copied(client, "/events/test-open/rounds/1/")
    assert (text.count("```"), "@everyone" in text) == (2, False)
    assert '``` @everyone "<b>' in text.replace("\u200b", "")
