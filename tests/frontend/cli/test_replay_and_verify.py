import json

import pytest
from click.testing import CliRunner

from frontend.cli import cli
from tests.replays.stored_games import game_file, marched_too_far, whole_battle


@pytest.fixture
def run(tmp_path):
    def run(command, data, *options):
        path = tmp_path / "game.jsonl"
        path.write_bytes(data)
        return CliRunner().invoke(cli, [command, str(path), *options], catch_exceptions=False)

    return run


def findings(result):
    (report,) = json.loads(result.stdout)
    assert (result.exit_code, report["ok"]) == (1, False)
    return [(finding["entry"], finding["rule"]) for finding in report["findings"]]


def test_the_opening_board_has_both_introductory_armies_whole(run):
    board = json.loads(run("replay", game_file(), "--at", "0", "--json").stdout)
    assert (board["entry"], board["finished"], board["winner"]) == (0, False, None)
    assert board["scores"] == [8, 8]
    spearmen = next(unit for unit in board["units"] if unit["card"] == "spearmen")
    assert (spearmen["seat"], spearmen["trays"], spearmen["figures"]) == (0, 4, 16)
    assert all(isinstance(unit[key], float) for unit in board["units"] for key in "xy")


def test_by_default_replay_shows_the_end(run):
    battle = whole_battle()
    board = json.loads(run("replay", game_file(), "--json").stdout)
    assert board["entry"] == board["entries"] == len(battle.entries)
    assert (board["finished"], board["winner"]) == (True, battle.board.result.winner)
    trays = [sum(u["trays"] for u in board["units"] if u["seat"] == seat) for seat in (0, 1)]
    assert board["scores"] == trays
    assert "Spearmen" in run("replay", game_file()).stdout


@pytest.mark.parametrize("at", ["-1", "99999"])
def test_an_entry_that_the_game_lacks_is_named(run, at):
    result = run("replay", game_file(), "--at", at)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"there is no entry {at}" in result.stderr


def test_a_sound_game_is_verified_and_shows_its_hash(run):
    result = run("verify", game_file())
    assert result.exit_code == 0
    assert ": verified (" in result.stdout
    assert whole_battle().entries[-1].hash in result.stdout
    assert "installed" not in result.stdout


def test_a_tool_that_sorts_the_keys_changes_nothing(run):
    lines = [json.dumps(json.loads(line), sort_keys=True) for line in game_file().splitlines()]
    assert run("verify", "\n".join(lines).encode()).stdout == run("verify", game_file()).stdout


def test_a_changed_entry_is_named(run):
    lines = game_file().splitlines()
    lines[20] = lines[20].replace(b'"time":17', b'"time":18')
    assert findings(run("verify", b"\n".join(lines), "--json")) == [(20, "LOG")]


@pytest.mark.parametrize("entry", [1, 20])
def test_a_dropped_entry_is_named(run, entry):
    lines = game_file().splitlines()
    del lines[entry]
    assert findings(run("verify", b"\n".join(lines), "--json")) == [(entry, "LOG")]
    assert run("replay", b"\n".join(lines)).exit_code == (
        2 if entry == 1 else 1
    )  # with no first entry there is no board


def test_swapped_entries_are_named(run):
    lines = game_file().splitlines()
    lines[20], lines[21] = lines[21], lines[20]
    assert findings(run("verify", b"\n".join(lines), "--json")) == [(20, "LOG")]


def test_a_march_too_far_is_found_though_the_hashes_were_recomputed(run):
    data, sequence = marched_too_far()
    assert findings(run("verify", data, "--json")) == [(sequence, "MOVE-1")]
    assert f"entry {sequence}, MOVE-1" in run("verify", data).stdout


@pytest.mark.parametrize("more", [0, 25], ids=["between lines", "inside a line"])
def test_a_cut_off_file_replays_up_to_the_cut_and_says_so(run, more):
    whole = game_file()
    cut = whole[: len(b"".join(whole.splitlines(keepends=True)[:41])) + more]
    result = run("replay", cut, "--json")
    expected = json.loads(run("replay", whole, "--at", "40", "--json").stdout)
    assert result.exit_code == 0
    assert json.loads(result.stdout)["units"] == expected["units"]
    assert "cut off" in result.stderr
    assert "up to entry 40" in result.stderr
    assert findings(run("verify", cut, "--json")) == [(41, "LOG")]


@pytest.mark.parametrize("command", ["replay", "verify"])
@pytest.mark.parametrize(
    "data", [b"", b"round,player_a\n1,Ana\n", b"\x89PNG\r\n\x1a\n\0\xff", b"{}"]
)
def test_a_file_that_is_no_game_gets_one_message(run, command, data):
    result = run(command, data)
    assert (result.exit_code, result.stdout) == (2, "")
    (message,) = result.stderr.splitlines()
    assert message.endswith("game.jsonl, line 1: this is not a Runewars game file.")


def test_an_unreadable_file_does_not_stop_the_others_being_checked(run, tmp_path):
    result = run("verify", game_file(), str(tmp_path / "missing.jsonl"), "--json")
    assert [report["ok"] for report in json.loads(result.stdout)] == [True, False]
    assert result.exit_code == 2
    assert "missing.jsonl: No such file" in result.stderr
