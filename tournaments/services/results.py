"""Reports, results and corrections. A correction is a new version; nothing is overwritten."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import F
from django.utils.translation import gettext as _

from runewars_core.site.db.rows import rows_where
from runewars_core.site.refusals import Conflict, Forbidden, Invalid
from tournaments.models import Entrant, Event, Report, Result, Round, Table
from tournaments.permissions import Actor, Permission, require
from tournaments.rules import Ending
from tournaments.selectors import (
    has_tables_out,
    rests_on,
    result_before_correction,
    tables_to_reverse,
)
from tournaments.services import cut, game_sync
from tournaments.services.attendance import leave
from tournaments.services.autosave import ask_for_autosave
from tournaments.services.seating import require_unfinished
from tournaments.services.transaction import announce, record, service, validate
from tournaments.slips import Slip, settle


@service(Permission.ENTER_RESULTS, changes_one_table=True)
def enter_result(
    *,
    event: Event,
    actor: Actor,
    key: UUID,
    table: Table,
    slip: Slip,
    version: int | None = None,
    reason: str = "",
    drop_absent: bool = False,
) -> Table:
    """Enter a table's result or, with a reason, correct it.

    `version` is the table's as the caller saw it. Without it, only a first result is taken, so
    nobody overwrites one that they have not seen.
    """
    final = _settled(event, table, slip)
    if not (table.result and table.result.slip == final):
        if version != table.version and (version is not None or table.result):
            raise _changed_meanwhile(table)
        if table.result:
            require(event, actor, Permission.CORRECT)
            if not reason.strip():
                raise Invalid(_("Give a reason for the correction."), field="reason")
        confirm(event, actor, table, final, Result.Source.STAFF, reason)
    if drop_absent and final.ending in (Ending.NO_SHOW, Ending.ABSENT):
        require(event, actor, Permission.MANAGE_PLAYERS)
        for entrant in table.players:
            if table.side_of(entrant) != final.winner and entrant.status == Entrant.Status.ACTIVE:
                leave(event, actor, entrant, Entrant.Status.DROPPED)
        announce(event)  # A drop can change the rounds to come.
    return table


def _if_last_result(event: Event, table: Table) -> None:
    if table.result_id and (event.is_league or not has_tables_out(event)):
        ask_for_autosave(event)


@service(Permission.PLAY, at_one_table=True, then=_if_last_result)
def report_result(
    *, event: Event, actor: Actor, key: UUID, table: Table, slip: Slip, version: int | None = None
) -> Table:
    """A player's report. It stands once the opponent's agrees (EV-18)."""
    if not event.player_reports:
        raise Forbidden(_("At this event the staff enter results. Hand them your slip."))
    side = table.side_of(actor.entrant)
    if not side or table.round.draft:
        raise Forbidden(_("You are not playing at that table."))
    if slip.ending == Ending.VOID:
        raise Forbidden(_("Only the event's staff can call a fixture off."))
    final = _settled(event, table, slip)
    if table.result:
        if table.result.slip.agrees_with(final):
            return table
        if event.is_league:
            raise Conflict(_("This fixture has been given another result. Tell the organizer."))
        raise Conflict(_("Another result has been confirmed for this table. Call a judge."))
    if version not in (None, table.version):
        raise _changed_meanwhile(table)
    reports = file_report(table, side, final)
    record(event, actor, "result-reported", table=table, new=final.as_dict())
    other = reports.get("b" if side == "a" else "a")
    if other and other.slip.agrees_with(final):
        _add_result(event, actor, table, final, Result.Source.PLAYERS)
    return table


@service(Permission.ENTER_RESULTS, changes_one_table=True)
def accept_report(
    *, event: Event, actor: Actor, key: UUID, table: Table, side: str, seen: datetime | None = None
) -> Table:
    """Confirm one player's report, or the recorded game's, unless it changed after `seen`."""
    if table.result:
        raise _changed_meanwhile(table)
    report = table.reports.filter(side=side).first()
    if report is None:
        raise Conflict(_("There is no such report."))
    if seen and report.created_at > seen:
        raise _changed_meanwhile(table)
    if report.stand_in:
        require(event, actor, Permission.CONFIGURE)
    source = Result.Source.GAME if side == Report.GAME else Result.Source.STAFF
    confirm(event, actor, table, _settled(event, table, report.slip.as_typed()), source)
    return table


@service(Permission.CORRECT)
def undo_result(
    *, event: Event, actor: Actor, key: UUID, table: Table, version: int, clear: bool = False
) -> Table:
    """Undo the latest correction that stands. With `clear`, or if never corrected, clear it."""
    if version != table.version:
        raise _changed_meanwhile(table)
    if table.result is None:
        raise Conflict(_("That table has no result."))
    if table.result.replaces and not clear:
        earlier = result_before_correction(table)
        if earlier is None:
            raise Conflict(_("That correction has already been undone."))
        confirm(event, actor, table, earlier.slip, Result.Source.STAFF, action="correction-undone")
        return table
    clear_result(event, actor, table)
    return table


def clear_result(event: Event, actor: Actor, table: Table) -> None:
    assert table.result
    require_unfinished(event)
    if rests_on(event, table):
        raise Conflict(_("A later round is paired, so this table needs a result. Correct it."))
    record(event, actor, "result-cleared", table=table, old=table.result.slip.as_dict())
    table.reports.exclude(side=Report.GAME).delete()
    table.result = None
    table.version += 1
    table.save()
    if table.round.in_cut:
        cut.seat(event, table.round)


@service(Permission.CORRECT)
def reverse_results(
    *, event: Event, actor: Actor, key: UUID, round: Round, numbers: Sequence[int], reason: str
) -> Round:
    """Give each player the other's score at these tables, as for a round typed in backwards."""
    tables = tables_to_reverse(round, numbers)
    if not reason.strip():
        raise Invalid(_("Give a reason for the correction."), field="reason")
    for table in tables:
        assert table.result
        confirm(event, actor, table, table.result.slip.reversed(), Result.Source.STAFF, reason)
    return round


