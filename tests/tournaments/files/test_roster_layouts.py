"""Rosters as forms and spreadsheets lay them out. All names are invented."""

import pytest

from runewars_core.engine.errors import Unreadable
from tests.tournaments.files.invented_workbooks import rewritten, workbook
from tournaments.files import Choices, Reading, Undecided, pasted_roster, read_roster, roster_of

TWO = ["Ida Vega", "Max Roth"]


def read(data, **choices):
    reading = Reading(data.encode() if isinstance(data, str) else data, "r", Choices(**choices))
    return reading.read(roster_of), " ".join(reading.warnings())


def names(data, **choices):
    return [row.name for row in read(data, **choices)[0]]


NAMES = {
    "a question": "Marca temporal,¿Cómo te llamas?\n1/2/2026,Ida Vega\n2/2/2026,Max Roth",
    "an instruction": "Please enter the name you want on the pairings *\nIda Vega\nMax Roth",
    "a ticket shop": "Order no.,Attendee,Ticket\n7,Ida Vega,Early\n8,Max Roth,Late",
    "both genders": "Nº;Jugador/a;Pagado\n1;Ida Vega;sí\n2;Max Roth;no",
    "a question that explains": "Name (as on your ID),Age\nIda Vega,30\nMax Roth,41",
    "a word of no known meaning": "No,Warlord\n1,Ida Vega\n2,Max Roth",
    "no headings": "Ida Vega,ida@example.org\nMax Roth,max@example.org",
    "an empty twin": "Nombre,Nombre y apellidos\n,Ida Vega\n,Max Roth",
    "an equal twin": "Player,Name\nIda Vega,Ida Vega\nMax Roth,Max Roth",
    "other people's names": "Emergency contact name,Your name,Army name\n"
    "Jo Vega,Ida Vega,The Host\nAl Roth,Max Roth,Old Bones",
    "a handle": "Discord name,Real name\nida_v,Ida Vega\nmaxr,Max Roth",
    "a number under Player": "Player,Forename,Surname\n1,Ida,Vega\n2,Max,Roth",
    "a number in Spanish": "Jugador nº;Apellidos;Nombre\n1;Vega;Ida\n2;Roth;Max",
    "a form's parts": "Player ID,Name (First),Name (Last)\nP1,Ida,Vega\nP2,Max,Roth",
    "a nickname and the parts": "Jugador;Nombre;Apellido\nLa Roja;Ida;Vega\nHuesos;Max;Roth",
    "the whole and the surname": "Full name,Surname\nIda Vega,Vega\nMax Roth,Roth",
    "the whole, or the parts": "Name,Given name,Family name\n,Ida,Vega\nMax Roth,,",
    "errors in Spanish": "Nombre;Club\nIda Vega;#N/D\n#¡REF!;Sur\nMax Roth;#¡VALOR!",
    "LibreOffice's errors": "Name,Bye\nIda Vega,Err:502\nMax Roth,FALSE\n#NAME?,FALSE\n,FALSE",
    "an error in the whole name": "Name,First name,Last name\n#VALUE!,Ida,Vega\n#N/A,Max,Roth",
    "the parts as questions": "Your first name?,What's your last name?\nIda,Vega\nMax,Roth",
    "a question with a reason": "Name as it appears on your ID\nIda Vega\nMax Roth",
    "a stand-in for the bye": "Name\nIda Vega\nBYE\nMax Roth",
    "a title that says name": "Event name,Autumn Open\n\nYour name,Club\nIda Vega,\nMax Roth,Sur",
}


@pytest.mark.parametrize("layout", NAMES)
def test_the_names_are_found(layout):
    assert names(NAMES[layout]) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "Nombre;Primer apellido;Segundo apellido\nEva;Gil;de la Peña\nLuz;Mora;Mora\nTom;Fry;",
        "Apellido 1,Apellido 2,Nombre\nGil,de la Peña,Eva\nMora,Mora,Luz\nFry,-,Tom",
        "Nombre,Apellido,Apellido\nEva,Gil,de la Peña\nLuz,Mora,Mora\nTom,Fry,",
        "Nombre(s),1er Apellido,2º Apellido\nEva,Gil,de la Peña\nLuz,Mora,Mora\nTom,Fry,",
    ],
)
def test_two_surnames_are_both_kept(text):
    assert names(text) == ["Eva Gil de la Peña", "Luz Mora Mora", "Tom Fry"]


