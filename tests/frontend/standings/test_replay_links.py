import json
from uuid import uuid4

import pytest
from django.db import transaction

from replays import services as games
from replays.access import site_access
from replays.models import StoredGame
from runewars_core.engine.commands import Concede
from tests.frontend.standings.parsed_page import visit
from tests.replays.stored_games import game_file, new_game, send
from tests.tournaments.event_day import Day
from tests.tournaments.publishing.published_events import claim, imported, record
from tournaments.publishing.field_statistics import field_of
from tournaments.publishing.selectors import field_events
from tournaments.publishing.services import remove_my_name, save_profile

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def day(user):
    return imported(user, "1,Xanthe,90,Ben,10")


def test_a_recorded_game_is_linked_with_the_hash_that_its_file_ends_on(client, day, user):
    address = record(day, "Ben").get_absolute_url()
    page = visit(client, day, "rounds/1/")
    assert address in page.links
    assert json.loads(game_file().splitlines()[-1])["hash"] in page.text
    claim(day, "Ben", user)
    profile = save_profile(user=user, name="Ben")
    assert address.encode() in client.get(f"/players/{profile.slug}/").content


@pytest.mark.parametrize("change", [{"visibility": "private"}, {"hidden": True}, None])
def test_a_link_goes_with_its_game_even_if_the_process_dies_at_the_commit(
    client, day, change, monkeypatch
):
    game = record(day, "Ben")
    address = game.get_absolute_url()
    assert address in visit(client, day, "rounds/1/").links
    monkeypatch.setattr(transaction, "on_commit", lambda *_, **__: None)
    if change:
        games.update_game(access=site_access(game), changes=change)
    else:
        games.purge_game(access=site_access(game))
    assert address not in visit(client, day, "rounds/1/").links


def test_a_game_in_play_shows_no_hash_until_it_ends(client, user):
    day = Day(user, "Ana", "Ben", lists_shown=True)
    day.start_round()
    game = new_game(user)
    day.do.attach_game(table=day.table("Ana"), game=game)
    page = visit(client, day, "rounds/1/")
    assert "Watch it live" in page.text
    assert StoredGame.objects.get().head[:8] not in page.text
    send(game, 0, Concede())
    assert StoredGame.objects.get().head in visit(client, day, "rounds/1/").text


def test_a_bots_game_in_a_real_event_counts_in_no_figure(day):
    assert field_of(field_events()).games == 1
    record(day, "Ben", game_file(simulated=True))
    assert field_of(field_events()).games == 0


def test_a_removed_name_leaves_its_games_with_their_hashes(day, make_user):
    player = make_user("x")
    claim(day, "Xanthe", player)
    at_the_event = record(day, "Xanthe")
    casual = new_game(
        player, players=(games.SeatHolder("Xanthe", mine=True), games.SeatHolder("Cy"))
    )
    remove_my_name(user=player, key=uuid4())
    assert StoredGame.objects.get(pk=casual.pk).names == ("Player 1", "Cy")
    after = StoredGame.objects.get(pk=at_the_event.pk)
    assert (after.names, after.final_hash) == (("Player 1", "Ben"), at_the_event.final_hash)
