"""The address in the bar opens its page in another browser, and goes nowhere else."""

import re

from playwright.sync_api import expect

from tests.browser.desk_actions import follow, press, says
from tests.tournaments.event_day import Day

KEYED = re.compile("#key=")


def test_a_players_address_opens_their_page_anywhere(live_site, new_page, user, settings):
    day = Day(user, "Ana", "Ben")
    token = day["Ana"].token
    app, safari = new_page("phone"), new_page("phone")
    app.goto(live_site + f"/p/{token}/")
    expect(app).to_have_url(KEYED)

    sent = []
    safari.on("request", lambda request: sent.append(request))
    safari.goto(app.url.replace("127.0.0.1", "venue.test"))
    expect(safari.locator("h1")).to_have_text("Ana")
    settings.SECRET_KEY = "another key, since the first was lost"
    safari.reload()
    expect(safari.locator("h1")).to_have_text("Ana")
    expect(safari).to_have_url(KEYED)
    safari.wait_for_selector("html[data-connected]")
    day.start_round()
    says(safari, "Table 1")
    printed = "dispatchEvent(new Event('beforeprint')), location.href"
    assert token not in safari.evaluate(printed)
    follow(safari, "Test Open")
    expect(safari).to_have_url(re.compile("/events/test-open/$"))
    for request in sent:
        headers = {name: value for name, value in request.headers.items() if name != "player-key"}
        assert token not in f"{request.url.split('#')[0]} {headers}"


def test_a_judges_page_outlasts_the_secret_key(live_site, phone, user, settings):
    day = Day(user, "Ana", "Ben")
    phone.goto(live_site + f"/staff/{day.do.invite_staff(role='judge').token}/")
    phone.get_by_role("textbox").fill("Jo")
    press(phone, "Join the staff")
    expect(phone).to_have_url(KEYED)
    phone.wait_for_selector("html[data-connected]")
    settings.SECRET_KEY = "another key, since the first was lost"
    day.start_round()
    press(phone, "Yes, go on here")
    says(phone, "Go to a table")
    expect(phone.locator(".who")).to_have_text("Jo")
