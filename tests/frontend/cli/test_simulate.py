import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from frontend.cli import cli
from runewars_core.engine.gamefile import read_game_file
from runewars_core.engine.verify import verify_file

SPEARMEN = "Daqan\nSpearmen 3x2\nOathsworn Cavalry 2x2\n"


def simulate(out, *arguments, seed=1):
    line = ["simulate", "--seed", seed, "--out", out, *arguments]
    return CliRunner().invoke(cli, [str(word) for word in line])


def played(out, *arguments, seed=1):
    result = simulate(out, "--json", *arguments, seed=seed)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.slow
def test_each_game_is_a_file_that_passes_the_check(tmp_path):
    rows = played(tmp_path / "new" / "folder", "--games", 2, "--bots", "tactical", "random")
    assert len({row["file"] for row in rows}) == 2
    for row in rows:
        file = read_game_file(Path(row["file"]))
        board = file.game.board
        assert verify_file(file).status == "verified"
        assert (board.setup.settings.kind, file.header.simulated) == ("introductory", True)
        assert (row["winner"], row["rounds"]) == (board.result.winner, board.round)
        assert row["entries"] == len(file.game.entries)


@pytest.mark.slow
def test_the_same_seed_gives_the_same_bytes(tmp_path):
    first, again, other = (
        Path(
            played(tmp_path / name, "--armies", "random", "random", seed=seed)[0]["file"]
        ).read_bytes()
        for name, seed in (("a", 1), ("b", 1), ("c", 2))
    )
    assert first == again != other


@pytest.mark.slow
def test_a_list_file_plays_a_skirmish(tmp_path):
    (tmp_path / "list.txt").write_text(SPEARMEN)
    [row] = played(tmp_path, "--armies", tmp_path / "list.txt", "random", "--skirmish")
    setup = read_game_file(Path(row["file"])).game.board.setup
    assert [unit.card for unit in setup.armies[0].units] == ["spearmen", "oathsworn-cavalry"]
    assert setup.settings.kind == "skirmish"


def test_people_get_a_table(tmp_path):
    assert "game-1-0001.jsonl" in simulate(tmp_path, "--bots", "random", "random").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--armies", "missing.txt", "random"], 2, "missing.txt"),
        (["--armies", "random", "random", "--objective", "picnic"], 2, "picnic"),
        (["--armies", "random", "random", "--deployment", "Maelstrom"], 1, "maelstrom"),
        (["--skirmish"], 2, "--armies"),
        (["--bots", "clever", "random"], 2, "clever"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(tmp_path, arguments, status, cause):
    result = simulate(tmp_path / "out", *arguments)
    assert result.exit_code == status
    assert cause in result.stderr
    assert not (tmp_path / "out").exists()


def test_an_illegal_list_is_played_only_on_request(tmp_path):
    (tmp_path / "list.txt").write_text("Spearmen 3x3\nSpearmen 3x3")  # 118 points
    line = ["--armies", tmp_path / "list.txt", "random", "--skirmish", "--bots", "random", "random"]
    result = simulate(tmp_path / "out", *line)
    assert (result.exit_code, (tmp_path / "out").exists()) == (1, False)
    assert "--allow-illegal" in result.stderr
    assert len(played(tmp_path / "out", *line, "--allow-illegal")) == 1


def test_scores_that_rest_on_stand_ins_say_so(tmp_path):
    line = ["--armies", "random", "random", "--skirmish", "--bots", "random", "random"]
    note = "Stand-in: Supply Raid (rule, value)."
    assert note in simulate(tmp_path, *line, "--objective", "Supply Raid").stdout
    shown = CliRunner().invoke(cli, ["replay", str(tmp_path / "game-1-0001.jsonl")]).stdout
    assert note in shown
    assert "random bot (seat 1)" in shown
