import datetime
import html
import re
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from frontend.events import drives, wording
from frontend.events.settings_forms import SECTIONS
from replays import services as games
from replays.access import access_of, access_to, remembered
from runewars_core.engine.commands import Concede
from tests.fixtures.prerequisites import ROOT
from tests.tournaments.event_day import ARMY, Day, field, small_event
from tournaments import selectors, tasks
from tournaments.models import Event
from tournaments.rules import DEFAULT_SCORING

BASE = "/events/test-open/"
HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def staff(client, user):
    client.force_login(user)
    return client


def phone_of(entrant):
    client = Client()
    assert client.get(f"/p/{entrant.token}/").url == f"{BASE}me/"
    return client


def text(response, status=200):
    assert response.status_code == status
    return " ".join(
        html.unescape(re.sub(r"(?s)<template.*?</template>|<[^>]+>", "", response.text)).split()
    )


def staff_pages(day):
    table = day.event.tables.filter(kind="game", round=day.round).first()
    paths = "desk/ desk/rounds/1/ desk/rounds/2/edit/ desk/standings/ desk/judges/ desk/history/"
    paths += " desk/players/ desk/players/1/ desk/links/ desk/staff/ desk/backup/ projector/"
    paths += " print/standings/ print/links/ print/2/names/ print/2/tables/ print/2/slips/"
    paths += " desk/rounds/1/reverse/ desk/restored/ desk/players/import/ publishing/"
    paths += "".join(f" desk/settings/{section}/" for section in SECTIONS)
    return [BASE + path for path in (*paths.split(), f"tables/{table.pk}/")]


def busy_day(user, names):
    day = Day(user, *names, swiss_rounds=3)
    day.play(1)
    day.start_round()
    for table in selectors.tables_out(day.event):
        day.do.give_ruling(
            table=table, ruling=HOSTILE, minutes=2, penalty="warning", offender=table.a
        )
        day.report(table.a.name, 10, 20)
        day.player(table.b.name).call_judge(note=HOSTILE)
    return day


@pytest.mark.slow
@pytest.mark.one_database
def test_no_pages_queries_grow_with_its_rows(staff, user):
    counts = []
    for size in (4, 14):
        day = busy_day(user, field(size))
        visits = [(staff, path) for path in staff_pages(day)] + [
            (phone_of(day["P01"]), BASE + "me/")
        ]
        find = f"/find/{day.event.find_token}/"
        staff.get(find)  # The first visit marks the device.
        visits += [(staff, "/organize/"), (staff, find)]
        lists = ("players", "tables", "standings", "calls", "penalties", "history")
        visits += [(staff, f"/api/v1{BASE}{name}/") for name in lists]
        counts.append([])
        for client, path in visits:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200, path
            counts[-1].append((re.sub(r"\d|find/.*", "", path), len(queries)))
        Event.objects.filter(pk=day.event.pk).update(slug=f"of-{size}")
    assert counts[0] == counts[1]


@pytest.mark.slow
def test_names_stay_text(staff, user):
    day = busy_day(user, [HOSTILE, '"><b>bold', "O'Neil, Jürgen", "مريم"])
    pages = [staff.get(path) for path in (*staff_pages(day), f"/find/{day.event.find_token}/")]
    for page in (*pages, phone_of(day["مريم"]).get(BASE + "me/")):
        assert page.status_code == 200
        assert "<script>alert" not in page.text
        assert "<b>bold" not in page.text


@pytest.mark.slow
@pytest.mark.one_database
def test_staff_pages_turn_others_away(client, user, make_user):
    day = busy_day(user, field(4))
    public = ("projector/", "print/standings/", "names/", "print/2/tables/")
    rival = Client()
    rival.force_login(make_user("rival"))
    for path in staff_pages(day):
        for visitor in (client, rival, phone_of(day["P01"])):
            response = visitor.get(path)
            if path.endswith(public) or "/tables/" in path:
                assert "alert(1)" not in text(response)
                assert day.event.find_token not in response.text
            else:
                assert response.status_code in (302, 403), path


def test_making_an_event_takes_a_name(staff):
    form = {"name": "Spring Open", "date": "2030-05-04", "kind": "swiss", "time_zone": "Asia/Tokyo"}
    page = staff.post("/organize/new/", form, follow=True)
    assert "First, the players" in text(page)
    assert Event.objects.get(name="Spring Open").time_zone == "Asia/Tokyo"
    assert "Spring Open" in text(staff.get("/organize/"))