def file_report(
    table: Table, side: str, final: Slip, *, stand_in: bool = False
) -> dict[str, Report]:
    """In place of that side's earlier one. Returns all of the table's, by side."""
    reports = {report.side: report for report in rows_where(Report, "table_id = %s", [table.pk])}
    earlier = reports[side].pk if side in reports else None
    reports[side] = Report(pk=earlier, table=table, side=side, stand_in=stand_in, **final.as_dict())
    reports[side].save()
    return reports


def confirm(
    event: Event,
    actor: Actor,
    table: Table,
    final: Slip,
    source: str,
    reason: str = "",
    *,
    action: str = "",
) -> None:
    """Make a settled slip the table's result, and bring whatever rests on it into line."""
    old = table.result
    result = _add_result(event, actor, table, final, source, reason, action)
    if old is None:
        _if_last_result(event, table)
        return
    event.corrected_at = result.created_at
    event.save(update_fields=["corrected_at"])
    event.rounds.filter(published_at=None).update(stale=True, version=F("version") + 1)
    cut.follow_correction(event, table, new_winner=old.winner != result.winner)
    ask_for_autosave(event)


def _add_result(
    event: Event,
    actor: Actor,
    table: Table,
    final: Slip,
    source: str,
    reason: str = "",
    action: str = "",
) -> Result:
    old = table.result
    table.version += 1
    result = Result(table=table, version=table.version, replaces=old, **final.as_dict())
    result.source, result.reason = source, reason
    result.by = "" if source == Result.Source.PLAYERS else actor.name
    validate(result)
    result.save()
    table.result = result
    table.save(update_fields=["result", "version"])
    game_sync.follow_result(table)
    record(
        event,
        actor,
        action or ("result-corrected" if old else "result-confirmed"),
        table=table,
        reason=reason,
        old=old.slip.as_dict() if old else None,
        new=final.as_dict(),
    )
    return result


def _settled(event: Event, table: Table, slip: Slip) -> Slip:
    if table.round.draft:
        raise Conflict(_("Publish the round first."))
    if not table.is_game:
        raise Conflict(_("There is no game at that table."))
    if table.round.in_cut and slip.ending in (Ending.ABSENT, Ending.VOID):
        raise Invalid(_("An elimination game needs a winner. Drop both players instead."))
    if table.round.in_cut and slip.ending == Ending.DRAW:
        raise Invalid(_("An elimination game cannot be drawn. Say who won."))
    return settle(slip, event.scoring_rules)


def _changed_meanwhile(table: Table) -> Conflict:
    if table.result is None:
        return Conflict(_("%(table)s has just been changed. Look again.") % {"table": table})
    return Conflict(
        _("Someone else has entered %(a)s %(score)s %(b)s. Nothing was overwritten.")
        % {"a": table.a, "b": table.b, "score": table.result}
    )
