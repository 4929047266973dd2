"""Giving a round its scenario and, in a league, its due date. All run under the event's lock."""

import datetime
from random import Random

from django.utils import timezone

from tournaments.models import Event, LeagueStage, Round
from tournaments.rules import Stage, draw_card
from tournaments.selectors import stage_of
from tournaments.selectors.scenarios import pools_of

END_OF_DAY = datetime.time(23, 59)
CARDS = ("deployment", "objective")


def new_round(event: Event, number: int, stage: Stage = Stage.SWISS) -> Round:
    """A draft with no tables."""
    round = Round(event=event, number=number, stage=stage.value, pack=event.pack)
    round.seed = Random(f"{event.seed} {number}").getrandbits(31)
    earlier = list(event.rounds.filter(number__lt=number))
    for card, pool in zip(CARDS, pools_of(event), strict=True):
        used = [getattr(other, card) for other in earlier]
        setattr(round, card, draw_card(pool, used, seed=round.seed) if pool else "")
    if event.is_league:
        follows = (
            earlier[-1].due_at if earlier and event.plays_in_pools and not round.in_cut else None
        )
        round.due_at = due_after(event, follows)
        take_scenario(round, stage_of(event, round))
    round.save()
    return round


def take_scenario(round: Round, stage: LeagueStage | None) -> None:
    for card in CARDS:
        setattr(round, card, getattr(stage, card, "") or getattr(round, card))


def due_after(event: Event, earlier: datetime.datetime | None = None) -> datetime.datetime:
    """The end of a round that starts today, or later with the league or when `earlier` is due."""
    now = timezone.now()
    start = max(timezone.localdate(max(earlier or now, now), event.zone), event.date)
    last_day = start + datetime.timedelta(days=event.round_days)
    return datetime.datetime.combine(last_day, END_OF_DAY, event.zone)


def move_due_date(round: Round, due_at: datetime.datetime) -> None:
    """Its open fixtures follow, but for those that were given a later date of their own."""
    fixtures = round.tables.filter(due_at__isnull=False, result=None)
    extended = fixtures.filter(due_at__gt=due_at).exclude(due_at=round.due_at)
    fixtures.exclude(pk__in=extended).update(due_at=due_at)
    round.due_at = due_at
    round.save(update_fields=["due_at"])


def schedule_drafts(event: Event) -> None:
    """Count the drafts' due dates afresh, from today."""
    due_at = None
    for round in event.rounds.filter(published_at=None):
        due_at = due_after(event, due_at)
        round.tables.filter(due_at__isnull=False).update(due_at=due_at)
        round.due_at = due_at
        round.save(update_fields=["due_at"])