def test_a_bad_results_file_names_its_row_and_makes_nothing(staff):
    rows = b"round,player_a,score_a,player_b,score_b\n1,Ana,180,Ben,20\n1,Cy,95,Dee,95\n"
    page = staff.post("/organize/import/", {"results": SimpleUploadedFile("day.csv", rows)})
    assert re.search(r"day\.csv, row 3", text(page))
    assert not Event.objects.exists()
    good = SimpleUploadedFile("day.csv", rows.replace(b"95\n", b"90\n"))
    page = staff.post("/organize/import/", {"results": good})
    upload = re.search(r'name="upload" value="([^"]+)"', page.text)[1]
    page = staff.post("/organize/import/", {"upload": upload}, follow=True)
    assert re.findall(r'scope="row"><bdi>(\w+)', page.text) == ["Ana", "Cy", "Dee", "Ben"]


@pytest.mark.rule("EV-23")
def test_a_roster_is_previewed_and_repeats_are_left_unticked(staff, user):
    day = Day(user, "Ana")
    roster = "Entries\n\nCLUB\tName\nNorth\tSam Lee\nSouth\tSam Lee\n\t ana \n".encode("utf-16")
    path = BASE + "desk/players/import/"
    page = staff.post(path, {"file": SimpleUploadedFile("roster.txt", roster)})
    assert day.event.entrants.count() == 1
    assert re.findall(r'name="row" value="(\d)" checked', page.text) == ["4"]
    staff.post(path, {"rows": page.context["rows"], "row": ["4", "5"]})
    assert list(selectors.labels(day.event).values()) == ["Ana", "Sam Lee #2", "Sam Lee #3"]


@pytest.mark.rule("EV-24")
def test_player_and_organizer_both_see_a_list_over_the_limit(staff, user):
    day, phone = Day(user), Client()
    army = "Spearmen 3x3\n" * 4  # 59 points each
    mine = phone.post(
        f"/join/{day.event.signup_token}/", {"name": "Ana", "army": army}, follow=True
    )
    for page in (mine, staff.get(BASE + "desk/"), staff.get(BASE + "desk/players/")):
        assert "236 of 200" in text(page)


@pytest.mark.rule("EV-8", "OP-40")
def test_a_players_page_hides_drafts_and_lists_until_they_are_shown(user):
    day = Day(user)
    day.add("Ana", army="Reanimates 3x2")
    day.add("Ben", army=ARMY)
    phone, round = phone_of(day["Ana"]), day.do.pair_round()
    assert "Ben" not in text(phone.get(BASE + "me/"))
    day.do.publish_round(round=round)
    report = f"{BASE}tables/{day.table('Ana').pk}/"
    assert "OpponentBen" in text(phone.get(BASE + "me/"))
    assert "Spearmen" not in text(phone.get(BASE + "me/")) + text(phone.get(report))
    day.do.update_event(changes={"lists_to_opponents": True})
    assert "Spearmen" in text(phone.get(report))
    assert "First playerAnaThe other picks the red or blue zone" in text(phone.get(BASE + "me/"))


@pytest.mark.rule("EV-21", "EV-22")
def test_times_are_the_events_own(user, monkeypatch):
    day = Day(user, "Ana", "Ben", time_zone="Europe/Madrid")
    phone = phone_of(day["Ana"])
    start = datetime.datetime(2020, 5, 4, 8, 7, tzinfo=datetime.UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: start)
    day.do.start_clock(round=day.start_round())
    day.do.extend_table(table=day.table("Ana"), minutes=6)
    assert "96:00 Ends at 11:43" in text(phone.get(BASE + "me/"))


def test_a_revoked_link_signs_the_phone_out(user):
    day = Day(user, "Ana")
    old, phone = day["Ana"].token, phone_of(day["Ana"])
    day.do.renew_link(entrant=day["Ana"])
    assert "private link" in text(phone.get(BASE + "me/"), 403)
    assert "no longer valid" in text(phone.get(f"/p/{old}/"), 404)
    back = phone.post(f"/find/{day.event.find_token}/", {"player": "1"}, follow=True)
    assert "You are signed up" in text(back)


def test_an_invitation_makes_one_judge(user, make_user, client):
    day = Day(user)
    link = f"/staff/{day.do.invite_staff(role='judge').token}/"
    assert "Join the staff" in text(client.get(link))
    client.force_login(make_user("jo"))
    assert "No calls are waiting" in text(client.post(link, follow=True))
    assert client.get(link).status_code == 404
    assert client.get(BASE + "desk/settings/").status_code == 403


