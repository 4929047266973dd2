"""The browser's side of live updates, on a small page of its own. This module is also its URLs."""

from types import SimpleNamespace

import pytest
from django.http import HttpResponse
from django.template import RequestContext, Template
from django.urls import path
from playwright.sync_api import expect

from frontend import urls
from runewars_core.site.live import publish
from runewars_core.site.live.hub import hub
from runewars_core.site.refusals import Conflict
from runewars_core.site.web.retry_keys import retry_key
from tests.fixtures.prerequisites import wait_until

REGION = """
<div id="region" data-live="score" hx-get="/score/" hx-trigger="live" hx-select="#region"
     hx-swap="outerHTML">
  <p id="score">{{ score }}</p>
  <details id="sum"><summary>Sum</summary>2 + 2</details>
  <input id="draft" aria-label="Draft">
</div>"""
FORM = """
<form hx-post="/score/" hx-swap="none">
  {% form_keys %}<input name="score" aria-label="Score"><button>Send</button>
</form>"""
BASE = '{% extends "site/base.html" %}{% load site %}{% block content %}'
PAGE = BASE + REGION + FORM + "{% endblock %}"
table = SimpleNamespace()


def set_score(value):
    table.score = value
    publish("score")


def score(request):
    if request.method == "POST":
        if request.POST["score"] == "late":
            raise Conflict("The round has closed.")
        table.keys.append(retry_key(request))
        set_score(request.POST["score"])
    page = Template(PAGE).render(RequestContext(request, {"score": table.score}))
    table.after_rendering()
    return HttpResponse(page)


urlpatterns = [path("score/", score), *urls.urlpatterns]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture
def visit(live_site):
    vars(table).update(score="0", keys=[], after_rendering=lambda: None)

    def go(page):
        # Not a secure origin, like a laptop on a venue's wifi.
        page.goto(f"http://venue.test:{live_site.port}/score/")
        page.wait_for_selector("html[data-connected]")
        return page

    return go


def test_eight_tabs_share_one_connection_and_all_update(visit, laptop):
    tabs = [visit(laptop), *(visit(laptop.context.new_page()) for _ in range(7))]
    assert not laptop.evaluate("isSecureContext")
    wait_until(lambda: len(hub.listeners) == 1, "one connection")
    set_score("140")
    for tab in tabs:
        expect(tab.locator("#score")).to_have_text("140")


def test_without_shared_workers_a_hidden_tab_lets_go_and_catches_up(visit, phone):
    phone.add_init_script("delete window.SharedWorker")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    visit(phone).evaluate(hide, True)
    wait_until(lambda: not hub.listeners, "the connection to close")
    set_score("140")
    phone.evaluate(hide, False)
    expect(phone.locator("#score")).to_have_text("140")


@pytest.mark.smoke
def test_a_change_between_rendering_and_connecting_is_not_lost(visit, phone):
    table.after_rendering = lambda: table.score == "0" and set_score("140")
    expect(visit(phone).locator("#score")).to_have_text("140")


def test_a_long_burst_is_reloaded_less_and_less_often_and_its_end_is_shown(visit, phone):
    visit(phone).evaluate("""() => {
        const later = setTimeout;
        window.waits = [];
        window.setTimeout = (then, wait) => (waits.push(wait), later(then, wait));
    }""")
    wait_until(lambda: set_score("1") or 875 in phone.evaluate("waits"), "a longer gap")
    set_score("140")
    expect(phone.locator("#score")).to_have_text("140")


def test_a_page_says_that_it_is_stale_and_catches_up(visit, new_page, live_site):
    page = visit(new_page("phone", locale="es"))
    live_site.stop()
    expect(page.locator("#stale")).to_contain_text("Sin conexión")
    set_score("140")
    live_site.start()
    expect(page.locator("#score")).to_have_text("140")
    expect(page.locator("#stale")).to_have_count(0)


def test_a_lost_answer_is_retried_with_its_key_and_the_next_write_has_another(visit, phone):
    def lose_the_answer(route):
        lost.append(route.request.headers["idempotency-key"])
        route.abort()

    lost = []
    visit(phone).route("**/score/", lose_the_answer, times=1)
    phone.get_by_label("Score").fill("140")
    phone.get_by_role("button", name="Send").click()
    expect(phone.locator(".toast.error")).to_contain_text("did not answer")
    for value in ("140", "150"):
        phone.get_by_label("Score").fill(value)
        phone.get_by_role("button", name="Send").click()
        expect(phone.locator("#score")).to_have_text(value)
    assert str(table.keys[0]) == lost[0]
    assert table.keys[1] != table.keys[0]


def test_an_update_waits_for_typing_and_leaves_details_open(visit, laptop):
    laptop.clock.install()
    visit(laptop).get_by_text("Sum").click()
    laptop.get_by_label("Draft").fill("half a thought")
    laptop.evaluate("""async () => {
        const { subscribe } = await import("/static/site/live.js");
        subscribe("score", () => document.body.classList.add("told"));
        window.reloads = 0;
        document.addEventListener("htmx:beforeRequest", () => reloads++);
    }""")
    set_score("140")
    laptop.wait_for_selector("body.told")
    laptop.clock.run_for(5000)
    assert laptop.evaluate("reloads") == 0
    expect(laptop.get_by_label("Draft")).to_have_value("half a thought")
    laptop.get_by_label("Score").focus()
    expect(laptop.locator("#score")).to_have_text("140")
    expect(laptop.get_by_text("2 + 2")).to_have_attribute("open", "")


def test_a_refusal_is_shown_and_what_was_typed_stays(visit, phone):
    visit(phone).get_by_label("Score").fill("late")
    phone.get_by_role("button", name="Send").click()
    expect(phone.locator(".toast.error")).to_have_text("The round has closed.")
    expect(phone.get_by_label("Score")).to_have_value("late")


def test_a_wifi_sign_in_page_is_no_connection(visit, phone):
    def sign_in_page(route):
        route.fulfill(body="<h1>Welcome to the hotel</h1>", content_type="text/html")

    visit(phone).route("**/score/", sign_in_page)
    phone.route("**/healthz", sign_in_page)
    set_score("140")
    expect(phone.locator("#stale")).to_be_visible()
    expect(phone.locator("#score")).to_have_text("0")
    failure = phone.evaluate("""async () => {
        const { request } = await import("/static/site/http.js");
        return request("/score/", { body: {} }).catch((error) => [error.code, error.retriable]);
    }""")
    assert failure == ["no_answer", True]
    phone.unroute_all()
    expect(phone.locator("#score")).to_have_text("140")
