"""After each kind of action, exactly those phones are told whose page would differ."""

import re
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.tournaments.event_day import ARMY, Day, field
from tests.tournaments.league_season import League
from tournaments.my_day import memory
from tournaments.slips import Slip

pytestmark = pytest.mark.django_db
OTHER_ARMY = "Kari Wraithstalker\nSpearmen 2x1"
EVERYONE = None
# What differs between two drawings of the same page.
PASSING = re.compile(
    r'name="(csrfmiddlewaretoken|retry_key|have)" value="[^"]*"| hx-swap-oob="true"'
    r'|data-seconds="[^"]*"(?=[^>]*data-running)|(?<=data-running>)[^<]*'
)


def element(html, start):
    depth = 0
    for tag in re.finditer(r"<(/?)div\b", html[start:]):
        depth += -1 if tag[1] else 1
        if not depth:
            return html[start : start + tag.end() + 1]
    raise AssertionError("unclosed")


class Phone:
    def __init__(self, entrant):
        self.home, self.key = f"/events/{entrant.event.slug}/me/", entrant.token
        self.channel, self.browser = entrant.page_channel, Client()
        self.browser.get(f"/p/{self.key}/")
        self.page = self.fresh()
        self.have = re.search(r'name="have" value="([^"]*)"', self.page)[1]

    def fresh(self):
        answer = self.browser.get(self.home)
        if answer.status_code != 200:
            return "refused"
        return element(answer.text, answer.text.index('<div id="day"'))

    def ask(self):
        headers = {"Player-Key": self.key, "HX-Request": "true"}
        return self.browser.get(f"{self.home}parts/", {"have": self.have}, headers=headers)

    def catch_up(self):
        answer = self.ask()
        if "HX-Refresh" in answer:
            self.page = self.fresh()
            return
        for part in re.finditer(r'(<div id="part-\w+") class="part" hx-swap-oob', answer.text):
            old = element(self.page, self.page.index(part[1]))
            self.page = self.page.replace(old, element(answer.text, part.start()))
        self.have = re.search(r'name="have" value="([^"]*)"', answer.text)[1]


class Hall:
    def __init__(self, day):
        self.day = day
        self.phones = {entrant.name: Phone(entrant) for entrant in day.event.entrants.all()}

    def shown(self):
        channels = frozenset(phone.channel for phone in self.phones.values())
        return memory.shown_in(self.day.event.channel, channels)

    @contextmanager
    def tells(self, names=""):
        before = self.shown()
        yield
        after, told, differ = self.shown(), set(), set()
        for name, phone in self.phones.items():
            fresh = PASSING.sub("", phone.fresh())
            if fresh != PASSING.sub("", phone.page):
                differ.add(name)
            if before.get(phone.channel) is not after.get(phone.channel):
                told.add(name)
                phone.catch_up()
                assert PASSING.sub("", phone.page) == fresh
        assert told == differ
        if names is not ...:
            assert told == (set(self.phones) if names is EVERYONE else set(names.split()))

    def seat(self, *tables):
        day = self.day
        with self.tells():
            round = day.do.pair_round(by_hand=True)
            for first, *second in map(str.split, tables):
                players = {"first": day[first], "second": day[second[0]] if second else None}
                day.do.seat_players(round=round, **players, allow_rematches=True, confirm=True)
        return round


@pytest.mark.slow
@pytest.mark.one_database
def test_before_the_first_round(user, make_user):
    day = Day(user, player_cap=3, requires_check_in=True)
    for name in ("Ana", "Ben", "Cy", "Dee", "Eli"):
        day.add(name)
    tells = Hall(day).tells
    with tells():
        day.add("Fay")
        day.do.mark_paid(entrant=day["Ana"])
        day.do.update_entrant(entrant=day["Ben"], changes={"contact": "555", "fixed_table": 2})
        day.do.update_event(changes={"listed": True, "round_minutes": 60})
        day.do.renew_event_links()
        day.do.renew_link(entrant=day["Fay"])
        day.staff(make_user("judge"), "judge")
    with tells("Ana"):
        day.do.check_in(entrant=day["Ana"], present=False)
    with tells("Ben"):
        day.player("Ben").submit_list(entrant=day["Ben"], army=ARMY)
    with tells("Dee Eli"):  # Eli moves up the waiting list.
        day.do.admit(entrant=day["Dee"])
    with tells(EVERYONE):
        news = day.do.post_announcement(text="Doors at nine")
    with tells(EVERYONE):
        day.do.edit_announcement(announcement=news, text="Doors at ten")
    with tells(EVERYONE):
        day.do.withdraw_announcement(announcement=news)
    with tells(EVERYONE):
        day.do.update_event(changes={"description": "Bring dice", "schedule": "Noon"})
    with tells("Eli"):
        day.do.remove_entrant(entrant=day["Eli"])
    with tells("Ana"):
        day.do.renew_link(entrant=day["Ana"])