@pytest.mark.slow
@pytest.mark.parametrize("section", SECTIONS)
def test_saving_settings_untouched_changes_nothing(staff, user, section):
    day = small_event(user, scoring=DEFAULT_SCORING.as_dict(), token_values={"Bounty": 25})
    path = f"{BASE}desk/settings/{section}/"
    values = {f.html_name: f.value() for f in staff.get(path).context["form"]}
    response = staff.post(
        path, {k: v for k, v in values.items() if v is not None and v is not False}
    )
    assert response.status_code == 302
    assert not day.event.history.filter(action="settings-changed").exists()


def test_the_scoring_form_changes_the_standings(staff, user):
    day = small_event(user, rounds=1)
    path = f"{BASE}desk/settings/scoring/"
    values = {
        f.html_name: f.value() for f in staff.get(path).context["form"] if f.value() is not None
    }
    assert "all three" in text(staff.post(path, {**values, "from_5": 160}))
    staff.post(path, {**values, "bye.points": 7, "from_5": 160, "winner_5": 12, "loser_5": 0})
    day.event.refresh_from_db()
    assert (day.record("Ana"), day.record("Eli")) == ((12, 160), (7, 70))


@pytest.mark.rule("EV-14")
def test_screen_and_paper_rank_alike(staff, user):
    day = Day(user, "Ana", "Ben", swiss_rounds=2)
    for winner, score in (("Ana", 130), ("Ben", 160)):
        day.seat("Ana Ben")
        day.score(winner, score, 100)
    for path in ("desk/standings/", "print/standings/", "projector/"):
        assert re.findall(r'scope="row"><bdi>(\w+)', staff.get(BASE + path).text) == ["Ben", "Ana"]


@pytest.mark.rule("EV-17")
def test_the_history_says_who_when_and_what(staff, user):
    small_event(user).score("Dee", 120, 100, round=1, reason="Entered backwards")
    page = text(staff.get(BASE + "desk/history/"))
    assert re.search(
        r"\d\d:\d\d Corrected a result · Kari .*?120–100 → 100–120Entered backwards", page
    )


def test_every_action_in_the_history_has_words():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "tournaments").rglob("*.py"))
    recorded = set(re.findall(r'(?:record|_mended)\(\s*event,[^"]*?"([a-z]+(?:-[a-z]+)+)"', source))
    assert len(recorded) > 40
    assert recorded - set(wording.ACTIONS) == set()


