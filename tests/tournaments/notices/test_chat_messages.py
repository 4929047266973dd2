"""What a chat is told."""

import datetime

import pytest
from django.db import transaction
from django.utils import timezone

from runewars_core.site.db.signals import backup_restored
from tests.tournaments.event_day import Day, small_event
from tournaments.notices.chat import news
from tournaments.notices.models import Message
from tournaments.permissions import actor_for

pytestmark = pytest.mark.django_db


@pytest.fixture
def day(user, chat):
    day = small_event(user, rounds=0)
    chat.connect(day.event)
    return day


def test_a_day_from_pairings_to_a_late_correction(day, chat, settings):
    round = day.seat("Ana Ben", "Cy Dee", "Eli")
    day.do.set_scenario(round=round, deployment="", objective="Ford")
    assert chat.texts() == [
        "Test Open · Round 1: pairings\nScenario: Ford\n"
        "Table 1: Ana v Ben\nTable 2: Cy v Dee\nEli: Bye"
    ]
    day.score("Ana", 180, 20)
    day.score("Cy", 0, 0, "no-show", wins=True)
    assert chat.texts()[1:] == [
        "Test Open · Round 1: results\nAna 180–20 Ben\nCy v Dee: not played, and awarded to Cy"
    ]
    day.do.finish_event()
    assert chat.texts()[2].startswith("Test Open · Final standings\n1. Ana · 10 TP (1–0)\n")
    settings.SITE_URL = "https://site.test"
    day.score("Ana", 30, 180, reason="Backwards")
    day.score("Ana", 20, 180, reason="Ana was caught")
    correction, standings = chat.texts()[3:]
    assert correction.splitlines()[1:] == [
        "Correction: Ana 20–180 Ben",
        "https://site.test/events/test-open/rounds/1/",
    ]
    assert standings.startswith("Test Open · Final, since corrected\n1. Ben · 10 TP")


def test_a_slip_put_right_before_it_is_posted_is_no_correction(day, chat):
    day.seat("Ana Ben", "Cy Dee", "Eli")
    day.score("Ana", 18, 20)
    day.score("Ana", 180, 20, reason="Typo")
    table = day.score("Cy", 1, 2)
    day.do.undo_result(table=table, version=table.version)
    assert chat.texts()[-1] == "Test Open · Round 1: results\nAna 180–20 Ben"
    table = day.table("Ana")
    day.do.undo_result(table=table, version=table.version, clear=True)
    assert chat.texts()[-1].endswith("Result taken back: Ana v Ben")


def test_changed_and_withdrawn_pairings(day, chat):
    round = day.seat("Ana Ben", "Cy Dee", "Eli")
    chat.texts()
    day.do.swap_players(round=round, first=day["Ben"], second=day["Cy"])
    assert chat.texts()[1].splitlines()[1:] == [
        "Round 1 · Table 2: Ben v Dee",
        "Round 1 · Table 1: Ana v Cy",
    ]
    day.do.take_back_round(round=round)
    assert "withdrawn" in chat.texts()[2]


def test_a_correction_that_changes_a_finalist_says_so(user, chat):
    day = Day(user, "Ana", "Ben", "Cy", "Dee", kind="swiss-cut", swiss_rounds=1, cut_size=4)
    day.play(2)
    day.start_round()
    chat.connect(day.event)
    (beaten,) = (each for each in day.table("Ana", round=2).players if each.name != "Ana")
    day.score("Ana", 0, 200, round=2, reason="Backwards")
    changes = chat.texts()[1].splitlines()
    assert "Final · Ana has no game for now" in changes
    assert any(beaten.name in line and " v " in line for line in changes)


def test_drafts_reports_and_a_round_taken_back_in_time_say_nothing(day, chat):
    day.do.take_back_round(round=day.seat("Ana Ben", "Cy Dee", "Eli"))
    day.do.swap_players(round=day.round, first=day["Ben"], second=day["Cy"])
    assert chat.texts() == []
    day.do.publish_round(round=day.round)
    day.report("Ana", 77, 3)
    assert len(chat.texts()) == 1


@pytest.mark.parametrize("how", ["private", "hidden", "switched off"])
def test_what_is_closed_while_a_message_waits_is_not_told(day, chat, owner, how):
    day.play(1)
    day.do.finish_event()
    if how == "private":
        day.do.update_event(changes={"pairings_public": False, "standings_public": False})
    elif how == "hidden":
        day.by(actor_for(day.event, owner)).hide_event(hidden=True)
    else:
        chat.connect(day.event, results=False, standings=False)
    assert chat.texts() == []
    assert set(Message.objects.values_list("state", flat=True)) == {"skipped"}


def test_a_name_erased_while_a_message_waits_is_not_told(day, chat):
    day.seat("Ana Ben", "Cy Dee", "Eli")
    day.do.erase_name(entrant=day["Ana"])
    assert "Table 1: Player 1 v Ben" in chat.texts()[0]


