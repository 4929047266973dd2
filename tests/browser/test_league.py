"""A whole league in real browsers. Each kind of step is taken once by hand, the rest in bulk."""

from datetime import datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.desk_actions import follow, press, says
from tests.tournaments.event_day import ARMY, field
from tests.tournaments.league_season import League, fresh_figures, fresh_merit
from tournaments import selectors
from tournaments.models import Event
from tournaments.rules import Ending
from tournaments.slips import Slip

MADRID, CHICAGO, SYDNEY = ZONES = ("Europe/Madrid", "America/Chicago", "Australia/Sydney")
LARGER_ARMY = f"{ARMY}\nSpearmen 3x3"  # 138 points
ROWS = """tables => tables.map(table => [...table.tBodies[0].rows].map(row => [
    row.querySelector("th bdi").textContent,
    ...[...row.cells].slice(2).map(cell => cell.textContent)
]))"""


class Season:
    """What has happened, as this test remembers it, beside what the site and the chat then say."""

    def __init__(self, league, public, chat):
        self.league, self.public, self.chat = league, public, chat
        self.games, self.left, self.chance, self.heard = {}, set(), Random(1), 0

    def note(self, table, slip):
        self.games[table.pk] = (table.a.name, table.b.name, slip)

    def play(self, tables):
        lines = []
        for table in list(tables):
            slip = Slip(*self.chance.sample(range(160), 2))
            self.league.do.enter_result(table=table, slip=slip)
            lines.append(f"{table.a} {slip.score_a}–{slip.score_b} {table.b}")
            if not table.round.in_cut:
                self.note(table, slip)
        self.chat_says(*lines)

    def chat_says(self, *lines):
        posts = self.chat.texts()
        news, self.heard = "\n".join(posts[self.heard :]), len(posts)
        assert [line for line in lines if line not in news] == [], news

    def fresh_pools(self):
        entrants, games = list(self.league.event.entrants.order_by("lot")), self.games.values()
        figures = fresh_figures([entrant.name for entrant in entrants], games)
        merit = fresh_merit(figures, games, self.left)
        order = sorted(entrants, key=lambda entrant: merit[entrant.name], reverse=True)
        return [[(e.name, *figures[e.name]) for e in order if e.pool == pool] for pool in (1, 2)]

    def check_standings(self):
        self.public.reload()
        shown = self.public.locator("table.standings").evaluate_all(ROWS)[-2:]
        for rows, expected in zip(shown, self.fresh_pools(), strict=True):
            assert [(row[0], int(row[1]), int(row[3])) for row in rows] == [e[:3] for e in expected]
            for row, (_name, _played, _points, *means) in zip(rows, expected, strict=True):
                assert all(abs(float(a) - b) < 0.0051 for a, b in zip(row[4:], means, strict=True))


def tap(place, name):
    place.page.wait_for_selector("html[data-forms-ready]")
    place.get_by_role("button", name=name, exact=True).click()


def card_of(phone, table):
    card = phone.locator(f"#fixture-{table.pk}")
    card.evaluate("card => card.open = true")
    return card


