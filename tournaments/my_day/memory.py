"""Every player's day as it now is, kept in this process for all their phones to share."""

import threading
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from django.utils import timezone

from runewars_core.site.db.rows import values_of
from runewars_core.site.live.own_channels import Shown
from tournaments import selectors
from tournaments.models import Entrant, Event
from tournaments.models.entrant import CLOCK, PAGE, private_channel
from tournaments.models.event import CHANNEL_PREFIX
from tournaments.my_day.days import day_of, days_in
from tournaments.my_day.room import Room
from tournaments.my_day.shown import MyDay

EVENTS_KEPT = 32
# Every phone asks this. The ORM takes 7 times as long, which is a tenth of a round's whole turn.
_LATEST_WRITE = (
    "SELECT id, created_at, revision, table_writes FROM tournaments_event WHERE slug = %s"
)
_WRITTEN_SINCE = "SELECT a_id, b_id FROM tournaments_table WHERE event_id = %s AND revision > %s"


@dataclass(frozen=True)
class _Seen:
    room: Room
    revision: int
    until: datetime | None
    shown: dict[str, object]  # by channel


class _Memory:
    def __init__(self) -> None:
        self.seen: _Seen | None = None
        self.lock = threading.Lock()


@lru_cache(EVENTS_KEPT)
def _memory_of(_event_id: int, _created_at: datetime) -> _Memory:
    """SQLite may give a deleted event's key to a new one."""
    return _Memory()


def shown_in(source: str, channels: frozenset[str]) -> Shown:
    """What each of an event's private channels shows. It is empty if none of `channels` is one."""
    slug = source.removeprefix(CHANNEL_PREFIX)
    found = values_of(_LATEST_WRITE, [slug])
    if not found:
        return {}
    event_id, created_at, revision, table_writes = found[0]
    memory = _memory_of(event_id, created_at)
    with memory.lock:
        seen = memory.seen
        if seen is None or seen.revision < revision or _has_lapsed(seen):
            if not _is_asked_by_a_player(seen, event_id, slug, channels):
                return {}
            mended = seen and _see_tables_again(seen, revision, table_writes)
            seen = memory.seen = mended or _see_room(event_id, seen.shown if seen else {})
    return seen.shown if seen else {}


def day_by_key(slug: str, token: str) -> MyDay | None:
    """The day of whoever has this private link."""
    channel = private_channel(slug, token, PAGE)
    day = shown_in(CHANNEL_PREFIX + slug, frozenset({channel})).get(channel)
    if not isinstance(day, MyDay):
        return None
    return day_of(selectors.event_by_slug(slug), day.frame.me.id) if day.follows_a_game else day


def _has_lapsed(seen: _Seen) -> bool:
    return seen.until is not None and seen.until <= timezone.now()


def _is_asked_by_a_player(
    seen: _Seen | None, event_id: int, slug: str, channels: frozenset[str]
) -> bool:
    """A stranger must not be able to have a whole room worked out."""
    if seen and any(channel in seen.shown for channel in channels):
        return True
    tokens = Entrant.objects.filter(event=event_id).values_list("token", flat=True)
    return any(
        private_channel(slug, token, topic) in channels
        for token in tokens
        for topic in (PAGE, CLOCK)
    )


def _see_room(event_id: int, before: Shown) -> _Seen | None:
    event = Event.objects.filter(pk=event_id, hidden=False).first()
    if event is None:
        return None
    room = Room(event)
    return _Seen(room, event.revision, room.next_deadline(), _by_channel(days_in(room), before))


def _see_tables_again(seen: _Seen, revision: int, table_writes: int) -> _Seen | None:
    """None unless each write since the room was read kept to one table, and moved no rank.

    A hall's results would otherwise cost the square of the field.
    """
    room, event = seen.room, seen.room.event
    if revision - event.revision != table_writes - event.table_writes or _has_lapsed(seen):
        return None
    in_a_swiss_round = room.round and not (event.is_league or room.round.in_cut)
    if not (in_a_swiss_round and room.tables_are_out and selectors.has_tables_out(event)):
        return None
    pairs = values_of(_WRITTEN_SINCE, [event.pk, seen.revision])
    days = days_in(room, {pk for pair in pairs for pk in pair if pk})
    return _Seen(room, revision, seen.until, seen.shown | _by_channel(days, seen.shown))


def _by_channel(days: dict[Entrant, MyDay], before: Shown) -> dict[str, object]:
    shown: dict[str, object] = {}
    for entrant, day in days.items():
        for channel, value in ((entrant.page_channel, day), (entrant.clock_channel, _clock(day))):
            earlier = before.get(channel)
            shown[channel] = earlier if earlier == value else value
    return shown


def _clock(day: MyDay) -> object:
    """What the page of a game shows of its table."""
    if day.now and day.now.table:
        return day.clock, day.now.table.game.table
    return sorted(fixture.game.table.id for fixture in day.now.fixtures) if day.now else None
