"""A league's due dates, what an overdue fixture becomes, and the time that two players agree on."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, Forbidden, Invalid
from tournaments.models import Entrant, Event, Result, Round, Table
from tournaments.permissions import Actor, Permission, require_self_or
from tournaments.rules import Ending, Stage
from tournaments.selectors import lapsed_fixtures, open_fixtures
from tournaments.selectors.rounds import UNDER_WAY
from tournaments.services import results
from tournaments.services.asking import Consequence, ask
from tournaments.services.registration import one_line
from tournaments.services.schedule import move_due_date
from tournaments.services.seating import require_unfinished
from tournaments.services.transaction import announce, lock, record, service, validate
from tournaments.slips import Slip

FURTHEST = timedelta(days=10 * 366)


@service(Permission.PAIR)
def set_round_due(
    *, event: Event, actor: Actor, key: UUID, round: Round, due_at: datetime
) -> Round:
    """Move a round's due date. A fixture that was given a later one of its own keeps it."""
    require_unfinished(event)
    if round.due_at is None:
        raise Conflict(_("Only a league has due dates."))
    _require_near(due_at, "due_at")
    move_due_date(round, due_at)
    record(event, actor, "due-date-set", round=round, due_at=due_at.isoformat())
    return round


@service(Permission.PAIR)
def set_fixture_due(
    *, event: Event, actor: Actor, key: UUID, table: Table, due_at: datetime
) -> Table:
    """Give one fixture its own due date. One that was called off, or lapsed, is opened again."""
    require_unfinished(event)
    if not table.is_fixture:
        raise Conflict(_("Only a league has due dates."))
    _require_near(due_at, "due_at")
    if table.result:
        if not table.can_be_reopened:
            raise Conflict(_("%(table)s has a result. Take that back first.") % {"table": table})
        _require_both_in(table)
        results.clear_result(event, actor, table)
    table.due_at = due_at
    table.save(update_fields=["due_at"])
    record(event, actor, "due-date-set", table=table, due_at=due_at.isoformat())
    return table


@service(Permission.PAIR)
def call_off_remaining(*, event: Event, actor: Actor, key: UUID, confirm: bool = False) -> Event:
    """Call off every open fixture before the play-off that is not begun or reported.

    It is for a league that has run its time, and needs `confirm`.
    """
    fixtures = list(open_fixtures(event).filter(round__stage=Stage.SWISS).exclude(UNDER_WAY))
    if not fixtures:
        raise Conflict(_("Each fixture that is left needs a decision of its own."))
    text = _("Fixtures that are still to play (%(count)s) are called off.")
    ask([Consequence(text % {"count": len(fixtures)}, "OP-30")], confirm=confirm)
    for table in fixtures:
        results.confirm(event, actor, table, Slip(0, 0, Ending.VOID), Result.Source.STAFF)
    return event


@transaction.atomic
def settle_overdue(*, event: Event) -> None:
    """Apply the league's rule for overdue fixtures. It is safe to run any number of times."""
    lock(event)
    fixtures = list(lapsed_fixtures().filter(event=event).select_related("round", "a", "b"))
    ending = Ending.VOID if event.overdue == Event.Overdue.VOID else Ending.ABSENT
    for table in fixtures:
        results.confirm(event, Actor(), table, Slip(0, 0, ending), Result.Source.OVERDUE)
    if fixtures:
        announce(event)


@service(Permission.PLAY)
def propose_time(*, event: Event, actor: Actor, key: UUID, table: Table, time: datetime) -> Table:
    """Offer the opponent a time to play. One that is already agreed stands until they accept."""
    side = _own_open_fixture(actor, table)
    assert table.due_at
    _require_near(time, "time")
    if time <= timezone.now():
        raise Invalid(_("That time has passed."), field="time")
    if time > table.due_at and event.overdue != Event.Overdue.DECIDE:
        message = _("That is after the fixture is due. Ask the organizer for more time.")
        raise Invalid(message, field="time")
    if time == table.proposed_time and table.proposed_by != side:
        return _agree(event, actor, table)
    table.proposed_time, table.proposed_by = time, side
    table.save(update_fields=["proposed_time", "proposed_by"])
    record(event, actor, "time-proposed", table=table)
    return table


@service(Permission.PLAY)
def agree_time(*, event: Event, actor: Actor, key: UUID, table: Table, time: datetime) -> Table:
    """Accept the opponent's offer. `time` is the one that the caller saw."""
    side = _own_open_fixture(actor, table)
    if time == table.agreed_time:
        return table
    if time != table.proposed_time or table.proposed_by == side:
        raise Conflict(_("That request has been withdrawn or changed. Look again."))
    if time <= timezone.now():
        raise Conflict(_("That time has passed."))
    return _agree(event, actor, table)


@service(Permission.PLAY)
def cancel_time(*, event: Event, actor: Actor, key: UUID, table: Table, time: datetime) -> Table:
    """Withdraw or turn down the offer of this time, or call it off if it was agreed."""
    _own_open_fixture(actor, table)
    if time == table.proposed_time:
        table.proposed_time, table.proposed_by = None, ""
    elif time == table.agreed_time:
        table.agreed_time = None
    else:
        return table
    table.save(update_fields=["agreed_time", "proposed_time", "proposed_by"])
    record(event, actor, "time-cancelled", table=table)
    return table


@service(Permission.SEE_EVENT)
def set_availability(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    entrant: Entrant,
    time_zone: str | None = None,
    shared_contact: str | None = None,
) -> Entrant:
    """A player's time zone, and how opponents can reach them. Staff can only take that away."""
    require_self_or(event, actor, entrant, Permission.MANAGE_PLAYERS)
    if shared_contact and actor.entrant != entrant:
        raise Forbidden(_("Only the player can choose what their opponents see."))
    if time_zone is not None:
        entrant.time_zone = time_zone
    if shared_contact is not None:
        entrant.shared_contact = one_line(shared_contact)
    validate(entrant)
    entrant.save(update_fields=["time_zone", "shared_contact"])
    record(event, actor, "availability-set", players=[entrant])
    return entrant


def _agree(event: Event, actor: Actor, table: Table) -> Table:
    table.agreed_time, table.proposed_time, table.proposed_by = table.proposed_time, None, ""
    table.save(update_fields=["agreed_time", "proposed_time", "proposed_by"])
    record(event, actor, "time-agreed", table=table)
    return table


def _own_open_fixture(actor: Actor, table: Table) -> str:
    side = table.side_of(actor.entrant)
    if not side or table.round.draft:
        raise Forbidden(_("You are not playing at that table."))
    if not table.is_fixture:
        raise Conflict(_("Only a league has due dates."))
    if not table.is_out:
        raise Conflict(_("This fixture already has its result."))
    return side


def _require_both_in(table: Table) -> None:
    for entrant in table.players:
        if entrant.status != Entrant.Status.ACTIVE:
            raise Conflict(_("%(name)s has already left the event.") % {"name": entrant})


def _require_near(moment: datetime, field: str) -> None:
    if abs(moment - timezone.now()) > FURTHEST:
        raise Invalid(_("That is more than ten years away. Check the year."), field=field)
