"""An event file says whether it holds photos, and never holds one of an unfinished game."""

import json
from base64 import b64decode, b64encode
from uuid import uuid4

import pytest

from replays import services
from replays.models import Photo
from replays.photos.worker import develop_photo
from runewars_core.engine import commands as cmd
from runewars_core.engine.errors import Unreadable
from tests.replays.photo_files import MARKS, holds_only_pixels, made_up
from tests.replays.stored_games import access_for, send
from tests.tournaments.event_day import ARMY, Day
from tournaments import eventfile
from tournaments.eventfile import reading


@pytest.fixture
def event(user, settings, tmp_path):
    """Table 1's game is over, with photos of rounds 0 and 3. Table 2's, with one, is not."""
    settings.MEDIA_ROOT = tmp_path
    day = Day(user)
    for name in "Ana", "Ben", "Cy", "Dee":
        day.add(name, army=ARMY)
    day.seat("Ana Ben", "Cy Dee")
    over, going = (day.do.start_game(table=day.table(n), mode="table").game for n in ("Ana", "Cy"))
    for game, round in (over, 0), (over, 3), (going, 1):
        data = made_up(size=(800, 600))
        photo = services.add_photo(access=access_for(game, 0), key=uuid4(), data=data, round=round)
        develop_photo(photo.pk)
    over.photos.filter(round=3).update(marks=MARKS)
    send(over, 0, cmd.Concede())
    return day.event


def photos_in(saved):
    return [table.get("photos", []) for table in saved["rounds"][0]["tables"]]


def restore(user, data):
    return eventfile.restore_event(user=user, key=uuid4(), saved=eventfile.read(data, "event"))


def test_photos_go_only_when_asked_for_and_come_back(event, user, client):
    client.force_login(user)
    address = f"/api/v1/events/{event.slug}/file/"
    plain = client.get(address)
    assert (plain.json()["holds_photos"], photos_in(plain.json())) == (False, [[], []])
    whole = client.get(address + "?photos=true")
    over, going = photos_in(whole.json())
    assert (whole.json()["holds_photos"], going) == (True, [])
    assert [holds_only_pixels(b64decode(photo["picture"])) for photo in over] == [True, True]

    outline, _games = reading._without_games(whole.content, "event")
    assert b"/9j/" not in outline, "photos are read one at a time"
    first, second = restore(user, whole.content).tables.order_by("number")
    assert list(first.game.photos.values_list("round", "marks")) == [(0, []), (3, MARKS)]
    assert not second.game.photos.exists()


@pytest.mark.parametrize("picture", ["/9j/ not base64", b64encode(b"no photo").decode()])
def test_a_damaged_photo_restores_nothing_and_leaves_no_file(
    event, user, tmp_path, picture, django_capture_on_commit_callbacks
):
    saved = json.loads(eventfile.write(event, photos=True))
    photos_in(saved)[0][1]["picture"] = picture
    with (
        django_capture_on_commit_callbacks(execute=True),
        pytest.raises(Unreadable, match="damaged"),
    ):
        restore(user, json.dumps(saved).encode())
    assert Photo.objects.count() == len(list(tmp_path.glob("photos/*"))) == 3
