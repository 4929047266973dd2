"""Asking the opponent before a game shows both lists."""

from playwright.sync_api import expect

from tests.tournaments.event_day import ARMY, Day


def test_the_opponent_refuses_and_then_agrees(live_site, new_page, user, check_accessibility):
    day = Day(user)
    for name in ("Ana", "Ben"):
        day.add(name, army=ARMY)
    day.seat("Ana Ben")
    ana, ben = new_page("phone"), new_page("phone")
    for page, name in ((ana, "Ana"), (ben, "Ben")):
        page.goto(live_site + f"/p/{day[name].token}/")
        page.wait_for_selector("html[data-connected]")

    ana.get_by_role("button", name="Record this game").tap()
    expect(ana.locator("main")).to_contain_text("Waiting for Ben to agree")
    expect(ben.locator("main")).to_contain_text("Ana asks to record this game")
    check_accessibility(ben)
    ben.get_by_role("button", name="Refuse").tap()
    ana.get_by_role("button", name="Record this game").tap()
    ben.get_by_role("button", name="Agree").tap()
    ben.wait_for_url("**/play/*/")
    expect(ana.get_by_role("link", name="Open the recorded game")).to_be_visible()
