"""Who gets back in, and by what: an address's key, a new network address, a restored event."""

import re
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from frontend.cli.address_watch import AddressWatch
from runewars_core.site.web import lan_address
from tests.replays.stored_games import new_game
from tests.tournaments.event_day import Day
from tests.tournaments.league_season import League
from tournaments.models import Event

BASE = "/events/test-open/"
JUDGES = BASE + "desk/judges/"


def key_on(client, path):
    page = client.get(path, follow=True).text
    found = re.search(r'name="address-key" content="([^"]*)"', page)
    return found[1] if found else ""


def bring(address, client=None, **answer):
    client = client or Client()
    return client, client.post("/open/", {"address": address, **answer}, follow=True)


def judge_by_code(day):
    phone = Client()
    phone.post(f"/staff/{day.do.invite_staff(role='judge').token}/", {"name": "Jo"})
    return phone, f"{JUDGES}#key={key_on(phone, JUDGES)}"


def test_a_pasted_address_from_the_old_network_opens_the_players_page(user):
    day = Day(user, "Ana")
    token = day["Ana"].token
    for address in (f"{BASE}me/#key=player.{token}", f"/p/{token}/"):
        _, page = bring(f"http://192.168.1.5:8000{address}")
        assert page.context["me"].name == "Ana"
    day.do.renew_link(entrant=day["Ana"])
    phone, page = bring(f"http://192.168.1.5:8000{BASE}me/#key=player.{token}")
    assert "no longer opens" in page.text
    assert phone.get(BASE + "me/").status_code == 403


def test_going_back_after_this_is_not_me_asks_first(user):
    address = f"{BASE}me/#key=player.{Day(user, 'Ana')['Ana'].token}"
    phone, _ = bring(address)
    phone.post(BASE + "me/leave/")
    assert "Is this you?" in bring(address, phone)[1].text
    assert phone.get(BASE + "me/").status_code == 403
    assert bring(address, phone, sure="")[1].context["me"].name == "Ana"


def test_pages_that_are_shared_or_shown_have_no_key(user, client):
    day = Day(user, "Ana")
    phone, _ = judge_by_code(day)
    phone.post(f"/p/{day['Ana'].token}/")
    shown = (BASE, BASE + "projector/", BASE + "print/standings/")
    links = (f"/join/{day.event.signup_token}/", f"/find/{day.event.find_token}/")
    assert [key_on(phone, path) for path in (*shown, *links)] == [""] * 5
    client.force_login(user)
    assert key_on(client, JUDGES) == ""


@pytest.mark.parametrize("ended_by", ["signing out", "removal", "a password", "organizing"])
def test_a_judges_address_works_until(user, ended_by):
    day = Day(user)
    phone, address = judge_by_code(day)
    assert bring(address)[0].get(JUDGES).status_code == 302  # It asks first.
    assert bring(address, sure="")[1].request["PATH_INFO"] == JUDGES
    staff = day.event.staff.get(role="judge")
    if ended_by == "signing out":
        phone.post("/accounts/sign-out/")
    elif ended_by == "removal":
        day.do.remove_staff(staff=staff)
    elif ended_by == "a password":
        staff.user.set_password("a long new password")
        staff.user.save()
    else:
        Day(staff.user, name="Their own")
    assert "_auth_user_id" not in bring(address, sure="")[0].session


def test_a_games_address_has_no_key_since_people_share_it(db):
    assert key_on(Client(), new_game().seat(0).private_path) == ""


@pytest.mark.parametrize(
    "address",
    [
        "//elsewhere.test/#key=staff.1.0",
        "/\\elsewhere.test#key=staff.x",
        "http://[#key=staff.x",
        "é",
    ],
)
def test_a_damaged_address_opens_nothing_and_stays_on_the_site(db, client, address):
    answer = client.post("/open/", {"address": address})
    assert answer.get("Location") == "/" or "no longer opens" in answer.text


@pytest.fixture
def adapters(monkeypatch, settings):
    """A stand-in for the laptop's addresses, by adapter."""
    settings.ALLOWED_HOSTS, settings.LAN_URL = ["localhost", "testserver"], ""
    monkeypatch.setattr(lan_address, "_state", lan_address.State())
    given = {"docker0": "172.17.0.1"}
    monkeypatch.setattr(
        "ifaddr.get_adapters",
        lambda: [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
            for name, address in given.items()
        ],
    )
    return given


def test_codes_follow_the_laptops_address_and_the_desk_says_so(client, user, adapters, monkeypatch):
    day, watch, told = Day(user, "Ana"), AddressWatch(8000), []
    monkeypatch.setattr(lan_address, "publish", told.append)
    client.force_login(user)

    def shown(path="desk/links/"):
        watch.look()
        return client.get(BASE + path, headers={"Host": "localhost"}).text

    adapters["wlan0"] = "10.0.0.5"
    assert f"http://10.0.0.5:8000/find/{day.event.find_token}/" in shown()
    adapters["usb0"] = "192.168.42.7"  # A phone is plugged in, and the wifi still works.
    assert "192.168.42.7" not in shown()
    assert "address changed" not in shown()
    del adapters["usb0"], adapters["wlan0"]
    assert "is on no network" in shown("desk/")
    assert "172.17.0.1" not in shown()
    adapters["wlan0"] = "10.0.0.9"
    assert "changed from http://10.0.0.5:8000 to http://10.0.0.9:8000" in shown("desk/")
    assert f"http://10.0.0.9:8000/find/{day.event.find_token}/" in shown()
    assert "is on no network" not in shown()
    assert told == [lan_address.CHANNEL] * 3
    assert re.search(f'data-live="[^"]*{lan_address.CHANNEL}', shown("projector/"))


@pytest.mark.parametrize("kind", [Day, League])
def test_players_get_back_into_a_finished_event_that_is_restored(client, user, kind):
    day = kind(user, "Ana", "Ben")
    Client().get(f"/p/{day['Ana'].token}/")
    day.start_round()
    day.do.enter_result(table=day.table("Ana"), slip=day.slip("Ana", 150, 20))
    day.do.finish_event()
    assert Client().get(f"/find/{day.event.find_token}/").status_code == 404
    client.force_login(user)
    saved = client.get(f"/api/v1/events/{day.event.slug}/file/").getvalue()
    file = SimpleUploadedFile("saved.runewars.json", saved)
    page = client.post("/organize/restore/", {"file": file}, follow=True)

    copy = Event.objects.exclude(pk=day.event.pk).get()
    code = f"/find/{copy.find_token}/"
    assert copy.finished_at
    assert code in page.text
    assert code in client.get(f"/events/{copy.slug}/desk/links/").text
    assert "stage-code" in client.get(f"/events/{copy.slug}/projector/").text
    mine = Client().post(code, {"player": day["Ana"].player}, follow=True)
    assert mine.context["actor"].entrant == copy.entrants.get(name="Ana")
    assert "The event is over" in mine.text
