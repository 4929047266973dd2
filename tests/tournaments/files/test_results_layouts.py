"""One small event, laid out as organizers and other programs do. All names are invented."""

import pytest

from runewars_core.engine.errors import Unreadable
from tests.tournaments.files.invented_workbooks import rewritten, workbook
from tournaments.files import Choices, Reading, Undecided, results_of

FIRST = [(1, "swiss", {"Ida": 150, "Max": 40}), (1, "swiss", {"Una": 60, "Tom": 90})]
SECOND = [(2, "swiss", {"Ida": 70, "Tom": 130}), (2, "swiss", {"Max": 110, "Una": 100})]
HEADER = "round,player_a,score_a,player_b,score_b"


def read(data, **choices):
    reading = Reading(data.encode() if isinstance(data, str) else data, "f", Choices(**choices))
    games = [
        (g.round, g.stage.value, {g.a: g.score_a, g.b: g.score_b} if g.b else g.a)
        for g in reading.read(results_of).games
    ]
    return games, " ".join(reading.warnings())


def laid_out(header, row, *, both_sides=False):
    lines = [header] if header else []
    for at, (round, _stage, scores) in enumerate(FIRST + SECOND):
        for (a, x), (b, y) in [scores.items(), reversed(scores.items())][: 1 + both_sides]:
            (lose, low), (win, high) = sorted(scores.items(), key=lambda side: side[1])
            facts = {"w": win, "l": lose, "hi": high, "lo": low, "won": "WL"[a == lose]}
            lines.append(row.format(r=round, t=at % 2 + 1, a=a, b=b, x=x, y=y, **facts))
    return "\n".join(lines)


PLAIN = "{r},{a},{x},{b},{y}"
LAYOUTS = {
    "Spanish": ("Nº de ronda,Jugador 1,Puntos J1,Jugador 2,Puntos J2", PLAIN),
    "short": ("Rd,P1,P1 VP,P2,P2 VP", PLAIN),
    "a form": (
        "Timestamp,Which round?,Your name,How many points did you score?,"
        "Who was your opponent?,How many points did your opponent score?",
        "5/2/2026 10:00:00," + PLAIN,
    ),
    "home and away": (
        "Jornada,Local,Visitante,Puntos local,Puntos visitante",
        "{r},{a},{b},{x},{y}",
    ),
    "colours": ("Round,Red player,Blue player,Blue score,Red score", "{r},{a},{b},{y},{x}"),
    "by position": ("Round,Player,Score,Opponent,Score", PLAIN),
    "scores in the middle": ("Ronda,Jugador,Puntos,Puntos,Rival", "{r},{a},{x},{y},{b}"),
    "numbered by a program": ("Round,Name,Score,Name.1,Score.1", PLAIN),
    "beside tournament points": (
        "Round,Table,Player,Score,TP,MoV,Player,Score,TP,MoV",
        "{r},{t},{a},{x},6,1,{b},{y},5,0",
    ),
    "score and points": (
        "Round,Player 1,Points,Score,Player 2,Points,Score",
        "{r},{a},6,{x},{b},5,{y}",
    ),
    "two rows of headings": ("Round,Player 1,,Player 2,\n,Name,Score,Name,Score", PLAIN),
    "a column that says vs": ("Round,Player 1,Score,vs,Score,Player 2", "{r},{a},{x},vs,{y},{b}"),
    "one cell": ("Round,Player 1,Player 2,Result", "{r},{a},{b},{x}-{y}"),
    "one cell, spaced": ("Ronda;Local;Marcador;Visitante", "Ronda {r};{a};{x} – {y};{b}"),
    "one cell with no heading": ("Round,Player,,Opponent", "R{r},{a},{x}:{y},{b}"),
    "one cell for the players too": ("Round,Match,Score", "{r},{a} vs {b},{x}-{y}"),
    "winner and loser": (
        "Round,Winner,Winner's score,Loser,Loser's score",
        "{r},{w},{hi},{l},{lo}",
    ),
    "winner and loser by position": (
        "Ronda,Ganador,Puntos,Perdedor,Puntos",
        "{r},{w},{hi},{l},{lo}",
    ),
    "the winner's score": (
        "Round,Player 1,Player 2,Winner,Winning score,Losing score",
        "{r},{a},{b},{w},{hi},{lo}",
    ),
    "one cell, the winner's first": (
        "Round,Player 1,Player 2,Winner,Score",
        "{r},{a},{b},{w},{hi}-{lo}",
    ),
    "no headings": ("", PLAIN),
    "headings in another language": ("Runde,Spieler,Punkte,Gegner,Punkte", PLAIN),
}
FROM_BOTH_SIDES = {
    "for and against": ("Round,Player,Points for,Opponent,Points against", PLAIN),
    "each with their own score": ("Player,Round,Opponent,Result,Score", "{a},{r},{b},{won},{x}"),
    "in Spanish": ("Ronda;Jugador;Rival;Resultado", "{r}ª;{a};{b};{x}-{y}"),
    "by table": ("Round,Table,Player,Score", "{r},{t},{a},{x}"),
}


@pytest.mark.parametrize("layout", LAYOUTS | FROM_BOTH_SIDES)
def test_every_layout_gives_the_same_games(layout):
    text = laid_out(*(LAYOUTS | FROM_BOTH_SIDES)[layout], both_sides=layout in FROM_BOTH_SIDES)
    assert read(text)[0] == FIRST + SECOND


