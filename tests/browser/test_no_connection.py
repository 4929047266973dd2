"""An open page with no connection: it does its job, stays open, and never looks live."""

import pytest
from playwright.sync_api import expect

from runewars_core.site.live.hub import hub
from tests.browser.desk_actions import follow, press, says
from tests.fixtures.prerequisites import wait_until
from tests.tournaments.event_day import Day

EVENT = "/events/test-open/"
WAKE = 'document.dispatchEvent(new Event("visibilitychange"))'


@pytest.fixture
def day(live_site, user):
    day = Day(user, "Ana", "Ben", "Cy", "Dee", pairings_public=True)
    day.seat("Ana Ben", "Cy Dee")
    return day


def opened(page, address):
    page.goto(address)
    page.wait_for_selector("html[data-connected]")
    return page


def requests_of(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    return asked


def sign_in_page(route):
    route.fulfill(json={"captive": True}, headers={"X-Request-ID": "the hotel's"})


def test_a_judge_rules_and_enters_a_result(live_site, phone, day, make_user, check_accessibility):
    day.staff(jo := make_user("jo"), "judge")
    day.player("Ana").call_judge(note="Line of sight")
    live_site.sign_in(phone, jo)
    asked = requests_of(opened(phone, live_site + EVENT + "desk/judges/"))
    phone.context.set_offline(True)
    dialog = phone.locator("#table-dialog")

    follow(phone, "Give a ruling")
    phone.get_by_label("Ruling", exact=True).fill("The forest blocks it")
    phone.get_by_label("Extra minutes").fill("6")
    phone.get_by_label("Penalty").select_option("warning")
    phone.get_by_label("Given to").select_option(label="Ben")
    assert [url for url in asked if "/healthz" not in url and "/live/" not in url] == []
    check_accessibility(phone)
    press(phone, "Save the ruling")
    expect(dialog).to_be_hidden()
    expect(phone.get_by_text("Line of sight")).to_be_hidden()

    follow(phone, "2")
    dialog.get_by_role("textbox", name="Cy", exact=True).fill("140")
    press(phone, "Close")
    follow(phone, "2")  # What was typed is still there.
    dialog.get_by_role("textbox", name="Dee", exact=True).fill("35")
    press(phone, "Save the result")
    expect(phone.locator("#outbox p")).to_have_count(2)
    expect(phone.locator(".table-chips .waiting")).to_have_attribute("data-table", "2")

    follow(phone, "Standings")
    expect(phone.locator(".toast.error")).to_contain_text("This page stays open")
    phone.context.set_offline(False)
    expect(phone.locator("#outbox")).to_have_count(0)
    says(phone, "2 ✓")
    assert str(day.table("Cy").result) == "140–35"
    assert [extension.minutes for extension in day.table("Ana").extensions.all()] == [6]
    assert [(p.entrant.name, p.kind) for p in day.event.penalties.all()] == [("Ben", "warning")]
    assert [call.ruling for call in day.event.calls.all()] == ["The forest blocks it"]


def test_the_desk_corrects_a_table_behind_a_sign_in_page(live_site, laptop, day, user):
    day.do.enter_result(table=day.table("Ana"), slip=day.slip("Ana", 20, 150))
    live_site.sign_in(laptop, user)
    site = live_site.url.replace("127.0.0.1", "venue.test")
    laptop.context.add_cookies([{**c, "domain": "venue.test"} for c in laptop.context.cookies()])
    opened(laptop, site + EVENT + "desk/")
    laptop.route("**/*", sign_in_page)  # Nothing has yet told the page.
    follow(laptop, "20–150")
    dialog = laptop.locator("#table-dialog")
    dialog.get_by_role("textbox", name="Ana", exact=True).fill("150")
    dialog.get_by_role("textbox", name="Ben", exact=True).fill("20")
    dialog.get_by_label("Reason").fill("Backwards")
    with laptop.expect_response("**/result/"):
        press(laptop, "Save the correction")
    expect(laptop.locator("#outbox")).to_contain_text("will be sent: Table 1: Ana 150–20 Ben")
    laptop.unroute_all()
    expect(laptop.locator("#outbox")).to_have_count(0)
    assert [str(r) for r in day.table("Ana").results.order_by("version")] == ["20–150", "150–20"]


def test_a_plain_form_keeps_its_page_and_is_sent_later(live_site, phone, day):
    late = day.add("Eli")
    site = live_site.url.replace("127.0.0.1", "venue.test")
    phone.goto(f"{site}/find/{day.event.find_token}/")
    phone.on("dialog", lambda question: question.accept())
    phone.context.set_offline(True)
    press(phone, "Eli")
    expect(phone.locator(".toast.error")).to_contain_text("This page stays open")
    phone.context.set_offline(False)
    phone.evaluate('document.documentElement.toggleAttribute("data-stale", true)')  # so it asks
    press(phone, "Eli")
    expect(phone.locator("h1")).to_have_text("Eli")
    late.refresh_from_db()
    assert late.link_collected


@pytest.mark.parametrize("noticed_by", ["time", "waking"])
def test_a_page_whose_worker_is_ended_catches_up(live_site, browser, phone, day, noticed_by):
    phone.clock.install()
    opened(phone, live_site + EVENT + "rounds/1/")
    phone.evaluate("document.addEventListener('live:stale', () => (window.warned = true))")
    tools = browser.new_browser_cdp_session()
    for target in tools.send("Target.getTargets")["targetInfos"]:
        if target["type"] == "shared_worker":
            tools.send("Target.closeTarget", {"targetId": target["targetId"]})
    wait_until(lambda: not hub.listeners, "the worker to end")
    day.do.enter_result(table=day.table("Ana"), slip=day.slip("Ana", 173, 20))
    if noticed_by == "time":
        phone.clock.run_for(18_000)
        assert phone.evaluate("window.warned")
    else:  # With the page's clock stopped, only waking can mend it.
        phone.clock.set_fixed_time(phone.evaluate("Date.now() / 1000"))
        phone.evaluate(WAKE)
    says(phone, "173")
    expect(phone.locator("#stale")).to_have_count(0)


@pytest.mark.parametrize("noticed_by", ["time", "waking"])
def test_a_silent_stream_is_noticed_and_nothing_unchanged_is_fetched(
    live_site, phone, day, monkeypatch, noticed_by
):
    monkeypatch.setattr(hub, "wake_all", lambda: None)  # no pings
    day.do.start_clock(round=day.round)
    phone.add_init_script("delete window.SharedWorker")
    phone.clock.install()
    opened(phone, live_site + EVENT + "overlay/1/")
    asked, held = requests_of(phone), []
    phone.route("**/live/*", lambda route: held.append(route))
    if noticed_by == "waking":
        phone.evaluate(WAKE)
    phone.clock.run_for(4000 if noticed_by == "waking" else 19_000)
    expect(phone.get_by_text("Not live")).to_be_visible()
    for route in held:
        route.abort()
    phone.unroute_all()
    phone.evaluate(WAKE)
    expect(phone.get_by_text("Not live")).to_be_hidden()
    phone.evaluate("""async () => {
        const site = document.querySelector("script[src$='/site.js']").src;
        await (await import(new URL("live.js", site))).reportLostConnection();
    }""")
    assert [url for url in asked if EVENT in url] == []


def test_a_write_that_is_sent_back_as_a_get_has_not_arrived(live_site, phone, day):
    opened(phone, live_site + EVENT)
    back = {"Location": "/healthz"}
    phone.route("**/result/", lambda route: route.fulfill(status=302, headers=back))
    code = phone.evaluate("""async () => {
        const { request } = await import("/static/site/http.js");
        return request("/result/", { body: {} }).catch((error) => error.code);
    }""")
    assert code == "no_answer"


def test_a_judge_is_shown_a_dispute_and_settles_it(live_site, phone, day, make_user):
    day.staff(jo := make_user("jo"), "judge")
    live_site.sign_in(phone, jo)
    opened(phone, live_site + EVENT + "desk/judges/")
    day.report("Cy", 70, 60)
    day.report("Ana", 150, 20)
    day.report("Ben", 120, 150)
    says(phone, "Reports differ")
    expect(phone.get_by_text("Cy says")).to_have_count(0)
    phone.context.set_offline(True)

    phone.locator("li", has_text="Ben says").get_by_role("button").click()
    expect(phone.locator(".table-chips .waiting")).to_have_attribute("data-table", "1")
    phone.context.set_offline(False)
    says(phone, "No calls are waiting")
    assert str(day.table("Ana").result) == "150–120"
