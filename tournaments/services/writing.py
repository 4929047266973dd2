"""What every service shares: one transaction under the event's lock, safe to retry.

A service takes `event`, `actor` and `key` as keywords. By the time its body runs, the event and
every row passed to it have been read again under the lock, so no two writes to one event ever
interleave, on either database.
"""

import dataclasses
import functools
import hashlib
from collections.abc import Callable, Iterable
from typing import Any, ParamSpec, TypeVar, cast
from uuid import UUID

from django.apps import apps
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import models, transaction
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from runewars_core.engine.errors import Refused, Unreadable
from runewars_core.site import live
from runewars_core.site.refusals import Conflict, Invalid, NotFound, Refusal
from tournaments.models import Entry, Event, HistoryEntry, Receipt, Round, Table
from tournaments.permissions import Actor, Permission, require

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

# Actions that only the players named, or their table, need hear of. Were every phone to reload at
# each of them, a round's reports would cost the square of the field.
LOCAL_ACTIONS = frozenset(
    {
        *("signed-up", "link-collected", "checked-in", "list-submitted", "entry-claimed"),
        *("result-reported", "result-confirmed", "time-added"),
        *("judge-called", "call-taken", "call-closed", "ruling-given", "penalty-given"),
        *("game-started", "game-attached", "game-detached", "game-proposed"),
    }
)

# What each service asks for first, so that a view can refuse before it reads any input.
PERMISSIONS: dict[Callable[..., object], Permission] = {}


def service(
    permission: Permission,
) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """Make a service of a function that returns one row or None."""

    def decorate(write: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        @functools.wraps(write)
        def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
            given = cast("dict[str, Any]", kwargs)
            event, actor = given["event"], given["actor"]
            key = receipt_key(f"{event.pk} {write.__name__}", actor, given["key"])
            fingerprint = _digest({name: given[name] for name in given if name != "actor"})
            try:
                with transaction.atomic():
                    lock(event)
                    require(event, actor, permission)
                    if receipt := Receipt.objects.filter(key=key).first():
                        # The first answer may have been lost with its process, and the news too.
                        live.publish(event.channel, event.public_channel, event.room_channel)
                        return cast("Returned", _replay(receipt, fingerprint))
                    _read_again(event, given.values())
                    returned = write(*args, **kwargs)
                    _keep_receipt(event, key, fingerprint, returned)
                    announce(event)
                    return returned
            except (Refusal, Refused, Unreadable):
                # The caller's copy must not keep changes that were rolled back.
                event.refresh_from_db()
                raise

        PERMISSIONS[run] = permission
        return run

    return decorate


def lock(event: Event) -> None:
    try:
        event.refresh_from_db(from_queryset=Event.objects.select_for_update())
    except Event.DoesNotExist:
        raise NotFound(_("There is no such event.")) from None


def announce(event: Event) -> None:
    """Raise the revision that caches are keyed by, and tell open pages after the commit."""
    event.revision += 1
    event.save(update_fields=["revision"])
    live.publish(event.channel, event.public_channel)


def record(
    event: Event,
    actor: Actor,
    action: str,
    *,
    round: Round | None = None,
    table: Table | None = None,
    players: Iterable[Entry] = (),
    reason: str = "",
    **details: Any,
) -> None:
    """Add to the history, and tell the phones concerned. `details` must hold no player's name."""
    round = table.round if table else round
    players = list(players)
    concerned = {*players, *(table.players if table else ())}
    if concerned and action in LOCAL_ACTIONS:
        for entry in concerned:
            live.publish(entry.channel)
    else:
        live.publish(event.room_channel)
    HistoryEntry.objects.create(
        event=event,
        action=action,
        role=actor.role,
        by=actor.name,
        by_player=actor.entry.number if actor.entry and not actor.is_leader else None,
        round_number=round.number if round else None,
        table_number=table.number if table else None,
        players=[entry.number for entry in players or (table.players if table else ())],
        reason=reason,
        details=details,
    )


def validate(row: models.Model) -> None:
    """Hold a row to its fields' limits. Uniqueness is left to the services and the database."""
    relations = [field.name for field in row._meta.fields if field.is_relation]
    try:
        row.clean_fields(exclude=relations)
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        label = capfirst(str(getattr(row._meta.get_field(name), "verbose_name", name)))
        raise Invalid(f"{label}: {messages[0]}", field=name) from None


def receipt_key(scope: str, actor: Actor, key: UUID) -> str:
    return _digest((scope, actor.user, key))


def _read_again(event: Event, values: Iterable[object]) -> None:
    for row in values:
        if isinstance(row, models.Model) and row._meta.app_label == "tournaments" and row != event:
            try:
                row.refresh_from_db(from_queryset=type(row)._default_manager.filter(event=event))
            except ObjectDoesNotExist:
                raise Conflict(_("Someone else has just removed that. Look again.")) from None


def _keep_receipt(event: Event, key: str, fingerprint: str, returned: object) -> None:
    receipt = Receipt(event=event, key=key, fingerprint=fingerprint)
    if isinstance(returned, models.Model):
        receipt.model, receipt.object_id = type(returned).__name__, returned.pk
    receipt.save()


def _replay(receipt: Receipt, fingerprint: str) -> object:
    if receipt.fingerprint != fingerprint:
        raise Conflict(_("This form was already sent with other values. Reload it and try again."))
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
