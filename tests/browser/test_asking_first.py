"""The desk puts the server's question, and goes ahead only on a yes."""

from playwright.sync_api import expect

from tests.browser.desk_actions import press, says
from tests.tournaments.event_day import Day


def test_a_swap_into_a_rematch_waits_for_a_yes(live_site, new_page, user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee", swiss_rounds=3)
    day.seat("Ana Ben", "Cy Dee")
    day.finish_round()
    day.seat("Ana Cy", "Ben Dee")
    desk = new_page("phone")
    live_site.sign_in(desk, user)
    desk.goto(live_site + f"/events/{day.event.slug}/desk/rounds/2/edit/")
    desk.get_by_label("One player").select_option("2")
    desk.get_by_label("The other player").select_option("3")
    desk.evaluate("() => { window.confirm = (text) => { window.asked = text; return false; }; }")
    press(desk, "Swap")
    desk.wait_for_function("() => window.asked?.includes('Ana and Ben met in round 1')")
    expect(desk.locator("form[aria-busy=true]")).to_have_count(0)
    assert day.pairings() == {"Ana-Cy", "Ben-Dee"}

    desk.evaluate("() => { window.confirm = () => true; }")
    desk.wait_for_timeout(700)  # or it is a second tap
    press(desk, "Swap")
    says(desk, "2 tables are still out")
    assert day.pairings() == {"Ana-Ben", "Cy-Dee"}
