"""Slips and habits of ordinary sheets. All names are invented."""

import datetime

import pytest
from django.utils import translation

from runewars_core.engine.errors import Unreadable
from tournaments.files import Choices, Reading, Undecided, read_roster, results_or_history

SIDES = "Player 1,Score 1,Player 2,Score 2\n"
RESULTS = f"Round,{SIDES}"
HISTORY = f"Date,Event,{SIDES}"
APRIL = datetime.date(2024, 4, 6)


def read(text, answers=None):
    return Reading(text.encode(), "f", Choices(answers=answers or {})).read(results_or_history)


def roster(text):
    return read_roster(text.encode(), "f")


def two_games(first, second):
    return f"{HISTORY}2024-04-06,{first},Ida,150,Max,40\n2024-04-06,{second},Una,60,Tom,90"


@pytest.mark.parametrize("slip", ["Sprng Cup", "Srping Cpu", "Cup Spring", "Spring Cup 2024"])
def test_a_near_event_name_is_asked_about(slip):
    sheet = two_games("Spring Cup", slip)
    with pytest.raises(Undecided, match=r"row 3.*same event") as raised:
        read(sheet)
    [question] = raised.value.questions
    [event] = read(sheet, {question.key: "Spring Cup"}).events
    assert (event.name, len(event.results.games)) == ("Spring Cup", 2)
    assert len(read(sheet, {question.key: "no"}).events) == 2


@pytest.mark.parametrize(
    "names",
    [("Cup 2024", "Cup 2025"), ("Open I", "Open II"), ("Liga A", "Liga B"), ("Junio", "Julio")],
)
def test_events_of_a_series_are_not_asked_about(names):
    assert tuple(event.name for event in read(two_games(*names)).events) == names


def test_words_for_a_casual_game_are_not_asked_about():
    assert len(read(two_games("Amistosa", "Amistoso")).casual_games) == 2


def test_two_years_of_one_event_need_no_player_in_common():
    history = read(
        "Date,Event,Round,Table,Player,Score\n"
        "April 6 2024,Cup,1,1,Ida,150\nApril 6 2024,Cup,1,1,Max,40\n"
        "April 5 2025,Cup,1,1,Una,60\nApril 5 2025,Cup,1,1,Tom,90"
    )
    assert [event.date.year for event in history.events] == [2024, 2025]


@pytest.mark.parametrize(
    ("cell", "faction"),
    [
        ("not Daqan", ""),
        ("Anything but elves", ""),
        ("Cualquiera menos Daqan", ""),
        ("No juego no muertos", ""),
        ("Los no muertos", "waiqar"),
        ("Daqan (not painted)", "daqan"),
    ],
)
def test_a_denied_faction_is_left_out_with_a_warning(cell, faction):
    [player] = roster(f"Name,Faction\nIda,{cell}")
    assert (player.faction, bool(player.warnings)) == (faction, not faction)


@pytest.mark.parametrize(
    ("parts", "name"),
    [
        ("Ida,Vega Gil,Gil", "Ida Vega Gil"),
        ("Ida Vega,Vega,Gil", "Ida Vega Gil"),
        ("Ida Vega Gil,Vega,", "Ida Vega Gil"),
        ("Ida Muñoz,Munoz,", "Ida Muñoz"),
        ("Ida,García,García", "Ida García García"),
        ("Martín,Martín,Gil", "Martín Martín Gil"),
        ("Ida,Vega,Vega\nMax,Orr,Orr", "Ida Vega"),
    ],
)
def test_a_surname_in_two_columns_is_read_once(parts, name):
    assert roster(f"Nombre,Primer apellido,Segundo apellido\n{parts}")[0].name == name


def test_the_email_column_is_the_one_with_addresses():
    assert roster("Email,Name,Your email\nanonymous,Ida,ida@x.org")[0].email == "ida@x.org"


def test_a_formulas_zero_is_no_player():
    assert [player.name for player in roster("Name\nIda\nMax\n0")] == ["Ida", "Max"]


@pytest.mark.parametrize(
    "sheet",
    [
        f"{RESULTS}1,Ida,150 pts,Max,40pts.",
        "Ronda,Local,Puntos local,Visitante,Puntos visitante\n1,Ida,150 puntos,Max,40 PV",
        "Round,Player,Opponent,Result\n1,Ida,Max,150-40 pts",
    ],
)
def test_a_score_may_have_its_unit(sheet):
    [game] = read(sheet).games
    assert (game.score_a, game.score_b) == (150, 40)


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Day,Month,Year", "6,4,2024"),
        ("Month,Day,Year", "4,6,24"),
        ("Año,Mes,Día", "2024,abril,6"),
        ("Date", "6-7/04/2024"),
        ("Date", "4/6-7/24"),
        ("Fecha", "6 y 7.4.2024"),
    ],
)
def test_a_date_whose_month_is_plain_is_read(headings, cells):
    [event] = read(f"{headings},Event,{SIDES}{cells},Cup,Ida,150,Max,40").events
    assert event.date == APRIL


def test_a_month_column_is_never_taken_for_the_day():
    with pytest.raises(Unreadable, match=r"row 2.*not a date"):
        read(f"Day,Month,Year,Event,{SIDES}5,13,2024,Cup,Ida,150,Max,40")


@pytest.mark.parametrize("third", ["3rd/4th", "3º y 4º"])
def test_rounds_of_the_cut_by_other_names(third):
    results = read(
        f"{RESULTS}1,Ida,150,Max,40\n1,Una,60,Tom,90\n"
        "Semifinal A,Ida,100,Una,50\nSemifinal B,Tom,100,Max,50\n"
        f"{third},Una,80,Max,20\nFinal,Ida,10,Tom,90"
    )
    assert [game.round for game in results.games] == [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    "sheet",
    [f"{RESULTS}1,Ida,,Max,40", f"{RESULTS}1,Ida,x,Max,40", f"{RESULTS}1,Ida,#REF!,Max,40"],
)
def test_spanish_messages_name_a_column_in_words(sheet):
    with translation.override("es"), pytest.raises(Unreadable, match=r"«Puntuación .* A»"):
        read(sheet)
