"""What the public sees, in a real browser."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.tournaments.event_day import Day, field, small_event
from tests.tournaments.publishing.published_events import claim, full_day, imported
from tournaments.publishing.services import save_profile, save_season


def names(page):
    return page.locator("#standings tbody tr:visible th > a")


def test_results_and_corrections_reach_an_open_page_and_an_open_sum(
    live_site, user, phone, laptop, tmp_path
):
    day = small_event(user, rounds=1)
    day.seat("Ana Cy", "Dee Eli", "Ben")
    phone.goto(live_site + f"/events/{day.event.slug}/")
    phone.wait_for_selector("html[data-connected]")
    phone.evaluate("window.neverReloaded = true")
    blog = tmp_path / "blog.html"
    blog.write_text(f'<iframe src="{live_site}/events/{day.event.slug}/embed/?top=2"></iframe>')
    laptop.goto(blog.as_uri())
    expect(names(laptop.frame_locator("iframe"))).to_have_text(["Ana", "Ben"])

    day.score("Ana", 140, 100)
    day.score("Dee", 170, 15)
    expect(names(phone)).to_have_text(["Ana", "Dee", "Cy", "Ben", "Eli"])
    expect(names(laptop.frame_locator("iframe"))).to_have_text(["Ana", "Dee"])
    phone.locator("#sos-1").click()
    expect(phone.get_by_role("dialog")).to_contain_text("(4.50 + 5.00) ÷ 2 = 4.75")

    day.score("Dee", 120, 100, round=1, reason="Backwards")
    expect(phone.get_by_role("dialog")).to_contain_text("(4.50 + 4.50) ÷ 2 = 4.50")
    phone.keyboard.press("Escape")
    expect(names(phone)).to_have_text(["Ana", "Dee", "Ben", "Eli", "Cy"])
    expect(phone.locator("#sos-1")).to_be_focused()
    assert phone.evaluate("window.neverReloaded")


def test_a_search_survives_an_update(live_site, user, phone):
    day = Day(user, "Inés", *field(13))
    day.start_round()
    phone.goto(live_site + f"/events/{day.event.slug}/")
    phone.wait_for_selector("html[data-connected]")
    phone.get_by_role("searchbox").press_sequentially("ines")
    expect(names(phone)).to_have_text(["Inés"])
    day.score("Inés", 200, 0)
    expect(phone.locator("#tp-1")).to_have_text("10")
    expect(names(phone)).to_have_text(["Inés"])
    expect(phone.get_by_role("searchbox")).to_be_focused()


def test_a_player_claims_an_entry_makes_a_profile_and_removes_their_name(
    live_site, user, make_user, phone
):
    day = imported(user, "1,Xanthe,90,Ben,10", name="Spring")
    live_site.sign_in(phone, make_user("x"))
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.goto(live_site + "/players/me/")
    for token, answer in (("wrong", "no longer valid"), (day["Xanthe"].token, "now yours")):
        phone.get_by_label("Your private link").fill(f"{live_site}/p/{token}/")
        phone.get_by_role("button", name="Claim the entry").click()
        expect(phone.locator("main")).to_contain_text(answer)
    phone.get_by_role("button", name="Make my profile").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Xanthe")
    expect(phone.get_by_role("row", name="Ben")).to_contain_text("1–0")
    phone.get_by_role("link", name="Your entries and your name").click()
    phone.get_by_role("button", name="Remove my name").click()
    expect(phone.locator("main")).to_contain_text("removed from 1 entry")
    phone.goto(live_site + f"/events/{day.event.slug}/")
    expect(names(phone)).to_have_text(["Player 1", "Ben"])


def test_an_organizer_starts_a_season(live_site, user, laptop):
    imported(user, "1,Ana,90,Ben,10", name="Spring")
    live_site.sign_in(laptop, user)
    laptop.goto(live_site + "/seasons/new/")
    laptop.get_by_label("Name", exact=True).fill("The league")
    laptop.get_by_label("Spring").check()
    for points, answer in (("five", "Write whole numbers"), ("5, 2", "Points by place: 5, 2")):
        laptop.get_by_label("Points by place").fill(points)
        laptop.get_by_role("button", name="Save").click()
        expect(laptop.locator("main")).to_contain_text(answer)
    expect(laptop.locator("#season .tp")).to_have_text(["6", "3"])
    assert "1,Ana,6,6" in laptop.request.get(laptop.url + "table.csv").text()


@pytest.mark.parametrize(
    ("screen", "theme", "locale"), [("phone", "light", "es"), ("laptop", "dark", "en")]
)
def test_every_page_is_accessible(
    live_site, owner, new_page, check_accessibility, screen, theme, locale
):
    day = full_day(owner)
    claim(day, "Ana", owner)
    profile = save_profile(user=owner, name="<b>Ana</b>")
    season = save_season(user=owner, key=uuid4(), settings={"name": "League"}, events=[day.event])
    league = f"/seasons/{season.slug}/"
    page = new_page(screen, color_scheme=theme, locale=locale)
    live_site.sign_in(page, owner)
    of_event = (
        "",
        "rounds/1/",
        "players/1/",
        "bracket/",
        "lists/",
        "share/",
        "embed/",
        "publishing/",
    )
    for path in (
        *(f"/events/{day.event.slug}/{part}" for part in of_event),
        *("/events/", "/seasons/", league, f"{league}edit/", "/field/"),
        *("/players/", f"/players/{profile.slug}/", "/players/me/", "/players/remove/?q=a"),
    ):
        assert page.goto(live_site + path).status == 200
        check_accessibility(page)
