"""What a league's chat and players are told."""

import datetime

import pytest
from django.utils import timezone

from tests.tournaments.event_day import field
from tests.tournaments.league_season import League
from tests.tournaments.notices.copying import copied
from tournaments import selectors, services
from tournaments.notices import tasks
from tournaments.notices.chat import news
from tournaments.notices.mail import news as mail_news
from tournaments.notices.mail import services as mail

pytestmark = pytest.mark.django_db
FOUR = ("Ana", "Ben", "Cy", "Dee")


def in_hours(hours):
    return timezone.now().replace(microsecond=0) + datetime.timedelta(hours=hours)


def test_91_fixtures_open_with_one_post_and_lapse_with_another(user, chat):
    league = League(user, *field(14), overdue="void")
    chat.connect(league.event)
    league.open()
    (opening,) = chat.texts()
    heading, due, *rest = opening.splitlines()
    assert (heading, due[:4]) == ("Test League · Round 1: pairings", "Due ")
    assert (opening.count(" v "), "Table" in opening) == (7, False)
    assert rest[-1].startswith("84 games of later rounds are open too.")

    league.event.tables.filter(round__number=1).update(due_at=in_hours(-1))
    services.settle_overdue(event=league.event)
    assert [text.count(": called off") for text in chat.texts()[1:]] == [7]


def test_a_joiner_a_leaver_and_a_new_date_share_a_post(user, chat):
    league = League(user, *FOUR, time_zone="Asia/Tokyo").open()
    chat.connect(league.event)
    league.do.disqualify(entrant=league["Dee"], reason="Loaded dice")
    league.add("Eli")
    due, table = in_hours(500), league.fixture("Ana", "Ben")
    league.do.set_fixture_due(table=table, due_at=due)
    (text,) = chat.texts()
    left, joined, moved = text.splitlines()[1:]
    assert left == "Dee has left. Their fixtures that had not begun are called off."
    assert joined == "Eli has joined, with 3 fixtures to play."
    assert moved.startswith(f"{table.a} v {table.b} · Due ")
    assert moved.endswith(f"{due + datetime.timedelta(hours=9):%H:%M} JST")

    league.do.update_event(changes={"pairings_public": False})
    league.add("Fay")
    league.do.set_round_due(round=league.event.rounds.first(), due_at=in_hours(30))
    news.write_reminders()
    assert len(chat.texts()) == 1


def test_a_reminder_names_only_the_fixtures_still_to_play(user, chat, settings, mailoutbox):
    settings.EMAIL_HOST, settings.SITE_URL = "127.0.0.1", "http://testserver"
    league = League(user, *FOUR).open()
    played, waiting = league.event.tables.filter(round__number=1)
    league.beat(played.a.name, played.b.name)
    due = in_hours(47)
    league.do.set_round_due(round=waiting.round, due_at=due)
    league.do.set_availability(entrant=waiting.a, time_zone="Asia/Tokyo")
    chat.connect(league.event)
    for entrant in (played.a, waiting.a):
        changes = {"address": f"{entrant.name}@league.test"}
        mail.confirm_address(subscription=mail.ask_for_mail(player=entrant, changes=changes))
    news.write_reminders()
    mail_news.write_reminders()
    tasks.send_what_waits()

    game = f"{waiting.a} v {waiting.b}"
    assert [text.splitlines()[2:-1] for text in chat.texts()] == [[game]]
    (letter,) = mailoutbox
    assert letter.to == [f"{waiting.a}@league.test"]
    assert f"{due + datetime.timedelta(hours=9):%H:%M} JST:\n{game}\n" in letter.body


def test_the_play_off_and_the_final_standings(user, chat):
    league = League(user, *FOUR, cut_size=4, third_place=True).open()
    for table in selectors.open_fixtures(league.event):
        league.beat(*sorted(entrant.name for entrant in table.players))
    league.start_round()
    league.beat("Ana", "Dee"), league.beat("Ben", "Cy")
    chat.connect(league.event)
    league.start_round()
    (final,) = chat.texts()
    assert final.startswith("Test League · Final: pairings\nDue ")
    assert final.splitlines()[-2] == "Ana v Ben"
    assert final.splitlines()[-1] in ("Third place: Cy v Dee", "Third place: Dee v Cy")
    league.beat("Cy", "Dee")
    league.beat("Ben", "Ana")
    league.do.finish_event()
    assert chat.texts()[2].splitlines()[1:3] == [
        "1. Ben · 6.00 TP/G (2–1)",
        "2. Ana · 7.00 TP/G (3–0)",
    ]


def test_each_pool_and_round_can_be_copied(user, client):
    league = League(user, *FOUR, pools=2).open()
    table = league.event.tables.get(a__pool=2)
    league.beat(table.a.name, table.b.name)
    rows = f"Pool B\n1. {table.a} · 7.00 TP/G (1–0)\n2. {table.b} · 4.00 TP/G (0–1)\n```"
    _first, second = copied(client, "/events/test-league/")
    assert second == f"```\nTest League · {rows}"
    assert copied(client, "/events/test-league/embed/") == []
    client.force_login(user)
    assert copied(client, "/events/test-league/desk/standings/")[0].endswith(rows)
    (public,) = copied(client, "/events/test-league/rounds/1/")
    assert copied(client, "/events/test-league/desk/rounds/1/") == [public]
    assert f"\n{table.a} 140–100 {table.b}\n" in public
