"""An organizer says which of their events' entrants are one person, and which are not.

It reaches only the events that they organize, and never overrules a player's own claim. Each write
is safe to send twice.
"""

import datetime
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from runewars_core.site.models import User
from runewars_core.site.refusals import Conflict, Invalid, NotFound
from tournaments.cache import StampedCache
from tournaments.models import Entrant, Event, Staff
from tournaments.models.entrant import label_of
from tournaments.permissions import actor_for
from tournaments.publishing import identity
from tournaments.publishing.load_events import KEPT_EVENTS, public_events_in
from tournaments.publishing.public_event import PublicEvent
from tournaments.selectors import plain_name
from tournaments.services.transaction import announce, lock, record


class EventFacts(NamedTuple):
    slug: str
    name: str
    date: datetime.date
    casual: bool


class Listed(NamedTuple):
    """An entrant, as these pages show it. No result changes it."""

    event: EventFacts
    pk: int
    number: int
    name: str
    namesake: bool
    club: str
    status: str
    person_key: UUID | None

    def __str__(self) -> str:
        return label_of(self.number, self.name, self.namesake)


@dataclass(frozen=True)
class Person:
    entrants: list[Listed]  # the latest first

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(entrant.name for entrant in self.entrants))

    @cached_property
    def clubs(self) -> list[str]:
        return list(dict.fromkeys(entrant.club for entrant in self.entrants if entrant.club))

    @cached_property
    def ids(self) -> set[int]:
        return {entrant.pk for entrant in self.entrants}

    @property
    def erased(self) -> bool:
        return "" in self.names

    def has(self, entrant_ids: Collection[int]) -> bool:
        return not self.ids.isdisjoint(entrant_ids)


_listed = StampedCache[list[Listed]](KEPT_EVENTS)
_people = StampedCache[list[Person]](20)


def organized_by(user: User) -> QuerySet[Event]:
    events = Event.with_casual.filter(hidden=False, simulated=False)
    if user.is_superuser:
        return events
    return events.filter(staff__user=user, staff__role=Staff.Role.ORGANIZER)


def people_of(user: User) -> list[Person]:
    """By name. Whoever erased a name is left out, as their other names would give it away."""
    events = public_events_in(organized_by(user).order_by("date", "pk"))
    ties, listed = identity.read_ties(), _entrants_of(events)
    stamp = identity.rosters(events, ties), listed
    return _people.get_or_set(user.pk, stamp, lambda: _group(listed, identity.people(events, ties)))


def _entrants_of(events: Sequence[PublicEvent]) -> list[list[Listed]]:
    """All of each event's, public or not."""
    found = {event.slug: _listed.get(event.slug, event.stamp) for event in events}
    if changed := [event for event in events if found[event.slug] is None]:
        rows = defaultdict(list)
        entrants = Entrant.objects.filter(event__slug__in=[event.slug for event in changed])
        for slug, *row in entrants.order_by("pk").values_list("event__slug", *Listed._fields[1:]):
            rows[slug].append(row)
        for event in changed:
            facts = EventFacts(event.slug, event.name, event.date, event.casual)
            listed = [Listed(facts, *row) for row in rows[event.slug]]
            found[event.slug] = _listed.set(event.slug, event.stamp, listed)
    return [listed or [] for listed in found.values()]


def _group(
    by_event: list[list[Listed]], person: Mapping[identity.EntrantId, Hashable]
) -> list[Person]:
    found = defaultdict(list)
    for entrant in sorted(chain(*by_event), key=lambda e: (e.event.date, e.pk), reverse=True):
        if key := person.get((entrant.event.slug, str(entrant.number))):
            found[key].append(entrant)
        elif entrant.status == Entrant.Status.ACTIVE:  # Nothing of the event is public yet.
            found[entrant.person_key or entrant.pk].append(entrant)
    people = [person for person in map(Person, found.values()) if not person.erased]
    return sorted(people, key=lambda person: plain_name(person.names[0]))


def people_named(user: User, search: str) -> list[Person]:
    """Those with any of these words in a name, or all for no words."""
    words = [plain_name(word) for word in search.split()]
    return [
        person
        for person in people_of(user)
        if not words or any(word in plain_name(name) for word in words for name in person.names)
    ]


def person_with(user: User, entrant_id: int) -> Person:
    for person in people_of(user):
        if person.has([entrant_id]):
            return person
    raise NotFound(_("There is no such player."))


@transaction.atomic
def merge_people(*, user: User, entrant_ids: Collection[int]) -> Person:
    """Make one person of the people who hold these entrants."""
    chosen = [person for person in people_of(user) if person.has(entrant_ids)]
    merged = Person([entrant for person in chosen for entrant in person.entrants])
    entrants = _stored(merged)
    if not set(entrant_ids) <= {entrant.pk for entrant in entrants}:
        raise NotFound(_("There is no such player."))
    if len(set(entrant_ids)) < 2:
        raise Invalid(_("Tick at least two people."))
    if len({entrant.user_id for entrant in entrants} - {None}) > 1:
        raise Conflict(_("Two different accounts have claimed these players."))
    seen: dict[int, Entrant] = {}
    for entrant in entrants:
        other = seen.setdefault(entrant.event_id, entrant)
        if other != entrant and not entrant.event.casual:
            message = _("%(one)s and %(other)s both played in %(event)s, so they are two people.")
            raise Conflict(message % {"one": other, "other": entrant, "event": entrant.event})
    if len(chosen) > 1:
        _give_keys(user, [entrants], "people-merged")
    return merged


@transaction.atomic
def part_person(*, user: User, stays: int, leaving: Collection[int]) -> None:
    """Make another person of the `leaving` entrants of whoever holds the entrant `stays`."""
    entrants = _stored(person_with(user, stays))
    parts = [[e for e in entrants if (e.pk in leaving) == goes] for goes in (False, True)]
    if Entrant.objects.filter(pk__in=leaving, event__in=organized_by(user)).count() < len(leaving):
        raise NotFound(_("There is no such player."))
    if not leaving or not parts[0] or stays in leaving:
        raise Invalid(_("Tick some of the events, but not all."))
    if all(any(entrant.user_id for entrant in part) for part in parts):
        raise Conflict(_("One account has claimed both. Only its holder can give a claim up."))
    if parts[1]:
        _give_keys(user, parts, "people-parted")


def _stored(person: Person) -> list[Entrant]:
    rows = Entrant.objects.select_related("event").in_bulk(person.ids)
    return [rows[entrant.pk] for entrant in person.entrants if entrant.pk in rows]


def _give_keys(user: User, people: Sequence[Sequence[Entrant]], action: str) -> None:
    keys = {entrant: key for person in people for key in [uuid4()] for entrant in person}
    for entrant in sorted(keys, key=lambda entrant: entrant.event_id):
        event = entrant.event
        lock(event)
        Entrant.objects.filter(pk=entrant.pk).update(person_key=keys[entrant])
        record(event, actor_for(event, user), action, players=[entrant])
        announce(event)
