"""The event's own page, its announcements and its overlay, in a real browser."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.desk_actions import follow, press, says
from tests.tournaments.event_day import Day
from tests.tournaments.publishing.recorded_tables import leave_figures

SURNAME = "Wolfeschlegelsteinhausenbergerdorff"
# What sticks out of the screen, of a table's frame, of a row of tabs or of a printed card.
STICKING_OUT = """() => [...document.querySelectorAll(
    "html, .table-wrap, nav.tabs, .paper-cards > div, .card, .notice, .score-lines")]
  .filter((box) => box.checkVisibility() && box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.className || box.tagName)"""


def opened(page, url):
    page.goto(url)
    page.wait_for_selector("html[data-connected]", state="attached")
    return page


def test_an_event_is_followed_from_sign_up_to_its_awards(live_site, user, phone, laptop, new_page):
    day = Day(user, lists_shown=True, player_cap=8, public_sign_up=True, swiss_rounds=1)
    day.add("Ben", army="Spearmen 2x1")
    home = live_site + "/events/test-open/"
    live_site.sign_in(laptop, user)
    laptop.goto(home + "desk/settings/page/")
    laptop.get_by_label("Schedule").fill("- **10:00** Round 1")
    press(laptop, "Save the settings")
    says(laptop, "Settings saved")
    phone.goto(home)
    expect(phone.locator("#schedule strong")).to_have_text("10:00")
    says(phone, "7 of 8")
    follow(phone, "Sign up")
    phone.locator("[name=name]").fill("Ana")
    phone.locator("textarea[name=army]").fill("Spearmen 3x3")
    press(phone, "Sign up for this event")
    says(phone, "You are signed up")

    laptop.goto(home + "desk/players/")
    follow(laptop, "Mark who has paid")
    press(laptop, "Paid: Ana")
    says(laptop, "Paid: 1 of 2")

    # A stream's computer whose own clock is an hour out.
    stream = new_page("laptop", color_scheme="dark")
    stream.add_init_script("const now = Date.now; Date.now = () => now() + 3600e3")
    opened(stream, home + "overlay/1/")
    day.do.start_clock(round=day.seat("Ana Ben"))
    game = day.do.start_game(table=day.table("Ana"), mode="table").game
    expect(stream.locator(".overlay-side strong")).to_have_text(["59", "18"])
    expect(stream.get_by_role("timer")).to_have_text(re.compile(r"^(90|8\d):\d\d$"))
    picture = Image.open(io.BytesIO(stream.screenshot(omit_background=True))).convert("RGBA")
    assert picture.getpixel((600, 500))[3] == 0
    watcher = opened(new_page("phone"), home + "rounds/1/")
    leave_figures(game, 32)
    expect(stream.locator(".overlay-side strong")).to_have_text(["40", "18"])
    expect(watcher.locator(".side .score")).to_have_text(["40", "18"])
    expect(watcher.get_by_role("timer")).to_have_text(re.compile(r"^(90|8\d):\d\d$"))

    room = opened(stream, home + "projector/")
    follow(laptop, "Announce")
    laptop.get_by_label("Announcement", exact=True).fill("Lunch at one")
    press(laptop, "Announce it")
    for page in (phone, room, watcher):
        says(page, "Lunch at one")
    press(laptop, "Edit")
    laptop.get_by_label("New wording").fill("Lunch at two")
    press(laptop, "Save")
    for page in (phone, room, watcher):
        says(page, "Lunch at two")
    expect(laptop.locator(".announcement")).to_contain_text("Lunch at two")
    laptop.once("dialog", lambda question: question.accept())
    press(laptop, "Withdraw")
    for page in (phone, room, watcher):
        expect(page.locator(".announcement")).to_have_count(0)

    laptop.goto(home + "desk/awards/")
    laptop.get_by_label("Award", exact=True).fill("Best painted")
    laptop.get_by_label("Player", exact=True).select_option(label="Ben")
    press(laptop, "Give the award")
    expect(laptop.locator("#awards")).to_contain_text("Best painted")
    day.finish_round()
    day.do.finish_event()
    watcher.goto(home)
    expect(watcher.locator("#awards dd")).to_have_text(["Ben", "Ben"])


def test_long_names_and_spanish_tabs_fit_a_small_phone(live_site, user, new_page):
    texts = {"description": f"By **{SURNAME}**", "schedule": f"|a|b|\n|-|-|\n|10:00|{SURNAME}|"}
    day = Day(user, kind="swiss-cut", swiss_rounds=1, cut_size=2, lists_shown=True, **texts)
    day.do.update_event(changes={"public_sign_up": True, "player_cap": 8, "venue": SURNAME})
    names = [f"{first} {SURNAME}" for first in ("Ana", "Ben", "Cy", "Dee")]
    for name in names:
        day.add(name, club=SURNAME, army="Spearmen 3x3")
    day.do.mark_paid(entrant=day[names[0]])
    day.do.post_announcement(text=f"{names[0]}, come to the desk")
    page = new_page("phone", locale="es", viewport={"width": 360, "height": 720})
    live_site.sign_in(page, user)
    page.goto(live_site + f"/p/{day[names[0]].token}/")
    page.locator("main form[method=post] button").first.click()
    page.wait_for_url("**/me/#key=*")
    wide = {}

    def look(*paths):
        for path in paths:
            assert page.goto(live_site + f"/events/test-open/{path}").ok
            if boxes := page.evaluate(STICKING_OUT):
                wide[path] = boxes

    look("", "print/links/", "desk/players/", "sign-up/", "desk/announcements/")
    day.start_round()
    day.score(names[0], 180, 20)
    (out,) = day.round.tables.filter(result=None)
    day.report(out.a.name, 100, 50)
    mine = day.table(names[0]).pk
    look("me/", "desk/", "desk/standings/", "desk/players/1/", "desk/history/", "rounds/1/")
    look(f"tables/{out.pk}/", f"tables/{mine}/?report", "print/1/slips/", "print/1/names/")
    day.finish_round()
    day.play(1)
    day.do.give_award(title=SURNAME, entrant=day[names[1]])
    day.do.finish_event()
    look("", "players/1/", "bracket/", "lists/", "share/", "desk/awards/", "print/standings/")
    assert not wide
