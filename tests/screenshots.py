"""`python -m tests.screenshots` remakes the manual's pictures from the demo."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.fixtures.browser import SCREENS, chromium
from tests.fixtures.prerequisites import ROOT
from tests.fixtures.sites import Served

FOLDER = ROOT / "docs/images"
GAP = 24


def save(name, *shots):
    """Side by side, with few enough colours to stay small."""
    images = [Image.open(BytesIO(shot)) for shot in shots]
    width = sum(image.width + GAP for image in images) - GAP
    sheet, left = Image.new("RGB", (width, images[0].height), "white"), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + GAP
    FOLDER.mkdir(exist_ok=True)
    sheet.quantize(128, Image.Quantize.FASTOCTREE).save(FOLDER / name, optimize=True)


def review(page, site):
    """The third attack of a 200-point game, just after its damage."""
    games = page.request.get(f"{site.url}/api/v1/games/").json()["results"]
    game = next(game for game in games if game["kind"] == "standard")
    attacks = page.request.get(f"{game['url']}film/").json()["analysis"]["attacks"]
    page.goto(f"{game['url']}?at={attacks[2]['last']}")
    page.wait_for_selector(".viewer[data-at]")
    return page.screenshot()


def event(page, site):
    """The desk in the middle of a round, its roster, and a finished event's standings."""
    page.goto(site.sign_in_link)
    page.locator("main button").first.click()
    page.goto(f"{site.url}/events/demo-skirmish-night/desk/")
    yield page.screenshot()
    page.get_by_role("link", name="Players", exact=True).click()
    page.wait_for_load_state()
    yield page.screenshot()
    page.goto(f"{site.url}/events/demo-open/")
    yield page.screenshot()


def play(page, site):
    """The ways to play, and setting orders against the bot."""
    page.goto(f"{site.url}/play/")
    yield page.screenshot()
    page.get_by_role("button", name="Play the bot now").click()
    page.get_by_role("group", name="Action").get_by_role("button").first.click()
    yield page.screenshot()


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        site = Served(["serve", "--demo"], Path(folder, "data")).start()
        try:
            site.wait_for("The demo is ready")
            laptop, phone = (
                browser.new_page(**SCREENS[screen], locale="en-GB")
                for screen in ("laptop", "phone")
            )
            save("review.png", review(laptop, site))
            save("event.png", *event(phone, site))
            save("play.png", *play(phone, site))
        finally:
            site.stop()


if __name__ == "__main__":
    main()
