"""Mail to players, through Django's in-memory mail box."""

import datetime
import re
import smtplib
from uuid import uuid4

import pytest
from django.core.mail import EmailMessage
from django.db.models import F
from django.test import Client
from django.utils import timezone

from replays.models import StoredGame
from replays.signals import seat_awaited
from tests.replays.stored_games import new_game
from tests.tournaments.event_day import ARMY, Day
from tournaments.notices import tasks
from tournaments.notices.mail import news, services
from tournaments.notices.models import Mail, Subscription

pytestmark = pytest.mark.django_db
SITE = "http://testserver"
PAGE = "/events/test-open/me/notices/"
ALL = {"your_move": "on", "due_soon": "on", "confirm_result": "on"}


@pytest.fixture
def day(user, settings):
    settings.EMAIL_HOST, settings.SITE_URL = "127.0.0.1", SITE
    day = Day(user, date=datetime.date(2100, 1, 1))
    day.add("Ana", army=ARMY)
    day.add("Ben", army=ARMY)
    return day


@pytest.fixture
def later(mailoutbox):
    def pass_time(minutes=6):
        """What is sent once so many minutes have passed."""
        before, gone = len(mailoutbox), datetime.timedelta(minutes=minutes)
        Mail.objects.update(next_at=F("next_at") - gone, sent_at=F("sent_at") - gone)
        tasks.send_what_waits()
        return mailoutbox[before:]

    return pass_time


def subscribe(player, **choices):
    changes = {"address": "ben@mail.test", **choices}
    subscription = services.ask_for_mail(player=player, changes=changes)
    services.confirm_address(subscription=subscription)
    return subscription


def links(mail):
    return re.findall(rf"{SITE}(\S+)", mail.body)


def test_asking_confirming_and_stopping(day, client, later):
    client.get(f"/p/{day['Ben'].token}/")
    client.post(PAGE, {"address": "ben@mail.test", "language": "es", "time_zone": "UTC", **ALL})
    day.seat("Ana Ben")
    day.report("Ana", 100, 50)
    (asking,) = later()
    assert (asking.to, asking.subject) == (["ben@mail.test"], "Confirma tu dirección para Runewars")

    confirm, stop = links(asking)
    reader = Client()
    reader.get(confirm), reader.get(stop)  # as a scanner does
    assert Subscription.objects.filter(confirmed=False, stopped=False).exists()
    reader.post(confirm)
    day.report("Ana", 120, 50)
    (mail,) = later()
    assert mail.subject == "Confirma este resultado · Test Open"
    assert "Ana 120–50 Ben" in mail.body
    assert day["Ben"].token not in mail.message().as_string()
    assert f"\nList-Unsubscribe: <{SITE}{stop}>\n" in mail.message().as_string()
    assert mail.extra_headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

    day.report("Ana", 130, 50)
    one_click = Client(enforce_csrf_checks=True).post(stop, {"List-Unsubscribe": "One-Click"})
    assert one_click.status_code == 200
    assert later(120) == []


def test_a_new_address_is_confirmed_afresh_and_asked_only_so_often(day, api, later):
    old = subscribe(day["Ben"])
    api.credentials(HTTP_PLAYER_KEY=day["Ben"].token)
    path, body = "/api/v1/events/test-open/me/notices/", {"address": f"{uuid4()}@mail.test"}
    assert api.patch(path, body).json()["mail"]["confirmed"] is False
    assert Client().post(f"/mail/{old.token}/confirm/").status_code == 404
    assert [api.patch(path, body).status_code for _ in range(5)] == [200] * 4 + [429]
    assert len(later()) == 1
    assert api.patch(path, {"time_zone": "Mars"}).status_code == 400


def test_whoever_holds_a_players_link_cannot_read_their_address(day, client, api, make_user):
    ben, account = day["Ben"], make_user("ben")
    account.email = "account@mail.test"
    account.save()
    type(ben).objects.filter(pk=ben.pk).update(user=account)
    client.get(f"/p/{ben.token}/")
    api.credentials(HTTP_PLAYER_KEY=ben.token)
    assert "Email address" in (page := client.get(PAGE).text)
    assert "@mail.test" not in page

    subscribe(ben)
    for shown in (client.get(PAGE).text, api.get("/api/v1/events/test-open/me/notices/").text):
        assert ("b…@m…" in shown, "@mail.test" in shown) == (True, False)
    client.post(PAGE, {"address": "", "language": "es", "time_zone": "UTC", **ALL})
    kept = Subscription.objects.values_list("address", "confirmed", "language").get()
    assert kept == ("ben@mail.test", True, "es")


