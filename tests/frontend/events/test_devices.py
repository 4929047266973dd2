"""Whose page a phone opens: taking a name, lent devices, and events without players' reports."""

import re
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from runewars_core.site.refusals import Conflict, Forbidden
from tests.tournaments.event_day import Day
from tournaments import selectors


@pytest.fixture
def day(user):
    return Day(user, "Ana", "Ben", "Cy", "Dee")


def page(day, name):
    return reverse(f"events:{name}", args=[day.event.slug])


def take(phone, day, name):
    return phone.post(f"/find/{day.event.find_token}/", {"player": day[name].number}, follow=True)


def sign_up(phone, day, name):
    return phone.post(f"/join/{day.event.signup_token}/", {"name": name}, follow=True)


def shown(phone, day):
    """The player whose page the phone opens."""
    response = phone.get(page(day, "me"))
    return response.context["me"].name if response.status_code == 200 else None


def collect(client, day, name, **headers):
    address = f"/api/v1/events/{day.event.slug}/players/{day[name].number}/collect-link/"
    return client.post(
        address, {"token": day.event.find_token}, "application/json", headers=headers
    )


def test_a_device_takes_one_name(day, client, user):
    phone = Client()
    take(phone, day, "Ana")
    second = take(phone, day, "Ben")
    assert second.status_code == 409
    assert day["Ben"].token not in second.text
    assert collect(phone, day, "Ben").status_code == 409
    phone.post(page(day, "not-me"))
    assert take(phone, day, "Ben").status_code == 409
    assert not day["Ben"].link_collected

    client.force_login(user)
    assert client.get(page(day, "players")).text.count("Name taken at") == 1
    day.do.renew_link(entrant=day["Ana"])  # Staff free a name that was taken by mistake.
    take(phone, day, "Ben")
    assert shown(phone, day) == "Ben"


def test_a_player_who_signed_up_cannot_take_a_name_too(day):
    phone = Client()
    sign_up(phone, day, "Eve")
    assert take(phone, day, "Ana").status_code == 409
    assert collect(phone, day, "Ana").status_code == 409
    assert collect(Client(), day, "Ana", **{"Player-Key": day["Eve"].token}).status_code == 409


def test_a_private_tab_on_the_laptops_network_waits_for_the_desk(day):
    first, private_tab = (Client(REMOTE_ADDR="192.168.1.20") for _ in range(2))
    neighbour = Client(REMOTE_ADDR="192.168.1.21")
    take(first, day, "Ana"), take(private_tab, day, "Ben"), take(neighbour, day, "Cy")
    assert [shown(phone, day) for phone in (first, private_tab, neighbour)] == ["Ana", None, "Cy"]
    assert [entrant.name for entrant in selectors.name_requests(day.event)] == ["Ben"]


def test_the_desk_confirms_the_phone_that_shows_the_code(day, client, user):
    day.do.update_event(changes={"desk_confirms_names": True})
    stranger, ana = Client(), Client()
    waiting = take(stranger, day, "Ana")
    strangers_code = day["Ana"].desk_code
    assert strangers_code in waiting.text
    assert day["Ana"].token not in waiting.text
    client.force_login(user)
    assert f"shows {strangers_code} asks to be Ana" in client.get(page(day, "desk")).text

    day.do.answer_name_request(entrant=day["Ana"], code=strangers_code, accept=False)
    take(ana, day, "Ana")
    with pytest.raises(Conflict):
        day.do.answer_name_request(entrant=day["Ana"], code="none", accept=True)
    day.do.answer_name_request(entrant=day["Ana"], code=day["Ana"].desk_code, accept=True)
    find = f"/find/{day.event.find_token}/"
    assert day["Ana"].token not in stranger.get(find).text
    ana.get(re.search(r'href="(/p/[^"]+)"', ana.get(find).text)[1])
    assert (shown(ana, day), shown(stranger, day)) == ("Ana", None)


def test_whoever_waits_does_not_come_in_with_the_printed_link(day):
    day.do.update_event(changes={"desk_confirms_names": True})
    retry = {"Idempotency-Key": str(uuid4())}
    assert collect(stranger := Client(), day, "Ana", **retry).status_code == 409
    Client().get(f"/p/{day['Ana'].token}/")
    assert collect(stranger, day, "Ana", **retry).status_code == 409
    assert day["Ana"].token not in stranger.get(f"/find/{day.event.find_token}/").text


def test_a_walk_in_on_the_organizers_laptop_is_not_the_organizer(day, client, user):
    client.force_login(user)
    asked = sign_up(client, day, "Eve")
    assert "Is this you?" in asked.text
    assert (day["Eve"].user, shown(client, day)) == (None, None)
    take(phone := Client(), day, "Eve")
    assert shown(phone, day) == "Eve"

    assert "Is this you?" in client.get(f"/p/{day['Ana'].token}/").text
    client.post(f"/p/{day['Ana'].token}/")
    assert shown(client, day) == "Ana"
    assert client.post(page(day, "not-me")).url == page(day, "desk")
    assert shown(client, day) is None


def test_finding_a_name_on_a_staff_device_asks_first(day, client, user, make_user):
    client.force_login(user)
    for name in ("Ana", "Ben"):
        assert "Is this you?" in take(client, day, name).text
    day.staff(judge := make_user("jo"), "judge")
    (judges_phone := Client()).force_login(judge)
    assert "Is this you?" in take(judges_phone, day, "Cy").text
    assert take(judges_phone, day, "Dee").status_code == 409
    assert (shown(client, day), shown(judges_phone, day)) == (None, None)


@pytest.mark.parametrize(
    ("accept", "words"), [(True, "have confirmed"), (False, "did not confirm")]
)
def test_the_waiting_phone_is_told_the_desks_answer(day, accept, words):
    day.do.update_event(changes={"desk_confirms_names": True})
    waiting = take(phone := Client(), day, "Ana")
    assert words not in waiting.text
    day.do.answer_name_request(entrant=day["Ana"], code=day["Ana"].desk_code, accept=accept)
    assert words in phone.get(re.search(r'id="find".*hx-get="([^"]+)"', waiting.text)[1]).text


def test_two_players_on_one_phone_both_keep_their_page(day):
    phone = Client()
    sign_up(phone, day, "Eve")
    assert "Is this you?" in sign_up(phone, day, "Fay").text
    assert shown(phone, day) == "Eve"
    both = phone.post(f"/p/{day['Fay'].token}/", follow=True)
    assert shown(phone, day) == "Fay"
    assert f'href="/p/{day["Eve"].token}/"' in both.text
    phone.get(f"/p/{day['Eve'].token}/")
    assert shown(phone, day) == "Eve"


def test_players_reports_can_be_turned_off(day):
    day.seat("Ana Ben", "Cy Dee")
    day.report("Ben", 100, 140)
    day.do.update_event(changes={"player_reports": False})
    phone = Client()
    phone.get(f"/p/{day['Ana'].token}/")
    table = reverse("events:table", args=[day.event.slug, day.table("Ana").pk])
    for address in (page(day, "me"), table):
        assert not re.search(r"[/?]report", phone.get(address).text)
    with pytest.raises(Forbidden, match="staff enter results"):
        day.report("Ana", 140, 100)
    assert day.table("Ana").result is None