@pytest.mark.parametrize(
    "text",
    [
        "Nombre;Facción\nA;Señores de Daqan\nB;WAIQAR EL INMORTAL\nC;elfos latari\nD;Uthuk Y’llan",
        "Name,Which army will you bring?\nA,Humans\nB,Undead\nC,The Elves\nD,uthuk",
        "Name,Side\nA,Daqan (blue)\nB,Waiqar\nC,Latari Elf\nD,Uthuk Yllan",
        "Name,Faction\nA,Daqan\nB,Waiquar\nC,Latary\nD,Uthuck",
    ],
)
def test_a_faction_is_read_by_any_name(text):
    assert [row.faction for row in read(text)[0]] == ["daqan", "waiqar", "latari", "uthuk"]


@pytest.mark.parametrize(
    "text",
    [
        "Tu nombre;¿A qué club perteneces?;Pega aquí tu lista;¿Tienes descanso en la ronda 1?;"
        "Dirección de correo electrónico\nIda;Owls;Spearmen 2x1;Sí;ida@example.org",
        "Player name,Team name (if any),Your 200-point list,Bye earned?,Contact\n"
        'Ida,Owls,Spearmen 2x1,"Yes, at the regional",ida@example.org',
        "playerName,homeStore,armyList,hasBye,eMail\nIda,Owls,Spearmen 2x1,TRUE,ida@example.org",
    ],
)
def test_a_forms_questions_are_headings(text):
    (ida,), warnings = read(text)
    assert (ida.name, ida.club, ida.army_list) == ("Ida", "Owls", "Spearmen 2x1")
    assert (ida.earned_bye, ida.email, "not read" in warnings) == (True, "ida@example.org", False)


def test_a_list_that_starts_with_its_faction_is_a_list():
    assert read('Name,Army\nIda,"Daqan\nKari"')[0][0].army_list == "Daqan\nKari"


def test_a_question_that_only_mentions_a_field_is_not_read_and_is_named():
    asked = ["Join our mailing list?", "Is your army painted?", "Club member?", "Table for lunch?"]
    (ida,), warnings = read(f"Name,{','.join(asked)},\nIda,Yes,Yes,No,Yes,stray")
    assert (ida.army_list, ida.club, ida.fixed_table) == ("", "", None)
    assert "Columns not read: " in warnings
    assert all(heading in warnings for heading in (*asked, ", F."))


@pytest.mark.parametrize(
    ("heading", "cell", "warning"),
    [
        ("Faction", "Not sure yet", "“Not sure yet” is not a faction"),
        ("Faction", "Daqan or Latari", "is not a faction"),
        ("Bye", "maybe", "“maybe” is neither yes nor no"),
        ("Bye", "No sé", "neither yes nor no"),
        ("Table", "near the door", "“near the door” is not a table's number"),
        ("Club", "#DIV/0!", "club holds the spreadsheet error #DIV/0!"),
    ],
)
def test_an_optional_cell_gives_a_warning_and_the_player_comes_in(heading, cell, warning):
    (ida,), _warnings = read(f"Name,{heading}\nIda,{cell}")
    assert (ida.faction, ida.earned_bye, ida.fixed_table, ida.club) == ("", False, None, "")
    assert warning in ida.warnings[0]


def test_a_row_that_is_left_out_is_named():
    assert (
        "r, row 3: first_name holds the spreadsheet error #¡REF!"
        in read(NAMES["errors in Spanish"])[1]
    )


PLAYERS = [["Your name"], ["Ida Vega"], ["Max Roth"]]
OTHERS = [["Name", "Shift"], ["Una Bell", "late"]]


@pytest.mark.parametrize(
    ("sheets", "title"),
    [
        ({"Árbitros": OTHERS, "Hoja 2": PLAYERS}, "Hoja 2"),
        ({"Lunch": OTHERS, "Respuestas de formulario 1": PLAYERS}, "Respuestas de formulario 1"),
        ({"Waiting list": OTHERS, "Read me": [["Doors open at 9"]], "2026": PLAYERS}, "2026"),
    ],
)
def test_the_likely_sheet_is_read_and_named(sheets, title):
    rows, warnings = read(workbook(sheets))
    assert ([row.name for row in rows], f"The sheet “{title}” is read" in warnings) == (TWO, True)


def test_between_likely_sheets_a_person_chooses():
    book = workbook({"Sheet1": OTHERS, "Sheet2": PLAYERS})
    with pytest.raises(Undecided, match="Sheet1, Sheet2"):
        read(book)
    assert names(book, answers={"sheet": "Sheet2"}) == names(book, sheet="Sheet2") == TWO
    with pytest.raises(Unreadable, match="no sheet called “Sheet3”"):
        read(book, sheet="Sheet3")


