"""What every service shares: one transaction under the event's lock, safe to retry.

A service takes `event`, `actor` and `key` as keywords. By the time its body runs, the event and
every row passed to it have been read again under the lock, so no two writes to one event ever
interleave, on either database. The exception is a service `at_one_table`: a whole hall reports in
the same minute, so those wait only for their own table and for the other kind.
"""

import dataclasses
import datetime
import functools
import hashlib
from collections.abc import Callable, Iterable
from typing import Any, ParamSpec, TypeVar, cast
from uuid import UUID

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, models, transaction
from django.dispatch import Signal
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from runewars_core.engine.errors import Refused, Unreadable
from runewars_core.site import live
from runewars_core.site.db.rows import row_where, rows_where, take_values
from runewars_core.site.refusals import Conflict, Invalid, NotFound, Refusal
from tournaments.models import Entrant, Event, HistoryEntry, Receipt, Round, Table
from tournaments.permissions import Actor, Permission, require
from tournaments.quotas import require_room_to_write

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

# Sent by `record`, inside the transaction, with `event`, `entry`, `round` and `table`.
recorded = Signal()

# What each service asks for first, so that a view can refuse before it reads any input.
PERMISSIONS: dict[Callable[..., object], Permission] = {}

# With querysets here and in its lookups, a report takes 15 ms, and a laptop falls behind a hall.
_RAISE_REVISION = """
    UPDATE tournaments_event SET revision = revision + 1, table_writes = table_writes + %s
    WHERE id = %s"""
_MARK_TABLE = """
    UPDATE tournaments_table SET revision = (SELECT revision FROM tournaments_event WHERE id = %s)
    WHERE id = %s"""