def test_the_organizers_language_is_used(day, chat):
    chat.connect(day.event, language="es")
    day.seat("Ana Ben", "Cy Dee", "Eli")
    heading, _scenario, table, *_rest = chat.texts()[0].splitlines()
    assert (heading, table) == ("Test Open · Ronda 1: emparejamientos", "Mesa 1: Ana contra Ben")


def test_announcements_follow_edits_withdrawals_and_erased_names(day, chat):
    lunch = day.do.post_announcement(text="Lunch")
    day.do.edit_announcement(announcement=lunch, text="Ana, lunch @here\nhttps://a.test/x_y")
    day.do.withdraw_announcement(announcement=day.do.post_announcement(text="Oops"))
    day.do.erase_name(entrant=day["Ana"])
    assert len(chat.texts()) == 1
    assert chat.posts[0]["content"].endswith("lunch @\u200bhere\nhttps://a.test/x_y")
    assert "Ana" not in chat.posts[0]["content"]
    day.do.edit_announcement(announcement=lunch, text="Lunch at two")
    assert chat.texts()[1] == "Test Open · Announcement, edited\nLunch at two"


def test_a_write_that_is_rolled_back_leaves_no_message(day):
    with transaction.atomic():
        day.start_round()
        assert Message.objects.count() == 1
        transaction.set_rollback(True)
    assert Message.objects.count() == 0


@pytest.mark.parametrize(
    ("service", "name", "written"),
    [
        ("discord", "@everyone", "@\u200beveryone"),
        ("discord", "x@here", "x@\u200bhere"),
        ("discord", "<@&1> **b**", "\\<@\u200b&1\\> \\*\\*b\\*\\*"),
        ("discord", "[a](https://b.test)", r"\[a\](https\://b.test)"),
        ("slack", "<!channel> & *b*", "&lt;!channel&gt; &amp; *b*"),
        ("telegram", "@admin <b>", "@\u200badmin <b>"),
    ],
)
def test_a_name_stays_text(user, chat, service, name, written):
    day = Day(user, name, "Ben")
    chat.connect(day.event, service)
    day.start_round()
    assert name in chat.texts()[0]
    (post,) = chat.posts
    assert written in post.pop("content" if service == "discord" else "text")
    assert post == {
        "discord": {"allowed_mentions": {"parse": []}, "flags": 4},
        "slack": {"mrkdwn": False, "unfurl_links": False},
        "telegram": {"chat_id": "-100", "link_preview_options": {"is_disabled": True}},
    }[service]  # fmt: skip


@pytest.mark.parametrize(
    ("service", "limit"), [("discord", 2000), ("slack", 4000), ("telegram", 4096)]
)
def test_a_long_message_is_split_between_lines(user, chat, service, limit):
    names = [f"{number:02}{'🐉_&' * 25}" for number in range(40)]
    day = Day(user, *names)
    chat.connect(day.event, service)
    day.start_round()
    chat.send_one()
    chat.answer_next(500)
    texts = chat.texts()
    sizes = [len((p.get("content") or p["text"]).encode("utf-16-le")) / 2 for p in chat.posts]
    assert limit * 0.8 < max(sizes) <= limit
    assert ["".join(texts).count(name) for name in names] == [1] * 40


def test_a_reminder_is_posted_once_and_again_if_its_date_moves(day, chat):
    def lock_lists_in(hours):
        changes = {"list_deadline": timezone.now() + datetime.timedelta(hours=hours)}
        day.do.update_event(changes=changes)
        news.write_reminders()
        news.write_reminders()

    day.do.update_event(changes={"date": datetime.date(2100, 1, 1)})
    lock_lists_in(25)
    assert chat.texts() == []
    lock_lists_in(22)
    lock_lists_in(23)  # before the first was sent
    assert [text.split(" on ")[0] for text in chat.texts()] == ["Test Open · Reminder\nLists lock"]
    lock_lists_in(5)
    assert len(chat.texts()) == 2


def test_the_day_is_announced_at_noon_before_it_in_its_own_zone(day, chat, monkeypatch):
    day.do.update_event(changes={"date": datetime.date(2030, 6, 8), "time_zone": "Europe/Madrid"})
    for minute, posts in (("09:59", 0), ("10:01", 1)):
        now = datetime.datetime.fromisoformat(f"2030-06-07T{minute}Z")
        monkeypatch.setattr(timezone, "now", lambda now=now: now)
        news.write_reminders()
        assert Message.objects.count() == posts


def test_a_restored_backup_repeats_nothing(day, chat):
    day.do.update_event(changes={"list_deadline": timezone.now() + datetime.timedelta(hours=3)})
    day.seat("Ana Ben", "Cy Dee", "Eli")
    backup_restored.send(None)
    news.write_reminders()
    assert chat.texts() == []
    day.score("Ana", 180, 20)
    assert len(chat.texts()) == 1
