import csv
import gzip
import io
import json
from decimal import ROUND_HALF_UP, Decimal
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from frontend.standings.static_site import site_files
from tests.frontend.standings.parsed_page import Document, visit
from tests.tournaments.event_day import Day, field, small_event
from tests.tournaments.publishing.published_events import AWKWARD, DAQAN, full_day, imported
from tournaments import selectors, services
from tournaments.files import read_results, read_scoring
from tournaments.publishing.selectors import public_event

SMALL = [
    ["1", "Ana", "2–0", "17", "200", "4.75"],
    ["2", "Dee", "1–1", "15", "155", "4.75"],
    ["3", "Cy", "1–1", "10", "20", "8.00"],
    ["4", "Ben", "1–1", "9", "70", "8.50"],
    ["5", "Eli", "1–1", "9", "70", "7.50"],
]
PAGES = ("", "rounds/1/", "players/1/", "bracket/", "lists/", "share/", "embed/")


def import_file(user, data, scoring=None):
    results = read_results(data, "file", scoring=scoring)
    event = services.import_event(user=user, key=uuid4(), results=results, settings={"name": "In"})
    return Day(user, event=event)


def fetch(client, day, path, **options):
    return client.get(f"/events/{day.event.slug}/{path}", **options)


def test_the_real_event_reads_from_its_page_and_survives_every_export(client, user, shared):
    folder = shared / "cases/events"
    scoring = read_scoring((folder / "armada.toml").read_bytes(), "armada.toml")
    day = import_file(user, (folder / "armada-worlds-2025-day2.csv").read_bytes(), scoring)
    published = json.loads((folder / "armada-worlds-2025-day2.expected.json").read_text())
    expected = [
        [
            *(str(row[key]) for key in ("rank", "player", "tp", "mov")),
            str(Decimal(row["sos"]).quantize(Decimal("0.01"), ROUND_HALF_UP)),
        ]
        for row in published["standings"]
    ]
    assert len(expected) == 48
    copies = [
        import_file(user, fetch(client, day, f"files/results.{form}").content)
        for form in ("csv", "xlsx", "json")
    ]
    for one in (day, *copies):
        assert [row[:2] + row[3:] for row in visit(client, one).standings] == expected


@pytest.mark.rule("EV-14")
def test_screen_embed_exports_and_staff_agree(client, user):
    day = full_day(user)
    screen = visit(client, day).standings
    assert [(row[1], int(row[3])) for row in screen] == [row[:2] for row in day.standings()]
    assert visit(client, day, "embed/").standings == screen
    assert visit(client, day, "embed/?top=3").standings == screen[:3]
    assert (
        Document(dict(site_files(public_event(day.event.slug)))["index.html"]).standings == screen
    )
    sheet = csv.DictReader(
        io.StringIO(fetch(client, day, "files/standings.csv").content.decode("utf-8-sig"))
    )
    assert [(row["player"].removeprefix("'"), row["mov"]) for row in sheet] == [
        (r[1], r[4]) for r in screen
    ]
    for form in ("csv", "xlsx", "json"):
        again = import_file(user, fetch(client, day, f"files/results.{form}").content)
        assert visit(client, again).standings == screen


@pytest.mark.rule("OP-37")
def test_an_export_keeps_the_place_of_a_qualifier_who_left(client, user):
    day = small_event(user, kind="swiss-cut", swiss_rounds=2, cut_size=4)
    day.start_round()
    day.score("Ana", 100, 50)
    day.do.drop(entrant=day["Cy"])
    day.play(1)
    screen = visit(client, day).standings
    assert [row[1] for row in screen] == ["Ana", "Dee", "Cy", "Ben", "Eli"]
    again = import_file(user, fetch(client, day, "files/results.csv").content)
    assert visit(client, again).standings == screen


