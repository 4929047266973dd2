"""What a person enters on an event's pages is stored as entered, or they are told."""

import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.desk_actions import follow, press, says, type_slip
from tests.tournaments.event_day import Day, field
from tournaments.models import Event
from tournaments.rules import Ending
from tournaments.slips import Slip

EVENT = "/events/test-open/"
# What follows the table's number, with Enter after each part, and what must be stored.
SLIPS = [
    (("c30", 170), Slip(30, 170, Ending.CONCESSION, "b")),
    (("30c", 170), Slip(30, 170, Ending.CONCESSION, "b")),
    ((170, "C25"), Slip(170, 25, Ending.CONCESSION, "a")),
    (("c", 170), Slip(0, 170, Ending.CONCESSION, "b")),
    (("", "N"), Slip(0, 0, Ending.NO_SHOW, "a")),
    (("n",), Slip(0, 0, Ending.NO_SHOW, "b")),
    (("nn140", 100), Slip(140, 100, Ending.PLAYED, "a")),
    (("c30c", 170), Slip(30, 170, Ending.PLAYED, "b")),
    (("100t", "90t"), Slip(100, 90, Ending.TIME, "a")),
    (("d60", 40), Slip(60, 40, Ending.DESTROYED, "b")),
]


@pytest.fixture
def open_as_organizer(live_site, user):
    def go(page, path):
        live_site.sign_in(page, user)
        page.goto(live_site + EVENT + path)
        page.wait_for_selector("html[data-connected][data-forms-ready]")
        return page

    return go


def cut_off(page):
    """Pages still load, as they do on wifi that comes and goes."""
    page.route("**/api/**", lambda route: route.abort())


def test_every_way_to_type_a_slip_is_stored_and_confirmed(open_as_organizer, laptop, user):
    day = Day(user, *field(2 * len(SLIPS) + 2))
    day.start_round()
    desk = open_as_organizer(laptop, "desk/")
    desk.get_by_label("Table", exact=True).focus()
    for number, (typed, stored) in enumerate(SLIPS, 1):
        type_slip(desk, number, *typed)
        expect(desk.locator("[data-last]")).to_contain_text(f"Saved: Table {number}:")
        table = day.event.tables.get(number=number)
        assert table.result.slip == stored, typed
        if stored.ending != Ending.NO_SHOW:
            expect(desk.locator("[data-last]")).to_contain_text(
                f"{table.a} {table.result} {table.b}"
            )
    assert day.record(day.event.tables.get(number=1).b.name) == (9, 140)

    type_slip(desk, len(SLIPS) + 1, "d10", "d20")
    expect(desk.get_by_label("How it ended")).to_be_focused()
    assert day.event.tables.get(number=len(SLIPS) + 1).result is None


def test_a_conceders_score_is_never_dropped_unasked(open_as_organizer, phone, user):
    day = Day(user, "Ana", "Ben")
    day.seat("Ana Ben")
    page = open_as_organizer(phone, f"tables/{day.table('Ana').pk}/")
    page.get_by_label("Ana", exact=True).first.fill("160")
    page.get_by_label("Ben", exact=True).first.fill("120")
    page.get_by_label("How it ended").select_option(label="Ben conceded")
    press(page, "Save the result")
    kept = page.get_by_label("Objective points of the player who conceded")
    expect(kept).to_be_focused()
    kept.fill("20")
    press(page, "Save the result")
    expect(page.locator(".toast")).to_contain_text("Ana 160–20 Ben, Ben conceded")

    page = open_as_organizer(phone, f"tables/{day.table('Ana').pk}/")
    page.get_by_label("Ben", exact=True).first.fill("40")
    page.get_by_label("Reason").fill("Two tokens")
    press(page, "Save the correction")
    expect(page.locator(".toast")).to_contain_text("Ana 160–40 Ben")


