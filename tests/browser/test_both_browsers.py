"""The players' main journeys on a venue's wifi, each in Chromium and in Firefox."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from replays.models import StoredGame
from replays.services import automatic_answers
from replays.services.erase_names import erase_name
from runewars_core.engine import events as ev
from tests.browser.desk_actions import follow, press, says
from tests.browser.play.page_player import DAQAN, STILL, PagePlayer, game_at
from tests.engine.present.sample_games import first_entry_with, introductory
from tests.fixtures.firefox import launch_firefox
from tests.frontend.review.finished_games import stored_game
from tests.replays.photo_files import made_up
from tests.replays.stored_games import load_game, new_game, orders, send
from tests.tournaments.event_day import Day


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, browser, playwright):
    if request.param == "chromium":
        yield browser
    else:
        with launch_firefox(playwright) as firefox:
            yield firefox


@pytest.fixture
def visit(live_site, new_page):
    """`visit(path)` is another person's narrow window. Firefox cannot act as a touch screen."""

    def visit(path):
        page = new_page("phone", has_touch=False, is_mobile=False, **STILL)
        page.goto(live_site.url.replace("127.0.0.1", "venue.test") + path)
        return page

    return visit


def connected(page):
    page.wait_for_selector("html[data-connected]")
    return page


def report(page, **scores):
    follow(page, "Report the result")
    for name, score in scores.items():
        page.get_by_role("textbox", name=name, exact=True).fill(str(score))
    press(page, "Send the report")


def test_signing_up_and_being_shown_a_table(visit, user):
    day = Day(user, "Ben", registration_open=True)
    ana = visit(f"/join/{day.event.signup_token}/")
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_label("Army list").fill(DAQAN)
    ana.get_by_role("button", name="Sign up").click()
    says(ana, "My list")
    connected(ana)

    day.seat("Ben Ana")
    expect(ana.get_by_role("heading", name="Table 1")).to_be_visible()
    says(ana, "Ben")


def test_a_report_made_with_no_connection_is_sent_later_and_confirmed(visit, user, live_site):
    day = Day(user, "Ana", "Ben")
    day.seat("Ana Ben")
    ana, ben = (connected(visit(f"/p/{day[name].token}/")) for name in ("Ana", "Ben"))

    live_site.stop()
    try:
        report(ana, Ana=150, Ben=20)
        says(ana, "Waiting to be sent")
        assert not day.event.history.filter(action="result-reported").exists()
    finally:
        live_site.start()

    press(ben, "That is right")
    expect(ana.get_by_role("row", name="Ben")).to_contain_text("Won")
    expect(ben.get_by_role("row", name="Ana")).to_contain_text("Lost")
    assert day.event.history.filter(action="result-reported").count() == 2, "one from each"


def test_setting_dials_and_playing_some_activations(visit, monkeypatch):
    monkeypatch.setattr(automatic_answers, "generator", Random(5))
    game = new_game()
    hands = PagePlayer(connected(visit(game.seat(0).private_path)), game)
    hands.touch = False
    game_at(hands.page)

    def happened(kind):
        return sum(isinstance(e, kind) for entry in load_game(game).entries for e in entry.events)

    send(game, 1, orders(game, 1))
    while happened(ev.ActivationStarted) < 5:
        battle = hands.battle
        decision = battle.decisions[0]
        if decision.seat == 0:
            hands.play(battle, decision)
        else:
            send(game, 1, hands.mind(battle, decision))
    hands.sees()
    assert hands.kinds["dials"] == 4, "each of her units was given its order on the page"
    assert happened(ev.UnitMoved)


def test_adding_a_photo(visit, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    (file := tmp_path / "IMG_1.jpg").write_bytes(made_up())
    game = new_game(mode="table")
    page = visit(game.seat(0).private_path)
    game_at(page)
    page.goto(page.url.replace(game.play_url, f"{game.get_absolute_url()}photos/"))
    page.get_by_label("Add photos").set_input_files(file)
    picture = page.locator(".photo img")
    expect(picture).to_have_js_property("complete", True)
    assert picture.evaluate("image => image.naturalWidth") > 0
    assert game.photos.count() == 1


def test_stepping_through_a_replay_and_coming_back_to_it(visit, user):
    battle, game = introductory(), stored_game(user)
    page = visit(f"{game.get_absolute_url()}?at=1")

    def shows(entry):
        expect(page.locator(".viewer")).to_have_attribute("data-at", str(entry))

    shows(1)
    for number in 1, 2:
        press(page, "Next round")
        shows(first_entry_with(battle, ev.RoundStarted, lambda event, n=number: event.round == n))
    page.keyboard.press("Home")
    page.keyboard.press("n")
    shows(charge := first_entry_with(battle, ev.Collided, lambda event: event.charge))
    says(page, "The charge strikes")
    expect(page.locator(".layer.units > [data-id]")).to_have_count(8)

    # The browser now has the film, but must not show a name that has gone since.
    page.wait_for_url(f"**/?at={charge}")
    follow(page, "All games")
    says(page, "Ana against Ben")
    erase_name(games=StoredGame.objects.all(), names=["Ana"])
    page.go_back()
    shows(charge)
    expect(page.locator(".viewer")).not_to_contain_text(re.compile("Ana(?!lysis)"))