@pytest.mark.rule("EV-13")
def test_a_tiebreak_shows_its_sum(client, user):
    day = small_event(user)
    assert visit(client, day).standings == SMALL
    assert "(4.50 + 5.00) ÷ 2 = 4.75" in visit(client, day, "players/1/").text
    ben = visit(client, day, "players/2/").text
    assert "17 ÷ 2" in ben
    assert "Ahead of \u2068Eli\u2069 on SoS, 8.50 to 7.50." in ben


@pytest.mark.slow
@pytest.mark.rule("EV-17")
@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
@pytest.mark.parametrize(
    "path", ["", "rounds/1/", "players/3/", "embed/", "files/results.csv", "files/standings.png"]
)
@pytest.mark.one_database
def test_a_cached_page_is_never_stale_after_a_correction(
    client, user, django_assert_num_queries, path, headers
):
    day = small_event(user)
    before = fetch(client, day, path, headers=headers)
    assert before["Cache-Control"] == "no-cache"
    asking_again = {**headers, "If-None-Match": before["ETag"]}
    with django_assert_num_queries(1):
        assert fetch(client, day, path, headers=asking_again).status_code == 304
    day.score("Dee", 120, 100, round=1, reason="Backwards")
    after = fetch(client, day, path, headers=asking_again)
    assert after.status_code == 200
    assert after.content != before.content
    assert [row[1] for row in visit(client, day).standings] == ["Ana", "Dee", "Ben", "Eli", "Cy"]


def test_the_cache_keeps_languages_and_people_apart(client, user):
    day = small_event(user)
    client.force_login(user)
    assert "You see what everyone sees" in visit(client, day).text
    client.logout()
    assert "Kari" not in visit(client, day).text
    assert ("html", "es") in [
        (tag, a.get("lang"))
        for tag, a in visit(client, day, headers={"Accept-Language": "es"}).tags
    ]
    zipped = fetch(client, day, "", headers={"Accept-Encoding": "gzip"})
    assert Document(gzip.decompress(zipped.content)).standings == SMALL


def test_provisional_final_and_corrected_are_marked_in_the_events_time(client, user):
    day = small_event(user, time_zone="Asia/Tokyo")
    assert "Provisional" in visit(client, day).text
    day.do.finish_event()
    assert "Final standings" in visit(client, day).text
    day.score("Dee", 120, 100, round=1, reason="A private reason")
    page = visit(client, day, "rounds/1/").text
    assert "Final, since corrected" in page
    assert day.event.corrected_at.astimezone(day.event.zone).strftime("%H:%M JST") in page
    assert page.count("Corrected") == 1
    assert "private reason" not in page


@pytest.mark.rule("EV-8")
def test_a_draft_is_not_public(client, user):
    day = small_event(user)
    day.do.pair_round()
    assert fetch(client, day, "rounds/3/").status_code == 404
    assert visit(client, day).standings == SMALL


def everything_public(client, day):
    paths = [*PAGES, "files/results.json", "files/results.csv"]
    served = [fetch(client, day, path).content for path in paths]
    served.append(client.get(f"/api/v1/public/events/{day.event.slug}/").content)
    return b"".join([*served, *dict(site_files(public_event(day.event.slug))).values()])


def test_nothing_private_is_ever_public(client, user):
    day = Day(user, "Ben", "Cy", "Dee", player_cap=4)
    ana = day.add("Ana", contact="ana@example.org", army=f"Title: My secret plan\n{DAQAN}")
    day.add("Wally Waiting")
    day.start_round()
    day.report("Ana", 987, 0)
    day.player("Ana").call_judge(note="A secret question")
    day.do.disqualify(entrant=day["Cy"], reason="A secret offence")
    public = everything_public(client, day).lower()
    secrets = ["ana@example", "secret", "wally", "disqualif", "spearmen", ">987<", ana.token]
    secrets += [day.event.signup_token, day.event.find_token]
    assert [secret for secret in secrets if secret.lower().encode() in public] == []
    day.do.update_event(changes={"lists_shown": True})
    assert "Spearmen" in visit(client, day, "lists/").text