def test_the_last_report_typed_in_a_dropout_counts(live_site, phone, user):
    day = Day(user, "Ana", "Ben")
    day.seat("Ana Ben")
    phone.goto(live_site + f"/p/{day['Ana'].token}/")
    cut_off(phone)
    links = ("Report the result", "Change my report", "Change my report")
    for score, link in zip(("140", "130", "140"), links, strict=True):
        follow(phone, link)
        phone.locator("[name=score_a]").fill(score)
        phone.locator("[name=score_b]").fill("100")
        press(phone, "Send the report")
        expect(phone.locator("#outbox p").last).to_contain_text(f"{score}–100")

    says(phone, "Your report: Ana 140–100 Ben Waiting to be sent")
    expect(phone.get_by_role("link", name="Report the result")).to_be_hidden()
    follow(phone, "Change my report")
    expect(phone.locator("[name=score_a]")).to_have_value("140")
    phone.unroute_all()
    expect(phone.locator(".toast.success")).to_contain_text(
        "Your report is saved. Table 1: Ana 140–100 Ben"
    )
    assert str(day.table("Ana").reports.get()) == "140–100"


def test_a_ruling_that_waited_is_not_offered_again(open_as_organizer, phone, user):
    day = Day(user, "Ana", "Ben")
    day.seat("Ana Ben")
    path = f"tables/{day.table('Ana').pk}/"
    judge = open_as_organizer(phone, path)
    cut_off(judge)
    judge.get_by_label("Ruling", exact=True).fill("Slow play")
    judge.get_by_label("Extra minutes").fill("5")
    judge.get_by_label("Given to").select_option(label="Ben")
    press(judge, "Save the ruling")
    expect(judge.get_by_label("Penalty")).to_be_focused()
    judge.get_by_label("Penalty").select_option("warning")
    press(judge, "Save the ruling")
    expect(judge.locator("#ruling")).to_contain_text(
        "Slow play, Extra minutes for this table: 5, Warning, Ben Waiting to be sent"
    )
    expect(judge.get_by_label("Ruling", exact=True)).to_have_value("")

    follow(judge, "Judges")
    judge.unroute_all()
    says(judge, "Latest rulings")
    open_as_organizer(judge, path)
    for label in ("Ruling", "Extra minutes for this table", "Penalty"):
        expect(judge.locator("#ruling").get_by_label(label).first).to_have_value("")
    assert day.table("Ana").extra_minutes == 5


def test_the_desk_shows_what_waiting_slips_lead_to(open_as_organizer, laptop, user):
    Day(user, *field(6)).start_round()
    desk = open_as_organizer(laptop, "desk/")
    cut_off(desk)
    desk.get_by_label("Table", exact=True).focus()
    type_slip(desk, 2, "c30", 170)
    row = desk.locator("tr[data-table='2'] td:visible").last
    expect(row).to_have_text("30–170 Waiting to be sent")
    expect(desk.get_by_text("2 tables are still out")).to_be_visible()
    expect(desk.get_by_text("3 tables are still out")).to_be_hidden()
    desk.unroute_all()
    expect(row).to_contain_text("Concession")
    expect(desk.locator(".ahead")).to_have_count(0)


def test_what_the_last_release_left_waiting_is_sent(open_as_organizer, laptop, user):
    day = Day(user, "Ana", "Ben")
    day.seat("Ana Ben")
    write = {
        "url": f"/api/v1{EVENT}tables/{day.table('Ana').pk}/result/",
        "method": "POST",
        "body": {"score_a": "140", "score_b": "100", "ending": "played", "version": "0"},
        "headers": {},
        "about": "Table 1",
    }
    left = [
        {**write, "key": "00000000-0000-4000-8000-000000000001", "refusal": "Too late."},
        {**write, "key": "00000000-0000-4000-8000-000000000002", "delayed": True},
    ]
    desk = open_as_organizer(laptop, "desk/")
    desk.evaluate("left => localStorage.setItem('events:outbox', JSON.stringify(left))", left)
    desk.reload()
    says(desk, "every result is in")
    says(desk, "Not saved: Table 1. Too late.")


def test_a_new_event_is_on_the_organizers_day(live_site, new_page, user):
    page = new_page("laptop", timezone_id="America/Los_Angeles")
    page.clock.set_system_time("2026-03-15T03:48:00Z")
    live_site.sign_in(page, user)
    page.goto(live_site + "/organize/new/")
    page.get_by_label("Name of the event").fill("Spring Open")
    press(page, "Create the event")
    says(page, "First, the players")
    assert Event.objects.get().date == datetime.date(2026, 3, 14)
