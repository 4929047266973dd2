"""Photos on the review page."""

import pytest

from runewars_core.engine.setup import Settings
from tests.engine.present.sample_games import standard
from tests.frontend.review.round_games import RESULT, checkpointed_game, photographed
from tests.replays.stored_games import new_game, send

pytestmark = pytest.mark.django_db


def page(client, game, seat=None, query=""):
    token = "" if seat is None else game.seat(seat).token
    return client.get(game.get_absolute_url() + query, headers={"Seat-Token": token}).text


def test_a_game_of_photos_alone_opens_on_them_with_its_lists_and_result(client):
    game = new_game(mode="table")
    later, earlier = photographed(game, 2), photographed(game, 0)
    send(game, 0, RESULT)
    shown = page(client, game)
    assert 'data-part="board"' not in shown
    order = ["Winner", "After deployment", earlier.url, later.url, "Spearmen", "Reanimates"]
    assert sorted(order, key=shown.index) == order
    assert "Place the units" not in shown
    assert "Place the units" in page(client, game, seat=1)
    assert 'data-part="board"' in page(client, game, query="?at=1")


def test_until_the_game_ends_a_photo_is_shown_only_to_whoever_took_it(client):
    game = new_game(mode="table")
    photo = photographed(game, 0)
    for query in ("", "?at=1"):
        assert photo.url in page(client, game, 0, query)
        for seat in (1, None):
            assert photo.url not in page(client, game, seat, query)


def test_once_units_are_placed_the_photos_stand_beside_the_board(client):
    game = checkpointed_game()
    assert 'data-part="photos"' not in page(client, game)
    photo = photographed(game, 1)
    shown = page(client, game)
    assert 'data-part="board"' in shown
    assert f'data-url="{photo.url}"' in shown


def test_the_library_shows_a_photo_in_place_of_an_empty_mat_once_the_game_is_over(client):
    battle = standard().board.setup
    game = new_game(settings=Settings("standard", "table"), armies=battle.armies)
    photo, url = photographed(game, 0), game.get_absolute_url() + "picture/thumbnail.png"
    assert client.get(url)["Content-Type"] == "image/png"
    send(game, 0, RESULT)
    assert client.get(url).url == photo.thumbnail_url
