"""What is about to happen at an event, for reminders by chat and by mail."""

import datetime
from dataclasses import dataclass
from typing import Literal

from django.db.models import Q, QuerySet
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from tournaments.models import Entrant, Event, Table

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
    found = [Deadline("day", midnight, DAY_NOTICE), *list_deadlines(event)]
    return [each for each in found if now < each.at <= now + each.notice]


def list_deadlines(event: Event) -> list[Deadline]:
    return [Deadline("lists", event.list_deadline, LISTS_NOTICE)] if event.list_deadline else []


def players_facing(event: Event, deadline: Deadline) -> QuerySet[Entrant]:
    """Those who still have something to do about it."""
    playing = event.entrants.filter(status=Entrant.Status.ACTIVE)
    return playing.exclude(army_legal=True) if deadline.what == "lists" else playing


def tables_due(event: Event, deadline: Deadline) -> QuerySet[Table]:
    return event.tables.none()


def sentence(event: Event, deadline: Deadline) -> str:
    if deadline.what == "lists":
        return _("Lists lock on %(when)s.") % {"when": in_words(deadline.at)}
    day = _("The event begins on %(date)s.") % {"date": formats.date_format(event.date)}
    return f"{day} {event.venue}".rstrip()


def near_deadline(event: Event, key: str) -> Deadline | None:
    return next((each for each in near_deadlines(event) if each.key == key), None)


def tables_of_player(entrant: Entrant) -> QuerySet[Table]:
    mine = Table.objects.filter(Q(a=entrant) | Q(b=entrant), kind=Table.Kind.GAME)
    return mine.filter(round__published_at__isnull=False).select_related("round", "a", "b")


def in_words(moment: datetime.datetime) -> str:
    """In the active language and time zone, which it names."""
    return formats.date_format(timezone.localtime(moment), "D j M, H:i T")
