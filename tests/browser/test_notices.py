"""Connecting a chat, copying for one, and a player's mail, on a phone over plain HTTP."""

import re

from playwright.sync_api import expect

from tests.tournaments.event_day import small_event
from tournaments.notices.models import Subscription


def test_an_organizer_connects_a_chat_and_copies_a_round(live_site, phone, user, chat):
    day = small_event(user, rounds=1)
    live_site.sign_in(phone, user)
    phone.goto(live_site + "/events/test-open/desk/settings/")
    phone.get_by_role("link", name="Chat", exact=True).click()
    phone.get_by_label("Webhook address").fill(chat.address())
    phone.get_by_role("button", name="Connect the chat").click()
    chat.answer_next(404)
    phone.get_by_role("button", name="Send a test").click()
    expect(phone.get_by_text("Give a new one")).to_be_visible()
    phone.get_by_role("button", name="Try again now").click()
    expect(phone.get_by_text("Give a new one")).to_be_hidden()
    assert "This chat is connected" in chat.texts()[0]
    expect(phone.get_by_text("Sent", exact=True)).to_be_visible()

    phone.goto(live_site + "/events/test-open/desk/")
    phone.goto(live_site.url.replace("127.0.0.1", "venue.test") + "/events/test-open/rounds/1/")
    assert not phone.evaluate("isSecureContext")
    phone.get_by_role("button", name="Copy for chat").click()
    phone.evaluate("document.body.append(document.createElement('textarea'))")
    phone.locator("textarea").press("Control+v")
    expect(phone.locator("textarea")).to_have_value(re.compile("\nTable 1: Ana 180–20 Ben\n"))
    assert day.event.history.filter(action="chat-connected").exists()


def test_a_player_asks_for_mail_and_stops_it_with_one_click(
    live_site, new_page, user, settings, mailoutbox
):
    settings.EMAIL_HOST, settings.SITE_URL = "127.0.0.1", live_site.url
    day = small_event(user, rounds=1)
    phone = new_page("phone", timezone_id="America/Chicago")
    phone.goto(live_site + f"/p/{day['Ana'].token}/")
    phone.get_by_role("link", name="Calendar and mail").click()
    expect(phone.get_by_label("Time zone")).to_have_value("America/Chicago")
    phone.get_by_label("Email address").fill("ana@mail.test")
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_text("Look in your mail")).to_be_visible()
    confirm, stop = re.findall(r"http://\S+", mailoutbox[0].body)
    phone.goto(confirm)
    phone.get_by_role("button", name="Yes, this is my address").click()
    expect(phone.get_by_text("Your address is confirmed.")).to_be_visible()
    phone.goto(stop, wait_until="commit")
    expect(phone.get_by_role("heading", name="These mails have stopped")).to_be_visible()
    assert Subscription.objects.get().stopped
    phone.get_by_role("button", name="Start them again").click()
    expect(phone.get_by_text("Your address is confirmed.")).to_be_visible()
