"""What the desk's pages and services make of what an organizer enters."""

import datetime
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tournaments.event_day import Day
from tournaments.models import Event

BASE = "/events/test-open/"


@pytest.fixture
def staff(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def evening_in_los_angeles(monkeypatch):
    """20:48 on 14 March 2026 there."""
    now = datetime.datetime(2026, 3, 15, 3, 48, tzinfo=datetime.UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: now)


def test_only_results_that_staff_typed_start_ticked_as_backwards(staff, user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee", "Eli", "Fay")
    day.seat("Ana Ben", "Cy Dee", "Eli Fay")
    day.report("Ana", 140, 100)
    day.do.accept_report(table=day.table("Ana"), side=day.table("Ana").side_of(day["Ana"]))
    day.score("Cy", 140, 100)
    day.report("Eli", 140, 100)
    day.score("Eli", 100, 140)
    page = staff.get(BASE + "desk/rounds/1/reverse/").text
    ticked = re.findall(r'value="(\d)" data-list checked', page)
    assert sorted(map(int, ticked)) == sorted(day.table(name).number for name in ("Cy", "Eli"))


def test_an_event_with_no_date_is_on_the_day_of_its_zone(user, evening_in_los_angeles):
    day = Day(user, time_zone="America/Los_Angeles")
    assert day.event.date == datetime.date(2026, 3, 14)


def test_imported_results_take_the_organizers_day(evening_in_los_angeles, staff):
    games = b"round,player_a,player_b,score_a,score_b\n1,Ana,Ben,140,100\n"
    given = {"results": SimpleUploadedFile("open.csv", games)}
    page = staff.post("/organize/import/", {**given, "time_zone": "America/Los_Angeles"})
    staff.post("/organize/import/", {"upload": page.context["signed"]})
    event = Event.objects.get()
    assert (event.date, event.time_zone) == (datetime.date(2026, 3, 14), "America/Los_Angeles")


def test_whoever_did_not_come_is_dropped_though_the_result_was_in(user):
    day = Day(user, "Ana", "Ben")
    day.seat("Ana Ben")
    day.score("Ana", 0, 0, "no-show", wins=True)
    day.score("Ana", 0, 0, "no-show", wins=True, drop_absent=True)
    assert (day["Ana"].status, day["Ben"].status) == ("active", "dropped")


def test_the_printed_slip_has_room_for_a_conceders_points(staff, user):
    Day(user, "Ana", "Ben").start_round()
    page = staff.get(BASE + "print/1/slips/").text
    assert "Objective points of the player who conceded" in page
