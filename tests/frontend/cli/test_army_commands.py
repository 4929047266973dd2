import json

import pytest
from click.testing import CliRunner

from frontend.cli import cli
from runewars_core.engine.cards import catalogue


@pytest.fixture
def army(tmp_path):
    def run(text, *options):
        (tmp_path / "list.txt").write_text(text, encoding="utf-8")
        return CliRunner().invoke(cli, ["army", str(tmp_path / "list.txt"), *options])

    return run


def test_a_legal_list_as_json(army):
    result = army("Kari\nSpearmen 2x2 [31] with Trumpets", "--json")
    report = json.loads(result.stdout)
    assert result.exit_code == 0
    assert (report["faction"], report["points"], report["legal"]) == ("daqan", 64, True)
    assert report["units"][1] == {
        "card": "spearmen",
        "width": 2,
        "ranks": 2,
        "upgrades": ["trumpets"],
        "points": 32,
    }
    assert "written as 31" in report["problems"][0]
    assert report["notes"] == ["Line 1: “Kari” is read as Kari Wraithstalker."]
    assert json.loads(army(result.stdout, "--json").stdout)["units"] == report["units"]


def test_an_illegal_list_exits_1_and_says_why(army):
    result = army("2x Spearmen 3x3", "--points", "100")
    assert result.exit_code == 1
    assert "18 over the limit of 100" in result.stdout


@pytest.mark.parametrize("form", ["text", "json"])
def test_an_export_reads_back_as_itself(army, form):
    exported = army("6 trays of spearmen with kari", "--export", form).stdout
    again = CliRunner().invoke(cli, ["army", "-", "--export", form], input=exported)
    assert "kari" in exported.lower()
    assert again.stdout == exported


def test_an_unreadable_or_oversized_list_exits_2(army):
    assert army("Dear diary").exit_code == 2
    result = army("Spearmen 2x2\n" * 200_000)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "list.txt: too large. The limit for a list file is 2 MB" in result.stderr


def test_cards_lists_every_card_with_its_support():
    cards = json.loads(CliRunner().invoke(cli, ["cards", "--json"]).stdout)
    for kind, deck in (("unit", catalogue().units), ("upgrade", catalogue().upgrades)):
        assert {card["id"] for card in cards if card["kind"] == kind} == set(deck)
    obscenes = next(card for card in cards if card["id"] == "obscenes")
    assert (obscenes["support"], obscenes["missing"]) == ("manual", ["its dials"])
    table = CliRunner().invoke(cli, ["cards", "vorun'thul", "--kind", "unit"]).stdout
    assert "2 cards." in table


def test_cards_shows_stand_ins():
    cards = json.loads(CliRunner().invoke(cli, ["cards", "--kind", "objective", "--json"]).stdout)
    stand_ins = {card["id"]: card["stand_ins"] for card in cards}
    assert (stand_ins["confluence-of-magic"], stand_ins["supply-raid"]) == ([], ["Rule", "Value"])
    assert "Zones" in CliRunner().invoke(cli, ["cards", "standoff"]).stdout


def test_a_mistake_in_the_override_file_exits_2_and_names_the_key(tmp_path):
    (tmp_path / "mine.toml").write_text("upgrades.trumpets.cots = 3")
    environment = {"RUNEWARS_OVERRIDES": str(tmp_path / "mine.toml")}
    result = CliRunner().invoke(cli, ["cards"], env=environment)
    assert result.exit_code == 2
    assert "mine.toml: upgrades.trumpets.cots: no such key. Did you mean cost?" in result.stderr


@pytest.fixture
def pack(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text('name = "Club"\nupgrades.trumpets.cost = 9\nunits.spearmen.defense = 2\n')
    return str(path)


def test_a_pack_prices_the_list_and_the_cards(army, pack):
    report = json.loads(army("Spearmen 2x2 with Trumpets", "--json", "--pack", pack).stdout)
    assert report["points"] == 39
    listed = CliRunner().invoke(cli, ["cards", "trumpets", "--json", "--pack", pack])
    assert json.loads(listed.stdout)[0]["costs"] == [9]


def test_a_mistake_in_a_pack_is_told_by_its_key(army, tmp_path):
    (tmp_path / "bad.toml").write_text('name = "Bad"\nupgrades.trumpets.cots = 9')
    result = army("Spearmen 2x2", "--pack", str(tmp_path / "bad.toml"))
    assert result.exit_code == 2
    assert "bad.toml: upgrades.trumpets.cots: no such key. Did you mean cost?" in result.stderr
    assert army("Spearmen 2x2", "--pack", str(tmp_path / "absent.toml")).exit_code == 2


@pytest.mark.slow
def test_a_game_simulated_under_a_pack_is_verified_only_with_it(pack, tmp_path):
    def run(*words):
        return CliRunner().invoke(cli, words).stdout

    out = str(tmp_path / "games")
    run("simulate", "--seed", "1", "--out", out, "--bots", "random", "random", "--pack", pack)
    assert "verified; under a rule pack" in run("verify", out, "--pack", pack)
    elsewhere = run("verify", out)
    assert "played with other cards" in elsewhere
    assert "played under the rule pack Club, version 1" in elsewhere
