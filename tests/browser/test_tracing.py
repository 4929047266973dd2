"""The tracing page off its main road: part of a table, a break, a dropout, and a round redone."""

from math import dist
from random import Random
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from frontend.demo.made_up_photos import Camera, made_up_photo
from replays import services
from replays.photos.worker import develop_photo
from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import random_army
from runewars_core.engine.cards import catalogue
from runewars_core.engine.geometry import Pose
from runewars_core.engine.setup import Settings
from runewars_core.engine.tabletop.tracing import drafted
from tests.browser.thumb import Thumb
from tests.replays.stored_games import access_for, load_game, new_game, send


def test_a_round_from_four_known_points_is_left_resumed_and_redone(
    live_site, new_page, check_accessibility, settings, tmp_path
):
    settings.MEDIA_ROOT = tmp_path
    game, rng = new_game(mode="table"), Random(1)
    send(game, 0, cmd.Checkpoint())
    before = load_game(game).board
    unit = next(unit for unit in before.in_play(0) if len(unit.trays) > 1)
    moved = Pose(unit.pose.x + 20, unit.pose.y + 100, 70)
    camera = Camera(before.setup.area, 1, rng)
    picture = made_up_photo(drafted(before, [cmd.MoveUnit(unit.id, moved)]), camera)
    photo = services.add_photo(access=access_for(game, 0), key=uuid4(), data=picture, round=1)
    develop_photo(photo.pk)
    headers = {"Seat-Token": game.seat(0).token}
    page = new_page("phone", reduced_motion="reduce", extra_http_headers=headers)
    thumb, address = Thumb(page, rng), live_site + f"/games/{game.public_id}/trace/?round=1"
    page.goto(address)

    thumb.press("A corner is missing")
    page.get_by_role("combobox", name="Point 4").select_option("measured")
    page.get_by_label("cm from Ana’s edge").last.fill("60")
    for point in (0, 0), (450, 0):
        thumb.mark(camera.fraction(point))
    page.reload()
    expect(page.locator(".marking-pin.set")).to_have_count(2)
    expect(page.get_by_role("button", name="Done")).to_be_disabled()
    for point in (450, 900), (0, 600):
        thumb.mark(camera.fraction(point))
    check_accessibility(page)
    thumb.press("Done")
    chip = page.locator(f"[data-unit='{unit.id}']")
    expect(page.locator(".unit-chip[aria-pressed=true]")).to_be_visible()
    photo.refresh_from_db()
    assert photo.marks[3][2:] == [0, 600]
    if chip.get_attribute("aria-pressed") == "false":
        chip.tap()
    expect(chip).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#board .spinner")).to_have_count(0)

    # A second finger makes a pinch of it, and places nothing.
    thumb.touch("touchStart", (150, 250))
    expect(page.locator(".magnifier:visible")).to_have_count(1)
    thumb.touch("touchStart", (150, 250), (250, 300))
    thumb.touch("touchMove", (155, 250), (245, 300))
    thumb.touch("touchEnd")
    expect(page.locator(".magnifier:visible")).to_have_count(0)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()

    half = unit.width * 63.5 / 2
    thumb.stroke([moved.point(-half, 0), moved.point(half, 0)])
    expect(chip).to_have_attribute("aria-pressed", "false")
    check_accessibility(page)
    page.reload()
    expect(page.locator(".unit-chip[aria-pressed=true]")).to_be_visible()
    expect(chip).to_contain_class("placed")
    page.context.set_offline(True)
    thumb.press("Save")
    expect(page.get_by_text("The server did not answer.")).to_be_visible()
    page.context.set_offline(False)
    thumb.press("Save")
    page.wait_for_url("**/?likely=1*", wait_until="commit")
    pose = load_game(game).board.units[unit.id].pose
    assert dist((pose.x, pose.y), (moved.x, moved.y)) < 10

    page.goto(address)
    expect(page.get_by_text("Does the board match the photo?")).to_be_visible()
    chip.tap()
    page.locator("[name=trays][value='0']").tap()
    expect(chip).to_contain_class("destroyed")
    thumb.press("Undo")
    expect(chip).to_contain_class("placed")
    expect(chip).to_have_attribute("aria-pressed", "true")
    page.locator(".board-frame").press("Shift+Q")
    thumb.press("More…")
    page.get_by_role("button", name="Panic: one more").tap()
    check_accessibility(page)
    thumb.press("Done")
    thumb.press("Save")
    page.wait_for_url("**/?likely=1*", wait_until="commit")
    board = load_game(game).board
    assert (board.round, board.units[unit.id].tokens) == (2, {"panic": 1})
    assert board.units[unit.id].pose.facing == pytest.approx(pose.facing + 15)


def test_the_zone_and_the_tokens_that_set_up_left_out_are_entered(live_site, new_page):
    scenario = Settings(
        "standard", "table", deployment="hammer-and-anvil", objective="break-their-defenses"
    )
    armies = tuple(random_army(Random(seat), catalogue(), 200) for seat in (0, 1))
    game = new_game(settings=scenario, armies=armies)
    headers = {"Seat-Token": game.seat(0).token}
    page = new_page("phone", reduced_motion="reduce", extra_http_headers=headers)
    page.on("dialog", lambda asked: asked.accept())
    thumb = Thumb(page, Random(1))
    page.goto(live_site + f"/games/{game.public_id}/trace/?round=0")
    thumb.press("More…")
    zone = page.get_by_role("group", name="In the red zone")
    expect(zone.get_by_role("button", pressed=True)).to_have_text("Not known")
    zone.get_by_role("button", name="Ana").tap()
    thumb.press("Add Ben’s objective token")
    expect(page.get_by_text("Tap each of Ben’s tokens.")).to_be_visible()
    page.touchscreen.tap(*thumb.on_screen([(600, 800)])[0])
    expect(page.locator(".terrain-cards")).to_be_visible()
    thumb.press("Save")
    page.wait_for_url(f"**{game.get_absolute_url()}", wait_until="commit")
    board = load_game(game).board
    (token,) = board.markers.values()
    assert (board.red_seat, token.seat) == (0, 1)
    assert dist(token.point, (600, 800)) < 15
