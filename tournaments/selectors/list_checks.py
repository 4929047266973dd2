"""What became of an event's lists when they were last checked again."""

import datetime
from typing import NamedTuple

import msgspec
from django.db.models import Q

from tournaments.models import Entrant, Event


class Verdict(NamedTuple):
    points: int | None
    legal: bool | None


class ListCheck(NamedTuple):
    at: datetime.datetime
    checked: int
    changed: list[tuple[Entrant, Verdict, Verdict]]  # before, and after


class _Details(msgspec.Struct):
    checked: int
    lists: list[tuple[int, Verdict, Verdict]]


def lists_being_checked(event: Event) -> bool:
    return event.entrants.filter(Q(list_due=True) | Q(stage_lists__list_due=True)).exists()


def last_list_check(event: Event) -> ListCheck | None:
    """The latest, until another round is published."""
    entry = event.history.filter(action="lists-checked").order_by("id").last()
    if entry is None or event.rounds.filter(published_at__gt=entry.at).exists():
        return None
    try:
        details = msgspec.convert(entry.details, _Details)
    except msgspec.ValidationError:  # An event file may hold any history.
        return None
    entrants = {entrant.number: entrant for entrant in event.entrants.defer("army", "army_text")}
    changed = [(entrants[n], before, after) for n, before, after in details.lists if n in entrants]
    return ListCheck(entry.at, details.checked, changed)
