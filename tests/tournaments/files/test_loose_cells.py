"""Cells that say two things, or something other than they seem to. All names are invented."""

import datetime

import pytest

from runewars_core.engine.errors import Unreadable
from tournaments.files import (
    Choices,
    Reading,
    Undecided,
    pasted_roster,
    read_roster,
    results_or_history,
    roster_of,
)

RESULTS = "Round,Player 1,Score 1,Player 2,Score 2\n"
HISTORY = "Date,Event,Player 1,Score 1,Player 2,Score 2\n"


def read(text, **choices):
    return Reading(text.encode(), "f", Choices(**choices)).read(results_or_history)


@pytest.mark.parametrize(
    "sheet",
    [
        "Round,Player,Opponent,Points lost,Points destroyed\n1,Ida,Max,40,150",
        "Round,Player,Opponent,Points scored,Points conceded\n1,Ida,Max,150,40",
        "Round,Player,Points lost,Opponent,Points lost\n1,Ida,40,Max,150",
        "Ronda,Jugador 1,Puntos perdidos 1,Jugador 2,Puntos perdidos 2\nJ1,Ida,40,Max,150",
        "Round,Player,Opponent,Casualties,Kills\n1,Ida,Max,40,150",
        "Round,Player,Opponent,Kills,Casualties\n1,Ida,Max,150,40",
        "Round,Player,Opponent,My losses,Their losses\n1,Ida,Max,40,150",
        "Round,Player,Opponent,Their losses,My losses\n1,Ida,Max,150,40",
        "Ronda,Jugador 1,Bajas sufridas,Jugador 2,Bajas sufridas\n1,Ida,40,Max,150",
        "Ronda,Jugador,Rival,PC,PF\n1,Ida,Max,40,150",
        "Round,P1,P1 points,P1 points destroyed,P2,P2 points,P2 points destroyed\n"
        "1,Ida,9,150,Max,2,40",
    ],
)
def test_a_score_is_what_the_other_player_lost(sheet):
    [game] = read(sheet).games
    assert (game.a, game.score_a, game.score_b) == ("Ida", 150, 40)


def test_tournament_points_are_not_taken_for_scores():
    sheet = RESULTS + "1,Ida,10,Max,1\n1,Una,4,Tom,7\n1,Eli,8,,"
    with pytest.raises(Undecided, match=r"row 2.*look like tournament points"):
        read(sheet)
    assert read(sheet, answers={"low-scores": "yes"}).games[0].score_a == 10


@pytest.mark.parametrize(
    "written", ["6-7 April 2024", "6 y 7 de abril de 2024", "April 6th-7th 2024", "mar. 2024-04-06"]
)
def test_a_weekends_second_day_is_no_month(written):
    [event] = read(f"{HISTORY}{written},Open,Ida,150,Max,40").events
    assert event.date == datetime.date(2024, 4, 6)


def test_days_of_two_months_are_refused():
    with pytest.raises(Unreadable, match="is not a date"):
        read(f"{HISTORY}30 March - 1 April 2024,Open,Ida,150,Max,40")


def test_a_round_in_an_events_name_makes_no_new_event():
    history = read(
        f"{HISTORY}2024-04-06,Keep Open R1,Ida,150,Max,40\n"
        "2024-04-06,Keep Open - Round 2,Ida,150,Una,40\n"
        "2024-04-06,Keep Open (Final),Ida,90,Max,40\n"
        "2024-12-01,Winter Final,Ida,150,Max,40"
    )
    assert [(e.name, e.rounds) for e in history.events] == [("Keep Open", 3), ("Winter Final", 1)]


def test_a_player_who_changes_faction_is_one_person():
    history = read(
        f"{HISTORY}2024-04-06,Open,Ida (Daqan),150,Max (Uthuk),40\n"
        "2024-12-01,Cup,Ida (Latari),150,Max - Uthuk,40"
    )
    assert [event.results.factions for event in history.events] == [
        {"Ida": "daqan", "Max": "uthuk"},
        {"Ida": "latari", "Max": "uthuk"},
    ]


def test_a_faction_that_tells_namesakes_apart_stays_in_the_name():
    results = read(RESULTS + "1,Sam (Daqan),150,Sam (Uthuk),40")
    assert [player.name for player in results.players] == ["Sam (Daqan)", "Sam (Uthuk)"]


def test_a_list_from_a_chat_gives_names_and_factions():
    text = "1. Ida Vega - Daqan\n2) Max Roth (Uthuk)\n3.- Una Gil, Elfos Latari\n4. Tom\n5."
    assert [(row.name, row.faction) for row in pasted_roster(text, "r").read(roster_of)] == [
        ("Ida Vega", "daqan"),
        ("Max Roth", "uthuk"),
        ("Una Gil", "latari"),
        ("Tom", ""),
    ]


@pytest.mark.parametrize("text", ["TBD", "?", "(plaza libre)", "Waiting list", "Bye Bye"])
def test_a_free_place_is_no_player(text):
    reading = Reading(f"Name\nIda\n{text}\nMax".encode(), "r")
    assert [row.name for row in reading.read(roster_of)] == ["Ida", "Max"]
    assert "row 3" in reading.warnings()[0]


def test_players_with_no_club_are_not_clubmates():
    rows = read_roster(b"Nombre,Club\nIda,Ninguno\nMax,Sin club\nUna,No Mercy", "r")
    assert [row.club for row in rows] == ["", "", "No Mercy"]


def test_ditto_marks_and_words_for_a_casual_game_name_no_event():
    history = read(
        f"{HISTORY}2024-04-06,Open,Ida,150,Max,40\n"
        '"""",ídem,Una,150,Tom,40\n'
        "2024-05-01,Casual (shop),Ida,90,Max,40\n"
        "2024-05-02,Entrenamiento,Ida,80,Max,40"
    )
    assert [(e.name, len(e.results.games)) for e in history.events] == [("Open", 2)]
    assert len(history.casual_games) == 2


@pytest.mark.parametrize(("answer", "rounds"), [("yes", [2]), ("no", [1, 1])])
def test_the_days_of_an_event_are_asked_about(answer, rounds):
    sheet = f"{HISTORY}2024-04-06,Open Day 1,Ida,150,Max,40\n2024-04-07,Open Day 2,Ida,90,Una,40"
    with pytest.raises(Undecided, match="one day of “Open”"):
        read(sheet)
    assert [event.rounds for event in read(sheet, answers={"days:open": answer}).events] == rounds


def test_a_no_show_is_not_ranked():
    results = read(RESULTS + "1,Ida,150,Max,40\n1,Una,70,No show,0")
    assert [player.name for player in results.players] == ["Ida", "Max", "Una"]


def test_wins_and_losses_as_scores_are_pointed_out():
    assert "wins and losses" in read(RESULTS + "1,Ida,1,Max,0\n1,Una,0,Tom,1").notes[0]


def test_a_cut_may_have_its_final_written_in_before_it_is_played():
    swiss = RESULTS + "1,Ida,150,Max,40\n1,Una,90,Tom,40\n"
    sheet = swiss + "Semi,Ida,90,Max,40\nSemi,Una,90,Tom,40\nFinal,Ida,,Una,"
    with pytest.raises(Undecided, match=r"row 6.*still to be played"):
        read(sheet)
    results = read(sheet, answers={"games-to-come": "yes"})
    assert ([game.round for game in results.games], len(results.seeds)) == ([1, 1, 2, 2], 4)
    with pytest.raises(Unreadable, match=r"row 4.*is empty"):
        read(swiss + "Semi,Ida,,Max,\nSemi,Una,90,Tom,40\nFinal,Ida,90,Una,40")
