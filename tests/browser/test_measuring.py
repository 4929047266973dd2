"""Measuring a made-up box from its photo, and drawing a deployment, by touch on a phone."""

import os
import re
from math import cos, sin, tau
from random import Random
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from runewars_core.engine.catalogue.model import Zone
from runewars_core.engine.measuring.curves import chord_of
from runewars_core.engine.measuring.outlines import size_of
from runewars_core.packs.services import create_pack
from tests.browser.thumb import Thumb
from tests.engine.measuring import made_up_box


@pytest.fixture
def pack(user):
    return create_pack(user=user, key=uuid4(), document={"name": "Our box"})


@pytest.fixture
def page(live_site, new_page, client, user, settings):
    page = new_page("phone", reduced_motion="reduce")
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies(
        [{"name": name, "value": client.cookies[name].value, "url": live_site + "/"}]
    )
    return page


@pytest.mark.parametrize("seed", range(1, 1 + int(os.environ.get("MEASURED_PHOTOS", "1"))))
def test_a_photo_at_an_angle_gives_lengths_within_2_mm_and_angles_within_2_degrees(
    live_site, page, pack, check_accessibility, seed
):
    rng, pieces = Random(seed), made_up_box.layout()
    page.goto(live_site + f"/packs/{pack.slug}/measure/")
    page.get_by_text("Measure from a photo").tap()
    photo = {"name": "box.jpg", "mimeType": "image/jpeg", "buffer": made_up_box.photo()}
    page.get_by_label("Take or choose a photo").set_input_files(photo)
    for key, (_shape, points) in pieces.items():
        chip = page.locator(f"#piece-list [data-key='{key}']")
        if key == "forest.corners":
            chip.tap()
        expect(chip).to_have_attribute("aria-pressed", "true")
        page.locator("#photo img").scroll_into_view_if_needed()
        expect(page.locator(".tap-shield")).to_have_count(0)
        box = page.locator("#photo img").bounding_box()
        for u, v in map(made_up_box.seen, points):
            out, way = rng.uniform(1, 2), rng.uniform(0, tau)  # pixels of the phone's screen
            x, y = box["x"] + u * box["width"], box["y"] + v * box["height"]
            page.touchscreen.tap(x + out * cos(way), y + out * sin(way))
    corners = rf"^([^;]+;){{{len(made_up_box.FOREST) - 1}}}[^;]+$"
    expect(page.locator("[name='forest.corners']")).to_have_value(re.compile(corners))
    check_accessibility(page)
    page.get_by_role("radio", name="Inches").check()
    expect(page.get_by_label("Straight 2", exact=True)).to_have_value(re.compile(r"^5\.[12]"))
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_role("heading", name="Full-size sheet")).to_be_visible()

    cards = pack.newest.cards
    measures = cards.measures
    assert measures.straight == pytest.approx(made_up_box.STRAIGHT, abs=2)
    assert 5 * measures.range_segment == pytest.approx(5 * made_up_box.SEGMENT, abs=2)
    for kind, (angle, radii) in made_up_box.CURVES.items():
        found_angle, found = (getattr(measures, f"{kind}_{name}") for name in ("angle", "radii"))
        print(f"{kind}: {found_angle}° for {angle}°, radii {found} for {radii}")
        assert found_angle == pytest.approx(angle, abs=2)
        chords = [chord_of(radius, angle) for radius in radii]
        assert [chord_of(radius, found_angle) for radius in found] == pytest.approx(chords, abs=2)
        assert found == pytest.approx(radii, abs=2)
    assert size_of(cards.terrain["forest"].outline) == pytest.approx((190, 110), abs=2)
    assert cards.terrain["forest"].sure["outline"] == measures.sure["turn_radii"] == "owner"
    # A printer's millimetre is 96 / 25.4 pixels.
    page.emulate_media(media="print")
    scale = page.locator(".scale path").first.bounding_box()["width"]
    assert scale == pytest.approx(4 * 96, abs=4)


def test_zones_are_drawn_moved_and_resized_by_touch_and_typed(
    live_site, page, pack, check_accessibility
):
    page.goto(live_site + f"/packs/{pack.slug}/deployments/new/")
    page.get_by_label("Name", exact=True).fill("The Ford")
    thumb = Thumb(page, Random(1))

    def drag(*ends):
        """In range segments from red's near left corner."""
        page.locator("#mat").scroll_into_view_if_needed()
        box = page.locator("#mat .ground").bounding_box()
        start, end = (
            (box["x"] + box["width"] * x / 18.288, box["y"] + box["height"] * (1 - y / 9.144))
            for x, y in ends
        )
        thumb.drag("zone", start, end)

    drag((0.1, 0.1), (5.1, 2.9))
    drag((2.5, 1.5), (4.5, 2.5))
    drag((7, 4), (8.1, 3.1))
    expect(page.locator("#mat .blue polygon")).to_have_count(1)
    page.get_by_label("Blue is the same as red").uncheck()
    page.get_by_label("Draw blue").check()
    drag((0, 9.1), (4, 7.1))
    page.locator("[name=blue-2-depth]").fill("2,25")
    check_accessibility(page)
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_role("heading", name="The Ford")).to_be_visible()
    card, drawn = pack.newest.cards.deployments["the-ford"], Zone(2, "left", 6, offset=2, gap=1)
    assert (card.red, card.blue) == ((drawn,), (drawn, Zone(2.25, "right", 4)))
