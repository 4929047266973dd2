import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from runewars_core.engine.errors import Unreadable
from tests.tournaments.rules.invented_events import random_day
from tournaments.files import (
    MAX_BYTES,
    Reading,
    Results,
    read_results,
    results_of,
    standings_rows,
    write_results,
)
from tournaments.rules import ByeAward, Ending, Player, Scoring, Stage, Status, TableResult, rank

HEADER = "round,player_a,score_a,player_b,score_b,winner,ending"
TEXT = f"{HEADER}\n1,Jürgen,150,Inés,60,,\n1,O’Neil,,,,,\n2,Inés,95,O’Neil,95,Inés,time\n"
GAMES = (
    TableResult(1, "Jürgen", "Inés", 150, 60),
    TableResult(1, "O’Neil", ending=Ending.BYE),
    TableResult(2, "Inés", "O’Neil", 95, 95, Ending.TIME, "Inés"),
)
AWKWARD = [
    "=1+1",
    "'=1",
    "@home",
    "-",
    "<script>",
    "O'Neil, Jürgen",
    'a;=2 "b"',
    "ليلى",
    "007",
    "Bye",
    "# 1",
    "round",
    "Sam Lee",
    "Sam Lee",
]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append([float(c) if c.isdigit() else c or None for c in line.split(",")])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def reversed_columns(text):
    return "\n".join(",".join(reversed(line.split(","))) for line in text.splitlines())


SAVED = {
    "semicolons": TEXT.replace(",", ";").encode(),
    "tabs": TEXT.replace(",", "\t").encode(),
    "Excel's sep line": f"sep=;\n{TEXT.replace(',', ';')}".encode(),
    "Windows-1252": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 with no mark": TEXT.encode("utf-16-be"),
    "BOM": TEXT.encode("utf-8-sig"),
    "old Mac lines": TEXT.replace("\n", "\r").encode(),
    "blank rows": TEXT.replace("\n", "\n\n,,,,,,\n").encode(),
    "a title": f"Winter Clash; day 1, hall B\n\n{TEXT}".encode(),
    "header case": TEXT.replace(HEADER, HEADER.replace("_", " ").title()).encode(),
    "column order": reversed_columns(TEXT).encode(),
    "stray spaces": TEXT.replace(",", " ,\xa0").encode(),
    "combining accents": TEXT.replace("é", "e\u0301", 1).encode(),
    "a name in capitals": TEXT.replace("2,Inés", "2,INÉS").encode(),
    "BYE as the opponent": TEXT.replace("O’Neil,,,", "O’Neil,,BYE,").encode(),
    "a repeated header": TEXT.replace("\n2,", f"\n{HEADER}\nRound 2,").encode(),
    "xlsx": workbook(Notes="Bring dice", Games=f"Winter Clash\n\n{TEXT}"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(how):
    results = read_results(SAVED[how], "day.csv")
    assert (results.games, results.notes) == (GAMES, ())


@pytest.mark.rule("EV-7")
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3,Inés,,Jürgen,,,", "never scored as 0-0"),
        ("3,Inés,9,Jürgen,9,,", "Say who won"),
        ("3,Inés,,Jürgen,,,no-show", "player who came"),
        ("3,Inés,,Jürgen,0,Inés,concession", "score_a is empty"),
        ("3,Inés,1.234,Jürgen,9,,", "score_a is “1.234”"),
        ("3,Inés,-4,Jürgen,9,,", "score_a is “-4”"),
        ("3,Inés,1,Jürgen,9,Zed,", "Zed, is not one"),
        ("3,Inés,1,Jürgen,9,Inés,time", "lower score"),
        ("3,Inés,1,Jürgen,9,,rain", "must be one of: played"),
        ("3,Inés,1,,9,,", "no second player"),
        ("3,Inés,1,Inés,9,,", "two different players"),
        ("0,Inés,1,Jürgen,9,,", "from 1 to 100"),
        ("2,Inés,1,Jürgen,9,,", "already has a result for round 2, in row 4"),
        ("3,Lee, Sam,1,Jürgen,9,,time", "more cells than the header"),
        ("3,Ines.,1,Jürgen,9,,", "same player as “Inés”"),
        ('3,"Inés,1,Jürgen,9,,\n4,Inés,1,Jürgen,9,,', "never closed"),
    ],
)
def test_anything_ambiguous_names_its_row_and_cause(row, cause):
    with pytest.raises(Unreadable, match=f"^day.csv, row 5: .*{cause}"):
        read_results(f"{TEXT}{row}\n".encode(), "day.csv")