@pytest.mark.parametrize(
    "text",
    [
        "Nombre;Equipo\rÁlvaro Núñez;León\rBegoña Ibáñez;Cádiz\r",
        "Name\rMaría Díaz\rRaúl Sáez\r",
        "Name,Club\nJürgen Röth,Köln\nZoë Bär,Köln\n",
    ],
)
def test_mac_roman_is_read_or_shown_for_a_person_to_choose(text):
    data = text.encode("mac_roman")
    rows, warnings = read(data)
    assert rows == read(text)[0] or "choose its encoding" in warnings
    assert read(data, encoding="mac-roman") == read(text)


@pytest.mark.parametrize(
    ("rows", "merged"),
    [
        ([["Name", "Club"], ["Ida Vega", "Owls"], ["Max Roth"]], ["B2:B3"]),
        (
            [["Entries"], ["Club", "Name"], ["Owls", "Ida Vega"], [None, "Max Roth"]],
            ["A1:B1", "A3:A9"],
        ),
        (
            [
                ["Name", "Club", "List"],
                ["Ida Vega", "Owls", "Kari"],
                [None, None, "Spearmen"],
                ["Max Roth"],
            ],
            ["A2:A3", "B2:B4"],
        ),
    ],
)
def test_a_merged_cell_reaches_every_row(rows, merged):
    found = read(workbook({"A": rows}, merged))[0]
    assert [(row.name, row.club) for row in found] == [(name, "Owls") for name in TWO]
    assert found[0].army_list == ("Kari\nSpearmen" if "List" in rows[0] else "")


@pytest.mark.parametrize(
    "cell", ["Kari_x000D_\nArdus", "Kari_x000D_Ardus_x000D_", "Kari_x000d__x000A_Ardus"]
)
def test_excels_escapes_become_line_breaks(cell):
    (ida,), _warnings = read(workbook({"A": [["Name", "List"], ["Ida_x000D_", cell]]}))
    assert (ida.name, ida.army_list) == ("Ida", "Kari\nArdus")


def test_a_formula_with_no_saved_value_is_never_an_empty_cell():
    book = workbook({"A": [["Name", "Club"], ["Ida Vega", "=Z1"], ["=Z2"]]})
    with pytest.raises(Undecided, match="row 3: name is a formula with no saved value"):
        read(book)
    (ida,), _warnings = read(book, answers={"row:3": "skip"})
    assert "club is a formula with no saved value" in ida.warnings[0]
    saved_empty = rewritten(book, b'<c r="A3"', b'<c r="A3" t="str"')
    assert names(saved_empty) == ["Ida Vega"]


@pytest.mark.parametrize(
    "top", ["", "Name\n", "\nNombre y apellidos:\n", "PLAYERS\n", "Player Name\r\n"]
)
def test_a_pasted_heading_is_no_player(top):
    rows = pasted_roster(f'{top}Vega, Ida\nPlayer 2\n"Max"; Roth', "p").read(roster_of)
    assert [row.name for row in rows] == ["Vega, Ida", "Player 2", '"Max"; Roth']


def test_what_cannot_be_told_is_asked():
    text = "Name,Player\nIda Vega,La Roja\nMax Roth,Huesos"
    with pytest.raises(Undecided) as asked:
        read(text)
    assert asked.value.questions[0].options == {"A": "“Name” (A)", "B": "“Player” (B)"}
    assert names(text, answers={"column:name": "A"}) == TWO
    assert names("Ida Vega\nMax Roth", answers={"headings": "no"}) == TWO
    assert names("Warlord\nIda Vega\nMax Roth", answers={"headings": "yes"}) == TWO


def test_a_persons_choices_win_over_the_proposal():
    text = "Name,Warlord,Club\nThe Host,Ida Vega,x\nOld Bones,Max Roth,y"
    for columns in ({"warlord": "name"}, {"B": "name"}, {"[B]": "name", "Name": "ignore"}):
        assert names(text, columns=columns) == TWO
    assert names("Name\nName,Age\nIda Vega,3\nMax Roth,4", heading_row=2) == TWO
    for columns, cause in [({"Age": "name"}, "no column called “Age”"), ({"B": "x"}, "no field")]:
        with pytest.raises(Unreadable, match=cause):
            read_roster(text.encode(), "r", Choices(columns=columns))
