"""What a game's feed tells everyone who listens to it, and what it must not."""

import json
from contextlib import ExitStack
from datetime import timedelta
from uuid import uuid4

import httpx
import pytest
from django.utils import timezone

from frontend.review import spectators
from frontend.review.spectators import SpectatorFeed
from replays import services
from replays.access import site_access
from runewars_core.engine import commands as cmd
from runewars_core.site.live import feeds
from tests.fixtures.prerequisites import wait_until
from tests.frontend.review.finished_games import unpacked
from tests.replays.stored_games import access_for, new_game, orders, play_until, send
from tests.replays.test_amending import amend, no_contact, recorded

pytestmark = pytest.mark.django_db


def change(game, **changes):
    services.update_game(access=site_access(game), changes=changes)


def started(game, language="en"):
    """A function that gives the feed's next message, or "nothing"."""
    feed = SpectatorFeed(game.public_id, language)
    feed()
    return lambda: json.loads(feed().message or '"nothing"')


def film(client, game, language="en"):
    url = f"/games/{game.public_id}/film/?side=spectator"
    return unpacked(client.get(url, headers={"Accept-Language": language}).json())


def with_reel(held, message):
    """As the page joins them."""
    reel = message["reel"]
    assert reel["since"] in (0, len(held["steps"]))
    return held | reel | {"since": 0, "steps": held["steps"][: reel["since"]] + reel["steps"]}


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_messages_add_up_to_a_strangers_film_through_moves_and_undo(client, language):
    game = new_game()
    held, hear = film(client, game, language), started(game, language)
    for step in (
        lambda: send(game, 0, orders(game, 0)),
        lambda: send(game, 0, cmd.Undo()),
        lambda: play_until(game, lambda battle: battle.board.round == 2),
        lambda: send(game, 1, cmd.Concede()),
    ):
        step()
        held = with_reel(held, hear())
        assert held == {"mended": []} | film(client, game, language)
    assert held["undone"] == [3]
    assert ("Ana sets their orders" in json.dumps(held)) == (language == "en")


def test_an_amendment_sends_the_story_anew(client):
    game = recorded()
    held, hear = film(client, game), started(game)
    amend(game, no_contact())
    assert with_reel(held, hear()) == film(client, game) != held


def test_hidden_dials_change_nothing_in_a_message():
    messages = []
    for action in (0, 1):
        game = new_game()
        hear = started(game)
        send(game, 0, orders(game, 0, action=action))
        messages.append(hear())
    assert messages[0] == messages[1]
    assert len(messages[0]["reel"]["steps"]) == 1


def test_a_delayed_move_is_told_when_it_falls_due_and_not_when_it_is_made(monkeypatch):
    game = new_game()
    change(game, spectator_delay=600)
    feed = SpectatorFeed(game.public_id, "en")
    feed()
    send(game, 0, orders(game, 0))
    message, again = feed()
    assert message is None
    assert 500 < again <= 600
    later = timezone.now() + timedelta(seconds=again + 1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    message, again = feed()
    assert (json.loads(message)["length"], again) == (3, None)


@pytest.mark.parametrize("closing", [{"visibility": "private"}, {"hidden": True}])
def test_a_game_that_is_closed_while_watched_says_nothing_more(closing):
    game = new_game()
    hear = started(game)
    change(game, **closing)
    assert hear() is None
    services.submit(access=site_access(game), key=uuid4(), commands=[cmd.Forfeit(0)])
    assert hear() is None


def test_only_a_public_note_changes_the_message():
    game = new_game()
    hear = started(game)
    for public in (False, True):
        services.add_note(
            access=access_for(game, 0), key=uuid4(), sequence=1, text="A trap", public=public
        )
        message = hear()
        assert (message != "nothing") == public
        assert "trap" not in json.dumps(message)


def test_an_erased_name_is_in_no_later_message(user):
    game = new_game(user)
    hear = started(game)
    services.erase_account(user=user, names={"Ana"})
    assert hear()["names"] == ["Player 1", "Ben"]
    send(game, 0, orders(game, 0))
    assert "Ana" not in json.dumps(hear())


def test_players_and_judges_ask_for_themselves(client, owner):
    game = new_game()
    url = game.get_absolute_url()
    page = client.get(url, headers={"Accept-Language": "es"})
    assert page.context["feed"]["name"] == f"{game.channel}/es"
    assert client.get(url, headers={"Seat-Token": game.seat(0).token}).context["feed"] is None
    client.force_login(owner)
    assert client.get(url).context["feed"] is None


@pytest.mark.slow
def test_a_move_is_drawn_once_for_each_language_however_many_listen(live_site, monkeypatch):
    game, drawn, draw = new_game(), [], spectators.film_of
    monkeypatch.setattr(spectators, "film_of", lambda *given: drawn.append(1) or draw(*given))
    names = [f"{game.channel}/{language}" for language in ("en", "es") * 3]
    with ExitStack() as room, httpx.Client(trust_env=False, timeout=60) as http:

        def listen(name):
            url = f"{live_site}/live/"
            stream = http.stream("GET", url, params={"channel": [name, f"{game.channel}/xx"]})
            lines = room.enter_context(stream).iter_lines()
            return (json.loads(next(lines)[6:])[name] for line in lines if line == "event: carried")

        crowd = [listen(name) for name in names[:2]]
        assert [next(messages)["length"] for messages in crowd] == [2, 2]
        crowd += [listen(name) for name in names[2:]]
        send(game, 0, orders(game, 0))
        heard = [next(messages) for messages in crowd]
        assert heard == heard[:2] * 3
        assert heard[0]["reel"]["steps"] != heard[1]["reel"]["steps"]
        assert (len(drawn), len(feeds._feeds)) == (2, 2)
    wait_until(lambda: not feeds._feeds, "the feeds to end")
