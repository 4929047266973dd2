"""What leaders read: their events, the judges' queue, penalties and the history."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from runewars_core.site.accounts.trust import trusted_users
from runewars_core.site.db.rows import row_where
from runewars_core.site.models import User
from runewars_core.site.refusals import NotFound
from tournaments.models import (
    Call,
    Entrant,
    Event,
    Extension,
    HistoryEntry,
    Penalty,
    Report,
    Round,
    Staff,
    Table,
)


def event_by_slug(slug: str) -> Event:
    event = row_where(Event, "slug = %s AND NOT staged AND NOT casual", [slug])
    if event is None:
        raise NotFound(_("There is no such event."))
    return event


def events_led_by(user: User) -> QuerySet[Event]:
    if user.is_superuser:
        return Event.objects.all()
    return Event.objects.filter(staff__user=user, hidden=False)


def on_the_lists() -> Q:
    """The events that ask to be listed, and whose organizer the site's owner trusts."""
    organizers = Staff.objects.filter(role=Staff.Role.ORGANIZER, user__in=trusted_users())
    return Q(listed=True, hidden=False, pk__in=organizers.values("event"))


def events_seen_by(user: User | None) -> QuerySet[Event]:
    """The listed events, and those that this account leads or plays in."""
    shown = on_the_lists()
    if user:
        if user.is_superuser:
            return Event.objects.all()
        shown |= Q(pk__in=user.staff_roles.values("event")) | Q(
            pk__in=user.entrants.values("event")
        )
    return Event.objects.filter(shown, hidden=False)


def calls_of(event: Event) -> QuerySet[Call]:
    return event.calls.select_related("entrant", "table__a", "table__b", "table__round")


def open_calls(event: Event) -> QuerySet[Call]:
    return calls_of(event).filter(closed_at=None)


def open_call_of(event: Event, entrant: Entrant, table: Table | None) -> Call | None:
    """The call of a player's table in this round or, if they have no game, their own."""
    waiting = event.calls.filter(closed_at=None)
    if table and table.is_game:
        return waiting.filter(table=table).first()
    return waiting.filter(entrant=entrant, table=None).first()


def penalties_of(event: Event, table: Table | None = None) -> QuerySet[Penalty]:
    penalties = event.penalties.select_related("entrant")
    return penalties.filter(entrant__in=table.players) if table else penalties


def extensions_of(round: Round) -> QuerySet[Extension]:
    return round.extensions.select_related("table")


def history_of(event: Event) -> QuerySet[HistoryEntry]:
    return event.history.all()


def open_reports(round: Round) -> dict[int, list[Report]]:
    """What has been reported at each table that is still out, by the table's id."""
    reports = defaultdict(list)
    for report in Report.objects.filter(table__round=round, table__result=None):
        reports[report.table_id].append(report)
    return reports


def disagree(reports: Iterable[Report]) -> bool:
    slips = [report.slip for report in reports if report.decisive]
    return any(not slip.agrees_with(slips[0]) for slip in slips[1:])


def is_disputed(table: Table) -> bool:
    """Whether what was reported at a table that is still out disagrees. Prefetch `reports`."""
    return table.is_out and disagree(table.reports.all())