def test_two_sides_that_disagree_name_both_rows():
    with pytest.raises(Unreadable, match=r"row 3: This game is also in row 2, where score_b is"):
        read(f"{HEADER}\n1,Ida,150,Max,40\n1,Max,45,Ida,150")


def test_rounds_may_be_named_once():
    head, *rows = laid_out("Player 1,Score,Player 2,Score", "{a},{x},{b},{y}").splitlines()
    sections = ["Round 1", head, *rows[:2], "", "Round 2", head, *rows[2:]]
    assert read("\n".join(sections))[0] == FIRST + SECOND

    cells = [line.split(",") for line in (head, *rows)]
    book = workbook({"Ronda 1": cells[:3], "Ronda 2": cells[:1] + cells[3:], "Notas": [["x"]]})
    games, warnings = read(book, answers={"sheet": "*"})
    assert (games, "Sheets not read: Notas" in warnings) == (FIRST + SECOND, True)

    first_only = [[r, *row] for r, row in zip(["Round", "1", "", "2", ""], cells, strict=True)]
    assert read(workbook({"A": first_only}, ["A2:A3", "A4:A5"]))[0] == FIRST + SECOND
    saved_as_csv = "\n".join(map(",".join, first_only))
    with pytest.raises(Undecided, match="row 3: round is empty"):
        read(saved_as_csv)
    assert read(saved_as_csv, answers={"empty-round": "above"})[0] == FIRST + SECOND


FINAL = [(2, "cut", {"Ida": 80, "Tom": 120})]


@pytest.mark.parametrize(
    ("heading", "swiss", "cut"),
    [
        ("Tipo de ronda", "Suiza", "Eliminatoria"),
        ("Phase", "Group stage", "Top 2"),
        ("Elimination?", "no", "yes"),
        ("Part", "Swiss", "Playoff"),
        ("Top cut", "", "x"),
    ],
)
def test_a_final_is_never_a_swiss_game(heading, swiss, cut):
    text = f"{HEADER},{heading}\n1,Ida,150,Max,40,{swiss}\n1,Una,60,Tom,90,{swiss}\n"
    assert read(f"{text}2,Ida,80,Tom,120,{cut}")[0] == FIRST + FINAL


def test_a_round_may_have_a_name_and_an_unknown_stage_is_asked():
    text = f"{HEADER},stage\nSwiss 1,Ida,150,Max,40,\n1st,Una,60,Tom,90,\n"
    assert read(f"{text}Final,Ida,80,Tom,120,")[0] == FIRST + FINAL
    with pytest.raises(Undecided, match="row 4: stage is “Sunday”"):
        read(f"{text}2,Ida,80,Tom,120,Sunday")
    assert (
        read(f"{text}2,Ida,80,Tom,120,Sunday", answers={"stage:sunday": "cut"})[0] == FIRST + FINAL
    )


@pytest.mark.rule("OP-17")
@pytest.mark.parametrize(
    "row",
    [
        "1,Eva,200,*** BYE ***,0",
        "1,Descansa,-,Eva,-",
        "1,Eva,,(sin rival),",
        "1,---,,Eva,70",
        "1,,,Eva,",
        "1,Eva,BYE,,",
        "1,Eva,100,Ghost,0",
        "1,Eva,,#N/A,#N/A",
        "1,Eva,70,Jugador fantasma,0",
        "1,Eva (bye),,,",
    ],
)
def test_a_placeholder_is_a_bye(row):
    assert read(f"{HEADER}\n1,Ida,150,Max,40\n{row}")[0] == [FIRST[0], (1, "swiss", "Eva")]


def test_a_byes_one_cell_need_not_be_two_scores():
    assert read("Round,Player,Opponent,Score\n1,Ida,Max,150-40\n1,Eva,BYE,W")[0][1][2] == "Eva"


def test_a_placeholder_with_a_score_may_be_a_person():
    with pytest.raises(Undecided, match="row 2: “Bye” has a score"):
        read(f"{HEADER}\n1,Eva,140,Bye,70")
    assert read(f"{HEADER}\n1,Eva,140,Bye,70", answers={"bye:bye": "bye"})[0] == [
        (1, "swiss", "Eva")
    ]
    games, warnings = read(f"{HEADER}\n1,Ghost,140,Eva,70")
    assert (games[0][2], "Taken as: A player" in warnings) == ({"Ghost": 140, "Eva": 70}, True)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([1, "Ida", 150, "=Z1", "=Z2"], "player_b is a formula with no saved value"),
        ([1, "Ida", "=100+50", "Max", 40], "score_a is a formula with no saved value"),
        (["=Z1"] * 5, "round is a formula with no saved value"),
        ([1, "Ida", 150, "#REF!", None], "player_b holds the spreadsheet error #REF!"),
        ([1, "Ida", 150, "#N/A", 40], "player_b holds the spreadsheet error #N/A"),
    ],
)
def test_a_broken_cell_is_never_a_bye_or_a_missing_game(row, cause):
    with pytest.raises(Unreadable, match=f"row 3: {cause}"):
        read(workbook({"A": [HEADER.split(","), [1, "Una", 60, "Tom", 90], row]}))


def test_a_far_row_is_skipped_if_empty_and_refused_if_not():
    book = workbook({"A": [HEADER.split(","), [1, "Ida", 150, "Max", 40]]})
    far = b'<row r="2000000000"><c r="A1">%s</c></row></sheetData>'
    assert read(rewritten(book, b"</sheetData>", far % b""))[0] == FIRST[:1]
    with pytest.raises(Unreadable, match="too large"):
        read(rewritten(book, b"</sheetData>", far % b"<v>1</v>"))
