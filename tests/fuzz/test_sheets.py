"""Rosters and history sheets, as CSV and as workbooks, damaged and then imported."""

import csv
import datetime
import io
from uuid import uuid4

import pytest
from django.db import transaction

from tests.fuzz.damage import CELLS, MARKUP, damaged_text
from tests.fuzz.fuzz_loop import assert_pages_open, fuzz
from tests.tournaments.event_day import ARMY, Day
from tests.tournaments.files.test_history import workbook
from tournaments import files, services

pytestmark = pytest.mark.slow

APRIL, JUNE = datetime.date(2024, 4, 20), datetime.date(2024, 6, 16)
ROSTER = [
    ["Name", "Club", "Email", "Faction", "Earned bye", "Fixed table", "Army list"],
    ["Iris Vega", "Keep", "iris@mail.test", "Daqan Lords", "yes", 3, ARMY],
    ["Omar Gil", "", "", "Waiqar", "no", "", "Reanimates 3x2"],
    ["Lena Roth", "Keep", "lena@mail.test", "", "", "", ""],
    ["Teo Marsh", "Marsh", "", "Uthuk", "", 1, ""],
]
HISTORY = [
    ["Date", "Event", "Round", "Player 1", "Faction 1", "Score 1", "Player 2", "Score 2", "Ending"],
    [APRIL, "Keep Open", 1, "Iris Vega", "Daqan Lords", 200, "Omar Gil", 40, ""],
    [APRIL, "Keep Open", 1, "Lena Roth", "Latari", 110, "Teo Marsh", 100, "played"],
    [APRIL, "Keep Open", 2, "Iris Vega", "Daqan", 90, "Lena Roth", 90, "draw"],
    [APRIL, "Keep Open", 2, "Omar Gil", "Waiqar", 120, "Teo Marsh", 10, "concession"],
    [JUNE, "Summer Cup", 1, "Teo Marsh", "Uthuk", 150, "Iris Vega", 60, ""],
    [JUNE, "", "", "Omar Gil", "Waiqar", 80, "Iris Vega", 75, ""],
]


def damaged_sheet(rng, rows):
    if rng.random() < 0.4:
        return damaged_text(rng, workbook(*rows), MARKUP), "club.xlsx"
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",,;\t")).writerows(rows)
    return damaged_text(rng, text.getvalue().encode(), CELLS), "club.csv"


def answered(rng, data, name, reader):
    """Read it as someone would who answers each question at random."""
    answers = {}
    for _ in range(5):
        try:
            return files.Reading(data, name, files.Choices(answers=answers)).read(reader)
        except files.Undecided as undecided:
            asked = [question for question in undecided.questions if question.options]
            answers |= {question.key: rng.choice(list(question.options)) for question in asked}
    return files.Reading(data, name, files.Choices(answers=answers)).read(reader)


def test_a_roster_is_read_previewed_and_entered(user, client):
    day = Day(user)
    client.force_login(user)

    def attempt(rng):
        roster = answered(rng, *damaged_sheet(rng, ROSTER), files.roster_of)
        lines = services.preview_roster(day.event, roster)
        if rng.random() < 0.3:
            with transaction.atomic():
                sound = [line.applicant for line in lines if line.entrant]
                services.add_players(
                    event=day.event, actor=day.organizer, key=uuid4(), applicants=sound
                )
                assert day.event.entrants.count() == len(sound)
                assert_pages_open(client, [f"/events/{day.event.slug}/desk/players/"])
                transaction.set_rollback(True)

    fuzz(attempt, 25)


def test_a_history_is_read_and_imported_once(user, client):
    client.force_login(user)

    def attempt(rng):
        history = answered(rng, *damaged_sheet(rng, HISTORY), files.results_or_history)
        if not isinstance(history, files.History):
            return "one event"
        services.preview_history(user=user, history=history)
        if rng.random() < 0.3:
            with transaction.atomic():
                plan = services.import_history(user=user, history=history)
                again = services.preview_history(user=user, history=history)
                assert (again.new_events, again.new_games) == (0, 0)
                assert_pages_open(client, [f"/events/{one.event.slug}/" for one in plan.events])
                transaction.set_rollback(True)
        return None

    fuzz(attempt, 25)
