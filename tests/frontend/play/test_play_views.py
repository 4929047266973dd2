"""Starting a game, and the JSON that the playing page runs on."""

import re
from html import unescape
from typing import get_args
from uuid import uuid4

import msgspec
import pytest
from django.test import Client
from django.utils import timezone

from frontend.armies.links import Build
from frontend.armies.pack_choice import PackField
from frontend.play.forms import NewGameForm
from replays.models import StoredGame
from replays.services import SeatHolder
from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.catalogue.model import ActionKind, ModifierKind
from runewars_core.engine.setup import Settings
from runewars_core.engine.tabletop.reference import MEANINGS
from tests.replays.stored_games import load_game, new_game, orders, play_until, send
from tests.tournaments.event_day import Day
from tournaments.models import Event

pytestmark = pytest.mark.django_db
SPEARMEN = Army("daqan", (ArmyUnit("spearmen", 2, 1),))


def client_at(game, seat=None):
    token = {} if seat is None else {"Seat-Token": game.seat(seat).token}
    return Client(headers={"Accept": "application/json", **token})


def post(game, seat, what, body, key=None):
    return client_at(game, seat).post(
        f"{game.play_url}{what}/",
        body if isinstance(body, bytes) else msgspec.json.encode(body),
        content_type="application/json",
        headers={"Idempotency-Key": str(key or uuid4())},
    )


def table_game():
    game = new_game(mode="table", players=(SeatHolder(mine=True), SeatHolder(mine=True)))
    send(game, 0, cmd.Checkpoint())
    return game


def start(client, **fields):
    return client.post("/play/new/", {"way": "friend", "kind": "standard", **fields})


def test_empty_lists_become_random_armies_and_the_game_is_listed(client):
    response = start(client, way="bot", kind="skirmish")

    game = StoredGame.objects.get()
    assert response.url == game.play_url
    assert (game.kind, game.seat(1).bot) == ("skirmish", "tactical")
    assert game.play_url in client.get("/play/").text
    assert game.play_url not in Client().get("/play/").text


def test_a_form_sent_twice_makes_one_game(client):
    key = uuid4()
    assert start(client, retry_key=key).url == start(client, retry_key=key).url


def test_a_link_from_the_builder_is_a_list(client):
    link = Build(SPEARMEN).url()
    assert "Spearmen 2x1" in client.get("/play/new/?" + link.partition("?")[2]).text

    start(client, way="alone", list_0=f"http://testserver{link}")

    assert load_game(StoredGame.objects.get()).board.setup.armies[0] == SPEARMEN


def test_an_illegal_list_is_explained_and_can_be_played_anyway(client):
    too_dear = "Daqan Lords\n" + "Spearmen 3x3\n" * 4

    response = start(client, list_0=too_dear)
    assert response.status_code == 400
    assert "236" in response.text
    assert "Play with these lists anyway" in response.text

    assert start(client, list_0=too_dear, anyway="on").status_code == 302


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"way": "table"}, "Enter the army that is on the table"),
        ({"list_0": "Viper Legion Archers 2x1"}, "dials of Viper Legion Archers are unknown"),
        ({"deployment": "maelstrom"}, "not known well enough"),
    ],
)
def test_a_game_that_cannot_start_says_why(client, fields, cause):
    response = start(client, **fields)

    assert (response.status_code, StoredGame.objects.count()) == (400, 0)
    assert cause in response.text


def test_the_screen_is_the_same_whatever_the_opponent_has_dialled(monkeypatch):
    def seen_with(action):
        game = new_game()
        send(game, 0, orders(game, 0, action))
        screens = [
            client_at(game, seat).get(f"{game.play_url}screen/").json() for seat in (1, None, 0)
        ]
        return [*screens, post(game, 1, "preview", {"preview": "changes", "changes": []}).json()]

    monkeypatch.setattr("random.SystemRandom.sample", lambda self, values, count: values[:count])
    first, second = seen_with(0), seen_with(3)

    assert [a == b for a, b in zip(first, second, strict=True)] == [True, True, False, True]


def test_a_spectator_can_neither_enter_nor_preview():
    game = table_game()

    assert post(game, None, "entries", {"entry": "end-round", "round": 1}).status_code == 403
    assert post(game, None, "preview", {"preview": "changes", "changes": []}).status_code == 403
    assert client_at(game).get(f"{game.play_url}screen/").json()["decision"] is None


