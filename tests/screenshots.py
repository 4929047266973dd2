"""`python -m tests.screenshots` remakes the manual's pictures from the demo."""

import re
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.fixtures.browser import SCREENS, chromium
from tests.fixtures.prerequisites import ROOT
from tests.fixtures.sites import Served

FOLDER = ROOT / "docs/images"
PHOTOGRAPHED = "Recorded with one photo a round (simulated)"
GAP = 24
PATIENCE = 420  # seconds, for the bots to play the demo or the coach to review a game


def save(name, *shots):
    """Side by side, with few enough colours to stay small."""
    images = [Image.open(BytesIO(shot)) for shot in shots]
    width = sum(image.width + GAP for image in images) - GAP
    sheet, left = Image.new("RGB", (width, images[0].height), "white"), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + GAP
    FOLDER.mkdir(exist_ok=True)
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(FOLDER / name, optimize=True)


def shot(page):
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)  # for the board's camera to come to rest
    return page.screenshot()


def standard_games(page, site):
    games = page.request.get(f"{site.url}/api/v1/games/").json()["results"]
    return [game for game in games if game["kind"] == "standard"]


def review(page, site):
    """In a 200-point game, the heaviest attack whose odds are exact, just after its damage."""
    game = standard_games(page, site)[0]
    attacks = page.request.get(f"{game['url']}film/").json()["analysis"]["attacks"]
    heaviest = max(attacks, key=lambda attack: (not attack["left_out"], attack["dealt"]))
    page.goto(f"{game['url']}?at={heaviest['last']}")
    page.wait_for_selector(".chance-leader")
    return shot(page)


def event(page, site):
    """The desk in the middle of a round, its roster, and a finished event's standings."""
    page.goto(f"{site.url}/events/demo-skirmish-night/desk/")
    yield shot(page)
    page.get_by_role("link", name="Players", exact=True).click()
    page.wait_for_load_state()
    yield shot(page)
    page.goto(f"{site.url}/events/demo-open/")
    yield shot(page)


def play(page, site):
    """The ways to play, and setting orders against the bot."""
    page.goto(f"{site.url}/play/")
    yield shot(page)
    page.get_by_role("button", name="Play the bot now").click()
    page.get_by_role("group", name="Action").get_by_role("button").first.click()
    yield shot(page)


def overview(page, site):
    """The desk, a league, a replay made from photos, and the coach's answer to a mistake."""
    page.goto(f"{site.url}/events/demo-skirmish-night/desk/")
    yield shot(page)
    page.goto(f"{site.url}/events/demo-league/")
    yield shot(page)

    games = standard_games(page, site)
    photographed = next(game for game in games if game["title"] == PHOTOGRAPHED)
    page.goto(f"{photographed['url']}?likely=1")
    page.get_by_text("Likely moves in round 1").wait_for()
    page.get_by_role("button", name="Photos", exact=True).click()
    yield shot(page)

    page.goto(games[0]["url"])
    page.wait_for_selector(".viewer[data-at]")
    page.get_by_role("button", name="Coach", exact=True).click()
    page.get_by_role("button", name="Ask the coach").click()
    # An early mistake is about a move, which shows on the board.
    early = page.get_by_role("button", name=re.compile("Round [12] .*%"))
    early.nth(1).click(timeout=PATIENCE * 1000)
    page.get_by_role("button", name="Show the answer").click()
    yield shot(page)


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        site = Served(["serve", "--demo"], Path(folder, "data")).start()
        try:
            site.wait_for("The demo is ready", seconds=PATIENCE)
            laptop, phone = (
                browser.new_page(**SCREENS[screen], locale="en-GB", reduced_motion="reduce")
                for screen in ("laptop", "phone")
            )
            phone.goto(site.sign_in_link)
            phone.locator("main button").first.click()
            save("overview.png", *overview(phone, site))
            save("review.png", review(laptop, site))
            save("event.png", *event(phone, site))
            save("play.png", *play(phone, site))
        finally:
            site.stop()


if __name__ == "__main__":
    main()
