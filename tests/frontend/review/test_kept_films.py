"""A browser keeps a finished game's film, but never shows one that no longer holds."""

from uuid import uuid4

import pytest
from django.core.cache import cache
from django.test import Client

from replays import services
from replays.access import site_access
from replays.models import StoredGame
from replays.services.erase_names import erase_name
from runewars_core.engine import commands as cmd
from runewars_core.engine.board import Result
from runewars_core.engine.tabletop import mending
from tests.replays.stored_games import access_for, new_game, send

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    game = new_game(mode="table", visibility="public")
    send(game, 0, cmd.Concede())
    return game


def film(game, kept=None):
    headers = {"If-None-Match": kept["ETag"]} if kept else {}
    return Client().get(f"{game.get_absolute_url()}film/", headers=headers)


def test_it_is_not_sent_twice_and_no_shared_cache_may_keep_it(game):
    kept = film(game)
    cache.clear()
    again = film(game, kept)
    assert (again.status_code, again.content) == (304, b"")
    assert kept["Cache-Control"] == again["Cache-Control"] == "private, no-cache"


def test_a_game_in_play_holds_secrets_and_is_not_kept():
    answer = film(new_game(visibility="public"))
    assert (answer["Cache-Control"], answer.get("ETag")) == ("private, no-store", None)


def test_a_game_made_private_is_refused(game):
    kept = film(game)
    services.update_game(access=site_access(game), changes={"visibility": "private"})
    assert film(game, kept).status_code == 404


def test_an_erased_name_goes(game):
    kept = film(game)
    erase_name(games=StoredGame.objects.all(), names=["Ana"])
    again = film(game, kept)
    assert (again.status_code, "Ana" in kept.text, "Ana" in again.text) == (200, True, False)


def test_an_amendment_shows(game):
    kept = film(game)
    edit = mending.CorrectResult(Result(0, (9, 0), "time"))
    services.amend(access=access_for(game, 0), key=uuid4(), edit=edit)
    assert len(film(game, kept).json()["steps"]["lines"]) > len(kept.json()["steps"]["lines"])
