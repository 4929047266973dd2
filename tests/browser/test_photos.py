"""Photos on a phone: at the table, through a dropout, and as a batch that evening."""

import pytest
from playwright.sync_api import expect

from replays.models import Photo
from runewars_core.engine import commands as cmd
from tests.browser.play.page_player import STILL, game_at
from tests.replays.photo_files import made_up
from tests.replays.stored_games import new_game, send

SMALL = {"viewport": {"width": 390, "height": 720}, **STILL}


@pytest.fixture(autouse=True)
def _own_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def shot(name="image.jpg", data=None, **details):
    return {"name": name, "mimeType": "image/jpeg", "buffer": data or made_up(**details)}


def take(page, control):
    """One tap, which needs no scrolling."""
    expect(control).to_be_in_viewport(ratio=1)
    with page.expect_file_chooser() as chooser:
        control.tap()
    chooser.value.set_files(shot())


def test_one_tap_a_round_through_a_dropout_and_a_closed_tab(
    live_site, new_page, check_accessibility
):
    site = live_site.url.replace("127.0.0.1", "venue.test")  # not a secure origin
    page = new_page("phone", **SMALL)
    page.goto(site + "/play/new/?way=table")
    expect(page.locator("[name=depth]").first).to_be_checked()
    page.locator("[name=kind][value=introductory]").check()
    page.get_by_role("button", name="Start the game").click()
    game = game_at(page)
    take(page, page.get_by_text("Take the photo after deployment"))
    expect(page.locator("#photo-rounds [data-state=sent] img")).to_have_count(1)
    check_accessibility(page)

    page.context.set_offline(True)
    for round in 1, 2:
        take(page, page.get_by_text(f"Take the photo after round {round}"))
    expect(page.get_by_text("2 photos wait on this device.")).to_be_visible()
    context = page.context
    page.close()
    context.set_offline(False)

    # Any page sends them, and two at once send each only once.
    page, other = context.new_page(), context.new_page()
    for tab in other, page:
        tab.goto(site + "/games/", wait_until="commit")
    page.goto(site + game.play_url)
    expect(page.locator("#photo-rounds [data-state=sent]")).to_have_count(3)
    other.close()
    take(page, page.get_by_role("button", name="Round 4"))  # Round 3 was forgotten.
    expect(page.get_by_text("Take the photo after round 5")).to_be_visible()
    expect(page.locator("#photo-rounds [data-state=sent]")).to_have_count(4)
    assert [photo.round for photo in game.photos.all()] == [0, 1, 2, 4]
    expect(page.locator(".waiting-photos .notice")).to_have_count(0)

    page.get_by_role("button", name="Enter the result").click()
    page.locator("#score-0").fill("90")
    page.locator("#score-1").fill("40")
    page.get_by_role("button", name="Record the result").click()
    page.locator("#afterwards").get_by_role("link", name="Photos", exact=True).click()
    expect(page.locator(".photo img")).to_have_count(4)


def test_a_batch_keeps_its_good_files_and_is_reordered_by_thumb(
    live_site, new_page, check_accessibility
):
    game = new_game(mode="table")
    send(game, 0, cmd.Concede())
    page = new_page("phone", **SMALL)
    page.goto(live_site + game.seat(0).private_path)
    page.goto(live_site + f"/games/{game.public_id}/photos/")
    page.locator("#add-photos").set_input_files(
        [
            shot("a.jpg", taken="20:00:00"),
            shot("b <i>.jpg", b"not a photo"),
            shot("c.png", format="PNG", taken="19:00:00"),
            shot("d.webp", format="WEBP", taken="19:30:00"),
        ]
    )
    times = page.get_by_text("Taken at")

    def shows(*expected):
        expect(times).to_have_text([f"Taken at {time}" for time, _ in expected])
        chosen = page.locator(".photo option[selected]")
        expect(chosen).to_have_text([f"After {what}" for _, what in expected])

    shows(("19:00", "deployment"), ("19:30", "round 1"), ("20:00", "round 2"))
    refusal = page.get_by_text("b <i>.jpg: This is not a whole JPEG, PNG, WebP or HEIC photo.")
    expect(refusal).to_be_visible()
    check_accessibility(page)
    page.get_by_role("button", name="Discard").tap()
    expect(refusal).to_have_count(0)

    page.get_by_role("button", name="Move it earlier").nth(2).tap()
    shows(("19:00", "deployment"), ("20:00", "round 1"), ("19:30", "round 2"))
    page.get_by_role("button", name="More for this photo").nth(1).tap()
    page.get_by_role("button", name="a round later").tap()
    shows(("19:00", "deployment"), ("20:00", "round 2"), ("19:30", "round 3"))
    page.locator(".photo select").first.select_option(label="After round 8")
    shows(("20:00", "round 2"), ("19:30", "round 3"), ("19:00", "round 8"))
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="More for this photo").first.tap()
    page.get_by_role("button", name="Remove the photo").tap()
    shows(("19:30", "round 3"), ("19:00", "round 8"))
    assert Photo.objects.count() == 2
