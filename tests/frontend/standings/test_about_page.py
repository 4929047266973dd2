"""An event's page before the day: its texts, places, sign-up and paid marks."""

import datetime
import json
from uuid import uuid4

import pytest

from frontend.site.markdown import safe_html
from frontend.standings.static_site import site_files
from runewars_core.packs.services import create_pack, hide_pack
from runewars_core.site.refusals import Forbidden, Invalid
from tests.frontend.standings.parsed_page import Document, visit
from tests.tournaments.event_day import Day, small_event
from tournaments import eventfile
from tournaments.publishing.selectors import public_event

TEXTS = {
    "description": "A **friendly** day",
    "schedule": "| when | what |\n|--:|---|\n| 10:00 | Doors open |",
    "house_rules": "# Proxies\nAre welcome",
    "venue_details": "Park behind the hall\nhttps://maps.example.org/hall",
}
WORDS = ("A friendly day", "Doors open", "Are welcome", "Park behind the hall")
API = "/api/v1/events/test-open/"


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)> <style>*{}</style>",
        "[a](javascript:alert(1)) [b](JaVa&#x53;cript:alert(1)) <vbscript:x>",
        "[a](data:image/png;base64,AAAA) ![b](data:image/png;base64,AAAA)",
        "![map](https://example.org/a.png) [![b](//example.org/b.png)](https://example.org)",
        '[a](https://example.org "x\\" onclick=\\"y")\n\n|a|\n|:-:|\n|b|\n\n```x" id="y\nz\n```',
    ],
)
def test_markdown_runs_nothing_and_fetches_nothing(markdown):
    page = Document(safe_html(markdown).encode())
    assert not {tag for tag, _ in page.tags} & {"script", "img", "style"}
    assert {name for _, attributes in page.tags for name in attributes} <= {"href", "rel"}
    assert all(link.startswith(("https://", "//")) for link in page.links)


def test_markdown_keeps_what_was_meant():
    page = Document(safe_html("## A\n### B\none\n<b>two</b> ![map](https://x.org/m)").encode())
    assert [tag for tag, _ in page.tags] == ["h3", "h4", "p", "br", "a"]
    assert ("<b>two</b> map" in page.text, page.links) == (True, ["https://x.org/m"])


def test_the_texts_lead_before_the_start_and_have_a_tab_after_it(client, user):
    day = Day(user, "Ana", "Ben", **TEXTS)
    page = visit(client, day)
    assert all(words in page.text for words in (*WORDS, "Ana"))
    assert "https://maps.example.org/hall" in page.links
    day.start_round()
    assert "/events/test-open/about/" in visit(client, day).links
    saved = Document(dict(site_files(public_event("test-open")))["about.html"])
    for page in (visit(client, day, "about/"), saved):
        assert all(words in page.text for words in WORDS)
    assert TEXTS.items() <= client.get("/api/v1/public/events/test-open/").json().items()


def test_an_event_with_nothing_written_has_no_tab_for_it(client, user):
    assert "/events/test-open/about/" not in visit(client, small_event(user)).links


def test_a_text_past_its_limit_is_refused(user):
    with pytest.raises(Invalid, match="Rules pack"):
        Day(user).do.update_event(changes={"house_rules": "x" * 20_001})


def test_places_left_follow_the_roster_and_never_name_who_waits(client, user):
    day = Day(user, "Ana", player_cap=3, public_sign_up=True, requires_check_in=True)
    client.post("/events/test-open/sign-up/", {"name": "Ben"})
    assert "1 of 3" in visit(client, day).text
    day.add("Cy"), day.add("Zelda")
    page = visit(client, day).text
    assert ("Join the waiting list" in page, "Zelda" in page) == (True, False)
    assert client.get("/api/v1/public/events/test-open/").json()["places_left"] == 0


@pytest.mark.parametrize("closing", ["public_sign_up", "registration_open", "round 1"])
def test_public_sign_up_is_opened_by_the_organizer_and_really_closes(client, api, user, closing):
    day, form = Day(user, "Ana"), "/events/test-open/sign-up/"

    def refused():
        page = client.post(form, {"name": "Mal"})
        calls = [api.post(API + "sign-up/", {"name": "Mal", **t}) for t in ({}, {"token": "x"})]
        offered = form in visit(client, day, "about/").links
        return min(answer.status_code for answer in (page, *calls)) >= 400 and not offered

    assert refused()
    day.do.update_event(changes={"public_sign_up": True})
    assert form in visit(client, day).links
    seen = [client.get(form), client.post(form, {"name": "Ben"}, follow=True), api.get(API)]
    assert "You are signed up" in seen[1].text
    assert not any(day.event.signup_token in answer.text for answer in seen)
    assert api.post(API + "sign-up/", {"name": "Cy"}).json()["status"] == "active"
    if closing == "round 1":
        day.start_round()
    else:
        day.do.update_event(changes={closing: False})
    assert refused()
    assert [entrant.name for entrant in day.event.entrants.all()] == ["Ana", "Ben", "Cy"]


