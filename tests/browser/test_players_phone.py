"""A player's open page: what it asks the server for, and what it does with no connection."""

import asyncio
import threading
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from playwright.sync_api import expect

from tests.benchmarks.load.browser import Address
from tests.benchmarks.load.open_page import PlayerPage
from tests.browser.desk_actions import follow, press, says
from tests.fixtures.prerequisites import wait_until
from tests.tournaments.event_day import ARMY, Day
from tests.tournaments.league_season import League
from tournaments.slips import Slip


def opened(page, live_site, entrant):
    page.goto(live_site + f"/p/{entrant.token}/")
    page.wait_for_selector("html[data-connected]")
    return page


def requests_of(page):
    asked = []
    page.on("request", lambda request: asked.append((request.method, urlsplit(request.url).path)))
    return asked


def type_scores(page, mine, theirs):
    for place, score in enumerate((mine, theirs)):
        page.locator(".slip-score input").nth(place).fill(str(score))


@contextmanager
def simulated_phone(live_site, entrant):
    """The load run's, on a loop of its own. It comes with a way to run one of its actions."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    def run(action):
        return asyncio.run_coroutine_threadsafe(action, loop).result()

    async def close():
        page.close()
        ending = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.gather(*ending, return_exceptions=True)

    try:
        page = run(PlayerPage.opened(Address(live_site.port), f"/p/{entrant.token}/"))
        try:
            yield page, run
        finally:
            run(close())
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def test_a_rounds_turn_costs_a_phone_what_it_costs_the_load_runs(live_site, phone, user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee", "Eli", "Fay")
    real = requests_of(opened(phone, live_site, day["Ana"]))
    parts = ("GET", f"/events/{day.event.slug}/me/parts/")

    # Ben sits with Ana, so both are told the same. A needless request would spoil the next count.
    with simulated_phone(live_site, day["Ben"]) as (simulated, run):

        def both_asked(*expected):
            def made():
                phone.wait_for_timeout(20)  # Only then does Playwright pass on what it has seen.
                return min(len(real), len(simulated.requests)) >= len(expected)

            wait_until(made, "the requests")
            expect(phone.locator(".htmx-request")).to_have_count(0)
            assert real == list(expected)
            assert [(verb, urlsplit(path).path) for verb, path in simulated.requests] == real
            real.clear()
            simulated.requests.clear()

        round = day.do.pair_round(by_hand=True)
        for first, second in (("Ana", "Cy"), ("Ben", "Dee"), ("Eli", "Fay")):
            day.do.seat_players(round=round, first=day[first], second=day[second])
        day.do.swap_players(round=round, first=day["Cy"], second=day["Ben"])
        day.do.publish_round(round=round)
        says(phone, "Table 1")
        both_asked(parts)

        day.do.renew_link(entrant=day["Eli"])
        day.do.start_clock(round=round)
        says(phone, "Ends at")
        both_asked(parts)
        assert simulated.table == 1

        day.report("Cy", 120, 90)
        day.report("Dee", 90, 120)
        day.do.drop(entrant=day["Dee"])
        day.do.post_announcement(text="Lunch at one")
        says(phone, "Lunch at one")
        both_asked(parts)

        table = day.table("Ana")
        api = f"/api/v1/events/{day.event.slug}/tables/{table.pk}/"
        own_report = [("POST", f"{api}preview/"), ("POST", f"{api}report/"), parts, parts]
        follow(phone, "Report the result")
        type_scores(phone, 140, 100)
        says(phone, "Ana wins")
        press(phone, "Send the report")
        says(phone, "You reported")
        wait_until(lambda: simulated.requests, "the opponent's news")
        simulated.requests.clear()
        wait_until(lambda: phone.wait_for_timeout(20) or len(real) >= 4, "her requests")
        assert real == own_report
        run(simulated.report(table.pk, {"score_a": 140, "score_b": 100}))
        says(phone, "Confirmed")
        wait_until(lambda: phone.wait_for_timeout(20) or len(real) >= 5, "her news")
        assert real == [*own_report, parts]
        real.pop()
        both_asked(*own_report)


def test_a_table_that_came_live_is_reported_with_no_connection(
    live_site, phone, user, check_accessibility
):
    day = Day(user, lists_to_opponents=True)
    for name in ("Ana {b}", "<b>Ben</b> $&"):
        day.add(name, army=ARMY)
    ana, ben = day.event.entrants.all()
    opened(phone, live_site, ana)
    day.start_round()
    says(phone, "Table 1")
    day.report(ben.name, 150, 20)
    says(phone, "That is right")
    phone.context.set_offline(True)

    press(phone, "Call a judge")
    press(phone, "Send the call")
    says(phone, "A judge will be called.")
    follow(phone, "Report something else")
    expect(phone.locator(".slip-score label")).to_have_text([ana.name, ben.name])
    phone.get_by_text(f"Count what {ben.name} has left").click()
    expect(phone.locator(".slip-score input").last).to_have_value("79")
    phone.get_by_role("radio", name="0 trays left").first.check()
    phone.locator(".slip-score input").first.fill("60")
    check_accessibility(phone)
    press(phone, "Send the report")
    says(phone, "Waiting to be sent")
    expect(phone.locator("#outbox p")).to_have_count(2)

    phone.context.set_offline(False)
    says(phone, "The reports differ")
    says(phone, "A judge has been called.")
    table = day.table(ana.name)
    assert table.reports.get(side=table.side_of(ana)).slip == day.slip(ana.name, 60, 20, wins=True)

    # News leaves a slip alone, until it is of no more use.
    follow(phone, "Change my report")
    expect(phone.locator(".slip-score input").first).to_have_value("60")
    phone.locator(".slip-score input").first.fill("61")
    day.do.post_announcement(text="Lunch at one")
    says(phone, "Lunch at one")
    expect(phone.locator(".slip-score input").first).to_have_value("61")
    day.score(ana.name, 60, 20)
    expect(phone.get_by_role("dialog")).to_be_hidden()
    says(phone, "Confirmed")

    day.do.renew_link(entrant=ana)
    says(phone, "Open your private link first")


def test_a_leagues_fixtures_are_settled_with_no_connection(live_site, phone, user):
    league = League(user, "Ana", "Ben", "Cy", "Dee")
    opened(phone, live_site, league["Ana"])
    league.open()
    agreed, reported, arranged = (league.table("Ana", round) for round in (1, 2, 3))
    for table, action, more in (
        (agreed, "report_result", {"slip": league.slip("Ana", 10, 90, round=1)}),
        (arranged, "propose_time", {"time": timezone.now() + timedelta(days=1)}),
    ):
        opponent = league.player(table.opponent_of(league["Ana"]).name)
        getattr(opponent, action)(table=table, **more)
    says(phone, "That time suits me")
    phone.context.set_offline(True)

    press(phone, "That is right")
    press(phone, "That time suits me")
    card = phone.locator(f"#fixture-{reported.pk}")
    card.locator("summary").first.click()
    card.get_by_role("link", name="Report the result").click()
    type_scores(phone, 120, 30)
    press(phone, "Send the report")
    expect(phone.locator("#outbox p")).to_have_count(3)

    phone.context.set_offline(False)
    expect(phone.locator("#outbox")).to_have_count(0)
    says(phone, "You play on")
    assert league.table("Ana", 1).result.slip.winner != agreed.side_of(league["Ana"])
    assert reported.reports.get().slip == league.slip("Ana", 120, 30, wins=True, round=2)


def test_news_comes_while_a_time_is_typed_and_leaves_it_alone(live_site, phone, user):
    league = League(user, "Ana", "Ben", "Cy", "Dee")
    league.open()
    opened(phone, live_site, league["Ana"])
    evening = f"{timezone.localdate() + timedelta(days=3)}T19:00"
    press(phone, "Suggest a time")
    phone.get_by_label("Day and time").fill(evening)

    league.do.enter_result(table=league.table("Ana", 2), slip=Slip(90, 10))
    says(phone, "My results")
    expect(phone.get_by_label("Day and time")).to_have_value(evening)
    press(phone, "Suggest it")
    says(phone, "Withdraw the request")
    suggested = league.table("Ana", 1).proposed_time.astimezone(league["Ana"].zone)
    assert f"{suggested:%Y-%m-%dT%H:%M}" == evening


def test_a_call_that_waits_through_a_rounds_turn_is_not_made(live_site, phone, user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee")
    day.seat("Ana Ben", "Cy Dee")
    opened(phone, live_site, day["Ana"]).context.set_offline(True)
    press(phone, "Call a judge")
    press(phone, "Send the call")
    says(phone, "A judge will be called.")

    day.score("Ana", 90, 10)
    day.score("Cy", 90, 10)
    day.start_round()
    phone.context.set_offline(False)
    says(phone, "That round is over")
    assert not day.event.calls.exists()
