"""Writing a battle report in a real browser."""

from playwright.sync_api import expect

from replays import services
from replays.models import ReportSection
from tests.replays.reported_games import checkpointed, photographed
from tests.replays.stored_games import access_for

SAVES = "**/api/v1/games/*/reports/**"


def open_editor(page, live_site, game):
    report = services.start_report(access=access_for(game, 0))
    page.goto(live_site.url + game.seat(0).private_path)
    page.goto(f"{live_site.url}{report.get_absolute_url()}write/")
    expect(page.locator("#saving")).to_have_text("Saved")
    return page.get_by_role("textbox", name="Round 1 of 8")


def stored(name):
    return ReportSection.objects.get(name=name)


def test_a_player_writes_on_a_phone_and_shares(phone, laptop, live_site, check_accessibility):
    game = checkpointed()
    photographed(game, 2)
    phone.goto(live_site.url + game.seat(0).private_path)
    phone.goto(live_site.url + game.get_absolute_url())
    phone.get_by_role("button", name="More", exact=True).click()
    phone.get_by_role("link", name="Battle reports").click()
    phone.get_by_role("button", name="Write a report").click()
    expect(phone.locator("#saving")).to_have_text("Saved")
    field = phone.get_by_role("textbox", name="Round 2 of 8")
    field.fill("I charged.\n" * 12)
    assert field.evaluate("field => field.scrollHeight <= field.clientHeight + 1")
    phone.locator('[data-section="1"]').get_by_label("Diagram").uncheck()
    check_accessibility(phone)
    phone.get_by_role("button", name="Share the report").click()
    link = phone.get_by_label("The report's link")
    expect(link).to_be_visible()
    phone.get_by_role("link", name="Read it").click()
    expect(phone.locator(".report")).to_be_visible()
    check_accessibility(phone)
    laptop.goto(live_site.url + game.reports.get().get_absolute_url())
    first, second = (laptop.locator(".report-round", has_text=f"Round {n} of") for n in (1, 2))
    expect(first.locator("figure")).to_have_count(0)
    expect(second.locator("figure")).to_have_count(2)
    expect(second).to_contain_text("I charged.")


def test_words_outlast_a_dropout_a_reload_and_an_answer_that_was_lost(phone, live_site):
    field = open_editor(phone, live_site, checkpointed())

    def arrives_unanswered(route):
        route.fetch()
        route.abort()

    phone.route(SAVES, arrives_unanswered)
    field.fill("It began well")
    expect(phone.locator("#saving")).to_contain_text("No connection")
    assert stored("1").text == "It began well"
    phone.route(SAVES, lambda route: route.abort())
    field.fill("It began well, and then")
    phone.locator('[data-section="1"]').get_by_label("Diagram").uncheck()
    phone.reload()
    expect(field).to_have_value("It began well, and then")
    expect(phone.locator("#saving")).to_contain_text("No connection")
    phone.unroute_all()
    phone.evaluate("dispatchEvent(new Event('online'))")
    expect(phone.locator("#saving")).to_have_text("Saved")
    assert (stored("1").text, stored("1").diagram) == ("It began well, and then", False)


def test_a_second_device_catches_up_and_both_versions_can_be_kept(phone, laptop, live_site):
    game = checkpointed()
    small, large = open_editor(phone, live_site, game), open_editor(laptop, live_site, game)
    phone.route(SAVES, lambda route: route.abort())
    small.fill("On the train")
    laptop.get_by_label("Title").fill("A close one")
    large.fill("At my desk")
    expect(laptop.locator("#saving")).to_have_text("Saved")
    phone.unroute_all()
    phone.evaluate("dispatchEvent(new Event('online'))")
    expect(phone.get_by_role("alert")).to_contain_text("At my desk")
    expect(phone.get_by_label("Title")).to_have_value("A close one")
    phone.get_by_role("button", name="Keep both").click()
    expect(phone.locator("#saving")).to_have_text("Saved")
    assert stored("1").text == "At my desk\n\nOn the train"
