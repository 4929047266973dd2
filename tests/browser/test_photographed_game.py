"""A whole game from photos, on a phone. The photos are made up: no real table has been tried."""

import os
from math import dist
from random import Random

import pytest
from playwright.sync_api import expect

from frontend.demo.made_up_photos import Camera, made_up_photo
from frontend.demo.photographed import round_ends, simulated_battle
from runewars_core.engine import events as ev
from runewars_core.engine.history import log
from runewars_core.engine.homography import rectangle
from runewars_core.engine.rules import space
from runewars_core.engine.setup import Settings
from runewars_core.engine.verify import verify
from tests.browser.thumb import Thumb, as_straightened
from tests.replays.stored_games import load_game, new_game

PHONE = {"viewport": {"width": 390, "height": 720}, "reduced_motion": "reduce"}
SEEDS = range(1, 1 + int(os.environ.get("PHOTOGRAPHED_GAMES", "1")))


def table_game(board):
    """As an event would start it, with its lists and its scenario."""
    settings = Settings("standard", "table", deployment=board.deployment, objective=board.objective)
    return new_game(settings=settings, armies=board.setup.armies)


def photograph(thumb, picture):
    page = thumb.page
    with page.expect_response(lambda r: r.url.endswith("/photos/") and r.status == 201):
        with page.expect_file_chooser() as chooser:
            thumb.tap("photo", page.locator("label:has(#take-photo)"))
        chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture})


def enter_result(thumb, result):
    page = thumb.page
    thumb.press("Enter the result")
    for seat, score in enumerate(result.scores):
        page.locator(f"#score-{seat}").fill(str(score))
    page.get_by_role("button", name="Record the result").tap()
    expect(page.locator(".final-score")).to_be_visible()
    expect(page.locator("#board")).to_be_hidden()


def turn(one, other):
    return abs((one - other + 180) % 360 - 180)


def place_terrain(thumb, board, appears):
    for piece in board.terrain.values():
        thumb.tap("terrain", thumb.page.locator(f"[data-card={piece.card}]"))
        expect(thumb.page.get_by_text("from end to end")).to_be_visible()
        half = max(x for x, _y in board.catalogue.terrain[piece.card].outline)
        thumb.stroke([appears(piece.pose.point(right, 0)) for right in (-half, half)])
        expect(thumb.page.locator(".terrain-cards")).to_be_visible()


def place_units(thumb, before, after, appears):
    """Only what differs from the photo before is touched, in the order that the page asks."""
    page = thumb.page
    for id in page.evaluate("Object.keys(JSON.parse(tracing.textContent).units)"):
        unit, was = after.units[id], before and before.units[id]
        trays = 0 if unit.destroyed else len(unit.trays)
        lost = was and trays != len(was.trays)
        moved = unit.in_play and not (was and was.pose == unit.pose)
        if not (lost or moved):
            continue
        chip = page.locator(f"[data-unit='{id}']")
        if chip.get_attribute("aria-pressed") == "false":
            thumb.tap("unit", chip)
            expect(chip).to_have_attribute("aria-pressed", "true")
        if lost:
            with page.expect_response("**/preview/*"):
                thumb.tap("trays", page.locator(f"[name=trays][value='{trays}']"))
        if moved:
            front = space.trays_at(after, unit).whole_edge("front")
            shown = thumb.stroke([appears(end) for end in front])
        if moved or not trays:
            expect(chip).to_have_attribute("aria-pressed", "false")
        if moved and turn(shown["pose"][2], unit.pose.facing) > 90:
            with page.expect_response("**/preview/*"):
                thumb.press("Face the other way")


def checkpoints(battle):
    board = log.opening(battle.entries)
    for entry in log.not_undone(battle.entries):
        board = log.folded(board, entry)
        if any(isinstance(event, ev.CheckpointRecorded) for event in entry.events):
            yield board


@pytest.mark.parametrize("seed", SEEDS)
def test_a_whole_game_is_recorded_by_photos_and_traced_from_them(
    seed, live_site, new_page, settings, tmp_path
):
    settings.MEDIA_ROOT = tmp_path
    played, rng = simulated_battle(seed), Random(seed)
    truths, area = round_ends(played), played.board.setup.area
    # Ana takes most from her own side, and walks round the table for every third.
    cameras = [Camera(area, round % 3 == 2, rng) for round in range(len(truths))]
    game = table_game(truths[0])
    page = new_page("phone", extra_http_headers={"Seat-Token": game.seat(0).token}, **PHONE)
    page.goto(live_site + game.play_url + "?depth=photos")

    at_table = Thumb(page, rng)
    for truth, camera in zip(truths, cameras, strict=True):
        at_table.gestures.clear()
        photograph(at_table, made_up_photo(truth, camera))
        assert at_table.gestures.total() <= 3
    enter_result(at_table, played.board.result)
    result = load_game(game).board.result

    thumb = Thumb(page, rng)
    page.goto(live_site + f"/games/{game.public_id}/photos/")
    thumb.tap("begin", page.get_by_role("link", name="Make the replay from the photos"))
    for round, (truth, camera) in enumerate(zip(truths, cameras, strict=True)):
        expect(page.locator("h1")).to_have_text(
            f"After round {round}" if round else "After deployment"
        )
        expect(page.locator(".marking-pin")).to_have_count(4)
        thumb.mark_corners([camera.fraction(c) for c in rng.sample(rectangle(area), 4)])
        expect(page.locator("#board .over-photo")).to_be_visible()
        expect(
            page.locator(".unit-chip[aria-pressed=true]" if round else ".terrain-cards")
        ).to_be_visible()
        expect(page.locator("#board .spinner")).to_have_count(0)
        appears = as_straightened(game.photos.get(round=round), camera)
        assert dist(appears((0, 0)), (0, 0)) < 30, "the photo lies the wrong way round"
        if not round:
            place_terrain(thumb, truth, appears)
        place_units(thumb, truths[round - 1] if round else None, truth, appears)
        thumb.press("Save")
    page.wait_for_url(f"**{game.get_absolute_url()}*")

    battle, close = load_game(game), []
    for board, truth in zip(checkpoints(battle), truths, strict=True):
        trays = [{u.id: len(u.trays) for u in each.in_play()} for each in (board, truth)]
        assert trays[0] == trays[1]
        for unit in truth.in_play():
            pose, true = board.units[unit.id].pose, unit.pose
            gap = dist((pose.x, pose.y), (true.x, true.y))
            close.append(gap <= 10 and turn(pose.facing, true.facing) <= 5)
    print(seed, thumb.gestures.total(), dict(thumb.gestures), f"{sum(close)} of {len(close)}")
    assert thumb.gestures.total() <= 150
    assert sum(close) >= 0.9 * len(close)
    assert battle.board.result == result
    assert verify(battle.entries).ok