def test_only_staff_mark_or_see_who_has_paid(client, api, user, make_user):
    day = Day(user, "Ana", "Ben")
    client.force_login(user)
    assert "Paid:" not in visit(client, day, "desk/players/").text
    with pytest.raises(Forbidden):
        day.player("Ana").mark_paid(entrant=day["Ana"])
    day.staff(make_user("judge"), "judge").mark_paid(entrant=day["Ana"])
    assert "Paid: 1 of 2" in visit(client, day, "desk/players/").text
    assert [row["paid"] for row in client.get(API + "players/").json()["results"]] == [True, False]
    for path in (API + "players/", API + "me/", "/api/v1/public/events/test-open/"):
        assert "paid" not in api.get(path, headers={"Player-Key": day["Ana"].token}).text
    assert not day.do.mark_paid(entrant=day["Ana"], paid=False).paid


@pytest.mark.slow
def test_an_event_file_carries_the_page(user):
    day = small_event(user, **TEXTS, public_sign_up=True)
    day.do.mark_paid(entrant=day["Ben"])
    day.do.edit_announcement(announcement=day.do.post_announcement(text="One"), text="First")
    day.do.post_announcement(text="Second")
    day.do.give_award(title="Best painted", entrant=day["Eli"])
    saved = eventfile.read(eventfile.write(day.event), "test")
    copy = Day(user, event=eventfile.restore_event(user=user, key=uuid4(), saved=saved))
    assert {name: getattr(copy.event, name) for name in TEXTS} == TEXTS
    assert (copy.event.public_sign_up, copy["Ben"].paid, copy["Ana"].paid) == (True, True, False)
    news = [
        e.announcements.values_list("text", "created_at", "edited_at")
        for e in (day.event, copy.event)
    ]
    assert list(news[0]) == list(news[1])
    assert [(a.title, a.entrant.name) for a in copy.event.awards.all()] == [("Best painted", "Eli")]


def test_an_erased_name_leaves_the_page_and_takes_no_other_word_with_it(user):
    day = Day(user, "Mark Hall", "Ben")
    day.do.update_event(changes={"venue_details": "Mark Hall opens the Town Hall"})
    day.start_round()
    day.do.post_announcement(text="Mark, come to the desk")
    day.do.give_award(title="The Mark Hall cup", entrant=day["Ben"])
    older = eventfile.read(eventfile.write(day.event), "test")
    day.player("Mark Hall").erase_name(entrant=day["Mark Hall"])
    for event in (day.event, eventfile.restore_event(user=user, key=uuid4(), saved=older)):
        written = json.loads(eventfile.write(event))
        assert written["settings"]["venue_details"] == "[…] opens the Town Hall"
        assert "Mark" not in json.dumps(written)


def test_a_stranger_cannot_erase_a_word_of_the_rules_by_signing_up_under_it(user):
    day = Day(user, "Proxies", house_rules="Proxies are welcome")
    day.player("Proxies").erase_name(entrant=day["Proxies"])
    assert public_event("test-open").about.house_rules == "Proxies are welcome"


def test_the_day_can_be_added_to_a_calendar_from_the_site_and_from_its_copy(client, user):
    day = Day(user, date=datetime.date(2030, 5, 4))
    (link,) = (link for link in visit(client, day).links if link.endswith(".ics"))
    files = dict(site_files(public_event("test-open")))
    assert "calendar.ics" in Document(files["index.html"]).links
    for calendar in (client.get(link).content, files["calendar.ics"]):
        assert b"DTSTART;VALUE=DATE:20300504" in calendar


def test_a_moment_that_no_page_could_show_is_refused(user):
    last = datetime.datetime.max.replace(tzinfo=datetime.UTC)
    with pytest.raises(Invalid, match="out of range"):
        Day(user, time_zone="Asia/Tokyo").do.update_event(changes={"list_deadline": last})


def test_the_page_links_its_pack_of_cards_until_that_is_hidden(client, user):
    pack = create_pack(user=user, key=uuid4(), document={"name": "Club errata"})
    day = Day(user, pack=pack.newest)
    assert pack.newest.get_absolute_url() in visit(client, day).links
    saved = Document(dict(site_files(public_event("test-open")))["index.html"])
    assert ("Club errata" in saved.text, "/packs/" in str(saved.links)) == (True, False)
    hide_pack(pack=pack, hidden=True)
    assert "Club errata" not in visit(client, day).text
