"""A spectator's page: what it asks of the server, and what it does when things change under it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit
from uuid import uuid4

from playwright.sync_api import expect

from replays import services
from runewars_core.site.live import feeds
from tests.benchmarks.spectator import Spectator
from tests.browser.test_review import expect_at, watch
from tests.fixtures.prerequisites import wait_until
from tests.frontend.review.test_spectators import change
from tests.replays.stored_games import access_for, load_game, new_game, orders, send


def follow(page, site, game):
    watch(page, site, game)
    page.wait_for_selector("html[data-connected]")
    wait_until(lambda: any(f.message != feeds.ASK for f in feeds._feeds.values()), "the feed")


def test_the_page_asks_for_what_the_benchmarks_spectator_does(phone, live_site):
    game, asked = new_game(), []
    phone.on("request", lambda request: asked.append(request.url.removeprefix(live_site.url)))
    follow(phone, live_site, game)
    # The browser's fixture holds this thread's event loop.
    own = asyncio.Runner()
    with ThreadPoolExecutor(1) as thread:

        def run(work):
            thread.submit(own.run, work).result()

        spectator = Spectator("en")
        run(spectator.open(live_site.port, game.get_absolute_url()))
        for seat in (0, 1):
            if seat:
                note = {"sequence": 3, "text": "A bold start", "public": True}
                services.add_note(access=access_for(game, 0), key=uuid4(), **note)
                expect(phone.locator("[data-part=pinned]")).to_contain_text("A bold start")
            send(game, seat, orders(game, seat))
            length = len(load_game(game).entries)
            expect_at(phone, length)
            run(spectator.follow(length))
        thread.submit(spectator.close).result()
        thread.submit(own.close).result()
    data = [path for path in asked if game.public_id in urlsplit(path).path]
    others = {urlsplit(path).path.split("/")[1] for path in asked if path not in data}
    assert data == spectator.requests
    assert [path.split("/")[-2] for path in data] == [game.public_id, "film", "notes", "notes"]
    assert others <= {"static", "live", "jsi18n"}


def test_a_spectator_catches_up_loses_an_erased_name_and_is_told_of_a_closed_game(
    phone, live_site, user, monkeypatch
):
    game = new_game(user)
    follow(phone, live_site, game)
    (feed,) = feeds._feeds.values()
    with monkeypatch.context() as lost:
        deliver, skipped = feeds.hub.deliver, []
        lost.setattr(
            feeds.hub,
            "deliver",
            lambda name, *more: skipped.append(name) if name == feed.name else deliver(name, *more),
        )
        send(game, 0, orders(game, 0))
        wait_until(lambda: skipped, "the message to be lost")
    send(game, 1, orders(game, 1))
    expect_at(phone, len(load_game(game).entries))

    services.erase_account(user=user, names={"Ana"})
    expect(phone.locator("h1")).to_have_text("Player 1 against Ben")
    expect(phone.locator("[data-part=status]")).to_contain_text("Player 1")
    phone.wait_for_selector("html[data-connected]")

    change(game, visibility="private")
    expect(phone.get_by_text("There is no such game, or it is private.")).to_be_visible()
    expect(phone.locator("[data-part=live]")).to_have_count(0)


def test_a_delayed_move_arrives_by_itself(phone, live_site):
    game = new_game()
    change(game, spectator_delay=1)
    follow(phone, live_site, game)
    send(game, 0, orders(game, 0))
    expect_at(phone, 3)
