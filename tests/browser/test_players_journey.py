"""A player's day on one phone: from signing up for an event to a clip of its turning point."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from runewars_core.engine import events as ev
from tests.browser.play.page_player import DAQAN, STILL, WAIQAR, PagePlayer, game_at
from tests.browser.play.test_table import HIT, MELEE, asks, reveal, set_depth, unit_of
from tests.replays.stored_games import load_game
from tests.tournaments.event_day import Day


def follow(page, name):
    page.get_by_role("link", name=name).locator("visible=true").first.tap()


def record(hands, check_accessibility):
    """At each depth in turn. The Spearmen destroy the Reanimates' smaller unit."""
    page = hands.page
    asks(hands, "How much will you record?")
    expect(page.locator("#my-table")).to_contain_text("Table 1")
    check_accessibility(page)
    hands.tap(page.locator("#control").get_by_role("button", name="Every activation"))
    hands.press("Set up all at once")
    hands.press("Begin round 1")
    asks(hands, "Which unit activates?")
    mine, theirs = (
        hands.on_screen(unit_of(hands, card).pose.point(0, 0))
        for card in ("spearmen", "reanimates")
    )
    assert mine[1] > theirs[1], "the recorder's own army is the nearer one"

    first, before = unit_of(hands, "reanimates"), len(hands.battle.entries)
    rally = [action.kind for action in hands.battle.board.card(first).actions].index("rally")
    hands.tap(f'#control [data-unit="{first.id}"]')
    hands.tap(f'[data-key="action {rally}"]')
    hands.press("No modifier")
    hands.sent(before)

    units = hands.battle.board.units.values()
    [target] = [unit for unit in units if (unit.card, unit.figures) == ("reanimates", 8)]
    reveal(hands, "spearmen", MELEE, HIT)
    hands.tap(".step")
    hands.tap(f'[data-option="{target.id}"]')
    hands.press("Enter the losses instead")
    for _figure in range(8):
        hands.press("Figures lost: one more")
    hands.confirm()
    asks(hands, "Which unit activates?")

    set_depth(hands, "A checkpoint each round")
    hands.press("End round 1")
    asks(hands, "after round 2")
    set_depth(hands, "The result only")
    hands.confirm()
    asks(hands, "Ana wins")
    return target


def test_from_signing_up_to_a_clip_of_the_turning_point(
    live_site, new_page, user, check_accessibility
):
    day = Day(user, registration_open=True)
    day.add("Ben", army=WAIQAR)
    page = new_page("phone", **STILL)
    page.goto(live_site + f"/join/{day.event.signup_token}/")
    page.get_by_label("Your name").fill("Ana")
    page.get_by_label("Army list").fill(DAQAN)
    page.get_by_role("button", name="Sign up").tap()
    expect(page.locator("main")).to_contain_text("197")

    # She has closed the page by the time that the round is paired.
    day.seat("Ben Ana")
    page.goto(live_site.url)
    check_accessibility(page)
    follow(page, "My table")
    page.get_by_role("button", name="Record this game").tap()
    expect(page.locator("main")).to_contain_text("Waiting for Ben to agree")
    check_accessibility(page)
    day.player("Ben").start_game(table=day.table("Ben"), mode="table")
    follow(page, "Open the recorded game")
    hands = PagePlayer(page, game_at(page))
    target = record(hands, check_accessibility)

    follow(page, "Confirm the result")
    page.get_by_role("button", name="That is right").tap()
    expect(page.locator("main")).to_contain_text("You reported")

    follow(page, "Review this game")
    page.wait_for_selector(".viewer[data-at]")
    page.get_by_role("button", name="Analysis").tap()
    page.get_by_role("button", name="Round 1 · Spearmen").first.tap()
    page.wait_for_url("**/?at=*")
    turning_point = page.url
    page.get_by_role("button", name="More", exact=True).tap()
    follow(page, "What if")
    expect(page.locator("#id_at :checked")).to_have_text("Before Spearmen, round 1")
    page.get_by_role("button", name="Play on from here").tap()
    branch = load_game(game_at(page))
    assert branch.board.units[target.id].figures == 8
    assert not any(isinstance(e, ev.AttackDeclared) for x in branch.entries for e in x.events)

    page.goto(turning_point.replace("?", "exports/?"))
    page.get_by_role("button", name="Make a GIF").tap()
    clip = page.get_by_role("img", name="Before Spearmen, round 1 → After Spearmen, round 1")
    expect(clip).to_be_visible()
    expect(page.locator("#renders")).to_contain_text("Download the file and send that")
    check_accessibility(page)
    with page.expect_download() as download:
        follow(page.locator("#renders"), "Download")
    assert Image.open(BytesIO(Path(download.value.path()).read_bytes())).n_frames > 1