def test_two_byes_are_offered_a_game(staff, user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee", "Eli", "Fay")
    round = day.seat("Ana Ben", "Cy Dee", "Eli Fay")
    for name in ("Ben", "Dee"):
        day.do.unseat(round=round, entrant=day[name], drop=True)
    assert "could play each other: Ana, Cy" in text(staff.get(BASE + "desk/"))


def test_each_player_reaches_their_own_seat_and_agrees_with_the_game(user):
    day = Day(user)
    day.add("Ana", army=ARMY)
    day.add("Ben", army=ARMY)
    day.seat("Ana Ben")
    phones = [phone_of(day[name]) for name in ("Ana", "Ben")]
    assert "Record this game" in text(phones[0].get(BASE + "me/"))
    table = day.do.start_game(table=day.table("Ana"), mode="online")
    for seat, phone in enumerate(phones):
        opened = phone.get(f"{BASE}tables/{table.pk}/game/")
        assert opened.url == table.game.play_url
        access = access_of(opened.wsgi_request, table.game.public_id)
        assert access.seats == (seat,)
    # Staff know Ben's link to the event, but it no longer leads to his dials.
    peek = phone_of(day["Ben"]).get(f"{BASE}tables/{table.pk}/game/")
    assert (peek.status_code, remembered(peek.wsgi_request)) == (409, {})
    assert phones[1].get(f"{BASE}tables/{table.pk}/game/").url == table.game.play_url
    games.submit(access=access, key=uuid4(), commands=[Concede()])
    tasks.propose_what_was_missed()
    page = text(phones[1].get(BASE + "me/"))
    assert re.search(r"The recorded game says: Ana Won \d+ Ben 0 Concession That is right", page)


def test_staff_attach_a_game_by_its_link(staff, user):
    day = Day(user, "Ana", "Ben")
    day.seat("Ana Ben")
    game = games.create_game(user=user, key=uuid4())
    games.submit(access=access_to(game, user), key=uuid4(), commands=[Concede()])
    path, form = f"{BASE}tables/{day.table('Ana').pk}/", {"seat_of_a": 0, "accept": "on"}
    assert "No game on this site" in text(staff.post(path, {**form, "game": "/games/nope/"}))
    page = staff.post(
        path, {**form, "game": f"http://x{game.get_absolute_url()}?at=3"}, follow=True
    )
    assert "Recorded game" in text(page)
    assert day.record("Ben") == (8, 70)
    day.do.update_event(changes={"lists_shown": True})
    assert game.get_absolute_url() in Client().get(BASE + "rounds/1/").text


def test_the_preview_puts_unticked_rows_first_and_the_import_names_them(staff, user):
    Day(user)
    path = BASE + "desk/players/import/"
    page = staff.post(path, {"names": "Name\tClub\nAna\tNorth\nBen\t\nana\tSouth"})
    assert "3 players were read 1 is unticked" in text(page)
    assert re.findall(r'name="row" value="(\d)"', page.text) == ["4", "2", "3"]
    page = staff.post(path, {"rows": page.context["rows"], "row": ["2", "3"]}, follow=True)
    assert "Left out: ana" in text(page)
    assert Event.objects.get().entrants.get(name="Ana").club == "North"


def test_codes_that_no_phone_could_follow_say_so(staff, user, settings):
    Day(user)
    settings.ALLOWED_HOSTS = ["localhost"]
    for lan, warned in (("", True), ("http://192.168.1.5:8000", False)):
        settings.LAN_URL = lan
        for path in ("desk/", "desk/links/", "desk/restored/", "publishing/"):
            page = staff.get(BASE + path, headers={"Host": "localhost"})
            assert ("Phones cannot reach" in text(page)) == warned


def test_the_owner_is_reminded_until_there_is_a_copy(client, owner, tmp_path):
    day = Day(owner)
    client.force_login(owner)
    assert "only on this computer" in text(client.get(BASE + "desk/"))
    day.do.set_autosave_folder(folder=str(tmp_path))
    assert "only on this computer" not in text(client.get(BASE + "desk/"))


@pytest.mark.rule("OP-37")
def test_a_finalist_who_leaves_is_named_and_no_correction_is_blamed(staff, user):
    day = small_event(user, kind="swiss-cut", swiss_rounds=2, cut_size=2)
    day.do.start_clock(round=day.start_round())
    for path in ("desk/players/", "desk/players/1/"):
        assert "Drop Ana? Dee wins the final without a game." in staff.get(BASE + path).text
    day.do.drop(entrant=day["Ana"])
    page = text(staff.get(BASE + "desk/"))
    assert "Champion: Dee" in page
    assert "Ana has left, so their opponent goes through." in page
    assert "correction" not in page
    assert "1 Ana Left early" in text(staff.get(BASE + "bracket/"))


def test_a_lone_plain_report_is_accepted_from_the_desk(staff, user):
    day = Day(user, *field(6))
    day.seat("P01 P02", "P03 P04", "P05 P06")
    day.report("P01", 150, 97)
    day.report("P03", 150, 97)
    day.report("P04", 150, 97)
    day.report("P05", 95, 95, wins=True)  # Who won would not show on the button.
    buttons = re.findall(
        r'formaction="(\S+)" name="side" value="(\w)">(.*?)<', staff.get(BASE + "desk/").text
    )
    ((address, side, words),) = buttons
    assert words == "Accept 150–97"
    staff.post(address, {"side": side}, content_type="application/json")
    assert day.record("P01") == (7, 53)


@pytest.mark.rule("EV-17")
def test_a_reversal_is_previewed_and_nothing_is_saved(staff, user):
    day = small_event(user)
    before, path = day.standings(), f"/api/v1{BASE}rounds/1/reverse/preview/"
    moves = staff.post(path, {"numbers": [2]}, content_type="application/json").json()["moves"]
    assert [
        (m["after"]["player"], m["before"]["rank"], m["after"]["rank"], m["after"]["tp"])
        for m in moves
    ] == [
        ("Dee", 2, 2, 16),
        ("Cy", 3, 5, 9),
        ("Ben", 4, 3, 9),
        ("Eli", 5, 4, 9),
    ]
    assert day.standings() == before
    assert staff.post(path, {"numbers": [9]}, content_type="application/json").status_code == 400


def test_a_plugged_in_drive_is_offered_to_the_owner_alone(
    client, user, owner, tmp_path, monkeypatch
):
    Day(user)
    for name in ("STICK", "a plain folder"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(drives, "MOUNTS", [f"{tmp_path}/*"])
    monkeypatch.setattr("os.path.ismount", lambda place: place.endswith("STICK"))
    for account, offered in ((owner, [str(tmp_path / "STICK")]), (user, [])):
        client.force_login(account)
        page = client.get(BASE + "desk/backup/").text
        assert re.findall(r'<button[^>]* name="folder" value="(.*?)"', page) == offered
