"""Reviewing a game that was recorded round by round: its likely moves and its photos."""

from itertools import combinations
from random import Random

from playwright.sync_api import expect
from shapely import box

from replays import services
from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import random_army
from runewars_core.engine.cards import catalogue
from runewars_core.engine.geometry import Pose
from runewars_core.engine.setup import Settings
from tests.frontend.review.round_games import checkpointed_game, photographed
from tests.replays.stored_games import access_for, load_game, new_game, send


def test_a_player_watches_accepts_and_changes_the_likely_moves(
    phone, live_site, check_accessibility
):
    game = checkpointed_game()
    phone.goto(live_site + game.seat(0).private_path)
    phone.goto(live_site + game.get_absolute_url() + "?likely=1")
    spearmen, tags = (
        phone.get_by_role("group", name="Spearmen"),
        phone.locator(".traces [data-id] text"),
    )
    expect(spearmen).to_contain_text("March, straight 2")
    expect(tags.filter(has_text="likely")).to_have_count(2)
    check_accessibility(phone)
    spearmen.get_by_role("button", name="Accept").click()
    expect(spearmen).to_contain_text("Accepted")
    expect(tags.filter(has_text="inferred")).to_have_count(1)
    reanimates = phone.get_by_role("group", name="Reanimates")
    reanimates.get_by_role("button", name="Change").click()
    check_accessibility(phone)
    reanimates.get_by_role("button", name="Accept").last.click()
    expect(reanimates).to_contain_text("Accepted")
    expect(reanimates).to_contain_text("How it moved is not known")
    expect(tags.filter(has_text="likely")).to_have_count(0)
    # The entries that the amendments replaced take no room on the timeline, and no step.
    expect(phone.locator("[data-part=slider]")).to_have_attribute("max", str(game.length))
    phone.get_by_role("button", name="Next activation").click()
    expect(phone.get_by_role("heading", name="Likely moves in round 2")).to_be_visible()
    expect(spearmen).not_to_contain_text("Accepted")


def test_on_a_phone_no_tag_covers_another_and_no_tool_covers_the_table(phone, live_site):
    armies = tuple(random_army(Random(seat), catalogue(), 200) for seat in (0, 1))
    game = new_game(settings=Settings("standard", "table"), armies=armies)
    own = [unit.id for unit in load_game(game).board.units.values() if unit.seat == 0]
    for y in 200, 330:
        line = [cmd.MoveUnit(id, Pose(300 + 135 * i, y, 90)) for i, id in enumerate(own)]
        send(game, 0, cmd.Checkpoint(tuple(line)))
    phone.goto(live_site + game.seat(0).private_path)
    phone.goto(live_site + game.get_absolute_url() + "?likely=1")
    expect(phone.locator(".traces [data-id] text").first).to_be_visible()
    phone.get_by_role("button", name="Whole table").click()
    expect(phone.locator(".traces .crowded").first).to_be_attached()

    edges = """(all) => all.map((each) => each.getBoundingClientRect())
      .map(({left, top, right, bottom}) => [left, top, right, bottom])"""
    for apart in ".traces [data-id]:not(.crowded) > g", ".board-frame, .board-tools > *":
        boxes = [box(*each) for each in phone.locator(apart).evaluate_all(edges)]
        assert len(boxes) > 1
        assert not any(one.intersection(other).area > 1 for one, other in combinations(boxes, 2))


def test_the_photo_follows_the_round_and_fades_in_under_the_units(laptop, live_site):
    game = checkpointed_game()
    first, second = photographed(game, 0), photographed(game, 1)
    width, depth = load_game(game).board.setup.area
    marks = [(0, 1, 0, 0), (1, 1, width, 0), (1, 0, width, depth), (0, 0, 0, depth)]
    services.mark_photo(access=access_for(game, 0), photo=second, marks=marks)
    laptop.goto(live_site + game.get_absolute_url())
    picture, fade = laptop.locator("[data-part=photo] img"), laptop.get_by_label("Fade from")
    expect(picture).to_have_attribute("src", live_site + first.url)
    expect(fade).to_be_hidden()
    laptop.get_by_role("button", name="Next step").click()
    expect(picture).to_have_attribute("src", live_site + second.url)
    fade.fill("1")
    under, units = laptop.locator(".world > image"), laptop.locator(".layer.units")
    expect(under).to_have_css("opacity", "1")
    expect(units).to_have_css("opacity", "0")
    laptop.get_by_role("button", name="Next step").click()
    expect(laptop.get_by_text("There is no photo of this moment.")).to_be_visible()
    expect(under).to_have_css("opacity", "0")
    expect(units).to_have_css("opacity", "1")
    laptop.get_by_role("button", name="After round 1").click()
    expect(laptop.get_by_role("heading", name="Likely moves in round 1")).to_be_visible()
    expect(laptop.get_by_role("button", name="Accept")).to_have_count(0)
