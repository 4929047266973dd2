"""A league's fixtures: those still to play, and those that need the organizer."""

from collections import Counter
from datetime import timedelta
from itertools import chain

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tournaments.models import Entrant, Event, Result, Round, Table
from tournaments.rules import Ending, Stage, Standing, TableResult
from tournaments.selectors.results import standings_before
from tournaments.selectors.rounds import tables_out
from tournaments.selectors.staff import is_disputed

TIME_TO_REPORT = timedelta(days=1)  # after the time that both agreed to play at


def open_fixtures(event: Event, entrant: Entrant | None = None) -> QuerySet[Table]:
    """The published fixtures that have no result, soonest due first: all, or one player's."""
    fixtures = tables_out(event).filter(due_at__isnull=False).order_by("due_at", "round_id", "id")
    return fixtures.filter(Q(a=entrant) | Q(b=entrant)) if entrant else fixtures


def needing_a_decision(event: Event) -> list[Table]:
    """The fixtures that are overdue, whose reports differ, or that a leaver had begun."""
    return [
        table
        for table in open_fixtures(event).prefetch_related("reports")
        if table.is_overdue
        or is_disputed(table)
        or any(entrant.status != Entrant.Status.ACTIVE for entrant in table.players)
    ]


def lapsed_fixtures() -> QuerySet[Table]:
    """Those, in any league, that its rule for overdue fixtures now settles.

    It leaves alone a play-off, a game that is begun, reported or may be on the table now, and a
    fixture that staff have opened again since its date.
    """
    now = timezone.now()
    overdue = Table.objects.filter(
        due_at__lt=now,
        result=None,
        game=None,
        reports=None,
        round__stage=Stage.SWISS,
        round__published_at__isnull=False,
        event__finished_at=None,
        event__staged=False,
        event__overdue__in=(Event.Overdue.VOID, Event.Overdue.LOSS),
    )
    reopened = Result.objects.filter(table=OuterRef("pk"), created_at__gte=OuterRef("due_at"))
    return overdue.exclude(Exists(reopened)).exclude(agreed_time__gt=now - TIME_TO_REPORT)


def fixtures_left(event: Event) -> Counter[int]:
    """How many open fixtures each player has, by number."""
    pairs = open_fixtures(event).values_list("a__number", "b__number")
    return Counter(chain.from_iterable(pairs))


def order_for_pairing(event: Event, round: Round) -> tuple[list[Standing], list[TableResult]]:
    """The standings going into a Swiss round, and who has met whom.

    For pairing alone, a fixture that has not been played is worth what the narrowest loss is.
    """
    order, games = standings_before(event, round.number)
    if not event.is_league:
        return order, games
    fixtures = open_fixtures(event).filter(round__number__lt=round.number)
    unplayed = [
        TableResult(t.round.number, t.a.player, t.opponent_of(t.a).player) for t in fixtures
    ]
    called_off = [game for game in games if game.ending is Ending.VOID]
    lacking = Counter(player for game in (*unplayed, *called_off) for player in game.players)
    par = event.scoring_rules.bands[0].loser
    for standing in order:
        standing.record.tp += par * lacking[standing.player.id]
    return order, [*games, *unplayed]
