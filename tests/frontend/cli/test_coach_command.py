import json

import pytest
from click.testing import CliRunner

from frontend.cli import cli
from tests.engine.coach.coached_games import CAVALRY, at_the_flank, blundered
from tests.replays.stored_games import game_file, marched_too_far


@pytest.fixture
def coach(tmp_path):
    def run(data, *options):
        path = tmp_path / "game.jsonl"
        path.write_bytes(data)
        return CliRunner().invoke(cli, ["coach", str(path), *options], catch_exceptions=False)

    return run


@pytest.mark.slow
def test_it_gives_chances_and_mistakes_and_quick_gives_the_chances_alone(coach):
    data = game_file(blundered().entries)
    whole, quick = (json.loads(coach(data, "--json", *more).stdout) for more in ((), ("--quick",)))
    assert (quick["chances"], quick["mistakes"]) == (whole["chances"], [])
    assert [one["round"] for one in whole["chances"]] == [1, 2]
    (mistake,) = [one for one in whole["mistakes"] if one["unit"] == CAVALRY]
    assert (mistake["round"], mistake["seat"]) == (1, 0)
    assert (mistake["played"][:5], mistake["better"][:5]) == ("rally", "melee")
    assert 0 < mistake["loss"] < 1
    assert "This passed up an attack on Reanimates." in coach(data).stdout


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (lambda: game_file(at_the_flank().entries), 1, "once it is over"),
        (lambda: marched_too_far()[0], 1, "does not pass its check"),
        (lambda: game_file()[:-200], 1, "game.jsonl"),
        (lambda: b"Dear diary", 2, "game.jsonl"),
    ],
)
def test_what_cannot_be_reviewed_is_refused_with_its_cause(coach, data, status, cause):
    result = coach(data(), "--json")
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr
