import datetime
import io

import openpyxl
import pytest

from runewars_core.engine.errors import Unreadable
from tournaments.files import Choices, Reading, Undecided, read_results, results_or_history
from tournaments.files.export import write_results
from tournaments.rules import Ending, rank

HEADINGS = "Date,Event,Player 1,Score 1,Player 2,Score 2"


def read(text, known=(), **answers):
    data = text if isinstance(text, bytes) else text.encode()
    answers = {key.replace("_", "-"): value for key, value in answers.items()}
    reading = Reading(data, "club", Choices(answers=answers))
    return reading.read(lambda reading: results_or_history(reading, known=known))


def asked(text, known=(), **answers):
    with pytest.raises(Undecided) as raised:
        read(text, known, **answers)
    return {question.key: list(question.options) for question in raised.value.questions}


def sheet(*rows):
    return "\n".join([HEADINGS, *rows])


def places(results):
    order = rank(results.players, results.games, results.scoring, cut=results.seeds)
    return [(row.player.name, row.tp) for row in order]


def workbook(*rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


APRIL, JUNE = datetime.date(2024, 4, 6), datetime.date(2024, 6, 20)
# Each is the Keep Open of 6 April 2024, in two rounds, and one casual game on 20 June.
LAYOUTS = {
    "Spanish, with named months": (
        "Fecha;Torneo;Jugador A;Facción A;Puntos A;Jugador B;Facción B;Puntos B\n"
        "6 de abril de 2024;Keep Open;Iris;Señores de Daqan;200;Omar;Waiqar;40\n"
        "6 de abril de 2024;Keep Open;Lena;Elfos Latari;110;Teo;Uthuk;100\n"
        "6 de abril de 2024;Keep Open;Iris;Daqan;150;Lena;Latari;70\n"
        "6 de abril de 2024;Keep Open;Teo;Uthuk;130;Omar;Waiqar;90\n"
        "jueves, 20 de junio de 2024;Amistosa;Omar;Waiqar;75;Iris;Daqan;75\n"
    ),
    "American, newest first, with one cell for both scores": (
        "Tournament,When,Home,Away,Result,Home faction,Away faction\n"
        ",6/20/24,Omar,Iris,75-75,Waiqar,Daqan\n"
        "Keep Open,4/6/24,Teo,Omar,130-90,Uthuk,Waiqar\n"
        "Keep Open,4/6/24,Iris,Lena,150-70,Daqan,Latari\n"
        "keep open,4/6/24,Lena,Teo,110-100,Latari,Uthuk\n"
        "Keep Open,4/6/24,Iris,Omar,200-40,Daqan,Waiqar\n"
    ),
    "a row for each day, above its games": (
        "Día,Evento,Local,Ejército local,Marcador,Visitante\n"
        "6-abr-2024,Keep Open,,,,\n,,Iris,Daqan,200-40,Omar\n,,Lena,Latari,110-100,Teo\n"
        ",,Iris,Daqan,150-70,Lena\n,,Teo,Uthuk,130-90,Omar\n"
        "20-jun-2024,,,,,\n,,Omar,Waiqar,75-75,Iris\n"
    ),
    "a form's answers, from both players": (
        "Timestamp,Which event?,Your name,Your faction,Your score,Opponent,Opponent's score\n"
        "2024/04/06 11:02:00,Keep Open,Iris,Daqan,200,Omar,40\n"
        "2024/04/06 11:03:10,Keep Open,Omar,Waiqar,40,Iris,200\n"
        "2024/04/06 11:09:00,Keep Open,Lena,Latari,110,Teo,100\n"
        "2024/04/06 11:11:00,Keep Open,Teo,Uthuk,100,Lena,110\n"
        "2024/04/06 14:00:00,Keep Open,Iris,Daqan,150,Lena,70\n"
        "2024/04/06 14:01:00,Keep Open,Lena,Latari,70,Iris,150\n"
        "2024/04/06 14:05:00,Keep Open,Teo,Uthuk,130,Omar,90\n"
        "2024/04/06 14:06:00,Keep Open,Omar,Waiqar,90,Teo,130\n"
        "2024/06/20 21:00:00,N/A,Omar,Waiqar,75,Iris,75\n"
        "2024/06/20 21:01:00,N/A,Iris,Daqan,75,Omar,75\n"
    ),
    "a workbook of winners and losers, with some rounds": workbook(
        [
            "Played on",
            "Event",
            "Round",
            "Winner",
            "Winner faction",
            "Winner score",
            "Loser",
            "Loser score",
            "Ending",
        ],
        [APRIL, "Keep Open", 1, "Iris", "Daqan", 200, "Omar", 40],
        [APRIL, "Keep Open", 1, "Lena", "Latari", 110, "Teo", 100],
        [APRIL, "Keep Open", 2, "Iris", "Daqan", 150, "Lena", 70],
        [APRIL, "Keep Open", 2, "Teo", "Uthuk", 130, "Omar", 90],
        [JUNE, None, None, "Omar", "Waiqar", 75, "Iris", 75, "tie"],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_history_reads_the_same_in_any_layout(layout):
    history = read(LAYOUTS[layout])
    (event,) = history.events
    assert (event.name, event.date, event.rounds) == ("Keep Open", APRIL, 2)
    assert places(event.results) == [("Iris", 18), ("Teo", 12), ("Lena", 9), ("Omar", 5)]
    assert event.results.factions["Iris"] == "daqan"
    (casual,) = history.casual_games
    assert (casual.date, casual.game.ending) == (JUNE, Ending.DRAW)


@pytest.mark.parametrize(
    "text",
    [
        "2024-04-06",
        "6-Apr-24",
        "April 6th, 2024",
        "Sat 6 Apr 2024",
        "45388",
        "20240406",
        "6 abr. 2024",
    ],
)
def test_a_date_that_has_one_meaning_is_read(text):
    assert read(sheet(f'"{text}",Open,Iris,9,Omar,1')).events[0].date == APRIL


def test_day_and_month_are_asked_for_unless_some_date_settles_them():
    open_ = sheet("06/04/2024,Open,Iris,9,Omar,1", "03/03/2025,Cup,Iris,9,Omar,1")
    assert asked(open_) == {"date-order": ["day-first", "month-first"]}
    assert read(open_, date_order="day-first").events[0].date == datetime.date(2024, 4, 6)
    assert read(open_, date_order="month-first").events[0].date == datetime.date(2024, 6, 4)
    assert read(open_ + "\n12.31.2025,,Iris,9,Omar,1").events[0].date == datetime.date(2024, 6, 4)


@pytest.mark.parametrize(
    ("dates", "cause"),
    [
        (["13/04/2024", "04/13/2024"], "row 3: “04/13/2024” has the month first.* row 2"),
        (["31/02/2024"], "row 2: “31/02/2024” is not a date"),
        (["April 2024"], "is not a date"),
        (["15/04"], "is not a date"),
    ],
)
def test_a_date_that_cannot_be_right_is_named(dates, cause):
    with pytest.raises(Unreadable, match=cause):
        read(sheet(*(f"{date},Open {n},Iris,9,Omar,1" for n, date in enumerate(dates))))


def test_dates_that_a_spreadsheet_may_have_swapped_are_asked_about():
    data = workbook(
        HEADINGS.split(","),
        [datetime.date(2024, 6, 4), "Open", "Iris", 9, "Omar", 1],
        ["20/06/2024", "Cup", "Iris", 9, "Omar", 1],
    )
    assert list(asked(data)) == ["dates-swapped"]
    assert read(data, dates_swapped="yes").events[0].date == APRIL


def test_a_name_that_returns_is_another_event_after_a_year_and_the_same_after_a_night():
    days = ["2023-05-13", "2023-05-14", "2024-05-18"]
    history = read(sheet(*(f"{day},Open,Iris,9{n},Omar,1" for n, day in enumerate(days))))
    assert [(str(event.date), event.rounds) for event in history.events] == [
        (days[0], 2),
        (days[2], 1),
    ]
    weekly = sheet("2024-01-04,League,Iris,9,Omar,1", "2024-01-11,League,Lena,9,Iris,1")
    assert asked(weekly) == {"event:league": ["each", "one"]}
    assert len(read(weekly, **{"event:league": "each"}).events) == 2
    assert read(weekly, **{"event:league": "one"}).events[0].rounds == 2


def test_games_sorted_by_player_take_no_more_rounds_than_they_need():
    pairs = ["Iris Lena", "Iris Omar", "Iris Teo", "Lena Omar", "Lena Teo", "Omar Teo"]
    rows = ("2024-04-06,Open,{},9,{},1".format(*pair.split()) for pair in pairs)
    assert read(sheet(*rows)).events[0].rounds == 3


def test_an_event_named_only_on_its_first_row_is_asked_about():
    text = sheet("2024-04-06,Open,Iris,9,Omar,1", ",,Lena,9,Teo,1")
    assert list(asked(text)) == ["empty-event"]
    assert len(read(text, empty_event="above").events[0].results.players) == 4


def test_a_row_that_is_repeated_is_asked_about():
    text = sheet(*["2024-04-06,,Iris,9,Omar,1"] * 2)
    assert [len(read(text, repeated_rows=a).casual_games) for a in ("same", "again")] == [1, 2]


@pytest.mark.parametrize(
    "other", ["Iris V.", "I. Vega", "Iris", "Vega, Iris", "Irís Vega", "Iris Vgea", "Iris Vega"]
)
def test_a_near_name_is_asked_about(other):
    usual = "Iris Vega Sanz" if other == "Iris Vega" else "Iris Vega"
    rows = [f"2024-04-0{day},,{usual},9,Omar,1" for day in (1, 2)]
    text = sheet(*rows, f'2024-04-03,,"{other}",9,Omar,1')
    key = f"same:{other}"
    assert asked(text) == {key: ["no", usual]}
    assert len(read(text, **{key: usual}).casual_players) == 2
    assert len(read(text, **{key: "no"}).casual_players) == 3


def test_names_are_not_asked_about_when_the_games_show_two_people():
    read(
        sheet(
            "2024-04-06,,Jon,9,Jan,1",
            "2024-04-06,,Player 1,9,Teo,1",
            "2024-04-06,,Player 2,9,Teo,1",
        )
    )
    read(sheet("2024-04-06,Open,Jon,9,Iris,1", "2024-04-06,Open,Jan,9,Teo,1"))


def test_a_name_near_one_from_before_is_asked_about():
    assert asked(sheet("2024-04-06,,Iris V.,9,Omar,1"), ["Iris Vega"]) == {
        "same:Iris V.": ["no", "Iris Vega"]
    }


@pytest.mark.rule("OP-12")
@pytest.mark.parametrize("form", ["csv", "xlsx", "json"])
def test_a_draw_has_the_points_that_are_chosen_and_reads_back(form):
    text = sheet("2024-04-06,Open,Iris,80,Omar,80", "2024-04-06,Open,Lena,90,Teo,80")
    assert list(asked(text)) == ["draw-points"]
    results = read(text, draw_points="3").events[0].results
    assert dict(places(results)) == {"Lena": 6, "Teo": 5, "Iris": 3, "Omar": 3}
    assert places(read_results(write_results(results, form), "again")) == places(results)


SWISS = [
    ("Iris", 200, "Ugo", 0),
    ("Lena", 180, "Vera", 0),
    ("Omar", 160, "Xan", 0),
    ("Teo", 155, "Zoe", 0),
]


def event(headings, swiss, *cut):
    return "\n".join([headings, *(swiss.format(*game) for game in SWISS), *cut])


NAMED = ("Round,Player 1,Score 1,Player 2,Score 2", "1,{},{},{},{}")
SPANISH = ("Ronda;Fase;Jugador 1;Puntos 1;Jugador 2;Puntos 2", "1;Suizo;{};{};{};{}")
TICKED = ("Rd,Top cut,Home,Away,Score", "R1,no,{0},{2},{1}-{3}")


@pytest.mark.parametrize(
    ("text", "size", "first"),
    [
        (
            event(
                *NAMED, "Semi-final,Iris,1,Lena,9", "Semi-final,Omar,1,Teo,9", "Final,Teo,9,Lena,1"
            ),
            "",
            "Teo Lena Iris Omar",
        ),
        (
            event(*SPANISH, "1;Corte;Teo;9;Omar;1", "2;Corte;Teo;9;Lena;1", "3;Corte;Iris;1;Teo;9"),
            "",
            "Teo Iris Lena Omar",
        ),
        (
            event(*TICKED, "R2,yes,Lena,BYE,", "R2,yes,Iris,Omar,1-9", "R3,yes,Omar,Lena,9-1"),
            "",
            "Omar Lena Iris Teo",
        ),
        (
            event(
                *NAMED,
                "Final,Iris,1,Lena,9",
                "3rd place,Teo,9,Omar,1",
                "Semis,Iris,9,Teo,1",
                "Semis,Lena,9,Omar,1",
            ),
            "",
            "Lena Iris Teo Omar",
        ),
        (
            event(
                *SPANISH,
                "2;Semifinal;Iris;1;Omar;9",
                "2;Semifinal;Lena;1;Teo;9",
                "3;Tercer puesto;Lena;9;Iris;1",
                "4;Final;Omar;1;Teo;9",
            ),
            "",
            "Teo Omar Lena Iris",
        ),
        (
            event(
                *TICKED,
                "R2,yes,Iris,Teo,1-9",
                "R2,yes,Lena,Omar,9-1",
                "R3,yes,Teo,Lena,9-1",
                "R4,yes,Iris,Omar,1-9",
            ),
            "",
            "Teo Lena Omar Iris",
        ),
        (event(*NAMED, "Semi-final,Iris,1,Lena,9"), "4", "Lena Omar Teo Iris"),
        (event(*SPANISH, "2;Eliminatoria;Teo;9;Iris;1"), "4", "Teo Lena Omar Iris"),
        (event(*TICKED, "R2,yes,Omar,Lena,9-1"), "3", "Iris Omar Lena Teo"),
        (event(*NAMED, "Final,Omar,9,Lena,1"), "", "Omar Lena Iris Teo"),
    ],
)
def test_a_cut_is_placed_as_it_was_played_and_its_size_asked_if_need_be(text, size, first):
    if size:
        assert size in asked(text)["cut-size"]
    results = read(text, cut_size=size)
    assert [name for name, _points in places(results)[:4]] == first.split()
    assert places(read_results(write_results(results, "csv"), "again")) == places(results)


def test_the_cases_kept_outside_the_project(shared):
    def case(name, **answers):
        return read((shared / "cases/files" / name).read_bytes(), **answers)

    def first(name, **answers):
        return " ".join(name for name, _points in places(case(name, **answers))[:4])

    assert first("results-cut-other-bracket.csv") == "Dee Cy Ana Ben"
    assert first("results-cut-third-place.csv") == "Dee Cy Ben Ana"
    with pytest.raises(Undecided, match="How many players are in the cut"):
        case("results-cut-top3-in-progress.csv")
    assert case("results-cut-top3-in-progress.csv", cut_size="3").seeds == ("Ana", "Ben", "Cy")
    with pytest.raises(Undecided, match=r"Is “Ana R\.” the same player as “Ana Ruiz”"):
        case("history.csv")
    history = case("history.csv", **{"same:Ana R.": "Ana Ruiz"})
    assert [(e.name, str(e.date), e.rounds) for e in history.events] == [
        ("Spring Cup", "2025-03-15", 2),
        ("Winter Cup", "2026-02-07", 1),
    ]
    assert [points for _name, points in places(history.events[0].results)] == [17, 15, 10, 2]
    assert [one.game.ending for one in history.casual_games] == [Ending.DRAW, Ending.PLAYED]
