from playwright.sync_api import expect

from runewars_core.engine.commands import Concede
from runewars_core.site.accounts.one_time_links import sign_in_link
from tests.replays.stored_games import new_game, send
from tests.tournaments.event_day import small_event

PUBLIC = ["/", "/accounts/sign-in/", "/accounts/sign-up/", "/accounts/reset/", "/nothing/"]
OWNERS = ["", "password/", "tokens/", "people/", "invitations/", "content/events/"]


def test_pages_are_accessible_on_a_laptop(live_site, laptop, check_accessibility, owner, user):
    small_event(user, listed=True)
    send(new_game(user, visibility="public"), 0, Concede())
    page = laptop
    for url in [*PUBLIC, sign_in_link(user=user)]:
        page.goto(live_site + url)
        check_accessibility(page)
    live_site.sign_in(page, owner)
    for url in OWNERS:
        page.goto(f"{live_site}/accounts/{url}")
        check_accessibility(page)


def test_an_owner_signs_in_by_keyboard_and_invites_someone(
    live_site, laptop, phone, owner, check_accessibility
):
    laptop.goto(live_site + sign_in_link(user=owner))
    laptop.get_by_label("New password").fill("oathsworn-77")
    laptop.keyboard.press("Enter")
    laptop.get_by_role("link", name="owner").press("Enter")
    laptop.get_by_role("link", name="Invitations").press("Enter")
    laptop.get_by_label("Who the invitation is for").fill("Maro")
    laptop.keyboard.press("Enter")
    laptop.get_by_role("button", name="Copy").click()
    expect(laptop.get_by_text("Copied.")).to_be_visible()
    check_accessibility(laptop)

    phone.goto(laptop.get_by_label("One-time link").input_value())
    phone.get_by_label("Username").fill("maro")
    phone.get_by_label("Password", exact=True).fill("reanimate-88")
    phone.get_by_role("button", name="Make my account").tap()
    expect(phone.get_by_text("Your account is ready.")).to_be_visible()


def test_the_theme_and_the_language_are_remembered(live_site, laptop):
    laptop.goto(live_site.url)
    laptop.get_by_role("button", name="Light or dark").click()
    laptop.get_by_role("link", name="Español").click()
    expect(laptop.get_by_role("heading", name="Repasa una partida")).to_be_visible()
    expect(laptop.locator("html")).to_have_css("color-scheme", "dark")
    expect(laptop.get_by_role("link", name="English")).to_be_visible()


def test_the_api_reference_works_with_no_other_site(live_site, laptop, user, check_accessibility):
    live_site.sign_in(laptop, user)
    asked = []
    laptop.on("request", lambda request: asked.append(request.url))
    laptop.goto(live_site + "/api/v1/docs/")
    laptop.locator("h3[data-tag=account]").click()
    laptop.get_by_text("Whose token this is").click()
    laptop.get_by_role("button", name="Try it out").click()
    laptop.get_by_role("button", name="Execute").click()
    expect(laptop.get_by_text('"username": "kari"')).to_be_visible()
    assert all(url.startswith((live_site.url, "data:")) for url in asked)
    check_accessibility(laptop)


def test_messages_are_translated_from_a_catalogue_inside_the_page(live_site, laptop):
    laptop.goto(live_site + "/nothing/")
    said = laptop.evaluate("""async () => {
        const script = Object.assign(document.createElement("script"), {
            type: "application/json",
            id: "catalogue",
            textContent: JSON.stringify({"%(count)s wound": ["una herida", "%(count)s heridas"]}),
        });
        document.head.append(script);
        const { gettext, ngettext } = await import("/static/site/i18n.js?afresh");
        const wounds = (count) => ngettext("%(count)s wound", "%(count)s wounds", count);
        return [wounds(1), wounds(0), gettext("Hi %(name)s", { name: "$& %(name)s" })];
    }""")
    assert said == ["una herida", "0 heridas", "Hi $& %(name)s"]


def test_staff_come_in_by_code_over_plain_http(live_site, new_page, user, check_accessibility):
    day = small_event(user)
    phone = new_page("phone", extra_http_headers={"X-Forwarded-For": "192.168.1.50"})
    phone.goto(live_site + "/organize/")
    expect(phone.get_by_role("heading", name="Sign in with a code")).to_be_visible()
    check_accessibility(phone)
    phone.goto(f"{live_site}/staff/{day.do.invite_staff(role='judge').token}/")
    check_accessibility(phone)
    phone.get_by_label("Your name").fill("Maro")
    phone.get_by_role("button", name="Join the staff").tap()
    expect(phone.get_by_text("No calls are waiting")).to_be_visible()