@pytest.mark.slow
@pytest.mark.one_database
def test_through_a_day(user, owner):
    day = Day(user, swiss_rounds=2, kind="swiss-cut", cut_size=2)
    for name in ("Ana", "Ben", "Cy", "Dee", "Eli"):
        day.add(name, army=ARMY)
    hall, do = Hall(day), day.do
    tells, at_tables = hall.tells, "Ana Ben Cy Dee"
    round = hall.seat("Ana Cy", "Ben Dee", "Eli")
    with tells():
        do.swap_players(round=round, first=day["Cy"], second=day["Ben"])
        do.set_scenario(round=round, deployment="Head to Head", objective="Supply Raid")
    with tells(EVERYONE):
        do.publish_round(round=round)
    for action in (do.start_clock, do.pause_clock, do.resume_clock):
        with tells(at_tables):
            action(round=round)
    with tells("Ana Ben"):
        do.extend_table(table=day.table("Ana"), minutes=5)
    with tells("Cy Dee"):
        call = day.player("Cy").call_judge(note="Line of sight")
    with tells("Cy Dee"):
        do.take_call(call=call)
    with tells("Cy Dee"):
        do.close_call(call=call)
    with tells():
        do.give_ruling(table=day.table("Cy"), ruling="Slow", penalty="warning", offender=day["Cy"])
    with tells("Ana"):  # Ben may not see her list.
        do.submit_list(entrant=day["Ana"], army=OTHER_ARMY)
    assert "Kari" not in hall.phones["Ben"].page
    with tells(at_tables):
        do.update_event(changes={"lists_to_opponents": True})
    assert [name for name, phone in hall.phones.items() if "Kari" in phone.page] == ["Ana", "Ben"]
    with tells("Cy Dee"):
        day.player("Cy").start_game(table=day.table("Cy"), mode="table")
    with tells("Cy Dee"):
        day.player("Dee").start_game(table=day.table("Cy"), mode="table")
    with tells("Cy Dee"):
        do.detach_game(table=day.table("Cy"))
    with tells("Ana Ben"):
        day.report("Ana", 140, 100)
    with tells("Ana Ben"):
        day.report("Ben", 150, 140)
    with tells("Ana Ben"):
        day.report("Ben", 100, 140)
    with tells("Cy Dee"):
        do.add_time(round=round, minutes=5)
    with tells("Cy Dee"):
        day.report("Cy", 120, 100)
    with tells(EVERYONE):  # The last result brings the ranks.
        day.report("Dee", 100, 120)
    with tells("Cy Dee"):  # The margin changes, and nobody's rank.
        day.score("Cy", 121, 100, reason="Miscounted")
    with tells("Dee"):
        do.drop(entrant=day["Dee"])

    round = hall.seat("Ana Eli", "Ben Cy")
    with tells(EVERYONE):
        do.publish_round(round=round)
    with tells("Ana Ben Cy Eli"):
        do.swap_players(round=round, first=day["Ana"], second=day["Cy"], allow_rematches=True)
    with tells("Cy Dee Eli"):  # Those who have met her.
        do.update_entrant(entrant=day["Cy"], changes={"name": "Cyd"})
    with tells(EVERYONE):
        day.finish_round()
    with tells():
        round = do.pair_round()
    with tells(EVERYONE):
        do.publish_round(round=round)
    with tells(EVERYONE):
        day.finish_round()
    with tells("Cy Dee"):
        do.erase_name(entrant=day["Dee"])
    with tells(EVERYONE):
        do.finish_event()
    with tells():
        do.give_award(title="Best painted", entrant=day["Eli"])
    with tells(EVERYONE):
        Day(owner, event=day.event).do.hide_event(hidden=True)


