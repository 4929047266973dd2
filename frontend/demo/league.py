"""The demo's league, in mid-season. No bot plays for it, so its results are drawn by lot."""

from datetime import datetime, time, timedelta
from random import Random
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from frontend.demo import battles
from frontend.demo.plans import LEAGUE, DemoPlayer
from runewars_core.engine.armies import write_text
from runewars_core.engine.cards import catalogue
from runewars_core.site.models import User
from tournaments import selectors, services
from tournaments.models import Event
from tournaments.permissions import Actor, actor_for
from tournaments.services.events import founded_with
from tournaments.services.schedule import END_OF_DAY
from tournaments.slips import Slip

NAME = "Demo League"
NOTICE = "A simulated league. Its players are invented, and its results were drawn by lot."
ZONES = ("Europe/Madrid", "America/Chicago", "Australia/Sydney")
ROUND_DAYS, DAYS_SO_FAR = 14, 33  # so that its third round is under way
OPENING_POINTS, LATER_POINTS = 100, 150


@transaction.atomic
def make_league(owner: User, key: UUID) -> Event:
    if earlier := founded_with(owner, key):
        return earlier
    settings = {
        "name": NAME,
        "description": NOTICE,
        "date": timezone.localdate() - timedelta(days=DAYS_SO_FAR),
        "time_zone": ZONES[0],
        "kind": "league",
        "pools": 2,
        "cut_size": 4,
        "third_place": True,
        "round_days": ROUND_DAYS,
        "points_limit": OPENING_POINTS,
        "listed": True,
        "lists_shown": True,
    }
    event = services.create_event(
        user=owner,
        key=key,
        settings=settings | {"pack": None},
        simulated=True,
        seed=1,
        slug=slugify(NAME),
    )
    actor = actor_for(event, owner)
    _enter_players(event, actor)
    draft = services.pair_round(event=event, actor=actor, key=uuid4())
    services.publish_round(event=event, actor=actor, key=uuid4(), round=draft)
    for round in event.rounds.all():
        last_day = event.date + timedelta(days=ROUND_DAYS * round.number)
        due_at = datetime.combine(last_day, END_OF_DAY, event.zone)
        services.set_round_due(event=event, actor=actor, key=uuid4(), round=round, due_at=due_at)
    _play_so_far(event, actor)
    return event


def _army(player: DemoPlayer, points: int) -> str:
    return write_text(battles.army_of(player, points), catalogue())


def _enter_players(event: Event, actor: Actor) -> None:
    applicants = [
        services.Applicant(
            player.name, player.club, army=_army(player, OPENING_POINTS), time_zone=ZONES[n % 3]
        )
        for n, player in enumerate(LEAGUE)
    ]
    services.add_players(event=event, actor=actor, key=uuid4(), applicants=applicants)
    later, _play_off = (
        services.save_stage(event=event, actor=actor, key=uuid4(), changes=changes)
        for changes in (
            {"first_round": 3, "points_limit": LATER_POINTS},
            {"first_round": None, "points_limit": 200},
        )
    )
    for entrant, player in zip(event.entrants.all(), LEAGUE, strict=True):
        army = _army(player, LATER_POINTS)
        services.submit_list(
            event=event, actor=actor, key=uuid4(), entrant=entrant, army=army, stage=later
        )


def _play_so_far(event: Event, actor: Actor) -> None:
    """All that is due but one fixture, and one out of turn. Two players have agreed a time."""
    chance, fixtures = Random(1), list(selectors.open_fixtures(event))
    due = [table for table in fixtures if table.is_overdue]
    arranged, early = fixtures[len(due) : len(due) + 2]
    for table in (*due[:-1], early, fixtures[-1]):
        scores = chance.sample(range(selectors.points_limit_of(event, table.round)), 2)
        slip = Slip(scores[0], scores[1])
        services.enter_result(event=event, actor=actor, key=uuid4(), table=table, slip=slip)
    evening = datetime.combine(timezone.localdate() + timedelta(days=3), time(20), event.zone)
    for entrant in arranged.players:
        player = Actor(entrant=entrant)
        services.propose_time(event=event, actor=player, key=uuid4(), table=arranged, time=evening)
