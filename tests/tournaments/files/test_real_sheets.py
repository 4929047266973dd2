"""Sheets in the layouts that organizers have posted, through the API and the command line."""

import json

import pytest
from click.testing import CliRunner

from frontend.cli import cli
from tests.tournaments.event_day import Day

ANA_AND_BEN = [{"name": "Ana Ruiz"}, {"name": "Ben Holt"}]
ROSTERS = {
    "faction.csv": ([{"faction": f} for f in ("daqan", "waiqar", "latari", "uthuk")], ""),
    "list-cell.csv": ([{"name": "Ana Ruiz", "army": None}, {"faction": "waiqar"}], "TBD"),
    "heading-refused.csv": (
        [{"name": "Ana Ruiz", "contact": "ana@example.org"}, {"contact": "ben@example.org"}],
        "Timestamp",
    ),
    "heading-twice.csv": ([{"name": "Cy Park"}], "“Name” (E)"),
    "heading-ignored.csv": ([{"club": "North", "army_points": 62, "earned_bye": True}], ""),
    "name-garbled.csv": (ANA_AND_BEN, "Player #"),
    "name-twice.csv": ([{"name": "Cy Park"}, {"name": "Dee Moss"}], ""),
    "wrong-sheet.xlsx": (ANA_AND_BEN, "Form Responses 1"),
    "mac-roman.csv": ([{"name": "José Muñoz"}, {"name": "Inés Peña"}], ""),
    "error-cells.csv": ([who | {"club": ""} for who in ANA_AND_BEN], "row 3: name holds"),
}
RESULTS = {
    "heading-refused": [("Ana", 10, 160), ("Cy", 6, 20), ("Dee", 5, 0), ("Ben", 1, 0)],
    "heading-ignored": [("Ben", 14, 120, 5.25), ("Ana", 16, 200, 5.0)],
}


def standings(path):
    result = CliRunner().invoke(cli, ["standings", str(path), "--json"])
    return [(r["player"], r["tp"], r["mov"], r["sos"]) for r in json.loads(result.stdout)]


@pytest.mark.parametrize("file", ROSTERS)
def test_a_real_roster_gives_its_players(file, shared, api, user):
    event, (players, said) = Day(user).event, ROSTERS[file]
    api.force_authenticate(user)
    with (shared / f"cases/files/roster-{file}").open("rb") as sent:
        answer = api.post(f"/api/v1/events/{event.slug}/roster/", {"file": sent}, "multipart")
    entered = zip(event.entrants.order_by("number"), players, strict=True)
    assert [{key: getattr(entrant, key) for key in row} for entrant, row in entered] == players
    assert said in json.dumps(answer.json(), ensure_ascii=False)


@pytest.mark.parametrize("file", RESULTS)
def test_a_real_results_file_gives_its_standings(file, shared):
    rows = zip(standings(shared / f"cases/files/results-{file}.csv"), RESULTS[file], strict=False)
    assert [row[: len(expected)] for row, expected in rows] == RESULTS[file]


@pytest.mark.rule("OP-17")
def test_a_real_files_bye_is_nobodys_opponent(shared):
    strength = {row[0]: row[3] for row in standings(shared / "cases/files/results-bye.csv")}
    assert (len(strength), strength["Dee"], strength["Eli"]) == (5, 6.5, 8.5)
