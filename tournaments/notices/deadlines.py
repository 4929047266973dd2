"""What is about to happen at an event, for reminders by chat and by mail."""

import datetime
from dataclasses import dataclass
from typing import Literal

from django.db.models import Q, QuerySet
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from tournaments.models import Entrant, Event, LeagueStage, Table
from tournaments.selectors import open_fixtures

NOTICE = {
    "day": datetime.timedelta(hours=12),  # so at noon on the day before
    "lists": datetime.timedelta(days=1),
    "fixtures": datetime.timedelta(days=2),
}


@dataclass(frozen=True)
class Deadline:
    what: Literal["day", "lists", "fixtures"]
    at: datetime.datetime
    stage: LeagueStage | None = None  # whose lists lock

    @property
    def key(self) -> str:
        """A deadline that is moved is another one."""
        return f"{self.what} {self.at.timestamp()}"

    def is_new_since(self, restored_at: datetime.datetime | None) -> bool:
        return restored_at is None or self.at > restored_at + NOTICE[self.what]


def running_events() -> QuerySet[Event]:
    return Event.objects.filter(finished_at=None, hidden=False)


def near_deadlines(event: Event) -> list[Deadline]:
    """Those within their notice, and not yet past."""
    if event.finished_at:
        return []
    now, found = timezone.now(), list_deadlines(event)
    if event.is_league:
        dates = open_fixtures(event).order_by("due_at").values_list("due_at", flat=True).distinct()
        found += [Deadline("fixtures", at) for at in dates if at]
    else:
        midnight = datetime.datetime.combine(event.date, datetime.time(), event.zone)
        found.append(Deadline("day", midnight))
    return [each for each in found if now < each.at <= now + NOTICE[each.what]]


def near_deadline(event: Event, key: str) -> Deadline | None:
    return next((each for each in near_deadlines(event) if each.key == key), None)


def list_deadlines(event: Event) -> list[Deadline]:
    later = [stage for stage in event.stages.all() if event.is_league and not stage.is_opening]
    times = [(event.list_deadline, None), *((stage.list_deadline, stage) for stage in later)]
    return [Deadline("lists", at, stage) for at, stage in times if at]


def tables_due(event: Event, deadline: Deadline) -> QuerySet[Table]:
    due = open_fixtures(event).filter(due_at=deadline.at).select_related("round", "a", "b")
    return due if deadline.what == "fixtures" else due.none()


def players_facing(event: Event, deadline: Deadline) -> QuerySet[Entrant]:
    """Those who still have something to do about it."""
    playing = event.entrants.filter(status=Entrant.Status.ACTIVE)
    if deadline.what == "fixtures":
        due = tables_due(event, deadline)
        return playing.filter(Q(pk__in=due.values("a")) | Q(pk__in=due.values("b")))
    if deadline.stage:
        if deadline.stage.first_round is None and playing.filter(cut_seed__isnull=False).exists():
            playing = playing.filter(cut_seed__isnull=False)
        return playing.exclude(
            pk__in=deadline.stage.lists.filter(army_legal=True).values("entrant")
        )
    return playing.exclude(army_legal=True) if deadline.what == "lists" else playing


def sentence(event: Event, deadline: Deadline) -> str:
    when = {"when": in_words(deadline.at)}
    if deadline.what == "fixtures":
        return _("Still to be played by %(when)s:") % when
    if deadline.what == "lists":
        lock = _("Lists lock on %(when)s.") % when
        return f"{deadline.stage}: {lock}" if deadline.stage else lock
    day = _("The event begins on %(date)s.") % {"date": formats.date_format(event.date)}
    return f"{day} {event.venue}".rstrip()


def tables_of_player(entrant: Entrant) -> QuerySet[Table]:
    mine = Table.objects.filter(Q(a=entrant) | Q(b=entrant), kind=Table.Kind.GAME)
    return mine.filter(round__published_at__isnull=False).select_related(
        "round", "a", "b", "result"
    )


def in_words(moment: datetime.datetime) -> str:
    """In the active language and time zone, which it names."""
    return formats.date_format(timezone.localtime(moment), "D j M, H:i T")
