"""An event outlives its server."""

import zipfile

from playwright.sync_api import expect

from tests.fixtures.prerequisites import wait_until
from tests.tournaments.publishing.published_events import AWKWARD, imported, record


def test_the_static_site_leads_from_the_standings_through_a_game(
    live_site, user, laptop, phone, tmp_path, check_accessibility
):
    day = imported(user, f"1,{AWKWARD[0]},90,{AWKWARD[3]},10", "1,Cy,,,")
    record(day, AWKWARD[0])
    live_site.sign_in(laptop, user)
    laptop.goto(live_site + f"/events/{day.event.slug}/publishing/")
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="Download the static site").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        archive.extractall(tmp_path)
    laptop.close()
    live_site.stop()

    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto((tmp_path / day.event.slug / "index.html").as_uri())
    check_accessibility(phone)
    phone.locator("#mov-1").click()
    expect(phone.locator("#mov:target")).to_contain_text("90–10")
    phone.get_by_role("link", name="Watch the replay").click()

    expect(phone.locator("main")).to_contain_text(AWKWARD[0])
    expect(phone.locator("[data-part=viewer]")).not_to_have_attribute("aria-busy", "true")
    board = phone.locator("[data-part=board]")
    opening = board.inner_html()
    for _ in range(3):
        before = phone.url
        phone.keyboard.press("ArrowRight")
        expect(phone).not_to_have_url(before)
    phone.keyboard.press("End")
    wait_until(lambda: board.inner_html() != opening, "the board to change")
    expect(phone.locator("[data-part=status]")).to_contain_text("Game over")
    phone.go_back()
    phone.get_by_role("link", name="Watch the replay").click()
    phone.get_by_role("link", name=day.event.name).click()
    expect(phone.locator("#standings")).to_be_visible()
    assert [url for url in asked if url.startswith("http")] == []