def zipped(content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("part.xml", content)
    return out.getvalue()


NOT_RESULTS = {
    "is empty": lambda: b"",
    "no results under": HEADER.encode,
    "no column called score_b": TEXT.replace("score_b", "notes").encode,
    "Two columns both mean round": TEXT.replace("winner", "Round").encode,
    "not a text file": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0",
    "old or locked Excel": lambda: b"\xd0\xcf\x11\xe0",
    "damaged": lambda: SAVED["xlsx"][:900],
    "One, Two": lambda: workbook(One=TEXT, Two=TEXT),
    "too large": lambda: b"x" * (MAX_BYTES + 1),
    "limit is 60 MB": lambda: zipped(b"0" * 121_000_000),
    "65000 rows": lambda: b"," * 5_000_001,
    "not a results file in JSON": lambda: b'{"format": 1',
}


@pytest.mark.parametrize("cause", NOT_RESULTS)
def test_a_file_that_is_not_results_says_why(cause):
    with pytest.raises(Unreadable, match=cause):
        read_results(NOT_RESULTS[cause](), "day.csv")


def test_what_is_taken_for_granted_is_said():
    reading = Reading(f"{TEXT}2,Jürgenn,10,Zed,60,Jürgenn,\n".encode(), "day.csv")
    results = reading.read(results_of)
    assert results.games[-1].ending is Ending.DESTROYED
    assert "row 5: The winner has the lower score" in results.notes[0]
    assert "row 5: Is “Jürgenn” the same player as “Jürgen”?" in reading.warnings()[0]


@pytest.mark.rule("EV-23")
def test_ids_tell_namesakes_apart():
    text = f"{HEADER},id_a,id_b\n1,Sam Lee,9,Sam Lee,9,7,,4,7\n"
    assert read_results(text.encode(), "f").games[0].winner == "7"
    for row, cause in [
        ("2,Sam Lee,1,Ana,2,,,,", "More than one player is called Sam Lee"),
        ("2,Sam Lee,9,Sam Lee,9,Sam Lee,,4,7", "winner's id"),
        ("2,Ana,1,Ben,2,,,4,", "id 4 is given to both"),
    ]:
        with pytest.raises(Unreadable, match=cause):
            read_results((text + row).encode(), "f")


def test_a_cut_that_counts_from_1_again_follows_the_swiss_rounds():
    text = f"{HEADER},stage\n1,Ana,9,Ben,1,,,\n1,Ana,1,Ben,9,,,Cut\n"
    games = read_results(text.encode(), "f").games
    assert [(game.round, game.stage) for game in games] == [(1, "swiss"), (2, "cut")]


def awkward_event():
    players, games = random_day(len(AWKWARD), 3)
    players = [replace(p, name=name, club=name) for p, name in zip(players, AWKWARD, strict=True)]
    players[0] = replace(players[0], status=Status.DISQUALIFIED)
    players[1] = replace(players[1], status=Status.DROPPED)
    games += [
        TableResult(4, "p12", "p13", 5, 5, winner="p13"),
        TableResult(4, "p3", "p9", ending=Ending.NO_SHOW, winner="p3"),
        TableResult(4, "p4", "p5", ending=Ending.ABSENT),
        TableResult(4, "p6", ending=Ending.BYE),
        TableResult(5, "p7", "p8", 10, 40, Ending.CONCESSION, "p7", Stage.CUT),
    ]
    return Results(tuple(players), tuple(games), Scoring(bye=ByeAward(7, 7), tiebreaks=("sos",)))


@pytest.mark.rule("EV-23")
@pytest.mark.parametrize("form", ["csv", "xlsx", "json"])
def test_every_export_comes_back_unchanged(form):
    event = awkward_event()
    again = read_results(write_results(event, form), "export")
    assert (set(again.players), again.games) == (set(event.players), event.games)
    assert standings_rows(rank(again.players, again.games, again.scoring)) == standings_rows(
        rank(event.players, event.games, event.scoring)
    )


def test_a_spreadsheet_finds_no_formula_in_an_export():
    event = awkward_event()
    book = openpyxl.load_workbook(io.BytesIO(write_results(event, "xlsx")))
    cells = [cell for sheet in book for row in sheet for cell in row if cell.value == "=1+1"]
    assert {cell.data_type for cell in cells} == {"s"}
    text = write_results(event, "csv").decode()
    assert text.count("=1+1") == text.count("'=1+1") > 0


def test_an_export_does_not_say_who_was_disqualified():
    assert json.loads(write_results(awkward_event(), "json"))["players"][0]["status"] == "unranked"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.text("'=+-@\",;|# aé😀", min_size=1, max_size=6).filter(lambda s: s == " ".join(s.split()))
)
def test_any_name_survives_csv(name):
    event = Results(
        (Player("1", name, 1), Player("2", "Zed", 2)), (TableResult(1, "2", "1", 0, 0, winner="1"),)
    )
    again = read_results(write_results(event, "csv"), "export")
    assert (again.players[1].name, again.games) == (name, event.games)


@pytest.mark.slow
@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.integers(0, len(TEXT)), st.binary(max_size=4))
def test_a_damaged_file_is_read_and_ranked_or_refused_plainly(place, junk):
    data = TEXT.encode()
    try:
        results = read_results(data[:place] + junk + data[place + 2 :], "day.csv")
    except Unreadable as error:
        outcome = str(error).startswith("day.csv")
    else:
        outcome = len(rank(results.players, results.games)) == len(results.players)
    assert outcome
