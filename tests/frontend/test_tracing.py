from io import BytesIO
from random import Random
from uuid import uuid4

import pytest
from msgspec import to_builtins
from PIL import Image

from frontend.demo.made_up_photos import Camera, made_up_photo
from replays import services
from replays.photos.worker import develop_photo
from replays.services import SeatHolder
from runewars_core.engine import commands as cmd
from runewars_core.engine.armies import random_army
from runewars_core.engine.board import Marker, Result
from runewars_core.engine.cards import catalogue
from runewars_core.engine.geometry import Pose
from runewars_core.engine.homography import rectangle
from runewars_core.engine.present.narration import narrate
from runewars_core.engine.setup import Settings
from runewars_core.engine.tabletop.mending import revised
from runewars_core.engine.tabletop.tracing import drafted
from runewars_core.engine.verify import verify
from tests.replays.stored_games import access_for, load_game, new_game, send

RESULT = Result(1, (40, 120), "played")
FOREST = cmd.MoveTerrain(Pose(400, 300, 90), card="swamp")


@pytest.fixture
def game(user, client, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    client.force_login(user)
    armies = tuple(random_army(Random(seat), catalogue(), 200) for seat in (0, 1))
    players = (SeatHolder("Ana", mine=True), SeatHolder("Ben", seated=True))
    return new_game(user, players, settings=Settings("standard", "table"), armies=armies)


def post(client, game, path, body, key=None):
    address, headers = f"/games/{game.public_id}/{path}", {"Idempotency-Key": str(key or uuid4())}
    return client.post(address, to_builtins(body), "application/json", headers=headers)


def save(client, game, round, *changes, key=None):
    return post(client, game, f"trace/save/?round={round}", {"changes": changes}, key)


def photograph(game, round, side):
    board = drafted(load_game(game).board, [FOREST])
    camera = Camera(board.setup.area, side, Random(round))
    access, data = access_for(game, 0, game.owner), made_up_photo(board, camera)
    photo = services.add_photo(access=access, key=uuid4(), data=data, round=round)
    develop_photo(photo.pk)
    return photo, [(*camera.fraction(corner), *corner) for corner in rectangle(board.setup.area)]


def shows_the_swamp(client, address):
    picture = Image.open(BytesIO(client.get(address).content))
    assert not {"exif", "xmp", "icc_profile"} & {key for key, held in picture.info.items() if held}
    scale = picture.width / 1828.8
    red, green, *_rest = picture.getpixel((400 * scale, picture.height - 300 * scale))
    return red > green  # brown, on a green mat


@pytest.mark.slow
def test_a_photo_from_the_other_side_is_turned_to_match_the_one_before(client, game):
    for round, side in enumerate((0, 1)):
        photo, marks = photograph(game, round, side)
        corners = [mark[:2] for mark in marks]
        marked = post(client, game, f"photos/{photo.pk}/marks/", {"corners": corners}).json()
        assert shows_the_swamp(client, marked["straight_url"])
    body = {"marks": marked["marks"], "turn": True}
    turned = post(client, game, f"photos/{photo.pk}/marks/", body).json()
    assert turned["straight_url"] != marked["straight_url"]
    assert not shows_the_swamp(client, turned["straight_url"])


def test_bad_marks_are_refused_and_the_good_ones_kept(client, game):
    photo, marks = photograph(game, 0, 0)
    path = f"photos/{photo.pk}/marks/"
    good = post(client, game, path, {"marks": marks}).json()["marks"]
    swapped = [(*marks[1][:2], *marks[0][2:]), (*marks[0][:2], *marks[1][2:]), *marks[2:]]
    for body in {}, {"marks": marks[:3]}, {"marks": swapped}, {"corners": [(0.5, 0.5)] * 4}:
        assert post(client, game, path, body).status_code == 400
    photo.refresh_from_db()
    assert photo.marks == good


def test_a_round_is_redone_and_later_rounds_and_the_result_stand(client, game):
    send(game, 0, cmd.DeclareResult(RESULT))
    one, other = list(load_game(game).board.units)[:2]
    assert save(client, game, 1).status_code == 409
    scenario = cmd.SetScenario("hammer-and-anvil", red_seat=1)
    save(client, game, 0, cmd.MoveUnit(one, Pose(300, 200, 90)), FOREST, scenario)
    key = uuid4()
    save(client, game, 1, cmd.MoveUnit(other, Pose(1200, 400, 80)), key=key)
    length = len(load_game(game).entries)
    save(client, game, 1, cmd.MoveUnit(other, Pose(1200, 400, 80)), key=key)
    assert len(load_game(game).entries) == length

    save(client, game, 0, cmd.MoveUnit(one, Pose(310, 210, 90)), FOREST, scenario)

    battle = load_game(game)
    board = battle.board
    assert [board.units[id].pose for id in (one, other)] == [
        Pose(310, 210, 90),
        Pose(1200, 400, 80),
    ]
    assert [piece.card for piece in board.terrain.values()] == ["swamp"]
    # Blue has two zones on this card, and red one.
    assert (board.deployment, list(map(len, board.zones))) == ("hammer-and-anvil", [2, 1])
    assert (board.round, board.result) == (2, RESULT)
    assert verify(battle.entries).ok


def test_tokens_that_set_up_left_out_are_added_and_then_moved(client, game):
    scenario = cmd.SetScenario(objective="supply-raid")  # four tokens each
    added, moved = cmd.MoveMarker("m1", (300, 300), seat=1), cmd.MoveMarker("m1", (310, 300))
    shown = post(client, game, "trace/preview/?round=0", {"changes": [added, scenario]}).json()
    assert shown["missing_tokens"] == [4, 3]
    save(client, game, 0, scenario, *revised([added], [moved]))
    assert load_game(game).board.markers == {"m1": Marker("m1", 1, (310, 300))}
    save(client, game, 1, cmd.MoveMarker("m1", unit="a1"))
    assert load_game(game).board.markers == {"m1": Marker("m1", 1, unit="a1")}
    assert verify(load_game(game).entries).ok


@pytest.mark.parametrize("given", [True, False])
def test_a_zone_is_told_as_a_fact_only_once_someone_has_said_so(client, game, given):
    card = "hammer-and-anvil"
    if given:
        settings = Settings("standard", "table", deployment=card, objective="bounty")
        players = SeatHolder("Ana", mine=True), SeatHolder("Ben")
        armies = load_game(game).board.setup.armies
        game = new_game(game.owner, players, settings=settings, armies=armies)

    def told(red_seat):
        changes = [cmd.SetScenario("" if given else card, red_seat=red_seat)]
        assert post(client, game, "trace/preview/?round=0", {"changes": changes}).json()[
            "asks_zone"
        ]
        save(client, game, 0, *changes)
        entries = load_game(game).entries
        assert verify(entries).ok
        lines = [line.text for part in narrate(entries, ("Ana", "Ben")) for line in part.lines]
        return [text for text in lines if "red side" in text]

    (assumed,) = told(None)
    assert "were not recorded" in assumed
    assert told(0) == ["Ana deploys on the card's red side."]
    assert told(1) == ["Ben deploys on the card's red side."]


@pytest.mark.parametrize(
    "body",
    [
        {"changes": [cmd.SetScenario("no-such-card")]},
        {"changes": [cmd.MoveMarker("m1", (300, 300))]},
        {"changes": [cmd.MoveMarker("a1", (300, 300), seat=0)]},
        {"changes": [cmd.Wound("a1", 1)]},
        {"unit": "nobody", "stroke": {"start": (0, 0), "end": (60, 0)}},
        {"stroke": {"start": (1e300, 0), "end": (60, 0)}},
    ],
)
def test_a_meaningless_draft_is_refused(client, game, body):
    assert post(client, game, "trace/preview/?round=0", body).status_code == 422
