"""Events for the tests of what is public."""

from uuid import uuid4

from replays.models import StoredGame
from tests.replays.stored_games import game_file
from tests.tournaments.event_day import Day
from tournaments import services
from tournaments.files import read_results
from tournaments.publishing.services import claim_by_link

AWKWARD = (
    "<script>alert(1)</script>",
    "=1+1",
    "O'Neil, Jürgen",
    "ليلى حداد",
    '"><img src=x onerror=alert(1)>',
)
DAQAN = "Spearmen 3x3\nOathsworn Cavalry 2x1"
WAIQAR = "Reanimates 2x1\nCarrion Lancers 1x1"


def imported(user, *games, name="Imported", simulated=False, **settings):
    """A finished, listed event. Each game is a row of a results file."""
    text = "\n".join(["round,player_a,score_a,player_b,score_b,winner,ending", *games])
    event = services.import_event(
        user=user,
        key=uuid4(),
        results=read_results(text.encode(), "test"),
        settings={"name": name, "listed": True, **settings},
        simulated=simulated,
    )
    return Day(user, event=event)


def claim(day, name, user):
    claim_by_link(user=user, key=uuid4(), token=day[name].token)


def full_day(user, **settings):
    """Nine players with awkward names, lists and clubs, through three rounds and a cut of four."""
    day = Day(user, **{"kind": "swiss-cut", "swiss_rounds": 3, "cut_size": 4, **settings})
    for number, name in enumerate((*AWKWARD, "Ana", "Ben", "Cy", "Dee")):
        club = "<b>Owls</b>" if number % 3 else ""
        day.add(name, club=club, contact="secret@example.org", army=(DAQAN, WAIQAR)[number % 2])
    day.play(5)
    day.do.update_event(changes={"lists_shown": True})
    day.do.finish_event()
    return day


def record(day, name, data=None):
    """Attach a whole bots' battle to the table of `name`, and return its game."""
    table = day.do.upload_game(table=day.table(name), data=data or game_file(), name="game.jsonl")
    return StoredGame.objects.get(table=table)