def test_a_league_of_fourteen(live_site, new_page, user, chat, check_accessibility):
    desk, public = new_page("laptop", timezone_id=MADRID), new_page("phone")
    ana, ben = new_page("phone", timezone_id=CHICAGO), new_page("phone", timezone_id=SYDNEY)
    live_site.sign_in(desk, user)

    # Two pools, a growing limit, and a play-off of four.
    desk.goto(live_site + "/organize/new/")
    desk.get_by_label("Name of the event").fill("Winter League")
    desk.get_by_label("Over weeks").check()
    press(desk, "Create the event")
    sign_up = desk.get_by_label("Sign-up link").input_value()
    Event.objects.update(seed=1)
    league = League(user, event=Event.objects.get())
    event, season = league.event, Season(league, public, chat)
    chat.connect(event)
    follow(desk, "Change the plan")
    desk.get_by_label("Pools").fill("2")
    desk.get_by_label("Players in the play-off").fill("4")
    desk.get_by_label("Play a game for third place").check()
    press(desk, "Save the settings")
    league.do.update_event(changes={"points_limit": 100, "lists_shown": True})
    follow(desk, "Stages")
    desk.get_by_label("Starts with").select_option("4")
    desk.get_by_label("Army points").fill("150")
    press(desk, "Add the stage")
    says(desk, "From round 4")
    check_accessibility(desk)
    league.do.save_stage(changes={"first_round": None, "points_limit": 200})

    ana.goto(sign_up)
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_label("How opponents can reach you").fill("@ana in the chat")
    ana.get_by_label("Army list").fill(ARMY)
    press(ana, "Sign up for this event")
    says(ana, "You are signed up")
    league.do.update_entrant(entrant=league["Ana"], changes={"pool": 1})
    league.add("Ben", army=ARMY, pool=1)
    for number, name in enumerate(field(12)):
        league.add(name, army=ARMY, time_zone=ZONES[number % 3])
    follow(desk, "Fixtures")
    press(desk, "Draw the fixtures")
    says(desk, "Draft: players cannot see it yet")
    press(desk, "Publish all the fixtures")
    says(desk, "42 fixtures are still to play")
    opening = event.tables.filter(round__number=1)
    season.chat_says("Round 1: pairings", *(table.a.name for table in opening))
    public.goto(f"{live_site}/events/{event.slug}/")
    season.check_standings()

    # Each sees the one due date, and the time that they agree, by their own clock.
    theirs = league.fixture("Ana", "Ben")
    ben.goto(f"{live_site}/p/{league['Ben'].token}/")
    press(ben, f"Use {SYDNEY}")
    expect(ben.get_by_role("button", name=f"Use {SYDNEY}")).to_be_hidden()
    says(ana, "Due next")
    for phone, zone in ((ana, CHICAGO), (ben, SYDNEY)):
        due = theirs.due_at.astimezone(ZoneInfo(zone))
        expect(card_of(phone, theirs)).to_contain_text(f"{due.day} {due:%b, %H:%M}")
    expect(card_of(ben, theirs)).to_contain_text("@ana in the chat")
    evening = datetime.combine(
        timezone.localdate() + timedelta(days=3), time(19), ZoneInfo(CHICAGO)
    )
    tap(card_of(ana, theirs), "Suggest a time")
    ana.get_by_label("Day and time").fill(f"{evening:%Y-%m-%dT%H:%M}")
    press(ana, "Suggest it")
    says(ben, "Ana suggests")
    tap(card_of(ben, theirs), "That time suits me")
    in_sydney = evening.astimezone(ZoneInfo(SYDNEY))
    expect(card_of(ben, theirs).locator(".success").last).to_contain_text(f"{in_sydney:%H:%M}")
    check_accessibility(ben)

    # The last round is played first, with the second stage's lists.
    ana.locator(".stage-list", has_text="150 points").get_by_role("link").click()
    ana.get_by_label("Army list").fill(LARGER_ARMY)
    press(ana, "Check and save")
    expect(ana.locator(".stage-list", has_text="150 points")).to_contain_text("This army is legal")
    season.play(selectors.open_fixtures(event).filter(round__number__gte=6).exclude(pk=theirs.pk))
    season.check_standings()
    ana.reload()
    card_of(ana, theirs).get_by_role("link", name="Report the result").click()
    expect(ana.locator("[name=score_a]:required")).to_be_visible()
    for side, score in enumerate(("90", "15")):
        ana.locator(".slip-score input").nth(side).fill(score)
    press(ana, "Send the report")
    says(ben, "Ana says")
    tap(card_of(ben, theirs), "That is right")
    expect(ben.locator(f"#fixture-{theirs.pk}")).to_have_count(0)
    slip = Slip(90, 15) if theirs.a.name == "Ana" else Slip(15, 90)
    season.note(theirs, slip)
    season.chat_says(f"{theirs.a} {slip.score_a}–{slip.score_b} {theirs.b}")
    season.check_standings()

    # One overdue fixture is called off.
    late = league.lapse(selectors.open_fixtures(event).filter(a__pool=2).first())
    says(desk, "Needing a decision")
    check_accessibility(desk)
    tap(desk.locator(f"#decide-{late.pk}"), "Call it off")
    expect(desk.locator("#decisions")).to_have_count(0)
    season.note(late, Slip(ending=Ending.VOID))
    season.chat_says(f"{late.a} v {late.b}: called off")
    season.check_standings()

    # Ben leaves, and Zoe joins the pool that he left.
    unplayed = list(selectors.open_fixtures(event, league["Ben"]))
    ben.get_by_text("My link, and leaving").click()
    ben.once("dialog", lambda question: question.accept())
    press(ben, "Drop from the event")
    says(ben, "You have left the event")
    season.left.add("Ben")
    for table in unplayed:
        season.note(table, Slip(ending=Ending.VOID))
    season.chat_says("Ben")
    season.check_standings()
    follow(desk, "Players")
    desk.get_by_label("Name", exact=True).fill("Zoe")
    press(desk, "Add the player")
    says(desk, "14 players are in the event")
    mates = event.entrants.filter(pool=1, status="active").exclude(name="Zoe")
    assert league.opponents("Zoe") == sorted(mate.name for mate in mates)
    assert len(mates) == 6
    season.chat_says("Zoe")
    season.check_standings()

    # A correction.
    desk.goto(f"{live_site}/events/{event.slug}/tables/{theirs.pk}/")
    press(desk, "It was entered backwards")
    desk.get_by_label("Reason").fill("They mixed up their scores")
    press(desk, "Save the correction")
    says(desk, "They mixed up their scores")
    season.note(theirs, slip.reversed())
    season.chat_says(f"Correction: {theirs.a} {slip.score_b}–{slip.score_a} {theirs.b}")
    season.check_standings()

    # The play-off crosses the pools.
    season.play(selectors.open_fixtures(event))
    season.check_standings()
    (a1, a2), (b1, b2) = ([row[0] for row in pool[:2]] for pool in season.fresh_pools())
    follow(desk, "Fixtures")
    press(desk, "Draw the play-off")
    press(desk, "Publish the pairings")
    says(desk, "2 fixtures are still to play")
    assert league.pairings() == {"-".join(sorted(pair)) for pair in ((a1, b2), (b1, a2))}
    assert selectors.points_limit_of(event, league.round) == 200
    season.chat_says("Semi-finals: pairings", a1, a2, b1, b2)
    league.beat(a1, b2)
    league.beat(a2, b1)
    league.start_round()
    league.beat(a2, a1)
    league.beat(b2, b1)
    says(desk, f"Champion: {a2}")
    press(desk, "Finish and publish the standings")
    says(desk, "The standings are final")
    season.chat_says("Final standings", a2)
    season.check_standings()
    everyone = public.locator("table.standings").evaluate_all(ROWS)[0]
    assert [row[0] for row in everyone[:4]] == [a2, a1, b2, b1]
    check_accessibility(public)
    public.goto(f"{live_site}/events/{event.slug}/players/{league['Ana'].number}/")
    expect(public.locator("section.card", has_text="Army list")).to_contain_text(
        ["79 points", "138 points"]
    )
