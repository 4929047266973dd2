"""A league's fixtures: those still to play, and those that need the organizer."""

from django.db.models import Q, QuerySet

from tournaments.models import Entrant, Event, Table
from tournaments.selectors.rounds import tables_out


def open_fixtures(event: Event, entrant: Entrant | None = None) -> QuerySet[Table]:
    """The published fixtures that have no result, soonest due first: all, or one player's."""
    fixtures = tables_out(event).filter(due_at__isnull=False).order_by("due_at", "round_id", "id")
    return fixtures.filter(Q(a=entrant) | Q(b=entrant)) if entrant else fixtures
