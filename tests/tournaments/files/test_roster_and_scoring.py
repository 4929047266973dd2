import re

import pytest

from runewars_core.engine.errors import Unreadable
from tests.fixtures.prerequisites import ROOT
from tournaments.files import RosterRow, read_results, read_roster, read_scoring, write_scoring
from tournaments.rules import ByeAward, NoShow, Scoring


def test_a_roster_from_a_spanish_spreadsheet():
    text = (
        "Liga de invierno\n\nApellidos;Nombre;Club;Descanso;Mesa;Pagado\nRuiz;Inés;Búhos;Sí;3;x\n"
    )
    assert read_roster(text.encode("cp1252"), "liga.csv") == (
        RosterRow(4, "Inés Ruiz", "Búhos", earned_bye=True, fixed_table=3),
    )


def test_a_list_keeps_its_lines_and_later_rows_keep_their_numbers():
    first, second = read_roster(b'Player,List\nAna,"Spearmen\nCavalry"\nBen,\n', "roster.csv")
    assert (first.army_list, second.row) == ("Spearmen\nCavalry", 4)


@pytest.mark.rule("EV-23")
def test_a_repeated_name_is_pointed_out_and_kept():
    roster = read_roster(b"Name\nSam Lee\nAna\nsam  lee\n", "roster.csv")
    assert [(row.name, row.repeats) for row in roster] == [
        ("Sam Lee", None),
        ("Ana", None),
        ("sam lee", 2),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana\nBen", "row 1: Is “Ana” a row of headings"),
        ("name,club\n,Owls", "row 2: The player has no name"),
        ("name,club\nLee, Sam,Owls", "row 2: It has more cells"),
        ("name\n" + "x" * 101, "row 2: A name is longer"),
        ("name,table\nAna,3\nTotal,3\nBen,4", "row 3: This looks like a total"),
        ("name", "no players"),
    ],
)
def test_a_bad_roster_names_the_row_and_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_roster(text.encode(), "roster.csv")


def test_a_scoring_file_comes_back_unchanged():
    scoring = Scoring(300, ByeAward(7, 1), no_show=NoShow(points=9), tiebreaks=("sos", "wins"))
    assert read_scoring(write_scoring(scoring).encode("utf-16"), "s.toml") == scoring


def test_a_key_that_is_left_out_keeps_its_default():
    assert read_scoring(b"[bye]\npoints = 7", "s.toml") == Scoring(bye=ByeAward(7, 70))


@pytest.mark.parametrize(
    "line", ["margin_cap = 'high'", "margin_cup = 1", "margin_cap 1", "bye = {points = -1}"]
)
def test_a_bad_scoring_file_names_the_line(line):
    with pytest.raises(Unreadable, match=r"^s\.toml: .*line 2"):
        read_scoring(f"# ours\n{line}\n".encode(), "s.toml")


def test_a_results_file_given_as_scoring_is_called_what_it_is_not():
    with pytest.raises(Unreadable, match=r"^day\.csv: This is not a scoring file"):
        read_scoring(b"round,player_a\n1,Ana\n", "day.csv")


def test_the_manuals_examples_are_true():
    manual = (ROOT / "docs/results-files.md").read_text("utf-8")
    example = {
        form: text.encode() for form, text in re.findall(r"(?s)```(csv|toml)\n(.*?)```", manual)
    }
    assert read_scoring(example["toml"], "manual") == Scoring()
    assert len(read_results(example["csv"], "manual").games) == 3
