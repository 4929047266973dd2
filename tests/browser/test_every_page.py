"""axe-core on every page that the routes give, so that a new page cannot be left out."""

from playwright.sync_api import expect

from tests.access.site_with_secrets import SiteWithSecrets
from tests.access.test_routes import EXPECTED

# Each page is seen by the first of these who is shown it.
VISITORS = ("organizer", "player", "seat0", "owner", "anonymous")
NOT_ALWAYS_PAGES = ("/api/", "/language/")
QUERIES = {
    **dict.fromkeys(("/armies/build/", "/armies/sheet/"), "?army=daqan~spearmen.3x2.trumpets"),
    "/armies/cards/": "?search=rune",  # All the cards would take seconds.
}


def pages_of(world):
    for route, answers in EXPECTED.items():
        if route.startswith(NOT_ALWAYS_PAGES):
            continue
        address = world.address(route) + QUERIES.get(route, "")
        for role in (role for role in VISITORS if role in answers.get("GET", ())):
            response = world.ask(role, "GET", route, address)
            if response.status_code == 200 and response.seen.lstrip().startswith("<!doctype"):
                yield role, address
                break


def test_every_page_is_accessible_on_a_phone_in_spanish_and_in_the_dark(
    live_site, new_page, make_user, check_accessibility, settings, tmp_path
):
    settings.MEDIA_ROOT = tmp_path
    world = SiteWithSecrets(make_user)
    pages, faults = list(pages_of(world)), []
    page = new_page("phone", locale="es", color_scheme="dark", reduced_motion="reduce")
    for role, address in pages:
        page.context.clear_cookies()
        cookies = world.cookies[role].values()
        page.context.add_cookies(
            [{"name": each.key, "value": each.value, "url": live_site.url} for each in cookies]
        )
        assert page.goto(live_site + address).status == 200, address
        expect(page.locator(".viewer[aria-busy]")).to_have_count(0)  # Its controls are dimmed.
        try:
            check_accessibility(page)
        except AssertionError as fault:
            faults.append(str(fault))
    assert len(pages) >= 50
    assert not faults, "\n".join(faults)
