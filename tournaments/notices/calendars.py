"""iCalendar files: an event's day, and a player's own feed."""

import datetime
import uuid
from collections.abc import Iterable, Iterator

import icalendar
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from runewars_core.site.refusals import NotFound
from tournaments.models import Entrant, Event, Table
from tournaments.notices import deadlines, lines
from tournaments.publishing.public_event import PublicEvent

MEDIA_TYPE = "text/calendar; charset=utf-8"
REFRESH = datetime.timedelta(hours=1)


def feed_token(entrant: Entrant) -> str:
    """It cannot be turned back into the private link, and is revoked with it."""
    secret = salted_hmac("calendar", entrant.token, algorithm="sha256").hexdigest()[:32]
    return f"{entrant.pk}-{secret}"


def feed_path(entrant: Entrant) -> str:
    """A calendar app has no language of its own to send, so the address has the reader's."""
    return reverse("notices:feed", args=[feed_token(entrant), get_language()])


def entrant_by_feed_token(token: str) -> Entrant:
    number = token.partition("-")[0]
    found = Entrant.objects.filter(pk=number[:18] if number.isdecimal() else 0, event__hidden=False)
    entrant = found.select_related("event").first()
    if entrant is None or not constant_time_compare(token, feed_token(entrant)):
        raise NotFound(_("There is nothing at this address."))
    return entrant


def event_calendar(event: Event | PublicEvent, origin: str = "") -> bytes:
    """`origin` is the site's address, if the file is to link to the event's page."""
    return bytes(_calendar([_day(event, origin)]).to_ical())


def player_feed(entrant: Entrant, origin: str) -> bytes:
    calendar = _calendar(_entries_of(entrant, origin))
    calendar.add("x-wr-calname", icalendar.vText(entrant.event.name))
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), {"VALUE": "DURATION"})
    return bytes(calendar.to_ical())


def _entries_of(entrant: Entrant, origin: str) -> Iterator[icalendar.Event]:
    event = entrant.event
    page = origin + reverse("events:me", args=[event.slug])
    yield _day(event, origin)
    for deadline in deadlines.list_deadlines(event):
        key = f"lists {deadline.stage.first_round if deadline.stage else 1}"
        if entrant.status == Entrant.Status.ACTIVE:
            yield _entry(event, key, _("Lists lock"), deadline.at, page)
    for table in deadlines.tables_of_player(entrant):
        yield from _entries_at(event, table, page)


def _entries_at(event: Event, table: Table, page: str) -> Iterator[icalendar.Event]:
    """A fixture's due date goes once it has a result, and its time too unless it was played."""
    key, game = lines.stored_table_key(table), lines.versus(table.a, table.b)
    if table.due_at and table.is_out:
        yield _entry(event, f"due {key}", _("Due: %(game)s") % {"game": game}, table.due_at, page)
    start = table.agreed_time if table.is_fixture else table.round.started_at
    if start and (table.is_out or table.was_played):
        title = game if table.is_fixture else lines.numbered(table.number, game)
        entry = _entry(event, f"game {key}", title, start, page)
        entry.add("duration", datetime.timedelta(minutes=table.round.minutes))
        yield entry


def _day(event: Event | PublicEvent, origin: str) -> icalendar.Event:
    page = origin and origin + reverse("standings:event", args=[event.slug])
    entry = _entry(event, "day", "", event.date, page)
    entry.add("dtend", event.date + datetime.timedelta(days=event.date < datetime.date.max))
    if event.venue:
        entry.add("location", event.venue)
    return entry


def _entry(
    event: Event | PublicEvent, key: str, title: str, start: datetime.date, page: str
) -> icalendar.Event:
    """Its UID follows `key` alone, so a calendar moves an entry whose time or names change."""
    entry = icalendar.Event()
    entry.add("uid", str(uuid.uuid5(uuid.NAMESPACE_URL, f"{settings.SITE_URL}/{event.slug}/{key}")))
    entry.add("dtstamp", timezone.now())
    entry.add("summary", f"{title} · {event.name}" if title else event.name)
    entry.add("dtstart", start)
    if page:
        entry.add("url", page)
    return entry


def _calendar(entries: Iterable[icalendar.Event]) -> icalendar.Calendar:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Runewars//Events//EN")
    calendar.add("version", "2.0")
    for entry in entries:
        calendar.add_component(entry)
    return calendar