@pytest.mark.slow
def test_the_organizer_decides_what_is_public(client, user, make_user):
    day = small_event(user)
    client.force_login(make_user("stranger"))
    for path in ("publishing/", "publishing/site.zip"):
        assert fetch(client, day, path).status_code == 403
    client.force_login(user)
    address = f"/events/{day.event.slug}/publishing/"

    client.post(address, {"standings_public": "on"})
    assert visit(client, day).standings == SMALL
    assert b">180<" not in everything_public(client, day)
    assert "17 ÷ 2" not in visit(client, day, "players/2/").text

    client.post(address, {"pairings_public": "on", "listed": "on"})
    assert "180" in visit(client, day, "rounds/1/").text
    assert b"4.75" not in everything_public(client, day)
    assert fetch(client, day, "files/standings.png").status_code == 404
    assert b"Test Open" in client.get("/events/").content

    client.post(address, {})
    assert b">Ana<" not in everything_public(client, day)
    assert b"Test Open" not in client.get("/events/").content


@pytest.mark.slow
def test_a_hidden_event_is_gone_at_once(client, user, owner):
    day = full_day(user)
    assert {fetch(client, day, path).status_code for path in PAGES} == {200}
    Day(owner, event=day.event).do.hide_event(hidden=True)
    assert {fetch(client, day, path).status_code for path in PAGES} == {404}


@pytest.mark.slow
def test_names_stay_text_in_every_page(client, user):
    day = full_day(user, name="<i>Open</i>", venue="<i>Hall</i>")
    documents = [visit(client, day, path) for path in PAGES]
    documents += [
        Document(client.get(path).content)
        for path in ("/events/", f"/field/?event={day.event.slug}")
    ]
    documents += [
        Document(content)
        for name, content in site_files(public_event(day.event.slug))
        if name.endswith(".html")
    ]
    for document in documents:
        assert "<i>Open</i>" in document.text
        for tag, attributes in document.tags:
            assert tag not in ("i", "b", "iframe")
            assert "onerror" not in attributes
            assert tag != "script" or "src" in attributes
    assert set(AWKWARD) < {row[1] for row in documents[0].standings}


@pytest.mark.slow
def test_the_picture_draws_each_name_and_keeps_a_long_one_clear_of_the_figures(client, user):
    def picture(name):
        day = imported(user, f'1,"{name}",9,Ben,1')
        return Image.open(io.BytesIO(fetch(client, day, "files/standings.png").content))

    pictures = [picture(name) for name in (*AWKWARD[:4], "W" * 80)]
    assert pictures[0].size == (1200, 630)
    assert len({image.crop((100, 196, 680, 245)).tobytes() for image in pictures}) == 5
    assert len({image.crop((690, 0, 1200, 630)).tobytes() for image in pictures}) == 1


def test_only_the_embedded_table_can_be_framed(client, user):
    day = small_event(user, rounds=0)
    for path, framed in (("embed/", True), ("", False)):
        response = fetch(client, day, path)
        assert ("X-Frame-Options" not in response) is framed
        assert ("frame-ancestors" not in response["Content-Security-Policy"]) is framed


@pytest.mark.slow
def test_the_bracket_names_the_champion(client, user):
    day = full_day(user)
    champion = selectors.labels(day.event)[selectors.bracket_of(day.event).champion]
    assert f"Champion: {champion}" in visit(client, day, "bracket/").text


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", ["/events/", "/field/", "/players/", "/events/{}/", "/events/{}/rounds/1/"]
)
@pytest.mark.one_database
def test_queries_do_not_grow_with_players_or_events(client, user, path):
    def queries(size, events):
        for _ in range(events):
            day = Day(user, *field(size), listed=True)
            day.play(1)
        with CaptureQueriesContext(connection) as made:
            assert client.get(path.format(day.event.slug)).status_code == 200
        return len(made)

    assert queries(4, 1) == queries(12, 2)