def service(
    permission: Permission,
    *,
    at_one_table: bool = False,
    changes_one_table: bool = False,
    changes_one_round: bool = False,
    then: Callable[[Event, Any], None] | None = None,
) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """Make a service of a function that returns one row or None.

    `at_one_table` promises that it reads and changes no table but its `table`. With
    `changes_one_table` it may read more, and calls `announce` itself if it does change more.
    With `changes_one_round` it changes only the round that it returns, and tells the public
    itself of anything more, so they need not hear of a draft.
    `then` is given the event and the returned row last of all, when it is sure to see every other
    table's writes.
    """

    def decorate(write: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        @functools.wraps(write)
        def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
            given = cast("dict[str, Any]", kwargs)
            event, actor = given["event"], given["actor"]
            key = receipt_key(f"{event.pk} {write.__name__}", actor, given["key"])
            fingerprint = _digest({name: given[name] for name in given if name != "actor"})
            try:
                with transaction.atomic():
                    lock(event, shared=at_one_table)
                    require(event, actor, permission)
                    if at_one_table:  # first, so that a retry waits to find its receipt
                        _read_again(event, given.values(), locked=True)
                    if receipt := row_where(Receipt, '"key" = %s', [key]):
                        # The first answer may have been lost with its process, and the news too.
                        live.publish(event.channel, event.public_channel)
                        return cast("Returned", _replay(receipt, fingerprint))
                    if not at_one_table:
                        _read_again(event, given.values())
                    require_room_to_write(event, actor)
                    returned = write(*args, **kwargs)
                    _keep_receipt(event, key, fingerprint, returned)
                    only = given["table"] if at_one_table or changes_one_table else None
                    unseen = changes_one_round and _is_swiss_draft(event, returned)
                    # This holds the event's row until the commit.
                    announce(event, only=only, public=not unseen)
                    if then:
                        then(event, returned)
                    return returned
            except (Refusal, Refused, Unreadable):
                # The caller's copy must not keep changes that were rolled back.
                event.refresh_from_db()
                raise

        PERMISSIONS[run] = permission
        return run

    return decorate


def lock(event: Event, *, shared: bool = False) -> None:
    """Take the event for this transaction, and bring `event` up to date."""
    if connection.vendor == "postgresql":  # SQLite has one writer at a time.
        # Not a shared lock on the row, which newcomers could keep from an organizer for ever.
        take = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {take}(%s)", [event.pk])
    fresh = row_where(Event, "id = %s AND NOT staged", [event.pk], locked=not shared)
    if fresh is None:
        raise NotFound(_("There is no such event."))
    take_values(event, fresh)


def lock_all(event_ids: Iterable[int]) -> None:
    """Take many events for this transaction, without reading them."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for pk in sorted(event_ids):
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [pk])


def announce(event: Event, *, only: Table | None = None, public: bool = True) -> None:
    """Raise the revision that caches are keyed by, and tell open pages after the commit.

    If the write changed `only` that table, just its players' pages need be worked out again.
    """
    event.revision += 1
    event.table_writes += bool(only)
    with connection.cursor() as cursor:
        cursor.execute(_RAISE_REVISION, [int(bool(only)), event.pk])
        if only:
            cursor.execute(_MARK_TABLE, [event.pk, only.pk])
    live.publish(event.channel, *([event.public_channel] if public else []))


def _is_swiss_draft(event: Event, round: object) -> bool:
    """A league's draw and a cut's seeding also change the players."""
    return isinstance(round, Round) and round.draft and not (round.in_cut or event.is_league)


def record(
    event: Event,
    actor: Actor,
    action: str,
    *,
    round: Round | None = None,
    table: Table | None = None,
    players: Iterable[Entrant] = (),
    reason: str = "",
    **details: Any,
) -> None:
    """Add to the history. `details` must hold no player's name."""
    round = table.round if table else round
    players = list(players)
    live.publish(*(entrant.channel for entrant in players))
    entry = HistoryEntry.objects.create(
        event=event,
        action=action,
        role=actor.role,
        by=actor.name,
        by_player=actor.entrant.number if actor.entrant and not actor.is_leader else None,
        round_number=round.number if round else None,
        table_number=table.number if table and not table.is_fixture else None,
        players=[entrant.number for entrant in players or (table.players if table else ())],
        reason=reason,
        details=details,
    )
    recorded.send(HistoryEntry, event=event, entry=entry, round=round, table=table)


def validate(row: models.Model) -> None:
    """Hold a row to its fields' limits. Uniqueness is left to the services and the database."""
    relations = [field.name for field in row._meta.fields if field.is_relation]
    try:
        row.clean_fields(exclude=relations)
        _check_years(row)
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        label = capfirst(str(getattr(row._meta.get_field(name), "verbose_name", name)))
        raise Invalid(f"{label}: {messages[0]}", field=name) from None


def _check_years(row: models.Model) -> None:
    """A moment at either end of the calendar cannot be shown in every time zone."""
    for name, value in vars(row).items():
        if isinstance(value, datetime.datetime) and not 1 < value.year < 9999:
            raise ValidationError({name: _("That date is out of range.")})


def receipt_key(scope: str, actor: Actor, key: UUID) -> str:
    return _digest((scope, actor.user, key))


def _read_again(event: Event, values: Iterable[object], *, locked: bool = False) -> None:
    for row in values:
        if isinstance(row, models.Model) and row._meta.app_label == "tournaments" and row != event:
            fresh = row_where(
                type(row), "id = %s AND event_id = %s", [row.pk, event.pk], locked=locked
            )
            if fresh is None:
                raise Conflict(_("Someone else has just removed that. Look again."))
            take_values(row, fresh)
            if isinstance(row, Table):
                _read_round_and_players(row)


def _read_round_and_players(table: Table) -> None:
    """Whatever happens at a table is recorded with these."""
    (table.round,) = rows_where(Round, "id = %s", [table.round_id])
    for entrant in rows_where(Entrant, "id IN (%s, %s)", [table.a_id, table.b_id]):
        setattr(table, table.side_of(entrant), entrant)


def _keep_receipt(event: Event, key: str, fingerprint: str, returned: object) -> None:
    receipt = Receipt(event=event, key=key, fingerprint=fingerprint)
    if isinstance(returned, models.Model):
        receipt.model, receipt.object_id = type(returned).__name__, returned.pk
    try:
        receipt.save()
    except IntegrityError:  # The key has just been used at another table.
        raise _key_is_taken() from None


def _key_is_taken() -> Conflict:
    return Conflict(_("This form was already sent with other values. Reload it and try again."))


def _replay(receipt: Receipt, fingerprint: str) -> object:
    if receipt.fingerprint != fingerprint:
        raise _key_is_taken()
    if not receipt.model:
        return None
    rows = apps.get_model("tournaments", receipt.model)._default_manager
    row = rows.filter(pk=receipt.object_id).first()
    if row is None:
        raise Conflict(_("That was done, and has since been undone."))
    return row


def _digest(value: object) -> str:
    return hashlib.sha256(repr(_plain(value)).encode()).hexdigest()


def _plain(value: object) -> object:
    if isinstance(value, models.Model):
        return value.pk
    if isinstance(value, dict):
        return sorted((name, _plain(part)) for name, part in value.items())
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    if dataclasses.is_dataclass(value):
        return _plain({f.name: vars(value)[f.name] for f in dataclasses.fields(value) if f.compare})
    return value
