"""Mending a table game's record on a phone, and adding a game to a table after its result."""

import pytest
from playwright.sync_api import expect

from replays.models import StoredGame
from runewars_core.engine import commands as cmd
from runewars_core.engine.history.parts import parts_of
from tests.browser.play.page_player import STILL, PagePlayer
from tests.engine.tabletop.test_mending import RESULT, unit
from tests.replays.stored_games import send
from tests.replays.test_amending import recorded
from tests.tournaments.event_day import ARMY, Day

MELEE, MARCH_2, DEFEND = 5, 0, 4  # on the Spearmen's dials


@pytest.fixture
def hands(live_site, new_page):
    game, page = recorded(), new_page("phone", **STILL)
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(live_site + game.seat(0).private_path)
    page.goto(live_site + game.play_url)
    page.wait_for_selector("#panel[data-sequence]")
    return PagePlayer(page, game)


def asks(hands, text):
    expect(hands.page.locator("#panel:not([data-busy]) #prompt")).to_contain_text(text)


def reveal_spearmen(hands, action):
    hands.tap(f'#control [data-unit="{unit(hands.battle, "spearmen").id}"]')
    hands.tap(f'[data-key="action {action}"]')
    hands.tap(f'[data-key="modifier {DEFEND}"]')


def test_an_activation_is_corrected_during_play_and_undo_takes_that_back(
    hands, check_accessibility
):
    page, game = hands.page, hands.game
    send(game, 0, cmd.Undo())
    hands.sees()
    before = hands.battle
    hands.look("mend-log")
    hands.tap(page.locator("#log a", has_text="Spearmen").filter(has_text="losses"))
    expect(page.locator("#tapped")).to_be_in_viewport()
    hands.look("mend-history")
    check_accessibility(page)
    hands.press("Correct it", "#tapped")
    asks(hands, "Which unit activates?")
    hands.look("mend-begun")
    reveal_spearmen(hands, MELEE)
    expect(page.get_by_role("button", name="Enter the losses instead")).to_be_visible()
    hands.press("Undo")
    asks(hands, "Which unit activates?")
    reveal_spearmen(hands, MARCH_2)  # which an engaged unit cannot make
    asks(hands, "Save this amendment?")
    page.reload()
    asks(hands, "Save this amendment?")
    hands.look("mend-review")
    check_accessibility(page)
    assert hands.battle.entries == before.entries

    page.route("**/screen/*", lambda route: route.abort())  # so that it does not hear of this:
    send(game, 1, cmd.CallTime())
    hands.confirm()
    expect(page.locator("#refusal")).to_contain_text("changed meanwhile")
    page.unroute_all()
    page.reload()
    hands.confirm()
    page.wait_for_url(f"**{game.play_url}")
    assert unit(hands.battle, "reanimates").figures == unit(before, "reanimates").figures + 3
    assert hands.battle.board.time_called
    hands.sees()
    hands.press("Undo")
    expect(page.locator("#log")).to_contain_text("losses")
    assert hands.battle.board.units == before.board.units


def test_a_finished_game_is_mended_and_its_replay_tells_the_mended_story(hands):
    page = hands.page

    def choose(round, part, action):
        hands.tap(page.get_by_text(f"Round {round}", exact=True))
        row = page.locator(".history-round .history-part", has_text=part).first
        hands.tap(row.locator("summary"))
        hands.tap(row.get_by_role("button", name=action))

    hands.tap(page.get_by_role("link", name="Mend the record"))
    choose(1, "Checkpoint after round 1", "Correct it")
    asks(hands, "after round 1")
    hands.tap(f'.unit-strip [data-unit="{unit(hands.battle, "spearmen").id}"]')
    hands.tap(page.locator("#control .stepper button").first)
    hands.look("mend-checkpoint")
    figures = unit(hands.battle, "spearmen").figures
    hands.confirm()
    asks(hands, "Save this amendment?")
    hands.confirm()
    expect(page.get_by_text("The record is mended.")).to_be_visible()
    assert unit(hands.battle, "spearmen").figures == figures - 1

    choose(1, "Changes by hand", "Remove it")
    expect(page.locator("#control")).to_contain_text("Spearmen, round 1: this no longer fits")
    hands.look("mend-conflict")
    hands.confirm()
    hands.tap(page.locator("#amendments summary").first)
    hands.look("mend-amendments")
    assert hands.battle.board.result == RESULT
    assert [part.kind for part in parts_of(hands.battle.entries)].count("activation") == 3

    hands.tap(page.get_by_role("link", name="Replay", exact=True))
    told = sum(len(part.entries) for part in parts_of(hands.battle.entries))
    expect(page.locator("[data-part=slider]")).to_have_attribute("max", str(told + 1))
    hands.look("mend-replay")
    hands.tap(page.get_by_role("link", name="Amended"))
    expect(page.locator("#amendments")).to_contain_text("1 conflict")

    page.goto(page.url.partition("history/")[0])
    page.wait_for_selector("#panel[data-sequence]")
    asked, length = [], len(hands.battle.entries)
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    hands.press("Undo")
    assert asked[0].startswith("Undo the latest amendment?")
    assert len(hands.battle.entries) == length


def test_a_player_adds_a_replay_after_the_result_and_the_opponent_agrees(live_site, new_page, user):
    day = Day(user)
    day.add("Ana", army=ARMY)
    day.add("Ben", army="Reanimates 3x2")
    day.seat("Ana Ben")
    day.score("Ana", 120, 45)
    ana, ben = (PagePlayer(new_page("phone", **STILL), StoredGame(mode="table")) for _ in range(2))
    ana.page.goto(f"{live_site}/p/{day['Ana'].token}/")
    ana.tap(ana.page.get_by_role("link", name="Add a replay"))
    ana.look("late-form")
    ana.press("Ask your opponent")
    expect(ana.page.get_by_text("Waiting for Ben")).to_be_visible()
    ben.page.goto(f"{live_site}/p/{day['Ben'].token}/")
    ben.look("late-asked")
    ben.press("Agree")
    expect(ben.page.get_by_role("link", name="Review this game")).to_be_visible()
    assert day.table("Ana").game.score_0 == 120
