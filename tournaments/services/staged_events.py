"""Storing many events without keeping SQLite's one writer from everybody else.

Each is stored in a short transaction of its own, marked `staged`, with no organizer, and left out
by `Event`'s managers. One last transaction releases them all, so none is ever half imported.
"""

import datetime
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.site.models import User
from runewars_core.site.refusals import Conflict
from runewars_core.site.triggers import allow_purge
from tournaments.models import Event, Staff

T = TypeVar("T")
#: SQLite has no queue: a waiting writer tries again every 0.1 s, so a pause must be longer.
TURN_SECONDS, PAUSE_SECONDS = 0.25, 0.12
ABANDONED_AFTER = datetime.timedelta(hours=1)


def in_turns(writes: Iterable[T]) -> Iterator[T]:
    """For a run of transactions. It pauses between them for other writers to have a turn."""
    since = time.monotonic()
    shares_writer = connection.vendor == "sqlite" and not connection.in_atomic_block
    for write in writes:
        if shares_writer and time.monotonic() - since > TURN_SECONDS:
            time.sleep(PAUSE_SECONDS)
            since = time.monotonic()
        yield write


def release(events: Sequence[Event], user: User) -> None:
    """Inside the import's last transaction."""
    if Event.staged_only.filter(pk__in=[e.pk for e in events]).update(staged=False) < len(events):
        raise Conflict(_("The import took too long, and nothing was saved. Try again."))
    Staff.objects.bulk_create(Staff(event=e, user=user, role=Staff.Role.ORGANIZER) for e in events)
    for event in events:
        event.staged = False


def discard(event_ids: Iterable[int]) -> None:
    """Any that have been released are left as they are."""
    for pk in in_turns(event_ids):
        with transaction.atomic(), allow_purge():
            for event in Event.staged_only.select_for_update().filter(pk=pk):
                event.delete()


def discard_abandoned() -> None:
    """What an import left when its process was stopped."""
    old = Event.staged_only.filter(created_at__lt=timezone.now() - ABANDONED_AFTER)
    discard(list(old.values_list("pk", flat=True)))
