"""The slips that someone new to the commands makes."""

import json
import zipfile

import pytest
from click.testing import CliRunner

from frontend.cli import COMMANDS, cli
from runewars_core.engine.gamefile import read_game_file
from tests.samples.frozen_sets import SAMPLES, content
from tests.tournaments.event_day import small_event

RESULTS = b"round,player_a,score_a,player_b,score_b\n1,Ana,180,Ben,20\n1,Eli,,,\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "results.csv").write_bytes(RESULTS)
    (tmp_path / "empty").mkdir()
    (tmp_path / "games").mkdir()
    (tmp_path / "games/one.jsonl").write_bytes(content(SAMPLES / "introductory.jsonl.gz"))
    return lambda line: CliRunner().invoke(cli, line.split())


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("stadings results.csv", 2, "Did you mean standings?"),
        ("pair results.csv --drop Anna", 2, "Did you mean Ana?"),
        ("cards speermen", 0, "No card matches. Did you mean Spearmen?"),
        ("simulate --seed 1 --out out --armies radom daqan", 2, "Did you mean random?"),
        ("simulate --seed 1 --out out --armies random random --deployment maelstrom", 1, "from "),
        ("render games/one.jsonl --out x.gif --from 50 --to 10", 2, "--from must be from 1 to 10"),
        ("verify games", 0, "one.jsonl: verified|one.jsonl: intact"),
        ("verify empty", 2, "empty: there is no .jsonl file in this folder."),
        ("sign-in-link --port 99999", 2, "65535"),
        ("publish open --out results.csv", 2, "is a file"),
    ],
)
def test_a_slip_gets_a_way_forward(run, line, status, said):
    result = run(line)
    assert result.exit_code == status
    assert any(each in result.output for each in said.split("|")), result.output


def test_every_option_says_what_it_is_for():
    for name in COMMANDS:
        options = [each for each in cli.get_command(None, name).params if hasattr(each, "help")]
        bare = [each.name for each in options if each.opts[0].startswith("-") and not each.help]
        assert bare == [], name


def test_an_army_can_be_drawn_from_a_faction(run, tmp_path):
    line = "simulate --seed 1 --out out --armies Latari uthuk --skirmish --bots random random"
    (played,) = json.loads(run(f"{line} --json").stdout)
    armies = read_game_file(tmp_path / played["file"]).game.board.setup.armies
    assert [army.faction for army in armies] == ["latari", "uthuk"]


def test_a_backup_replaces_only_a_backup(run, tmp_path, transactional_db, user):
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as archive:
        archive.writestr("final.png", b"")
    for name in ("results.csv", "photos.zip"):
        before = (tmp_path / name).read_bytes()
        result = run(f"backup {name}")
        assert (result.exit_code, (tmp_path / name).read_bytes()) == (2, before)
        assert "not a backup" in result.stderr
    assert [run("backup site.zip").exit_code for _time in range(2)] == [0, 0]


def test_an_event_is_published_by_its_address(run, tmp_path, user):
    small_event(user)
    assert run("publish http://127.0.0.1:8000/events/test-open/desk/").exit_code == 0
    assert (tmp_path / "test-open/index.html").exists()