@pytest.mark.parametrize(("tournament", "answer"), [(False, "paths"), (True, "refusal")])
def test_paths_are_previewed_except_in_a_tournament(tournament, answer):
    game = new_game(settings=Settings(tournament=tournament))

    response = post(game, 0, "preview", {"preview": "paths", "unit": "a1", "action": 0})

    assert list(response.json()) == [answer]


def test_a_drop_that_just_misses_the_zone_is_pulled_in():
    settings = Settings("standard", deployment="standoff", objective="bounty")
    game = new_game(settings=settings, armies=(SPEARMEN, SPEARMEN))
    play_until(game, lambda b: (b.decisions[0].kind, b.decisions[0].seat) == ("deploy", 0))
    question = {"preview": "place", "decision": load_game(game).decisions[0].id}

    def dropped_at(y, seat=0):
        return post(game, seat, "preview", {**question, "pose": [900, y, 90]}).json()

    assert 180 < dropped_at(215)["pose"][1] <= 200  # the zone is 200 mm deep
    assert dropped_at(300)["refusal"]["rule"] == "SCO-2"
    assert "pose" not in dropped_at(150, seat=1)


def test_a_checkpoint_counts_once_however_often_and_from_however_many_phones_it_comes():
    game, key = table_game(), uuid4()
    checkpoint = {"entry": "checkpoint", "round": 1}

    statuses = [post(game, 0, "entries", checkpoint, k).status_code for k in (key, key, uuid4())]

    assert statuses == [200, 200, 409]
    assert load_game(game).board.round == 2


def test_short_accounts_are_for_a_table_only():
    response = post(new_game(), 0, "entries", {"entry": "end-round", "round": 1})
    assert response.status_code == 422


@pytest.mark.parametrize("what", ["entries", "preview"])
@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b'{"entry": "reveal", "unit": 3}',
        b'{"preview": "paths", "unit": "zz", "action": 0}',
        b'{"preview": "paths", "unit": "a1", "action": 99}',
    ],
)
def test_an_unreadable_request_changes_nothing(what, body):
    game = new_game()
    length = len(load_game(game).entries)

    assert post(game, 0, what, body).status_code == 400
    assert len(load_game(game).entries) == length


def test_the_new_game_form_marks_cards_that_are_stand_ins():
    objectives = dict(NewGameForm(pack=PackField(None, None)).fields["objective"].choices)
    assert objectives["bounty"] == "Bounty (stand-in)"
    assert objectives["confluence-of-magic"] == "Confluence of Magic"


def test_a_recorder_is_shown_their_own_private_link_and_not_their_opponent_s(client):
    game = new_game(mode="table")
    client.get(game.seat(1).private_path)
    page = client.get(game.play_url).text
    assert game.seat(1).token in page
    assert game.seat(0).token not in page


def test_every_face_of_a_dial_has_a_meaning():
    assert set(MEANINGS) == {*get_args(ActionKind), *get_args(ModifierKind)}


def test_the_home_page_leads_back_to_one_s_own_events_and_games(client, user):
    day, game = Day(user, "Ana", "Ben"), new_game()
    client.get(f"/p/{day['Ana'].token}/")
    client.get(game.seat(0).private_path)
    mine = f"/events/{day.event.slug}/me/", game.play_url
    assert all(path in client.get("/").text for path in mine)
    assert not any(path in Client().get("/").text for path in mine)

    send(game, 0, cmd.Concede())
    Event.objects.update(finished_at=timezone.now())
    assert "Carry on" not in client.get("/").text


def test_a_pasted_list_leads_to_a_game_of_its_size(client):
    read = client.post("/armies/", {"text": "Patrol, 100 pts\nSpearmen 2x2"}).text
    link = unescape(re.search(r'href="([^"]+)">Play with this army', read)[1])
    form = client.get(link).context["form"]
    assert form["kind"].value() == "skirmish"
    assert (
        start(client, way="alone", kind="skirmish", list_0=form["list_0"].value()).status_code
        == 302
    )
    [unit] = load_game(StoredGame.objects.get()).board.setup.armies[0].units
    assert (unit.card, unit.width, unit.ranks) == ("spearmen", 2, 2)
