"""Sam Lee of North wins in January, and again in February, when Sam Lee of South plays too."""

import datetime
from uuid import uuid4

import pytest

from tournaments import services
from tournaments.files import read_results
from tournaments.publishing import selectors
from tournaments.publishing.models import Season
from tournaments.publishing.seasons import season_table

# The headings, January's games, and February's.
LAYOUTS = {
    "clubs": (
        "Ronda;Jugador 1;Club 1;Puntos 1;Jugador 2;Club 2;Puntos 2",
        "1;Sam Lee;North;180;Ana;;20\n1;Ben;;120;Cy;;100",
        "1;Sam Lee;North;180;Ana;;20\n1;Ben;;120;Sam Lee;South;100",
    ),
    "a row for each player, with member numbers": (
        "Round,Table,Member no.,Name,Club,VP",
        "1,1,7,Sam Lee,North,180\n1,1,2,Ana,,20\n1,2,3,Ben,,120\n1,2,4,Cy,,100",
        "1,1,7,Sam Lee,North,180\n1,1,2,Ana,,20\n1,2,3,Ben,,120\n1,2,9,Sam Lee,South,100",
    ),
    "winners and losers, with teams": (
        "Round,Winner,Winner's team,Loser,Loser's team,Score",
        "1,sam lee,north,Ana,,180-20\n1,Ben,,Cy,,120-100",
        "1,Sam Lee,North,Ana,,180-20\n1,Ben,,Sam Lee,South,120-100",
    ),
}


def leaders(user, *files):
    for month, data in enumerate(files, start=1):
        settings = {"name": "Cup", "listed": True, "date": datetime.date(2026, month, 1)}
        results = read_results(data, "file")
        services.import_event(user=user, key=uuid4(), results=results, settings=settings)
    rows = season_table(Season(), selectors.counted_events())
    return [(row.label.split()[0], row.points) for row in rows[:2]]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_namesake_does_not_split_the_leader_in_two(layout, user):
    headings, *months = LAYOUTS[layout]
    files = (f"{headings}\n{games}".encode() for games in months)
    assert leaders(user, *files) == [("Sam", 22), ("Ben", 18)]


def test_nor_in_real_files(shared, user):
    files = (shared / f"cases/files/season-namesake-{month}.csv" for month in ("jan", "feb"))
    assert leaders(user, *(file.read_bytes() for file in files)) == [("Sam", 22), ("Ben", 18)]
