"""A second tap never acts on the next thing, and a deliberate repeat still works."""

import pytest
from playwright.sync_api import expect

from replays.services import SeatHolder
from runewars_core.engine import commands as cmd
from tests.browser.desk_actions import says
from tests.browser.play.page_player import STILL, game_at
from tests.browser.play.test_table import RUNES
from tests.fixtures.prerequisites import wait_until
from tests.replays.stored_games import load_game, new_game, send
from tests.tournaments.event_day import Day, field

THREE_UNITS = "/armies/build/?army=daqan~spearmen.2x1~spearmen.2x1~spearmen.2x1"


def tap_twice(target, then=None):
    """As a finger does: on the same spot 250 ms later, or as soon as `then` is on the page."""
    page = target.page
    target.click(trial=True)
    box = wait_until(target.bounding_box, "the control")  # A live update may be redrawing it.
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tap = page.touchscreen.tap if page.viewport_size["width"] < 500 else page.mouse.click
    # The page's clock stands still between the taps, however busy this machine is.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    tap(*spot)
    if then:
        then.wait_for()
    page.clock.run_for(250)
    tap(*spot)
    page.clock.resume()
    page.wait_for_timeout(700)


@pytest.fixture
def phone(new_page):
    page = new_page("phone", **STILL)
    page.clock.install()
    return page


@pytest.fixture
def laptop(new_page):
    page = new_page("laptop")
    page.clock.install()
    return page


def test_one_unit_is_removed(live_site, phone):
    phone.goto(live_site + THREE_UNITS + "~spearmen.2x1")
    remove = phone.get_by_role("button", name="Remove the unit")
    tap_twice(remove.first, then=phone.locator("#builder:not(:has(#unit-3))"))
    expect(remove).to_have_count(3)
    remove.first.tap()
    expect(remove).to_have_count(2)


def test_a_new_page_does_not_take_the_second_tap(live_site, phone):
    phone.goto(live_site + THREE_UNITS + "~spearmen.2x1")
    # As before htmx has loaded: the browser sends the form, and comes back to the same place.
    phone.route("**/htmx*.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    phone.set_viewport_size({"width": 390, "height": 1600})
    phone.reload()
    remove = phone.get_by_role("button", name="Remove the unit")
    tap_twice(remove.first, then=phone.locator("#builder:not(:has(#unit-3))"))
    expect(remove).to_have_count(3)


def test_the_desks_next_step_is_taken_once_by_mouse_or_key(live_site, laptop, user):
    day = Day(user, *field(4), swiss_rounds=3)
    day.do.pair_round()
    live_site.sign_in(laptop, user)
    laptop.goto(live_site + "/events/test-open/desk/")
    laptop.wait_for_selector("html[data-connected]")
    laptop.get_by_role("button", name="Publish the pairings").click()
    tap_twice(laptop.get_by_role("button", name="Start the clock"), laptop.locator("#clock-button"))
    assert day.round.started_at
    assert not day.round.paused_at

    day.finish_round()
    laptop.get_by_role("button", name="Pair round 2").focus()
    laptop.clock.pause_at(laptop.evaluate("Date.now()") / 1000 + 5)
    laptop.keyboard.press("Enter")
    expect(laptop.get_by_role("button", name="Publish the pairings")).to_be_focused()
    laptop.keyboard.press("Enter")
    laptop.clock.resume()
    laptop.wait_for_timeout(700)
    assert day.round.draft
    laptop.keyboard.press("Enter")
    says(laptop, "Start the clock")


def test_one_round_ends_and_a_stepper_counts_each_tap(live_site, phone):
    game = new_game(
        mode="table", players=(SeatHolder("Ana", mine=True), SeatHolder("Ben", mine=True))
    )
    send(game, 0, cmd.Draw("", RUNES))
    phone.goto(live_site + game.seat(0).private_path)
    game_at(phone)
    phone.get_by_role("button", name="Menu").tap()
    phone.get_by_label("A checkpoint each round").tap()
    end = phone.get_by_role("button", name="End round 1")
    tap_twice(end, then=phone.get_by_role("button", name="End round 2"))
    assert load_game(game).board.round == 2

    phone.locator("#control").get_by_role("button", name="Spearmen").tap()
    stepper = phone.get_by_role("group", name="Figures left")
    before = int(stepper.locator("output").inner_text())
    tap_twice(stepper.get_by_role("button").first)
    expect(stepper.locator("output")).to_have_text(str(before - 2))
