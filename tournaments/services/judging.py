"""Calls for a judge, and rulings with their penalty and extension."""

from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, Forbidden, Invalid
from tournaments.models import Call, Entrant, Event, Penalty, Result, Table
from tournaments.permissions import Actor, Permission, require
from tournaments.rules import Ending
from tournaments.selectors import current_round, open_call_of, tables_of
from tournaments.services.attendance import leave, penalize
from tournaments.services.clocks import extend
from tournaments.services.results import confirm
from tournaments.services.seating import require_one_day, require_unfinished, seat_of
from tournaments.services.transaction import record, service, validate
from tournaments.slips import Slip


@service(Permission.PLAY)
def call_judge(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    note: str = "",
    appeal: bool = False,
    table_id: int | None = None,
) -> Call:
    """Join the queue. A table, or a player without one, has one open call at a time.

    `table_id` is where the player sat as they called, since a call may wait on their phone.
    """
    assert actor.entrant
    require_unfinished(event)
    require_one_day(event)
    round = current_round(event)
    seat = seat_of(round, actor.entrant) if round else None
    table = seat if seat and seat.is_game else None
    then = tables_of(event, lists=False).filter(pk=table_id).first() if table_id else None
    if then and then.round != round and then.is_game and then.side_of(actor.entrant):
        if not appeal:
            raise Conflict(_("That round is over. Call again if you still need a judge."))
        table = then
    call = open_call_of(event, actor.entrant, table)
    call = call or Call(event=event, table=table, entrant=actor.entrant)
    call.note, call.appeal = note or call.note, appeal or call.appeal
    validate(call)
    call.save()
    record(
        event, Actor(entrant=actor.entrant), "judge-called", table=table, players=[actor.entrant]
    )
    return call


@service(Permission.RULE)
def take_call(*, event: Event, actor: Actor, key: UUID, call: Call) -> Call:
    """Tell the table, and the other judges, who is on the way."""
    _require_open(event, actor, call)
    call.by = actor.name
    call.save()
    record(event, actor, "call-taken", table=call.table)
    return call


@service(Permission.SEE_EVENT)
def close_call(*, event: Event, actor: Actor, key: UUID, call: Call) -> Call:
    """End a call with no ruling: a judge's quick answer, or the players' own change of mind."""
    callers = call.table.players if call.table else [call.entrant]
    if actor.entrant is None or actor.entrant not in callers:
        require(event, actor, Permission.HEAR_APPEALS if call.appeal else Permission.RULE)
    call.closed_at = call.closed_at or timezone.now()
    call.save()
    record(event, actor, "call-closed", table=call.table)
    return call


@service(Permission.RULE)
def give_ruling(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    table: Table,
    ruling: str,
    minutes: int = 0,
    penalty: str = "",
    offender: Entrant | None = None,
) -> Call:
    """Rule at a table, with any penalty and extension, and close its open call."""
    if not table.is_game or table.round.draft:
        raise Conflict(_("There is no game at that table."))
    if table.side_of(actor.entrant):
        raise Forbidden(_("Another leader must rule on your own game."))
    if not ruling.strip():
        raise Invalid(_("Write down the ruling."), field="ruling")
    if offender and not penalty:
        raise Invalid(_("Choose the penalty, or name no offender."), field="penalty")
    call = table.calls.filter(closed_at=None).first() or Call(event=event, table=table)
    _require_open(event, actor, call)
    call.ruling, call.by, call.closed_at = ruling, actor.name, timezone.now()
    validate(call)
    call.save()
    record(event, actor, "ruling-given", table=table, reason=ruling)
    if minutes:
        extend(event, actor, table, minutes, ruling)
    if penalty:
        if offender is None or not table.side_of(offender):
            raise Invalid(_("Say who gets the penalty."), field="offender")
        _punish(event, actor, table, offender, penalty, ruling)
    return call


def _require_open(event: Event, actor: Actor, call: Call) -> None:
    if call.closed_at:
        raise Conflict(_("That call has already been answered."))
    if call.appeal:
        require(event, actor, Permission.HEAR_APPEALS)


def _punish(
    event: Event, actor: Actor, table: Table, offender: Entrant, kind: str, reason: str
) -> None:
    penalize(event, actor, offender, kind, reason)
    record(event, actor, "penalty-given", table=table, players=[offender], kind=kind)
    if kind == Penalty.Kind.GAME_LOSS and table.result:
        raise Conflict(_("%(table)s has a result. Take that back first.") % {"table": table})
    if kind != Penalty.Kind.WARNING and not table.result:
        # Scored as a concession, which also keeps the penalty itself off the public pages.
        lost = Slip(0, 0, Ending.CONCESSION, "b" if offender == table.a else "a")
        confirm(event, actor, table, lost, Result.Source.STAFF)
    if kind == Penalty.Kind.DISQUALIFICATION:
        require(event, actor, Permission.DISQUALIFY)
        leave(event, actor, offender, Entrant.Status.DISQUALIFIED, reason)
