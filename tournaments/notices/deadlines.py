"""What is about to happen at an event, for reminders by chat and by mail."""

import datetime
from dataclasses import dataclass
from typing import Literal

from django.db.models import Q, QuerySet
from django.utils import formats, timezone

from tournaments.models import Event, Table

FIXTURES_NOTICE = datetime.timedelta(days=2)
LISTS_NOTICE = datetime.timedelta(days=1)
# The event's day is announced at noon on the day before.
DAY_NOTICE = datetime.timedelta(hours=12)


@dataclass(frozen=True)
class Deadline:
    what: Literal["day", "lists", "fixtures"]
    at: datetime.datetime
    notice: datetime.timedelta

    @property
    def key(self) -> str:
        """A deadline that is moved is another one."""
        return f"{self.what} {int(self.at.timestamp())}"

    def is_new_since(self, restored_at: datetime.datetime | None) -> bool:
        return restored_at is None or self.at - self.notice > restored_at


def running_events() -> QuerySet[Event]:
    return Event.objects.filter(finished_at=None, hidden=False)


def near_deadlines(event: Event) -> list[Deadline]:
    """Those within their notice, and not yet past."""
    if event.finished_at:
        return []
    now = timezone.now()
    midnight = datetime.datetime.combine(event.date, datetime.time(), event.zone)
    found = [Deadline("day", midnight, DAY_NOTICE)]
    if event.list_deadline:
        found.append(Deadline("lists", event.list_deadline, LISTS_NOTICE))
    return [each for each in found if each.at - each.notice <= now < each.at]


def near_deadline(event: Event, key: str) -> Deadline | None:
    return next((each for each in near_deadlines(event) if each.key == key), None)


def tables_of_player(entrant_id: int) -> QuerySet[Table]:
    mine = Table.objects.filter(Q(a=entrant_id) | Q(b=entrant_id), kind=Table.Kind.GAME)
    return mine.filter(round__published_at__isnull=False).select_related("round", "a", "b")


def in_words(moment: datetime.datetime) -> str:
    """In the active language and time zone, which it names."""
    return formats.date_format(timezone.localtime(moment), "D j M, H:i T")
