"""One step past each limit of docs/limits.md that no reader's own tests cover."""

import json
import math
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from replays.models import StoredGame
from runewars_core.engine import gamefile
from runewars_core.engine.cards import apply_overrides, builtin_catalogue
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.history import log
from runewars_core.site.web.rate_limits import LIMITS, Limit
from tests.fuzz.test_game_files import source
from tests.replays.stored_games import new_game
from tests.tournaments.event_day import Day


def circle(corners):
    turns = [math.tau * n / corners for n in range(corners)]
    return [[round(90 * math.cos(turn), 2), round(90 * math.sin(turn), 2)] for turn in turns]


def opening_with(change):
    entry = json.loads(source("standard")[0][0])
    change(entry["events"][0]["setup"]["catalogue"])
    return gamefile.write_lines([json.dumps(entry).encode()])


def outlined(corners):
    return opening_with(
        lambda cards: next(iter(cards["terrain"].values())).update(outline=circle(corners))
    )


def nested(cards):
    next(iter(cards["morale"].values()))["do"] = [{"deep": json.loads("[" * 25 + "]" * 25)}]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: bytes(20_000_001), "at most 20 MB"),
        (lambda: gamefile.write_lines([b"{}"] * 20_001), "at most 20000 entries"),
        (lambda: outlined(41), "3 to 40 points"),
        (lambda: opening_with(nested), "nested over 24 deep"),
    ],
)
def test_a_game_file_past_a_limit_is_refused(api, user, make, cause):
    api.force_authenticate(user)
    file = SimpleUploadedFile("game.jsonl", make())
    answer = api.post("/api/v1/games/uploads/", {"file": file}, format="multipart")
    assert answer.status_code == 400
    assert cause in answer.json()["error"]["message"]
    assert not StoredGame.objects.exists()


def test_an_outline_has_the_same_limit_in_an_override_as_in_a_game_file():
    cards = builtin_catalogue()

    def override(corners):
        text = f"terrain.{next(iter(cards.terrain))}.outline = {circle(corners)}"
        return apply_overrides(cards, text.encode(), "overrides.toml")

    override(40)
    assert log.opening(gamefile.read_game(outlined(40)).game.entries)
    with pytest.raises(Unreadable, match="at most 40 corners"):
        override(41)


@pytest.mark.parametrize(("form", "width"), [("png", 3840), ("gif", 1920)])
def test_too_wide_a_picture_is_refused_before_it_is_queued(api, form, width):
    game = new_game()
    wanted = {"form": form, "width": width + 1}
    answer = api.post(f"/api/v1/games/{game.public_id}/renders/", wanted)
    assert answer.status_code == 400
    assert str(width) in answer.json()["error"]["message"]
    assert not game.jobs.exists()


def test_a_roster_of_too_many_players_adds_nobody(api, user):
    event = Day(user).event
    api.force_authenticate(user)
    roster = "name\n" + "".join(f"Player {number}\n" for number in range(2001))
    file = SimpleUploadedFile("roster.csv", roster.encode())
    answer = api.post(f"/api/v1/events/{event.slug}/roster/", {"file": file}, format="multipart")
    assert re.search("up to 2,?000 players", answer.json()["error"]["message"])
    assert not event.entrants.exists()


@pytest.mark.slow
@pytest.mark.one_database
def test_two_hundred_players_sign_up_from_one_address_but_a_flood_is_stopped(user, monkeypatch):
    event = Day(user, registration_open=True).event

    def sign_up(number, address="10.0.0.1"):
        path, details = f"/join/{event.signup_token}/", {"name": f"Player {number}"}
        return phone.post(path, details, REMOTE_ADDR=address).status_code

    phone = Client()
    assert {sign_up(number) for number in range(200)} == {302}
    monkeypatch.setitem(LIMITS, "event-sign-up", Limit(1, 60))
    assert 429 in (sign_up(200), sign_up(201))  # The minute may end between the two.
    assert sign_up(202, address="10.0.0.2") == 302