def test_a_result_that_is_confirmed_in_time_brings_no_mail(day, later):
    subscribe(day["Ana"]), subscribe(day["Ben"])
    day.seat("Ana Ben")
    day.report("Ana", 100, 50)
    assert later(4) == []
    day.report("Ben", 50, 100)
    assert later() == []


@pytest.mark.parametrize("service", ["erase_name", "renew_link"])
def test_the_address_goes_with_the_name_or_the_link(day, service):
    subscribe(day["Ben"])
    getattr(day.do, service)(entrant=day["Ben"])
    assert not Subscription.objects.exists()


def test_due_soon_is_in_the_players_zone_and_only_for_those_who_owe_a_list(day, later):
    subscribe(day["Ben"], time_zone="Asia/Tokyo")
    subscribe(day["Ana"], address="ana@mail.test")
    deadline = timezone.now() + datetime.timedelta(hours=5)
    day.do.update_event(changes={"list_deadline": deadline})
    day.event.entrants.filter(name="Ana").update(army_legal=True)
    day.event.entrants.filter(name="Ben").update(army_legal=False)
    for _ in range(2):
        news.write_reminders()
    (mail,) = later()
    assert mail.to == ["ben@mail.test"]
    assert f"{deadline + datetime.timedelta(hours=9):%H:%M} JST" in mail.body
    news.write_reminders()
    assert later(120) == []


def turn_passes_to(game, number):
    StoredGame.objects.filter(pk=game.pk).update(awaited=[number])
    seat_awaited.send(StoredGame, game=game, seat=game.seat(number))


@pytest.mark.parametrize(("pace", "mails"), [("live", 1), ("3-days", 2)])
def test_your_move_is_no_flood(day, later, pace, mails):
    game = new_game(pace=pace)
    subscribe(game.seat(1))
    for _ in range(5):  # Both players are at their screens.
        turn_passes_to(game, 1)
        assert later(2) == []
        turn_passes_to(game, 0)
        assert later(2) == []
    sent = []
    for _ in range(12):  # For two hours, each move takes ten minutes.
        turn_passes_to(game, 1)
        sent += later(10)
    assert [links(mail)[0] for mail in sent] == [game.play_url] * mails


def test_a_seats_new_holder_does_not_get_the_old_ones_mail(day, later):
    game = new_game(pace="3-days")
    subscribe(game.seat(1))
    turn_passes_to(game, 1)
    game.seats.update(link_key=uuid4())
    assert later() == []
    news.forget_old_addresses()
    assert not Subscription.objects.exists()


def test_your_move_at_an_events_table(day, later):
    subscribe(day["Ana"], address="ana@mail.test"), subscribe(day["Ben"])
    day.seat("Ana Ben")
    table = day.do.start_game(table=day.table("Ana"), mode="online")
    players = [entrant for entrant in table.players if table.seat_of(entrant) in table.game.awaited]
    sent = later()
    assert sorted(mail.to[0][:3] for mail in sent) == sorted(e.name.lower() for e in players) != []
    assert links(sent[0])[0] == f"/events/test-open/tables/{table.pk}/game/"
    assert "in the browser that you play in" in sent[0].body


def test_a_mail_server_that_is_down_is_tried_again(day, later, client, monkeypatch, caplog):
    def refuse(_message):
        raise smtplib.SMTPServerDisconnected("ben@mail.test")

    services.ask_for_mail(player=day["Ben"], changes={"address": "ben@mail.test"})
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", refuse)
        assert later() == []
    client.get(f"/p/{day['Ben'].token}/")
    assert "could not be sent" in client.get(PAGE).text
    assert "ben@mail.test" not in caplog.text
    assert len(later(1)) == 1


def test_without_mail_none_is_offered(day, client, settings):
    settings.EMAIL_HOST = ""
    client.get(f"/p/{day['Ben'].token}/")
    assert "Tell me by mail" not in client.post(PAGE, {"address": "ben@mail.test"}).text
    assert not Subscription.objects.exists()
