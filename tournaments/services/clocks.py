"""The round's clock. It is timestamps in the database, read against the server's time."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, Invalid
from tournaments.models import Event, Extension, Round, Table
from tournaments.permissions import Actor, Permission
from tournaments.services.autosave import ask_for_autosave
from tournaments.services.clock_jumps import notice_clock_jump
from tournaments.services.seating import require_one_day
from tournaments.services.transaction import record, service, validate

MOST_MINUTES = 600


@service(Permission.RUN_CLOCK)
def start_clock(*, event: Event, actor: Actor, key: UUID, round: Round) -> Round:
    require_one_day(event)
    if round.draft:
        raise Conflict(_("Publish the round first."))
    if round.started_at:
        raise Conflict(_("The clock has already been started."))
    _catch_up(round)
    round.started_at = timezone.now()
    round.ends_at = round.started_at + timedelta(minutes=round.minutes)
    round.save()
    record(event, actor, "clock-started", round=round, minutes=round.minutes)
    ask_for_autosave(event)
    return round


@service(Permission.RUN_CLOCK)
def pause_clock(*, event: Event, actor: Actor, key: UUID, round: Round) -> Round:
    if not round.started_at or round.paused_at:
        raise Conflict(_("The clock is not running."))
    _catch_up(round)
    round.paused_at = timezone.now()
    round.save()
    record(event, actor, "clock-paused", round=round)
    return round


@service(Permission.RUN_CLOCK)
def resume_clock(*, event: Event, actor: Actor, key: UUID, round: Round) -> Round:
    if not round.paused_at or not round.ends_at:
        raise Conflict(_("The clock is not paused."))
    _catch_up(round)
    round.ends_at += timezone.now() - round.paused_at
    round.paused_at = None
    round.save()
    record(event, actor, "clock-resumed", round=round)
    return round


@service(Permission.RUN_CLOCK)
def reset_clock(*, event: Event, actor: Actor, key: UUID, round: Round) -> Round:
    """Undo a start made too early. Time that was added stays."""
    round.started_at = round.ends_at = round.paused_at = None
    round.clock_jump = 0
    round.save()
    record(event, actor, "clock-reset", round=round)
    return round


@service(Permission.RUN_CLOCK)
def mend_clock(*, event: Event, actor: Actor, key: UUID, round: Round) -> Round:
    """Give the round the time that it would have, had the computer's clock not been set."""
    jump = _take_jump(round)
    if round.started_at and round.ends_at:
        round.started_at += jump
        round.ends_at += jump
    round.save()
    record(event, actor, "clock-mended", round=round)
    return round


@service(Permission.RUN_CLOCK)
def keep_clock(*, event: Event, actor: Actor, key: UUID, round: Round) -> Round:
    """Leave the round's clock as it is, though the computer's clock was set."""
    _take_jump(round)
    round.save()
    record(event, actor, "clock-kept", round=round)
    return round


def _take_jump(round: Round) -> timedelta:
    if not round.clock_jump:
        raise Conflict(_("The clock needs no mending."))
    jump, round.clock_jump = timedelta(seconds=round.clock_jump), 0
    return jump


def _catch_up(round: Round) -> None:
    """A jump that came before the clock is started, paused or resumed must count as before."""
    if notice_clock_jump():
        round.refresh_from_db(fields=["clock_jump"])


@service(Permission.RUN_CLOCK)
def add_time(
    *, event: Event, actor: Actor, key: UUID, round: Round, minutes: int, reason: str = ""
) -> Round:
    """Add time for the whole room or, with a negative number, take it off."""
    _grant(event, actor, round, None, minutes, reason, least=1 - round.minutes)
    round.minutes += minutes
    if round.ends_at:
        round.ends_at += timedelta(minutes=minutes)
    round.save()
    return round


@service(Permission.RULE, changes_one_table=True)
def extend_table(
    *, event: Event, actor: Actor, key: UUID, table: Table, minutes: int, reason: str = ""
) -> Table:
    extend(event, actor, table, minutes, reason)
    return table


def extend(event: Event, actor: Actor, table: Table, minutes: int, reason: str) -> None:
    if not table.is_game:
        raise Conflict(_("There is no game at that table."))
    if event.rounds.filter(number__gt=table.round.number, published_at__isnull=False).exists():
        message = _("That table is from %(round)s, which is over. It cannot be given time.")
        raise Conflict(message % {"round": table.round})
    _grant(event, actor, table.round, table, minutes, reason, least=-table.extra_minutes)
    table.extra_minutes += minutes
    table.save(update_fields=["extra_minutes"])


def _grant(
    event: Event,
    actor: Actor,
    round: Round,
    table: Table | None,
    minutes: int,
    reason: str,
    *,
    least: int,
) -> None:
    require_one_day(event)
    if round.draft:
        raise Conflict(_("Publish the round first."))
    least = max(least, -MOST_MINUTES)
    if not minutes or not least <= minutes <= MOST_MINUTES:
        message = _("Give a number of minutes from %(least)s to %(most)s, but not 0.")
        raise Invalid(message % {"least": least, "most": MOST_MINUTES}, field="minutes")
    extension = Extension(round=round, table=table, minutes=minutes, reason=reason, by=actor.name)
    validate(extension)
    extension.save()
    record(event, actor, "time-added", round=round, table=table, reason=reason, minutes=minutes)
