"""The roster, and what is wrong with it."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from msgspec.structs import replace

from runewars_core.engine.armies import Army, Assessment, Reading, assess, read_list
from runewars_core.engine.cards import catalogue
from runewars_core.engine.errors import Unreadable
from tournaments.models import Entry, Event
from tournaments.models.entry import label_of
from tournaments.models.event import MOST_PLAYERS

LONGEST_KEPT = 4000


def roster(event: Event) -> QuerySet[Entry]:
    return event.entries.exclude(status=Entry.Status.REMOVED)


def entries_to_pair(event: Event) -> QuerySet[Entry]:
    active = event.entries.filter(status=Entry.Status.ACTIVE)
    return active.filter(checked_in=True) if event.requires_check_in else active


def labels(event: Event) -> dict[str, str]:
    """The name to show for each player id."""
    rows = event.entries.values_list("number", "name", "namesake")
    return {str(number): label_of(number, name, namesake) for number, name, namesake in rows}


def plain_name(name: str) -> str:
    """A name without what people vary when they type it: case, accents and spacing."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def by_name(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (plain_name(entry.label), entry.number))


def name_requests(event: Event) -> QuerySet[Entry]:
    """The names that a phone has picked, and that wait for the desk."""
    return roster(event).filter(link_collected=False).exclude(taken_by="").order_by("taken_at")


def namesakes(entries: Iterable[Entry]) -> list[list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        if entry.name:
            groups[plain_name(entry.name)].append(entry)
    return [group for group in groups.values() if len(group) > 1]


def double_entries(entries: Iterable[Entry]) -> list[list[Entry]]:
    """Namesakes whom staff have not yet confirmed to be different people (EV-23)."""
    return [group for group in namesakes(entries) if not all(entry.distinct for entry in group)]


def lists_locked(event: Event) -> bool:
    """Lists lock at the deadline, and at the latest when round 1 is published (OP-44)."""
    if event.list_deadline and timezone.now() >= event.list_deadline:
        return True
    return event.rounds.filter(published_at__isnull=False).exists()


def may_hand_in_list(event: Event, entry: Entry) -> bool:
    """A player with no list may hand in a first one, unless a deadline has passed."""
    late = event.list_deadline is not None and timezone.now() >= event.list_deadline
    return not late and not (entry.army and lists_locked(event))


def army_of(entry: Entry) -> Army | None:
    return msgspec.convert(entry.army, Army) if entry.army else None


def reading_of(army: str | bytes) -> Reading:
    """Reading is slow beside the rest of a page, and the same text comes back again and again."""
    if len(army) > LONGEST_KEPT:
        return read_list(army, catalogue())
    return _kept_reading(army, get_language(), id(catalogue()))


@lru_cache(maxsize=MOST_PLAYERS)
def _kept_reading(army: str | bytes, _language: str | None, _cards: int) -> Reading:
    return read_list(army, catalogue())


def assessment_of(event: Event, entry: Entry) -> Assessment | None:
    """The list's price and problems, worded in the reader's language."""
    if not entry.army_text:
        return None
    try:
        reading = reading_of(entry.army_text)
    except Unreadable:
        return None
    return assess_for_event(reading, event.points_limit)


def assess_for_event(reading: Reading, limit: int) -> Assessment:
    """What was left out of a list has no price, so such a list cannot pass as legal."""
    problems = (replace(p, severity="illegal") if p.left_out else p for p in reading.problems)
    return assess(replace(reading, problems=tuple(problems)), catalogue(), limit=limit)


def priced_today(event: Event, entry: Entry) -> Entry:
    """The entry, with its list's total and legality by the cards as they now are.

    The owner's override file can change a cost at any start. A finished event keeps its own.
    """
    if not event.finished_at:
        price_list(event, entry)
    return entry


def price_list(event: Event, entry: Entry) -> None:
    """Set the total and legality on `entry`, without saving it."""
    if entry.army_text:
        points, entry.army_legal = _verdict(entry.army_text, event.points_limit, id(catalogue()))
        entry.army_points = entry.army_points if points is None else points


@lru_cache(maxsize=MOST_PLAYERS)
def _verdict(army: str, limit: int, _cards: int) -> tuple[int | None, bool]:
    try:
        assessment = assess_for_event(reading_of(army), limit)
    except Unreadable:
        return None, False
    return assessment.points, assessment.legal
