"""A game has one verdict, in Python, on the command line, in the API and on the pages."""

import json
from random import Random

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from frontend.cli import cli
from replays import selectors, workers
from replays.models import Job, StoredGame
from replays.services import jobs
from runewars_core.engine import cards
from runewars_core.engine import commands as cmd
from runewars_core.engine.gamefile import read_game, write_game
from runewars_core.engine.verify import verify_file
from tests.engine.checking.test_verdict import REANIMATES, SPEARMEN, marked, other_winner, standard
from tests.engine.game_builders import battle, first_round
from tests.replays.stored_games import uploaded

pytestmark = pytest.mark.django_db


def conceded(game):
    return write_game(game.settled(Random(0)).play(0, cmd.Concede()).entries)


def one_morale_card():
    usual = cards.builtin_catalogue()
    return conceded(standard(replace(usual, morale=dict([*usual.morale.items()][:1]))))


def horde():
    return conceded(standard(armies=(SPEARMEN, replace(REANIMATES, units=REANIMATES.units * 10))))


def forged_winner(rules=1):
    return write_game(marked(other_winner(battle().entries), rules, start=-1))


def longer_than_its_header():
    return conceded(first_round()).replace(b'"entries":3', b'"entries":2', 1)


def newer():
    return write_game(marked(battle().entries, 99))


def time_called():
    return conceded(first_round().play(None, cmd.CallTime()))


def checked(data, user=None):
    game = uploaded(user, data, visibility="public")
    workers.check_game(selectors.check_job(game).pk)
    return game


@pytest.mark.parametrize(
    ("make", "status", "ok", "words", "detail"),
    [
        (forged_winner, "failed", False, "Failed", "SCO-5"),
        (longer_than_its_header, "failed", False, "Failed", "more entries than its header"),
        (newer, "newer-rules", False, "Cannot be checked", "newer release"),
        (one_morale_card, "other-cards", True, "played with other cards", "deck lacks this card"),
        (horde, "verified", True, "Army not legal", "over the limit of 200"),
        (time_called, "overrides", True, "with table overrides", "Time was called"),
    ],
)
def test_every_door_gives_the_same_verdict(
    client, owner, tmp_path, make, status, ok, words, detail
):
    data = make()
    report = verify_file(read_game(data))
    assert (report.status, report.ok) == (status, ok)
    expected = (status, list(report.qualifications))

    path = tmp_path / "game.jsonl"
    path.write_bytes(data)
    said = CliRunner().invoke(cli, ["verify", str(path)])
    assert said.exit_code == int(not ok)
    assert words.lower() in said.stdout.splitlines()[0].lower()
    (printed,) = json.loads(CliRunner().invoke(cli, ["verify", str(path), "--json"]).stdout)
    assert (printed["status"], printed["qualifications"]) == expected

    game = checked(data, owner)
    stored = client.get(f"/api/v1/games/{game.public_id}/check/").json()["report"]
    assert (stored["status"], stored["qualifications"]) == expected
    facts = client.get(f"/api/v1/games/{game.public_id}/").json()["game"]
    assert (facts["check_status"], facts["qualifications"]) == expected
    for page in ("", "check/"):
        assert words in client.get(f"{game.get_absolute_url()}{page}").text
    assert detail in client.get(f"{game.get_absolute_url()}check/").text
    assert (game in selectors.library(status="verified")) == (status in ("verified", "overrides"))


def test_what_an_earlier_release_passed_is_not_shown_as_passed_and_is_checked_again(client):
    game = checked(forged_winner())
    report = {"status": "older-rules", "findings": [], "rules": 2}
    Job.objects.filter(game=game).update(report={"en": report})
    StoredGame.objects.filter(pk=game.pk).update(check_status="older-rules", check_rules=0)

    page = client.get(f"{game.get_absolute_url()}check/").text
    assert "waiting for a worker" in page
    assert "older rules" not in page
    assert client.get(f"/api/v1/games/{game.public_id}/check/").json()["report"] is None
    assert client.get(f"/api/v1/games/{game.public_id}/").json()["game"]["check_status"] == ""

    jobs.recheck_outdated()
    workers.check_game(selectors.check_job(game).pk)
    assert StoredGame.objects.get(pk=game.pk).verdict == "failed"