@pytest.mark.slow
@pytest.mark.one_database
def test_through_a_league(user):
    league = League(user, lists_to_opponents=True)
    for name in ("Ana", "Ben", "Cy", "Dee"):
        league.add(name, army=ARMY)
    hall, do, ana = Hall(league), league.do, league.player("Ana")
    tells, soon = hall.tells, timezone.now() + timedelta(days=2)
    with tells(EVERYONE):
        do.save_stage(changes={"first_round": 3, "points_limit": 250})
    with tells():
        round = do.pair_round()
    with tells(EVERYONE):
        do.publish_round(round=round)
    table, other = league.table("Ana", round=1), league.table("Ana", round=2)
    pair, other_pair = (" ".join(one.name for one in t.players) for t in (table, other))
    ben = league.player(table.opponent_of(league["Ana"]).name)
    with tells(pair):
        ana.propose_time(table=table, time=soon)
    with tells(pair):
        ben.agree_time(table=table, time=soon)
    with tells(pair):
        ana.cancel_time(table=table, time=soon)
    with tells(EVERYONE):  # All are her opponents.
        ana.set_availability(entrant=league["Ana"], shared_contact="ana@example.org")
    with tells("Ana"):
        ana.submit_list(entrant=league["Ana"], army=OTHER_ARMY)
    with tells(other_pair):
        league.lapse(other)
    with tells(other_pair):
        ana.start_game(table=other, mode="online")
    with tells(other_pair):
        do.decline_game(table=other)
    with tells(pair):
        ana.report_result(table=table, slip=Slip(140, 100))
    with tells(pair):  # The others have no result, and so no rank on their page.
        ben.report_result(table=table, slip=Slip(140, 100))
    with tells(...):
        do.start_game(table=other, mode="online")
    with tells(...):
        do.enter_result(table=league.table("Ana", round=3), slip=Slip(200, 0))
    with tells(...):
        do.drop(entrant=league["Dee"])
    with tells(...):
        do.call_off_remaining(confirm=True)


def test_a_replay_that_is_offered_later_asks_only_the_opponent(user):
    day = Day(user)
    for name in ("Ana", "Ben", "Cy"):
        day.add(name, army=ARMY)
    day.seat("Ana Ben", "Cy")
    day.finish_round()
    hall = Hall(day)
    with hall.tells("Ana Ben"):
        day.player("Ana").offer_game(table=day.table("Ana"))
    assert "Waiting for Ben to agree" in hall.phones["Ana"].page
    assert "Ana asks to add a replay" in hall.phones["Ben"].page
    assert f'data-go="{hall.phones["Ben"].home}"' in hall.phones["Ben"].page
    with hall.tells("Ana Ben"):
        day.player("Ben").decline_game(table=day.table("Ana"))


def test_a_deadline_that_has_passed_is_not_served_from_memory(user, monkeypatch):
    deadline = timezone.now() + timedelta(hours=1)
    day = Day(user, "Ana", list_deadline=deadline)
    phone = Phone(day["Ana"])
    assert phone.ask().status_code == 204
    monkeypatch.setattr(timezone, "now", lambda: deadline)
    assert "Lists are locked" in phone.ask().text


def test_a_key_gets_only_its_own_page_at_its_own_event(user):
    day, other = Day(user, "Ana", "Ben", "Cy", "Dee"), Day(user, "Eli", name="Other")
    day.seat("Ana Ben", "Cy Dee")
    parts = f"/events/{day.event.slug}/me/parts/"
    answer = Client().get(parts, headers={"Player-Key": day["Ana"].token})
    assert "Ben" in answer.text
    assert not [word for word in ("Cy", "Dee", day["Ben"].token) if f">{word}<" in answer.text]
    assert day["Ben"].token not in answer.text
    assert "no-store" in answer["Cache-Control"]
    for key in (other["Eli"].token, day["Ana"].page_channel, ""):
        assert Client().get(parts, headers={"Player-Key": key}).content == b""
    assert Client().get(parts).status_code == 403


def test_a_stranger_cannot_have_the_room_worked_out(user, monkeypatch):
    day = Day(user, "Ana", "Ben")
    monkeypatch.setattr(memory, "days_in", pytest.fail)
    assert memory.shown_in(day.event.channel, frozenset({f"{day.event.channel}:own:x"})) == {}


def test_the_turn_of_a_round_costs_one_pass_and_a_query_a_phone(user, monkeypatch):
    def queries_to_catch_up(phone):
        with CaptureQueriesContext(connection) as queries:
            phone.catch_up()
        return len(queries)

    counts = []
    for size in (4, 16):
        day = Day(user, *field(size), name=f"Field of {size}")
        phones = [Phone(day[name]) for name in field(3)]
        day.start_round()
        counts.append([queries_to_catch_up(phone) for phone in phones])
        assert all('<h2 class="stat">Table' in phone.page for phone in phones)
    assert counts[0] == counts[1]
    assert counts[0][1:] == [1, 1]

    worked_out, days_in = [], memory.days_in
    monkeypatch.setattr(memory, "days_in", lambda *a: worked_out.append(a[1:]) or days_in(*a))
    day.report("P01", 140, 100)
    day.score("P01", 140, 100)
    phones[0].catch_up()
    assert worked_out == [({player.pk for player in day.table("P01").players},)]
