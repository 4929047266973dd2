"""Today's Chromium, with what an older browser lacks taken away."""

import pytest
from playwright.sync_api import expect

from frontend.review.files import standalone_html
from tests.engine.present.sample_games import introductory, recorded
from tests.frontend.review.finished_games import stored_game

SAFARI_15 = """
delete AbortSignal.timeout; delete AbortSignal.any; delete window.SharedWorker;
delete HTMLFormElement.prototype.requestSubmit;
for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
"""
WITHOUT = (
    "{ const has = CSS.supports; CSS.supports = (...x) => !`${x}`.includes('%s') && has(...x) }"
)
OLDER = {
    "Safari 15.4": "delete HTMLElement.prototype.inert",
    "Chrome 107": WITHOUT % "dvh",
    "Firefox 120": WITHOUT % ":has",
}


def test_safari_15_fetches_a_game_and_is_told_nothing(live_site, phone, user):
    phone.add_init_script(SAFARI_15)
    phone.goto(live_site + stored_game(user).get_absolute_url())
    phone.wait_for_selector(".viewer[data-at]")
    expect(phone.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "locale", "words"),
    [
        ("Safari 15.4", "es", "Este navegador es demasiado antiguo"),
        ("Chrome 107", "en", "This browser is too old"),
        ("Firefox 120", "en", "Safari 15.5, Chrome 108, Firefox 121"),
    ],
)
def test_an_older_browser_is_told_in_its_language(live_site, new_page, name, locale, words):
    page = new_page("phone", locale=locale)
    page.add_init_script(OLDER[name])
    page.route("**/site/site.js", lambda route: route.abort())  # It could not read the modules.
    page.goto(live_site.url)
    expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_role("alert")).to_be_in_viewport()


def test_the_single_file_tells_it_too(phone, tmp_path):
    file = tmp_path / "game.html"
    file.write_text(standalone_html(recorded(introductory()), lines_of_sight=False), "utf-8")
    phone.add_init_script(OLDER["Safari 15.4"])
    phone.goto(file.as_uri())
    expect(phone.get_by_role("alert")).to_contain_text("This browser is too old")
    phone.wait_for_selector(".viewer[data-at]")
