import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from frontend.cli import cli
from tests.fixtures.prerequisites import ROOT
from tests.tournaments.rules.invented_events import FIVE, TWO_ROUNDS, random_day
from tournaments.files import Results, write_results


def run(*arguments):
    return CliRunner().invoke(cli, [str(argument) for argument in arguments])


@pytest.fixture
def save(tmp_path):
    def write(players=FIVE, games=TWO_ROUNDS):
        path = tmp_path / "results.csv"
        path.write_bytes(write_results(Results(tuple(players), tuple(games)), "csv"))
        return path

    return write


def test_the_real_48_player_event_gives_its_published_standings(shared):
    events = shared / "cases/events"
    expected = json.loads((events / "armada-worlds-2025-day2.expected.json").read_text())[
        "standings"
    ]
    result = run(
        "standings",
        events / "armada-worlds-2025-day2.csv",
        "--scoring",
        events / "armada.toml",
        "--json",
    )
    assert len(expected) == 48
    assert [{key: row[key] for key in expected[0]} for row in json.loads(result.stdout)] == expected


def test_standings_for_people(save):
    assert run("standings", save()).stdout.splitlines()[2].split() == [
        "1",
        "Ana",
        "2-0",
        "17",
        "200",
        "4.75",
    ]


@pytest.mark.rule("EV-2")
def test_pair(save):
    paired = json.loads(run("pair", save(), "--json").stdout)
    assert (paired["round"], paired["bye"]) == (3, "Cy")
    assert paired["tables"] == [["Ana", "Dee"], ["Ben", "Eli"]]
    assert "Cy has the bye" in run("pair", save()).stdout


@pytest.mark.rule("EV-11")
def test_pair_after_a_drop(save):
    paired = json.loads(run("pair", save(), "--drop", "dee", "--json").stdout)
    assert (paired["tables"], paired["bye"]) == ([["Ana", "Eli"], ["Cy", "Ben"]], None)
    assert run("pair", save(), "--drop", "Zed").exit_code == 2


def test_the_seed_repeats_a_round(save):
    path = save(*random_day(30, 1))
    first, again, other = (
        run("pair", path, "--seed", n).stdout.splitlines()[1:] for n in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.rule("EV-6")
def test_unavoidable_rematches_exit_1(save):
    path = save(*random_day(4, 3))
    refused = run("pair", path, "--json")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "--allow-rematches" in refused.stderr
    assert len(json.loads(run("pair", path, "--json", "--allow-rematches").stdout)["tables"]) == 2


@pytest.mark.parametrize("command", ["standings", "pair"])
def test_an_unreadable_file_exits_2_with_one_line(command, tmp_path):
    path = tmp_path / "day.csv"
    assert run(command, path).exit_code == 2
    path.write_text("round,player_a,score_a,player_b,score_b\n1,Ana,lots,Ben,3\n")
    result = run(command, path)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "day.csv, row 2: score_a" in result.stderr


def test_the_commands_load_no_django():
    code = (
        "import sys, frontend.cli.pair, frontend.cli.standings; sys.exit('django' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
