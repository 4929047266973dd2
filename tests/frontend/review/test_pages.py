"""The review page, its film and the odds page, over HTTP."""

import gzip
import re
from html import unescape

import pytest
from django.test import Client

from replays.models import StoredGame
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.site.web.rate_limits import LIMITS, Limit
from tests.frontend.review.finished_games import HOSTILE, stored_game, unpacked
from tests.replays.stored_games import new_game, orders, send
from tests.tournaments.event_day import ARMY, Day
from tournaments.models import Event

pytestmark = pytest.mark.django_db


def film(client, game, query="", token=""):
    return client.get(f"/games/{game.public_id}/film/?{query}", headers={"Seat-Token": token})


def test_a_link_opens_on_its_moment_with_a_preview_of_it(client, user):
    game = stored_game(user)
    page = client.get(f"/games/{game.public_id}/?at=20").text
    assert 'data-start="20"' in page
    preview = re.search(r'og:image" content="([^"]+)"', page)[1]
    assert preview.endswith("preview.png?at=20")
    assert client.get(preview)["Content-Type"] == "image/png"


@pytest.mark.parametrize(("given", "start"), [("20).", 20), ("x", 0), ("-3", 0), ("²", 0)])
def test_a_mangled_link_still_opens_the_game(client, user, given, start):
    page = client.get(f"/games/{stored_game(user).public_id}/", {"at": given, "side": "9"})
    assert f'data-side="all" data-seat="0" data-start="{start}"' in page.text


def test_a_private_game_gives_a_stranger_nothing(client, user):
    game = stored_game(user, visibility="private")
    for address in ("", "film/", "sight/?unit=a1", "embed/"):
        assert client.get(f"/games/{game.public_id}/{address}").status_code == 404
    client.force_login(user)
    assert film(client, game).status_code == 200
    assert client.get(f"/games/{game.public_id}/embed/").status_code == 404


def test_only_the_embedded_viewer_may_be_framed(client, user):
    game = stored_game(user)
    embedded = client.get(f"/games/{game.public_id}/embed/")
    assert "X-Frame-Options" not in embedded
    assert "frame-ancestors" not in embedded["Content-Security-Policy"]
    assert "<form" not in embedded.text
    assert "X-Frame-Options" in client.get(f"/games/{game.public_id}/")


def test_names_stay_text_in_the_page_and_in_the_code_to_embed_it(client, user):
    game = stored_game(user, players=(HOSTILE, "Ben"))
    page = client.get(f"/games/{game.public_id}/").text
    assert "<script>alert" not in page
    code = unescape(re.search(r'data-copy="(&lt;iframe[^"]+)"', page)[1])
    assert code.count("<") == 2
    assert code.count('"') == 10


def test_hidden_dials_change_nothing_that_others_are_sent():
    games = [new_game(), new_game()]
    for action, game in enumerate(games):
        send(game, 0, orders(game, 0, action))

    def seen(seat):
        sent = [film(Client(), g, token="" if seat is None else g.seat(seat).token) for g in games]
        # Each game casts its own runes and draws its own first player, before any order.
        return [unpacked(response.json())["steps"][-1] for response in sent]

    for seat in (1, None):
        first, second = seen(seat)
        assert first == second
    first, second = seen(0)
    assert first != second


@pytest.mark.parametrize("side", ["all", "0"])
def test_nobody_else_may_watch_from_a_seat_until_the_game_is_over(client, side):
    game = new_game()
    assert film(client, game, "side=0", game.seat(0).token).status_code == 200
    assert film(client, game, f"side={side}", game.seat(1).token).status_code == 403
    assert film(client, game, "side=nobody").status_code == 400


def test_a_film_is_packed_and_follows_the_language(client, user):
    game = stored_game(user)
    address = f"/games/{game.public_id}/film/"
    plain = client.get(address).content
    packed = client.get(address, headers={"Accept-Encoding": "gzip"}).content
    assert gzip.decompress(packed) == plain
    assert "Ronda 1 de 8" in client.get(address, headers={"Accept-Language": "es"}).text


def test_lines_of_sight_come_from_the_engine(client, user):
    """The armies start over 600 mm apart, which is beyond range 5."""
    address = f"/games/{stored_game(user).public_id}/sight/"
    marks = client.get(address, {"unit": "a2", "at": 1}).json()
    assert marks["sight:b3"]["title"] == "Out of range"
    assert client.get(address, {"unit": "nobody"}).json() == {}


def test_a_flood_of_sight_lines_is_stopped(client, user, monkeypatch):
    monkeypatch.setitem(LIMITS, "line-of-sight", Limit(2, 60))
    address = f"/games/{stored_game(user).public_id}/sight/?unit=a2"
    assert [client.get(address).status_code for _ in range(3)] == [200, 200, 429]


def test_the_odds_page_works_out_a_small_attack(client):
    """One red and one blue die average 6/8 + 4/8 hits; threat 2 against defense 1 doubles that."""
    chosen = {"attacker": "spearmen:2x1", "defender": "reanimates:2x1"}
    result = client.get("/odds/", chosen).context["result"]
    assert result["mean"] == 2.5
    assert result["rows"][0][:2] == (0, 100 * 3 / 8 * 4 / 8)
    assert client.get("/odds/", {**chosen, "hits": 1}).context["result"]["mean"] == 4.5


def test_the_odds_page_counts_keywords_that_depend_on_the_runes(client):
    """Rune Golems are Brutal by the stable runes."""
    chosen = {"attacker": "rune-golems:1x1"}
    threats = [
        client.get("/odds/", {**chosen, "stable": runes}).context["result"]["terms"].threat
        for runes in (1, 2)
    ]
    assert threats == [2, 3]


@pytest.mark.one_database
@pytest.mark.slow
def test_the_odds_page_takes_every_unit(client):
    for card in builtin_catalogue().units.values():
        size = card.configurations[-1]
        unit = f"{card.id}:{size.width}x{size.ranks}"
        for attack in card.attacks:
            page = client.get("/odds/", {"attacker": unit, "defender": unit, "kind": attack.kind})
            assert page.context["result"]["mean"] > 0, unit


def test_the_odds_page_says_what_is_wrong(client):
    assert "shows no ranged attack" in client.get("/odds/", {"kind": "ranged"}).text
    assert client.get("/odds/", {"attacker": "nobody:1x1"}).status_code == 400


def test_at_a_table_the_visitor_s_own_edge_is_nearest(client):
    game = new_game(mode="table")
    page = client.get(game.get_absolute_url(), headers={"Seat-Token": game.seat(1).token})
    assert 'data-side="1" data-seat="1"' in page.text


def test_an_events_game_leads_to_the_event_unless_that_would_give_its_address_away(client, user):
    day = Day(user)
    day.add("Ana", army=ARMY)
    day.add("Ben", army=ARMY)
    day.seat("Ana Ben")
    game = day.do.start_game(table=day.table("Ana"), mode="online").game
    StoredGame.objects.update(visibility="unlisted")
    for listed in (False, True):
        Event.objects.update(listed=listed)
        page = client.get(game.get_absolute_url())
        assert (page.status_code, 'href="/events/test-open/"' in page.text) == (200, listed)
