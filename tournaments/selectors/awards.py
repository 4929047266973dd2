"""The awards that an organizer has named, and who can get one."""

from django.db.models import Q, QuerySet

from tournaments.models import Award, Entrant, Event, Table


def awards_of(event: Event) -> QuerySet[Award]:
    return event.awards.select_related("entrant")


def can_be_awarded(event: Event) -> QuerySet[Entrant]:
    """Whoever has had a game or a bye."""
    tables = event.tables.filter(round__published_at__isnull=False).exclude(kind=Table.Kind.ABSENT)
    return event.entrants.filter(Q(pk__in=tables.values("a")) | Q(pk__in=tables.values("b")))
