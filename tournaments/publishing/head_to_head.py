"""Who has beaten whom, in events and in casual games."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import get_language

from runewars_core.site.accounts.trust import trusted_users
from runewars_core.site.models import User
from tournaments.cache import StampedCache
from tournaments.models import CasualGame, Event, Staff
from tournaments.publishing import identity
from tournaments.publishing.load_events import public_events_in
from tournaments.publishing.public_event import PublicEntrant, PublicEvent
from tournaments.rules.records import show_record
from tournaments.selectors import plain_name
from tournaments.selectors.history import organized_by


@dataclass
class WinLoss:
    name: str = ""
    profile: str = ""
    wins: int = 0
    losses: int = 0
    draws: int = 0

    def add(self, won: bool | None) -> None:
        """`won` is None for a draw."""
        self.wins += won is True
        self.losses += won is False
        self.draws += won is None

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def win_loss(self) -> str:
        return show_record(self.wins, self.losses, self.draws)


class Meeting(NamedTuple):
    """A game from one player's side. `won` is None for a draw."""

    event: PublicEvent
    player: PublicEntrant
    opponent: PublicEntrant
    won: bool | None


def most_played_first(tallies: Iterable[WinLoss]) -> list[WinLoss]:
    return sorted(tallies, key=lambda tally: (-tally.games, plain_name(tally.name)))


def by_opponent(meetings: Sequence[Meeting], ties: identity.Ties) -> list[WinLoss]:
    person = identity.people(list({m.event.slug: m.event for m in meetings}.values()), ties)
    rivals = defaultdict(list)
    for meeting in meetings:
        rivals[person[meeting.event.slug, meeting.opponent.id]].append(meeting)
    named_by = [identity.naming([(m.event, m.opponent) for m in met]) for met in rivals.values()]
    tallies = []
    for met, (_, other), label in zip(
        rivals.values(), named_by, identity.labels(named_by), strict=True
    ):
        tallies.append(WinLoss(label, other.profile))
        for meeting in met:
            tallies[-1].add(meeting.won)
    return most_played_first(tallies)


def public_casual_meetings(
    account: str, events: Sequence[PublicEvent], ties: identity.Ties
) -> list[Meeting]:
    """An account's casual games at the organizers whose `events` it played in, if they are shown.

    Nobody claims a casual game, so a name is matched only within its own organizer's events.
    """
    organizers = Staff.objects.filter(role=Staff.Role.ORGANIZER, user__in=trusted_users())
    showing = organizers.filter(event__casual=True, event__listed=True).values("user")
    organizer_of = dict(organizers.filter(user__in=showing).values_list("event__slug", "user"))
    holders = public_events_in(Event.with_casual.filter(casual=True, slug__in=organizer_of))
    meetings = []
    for holder in holders:
        own = [e for e in events if organizer_of.get(e.slug) == organizer_of[holder.slug]]
        if any(account in ties.accounts_in(event).values() for event in own):
            person = identity.people([*own, holder], ties)
            meetings += [
                meeting
                for meeting in _casual_meetings(holder)
                if meeting.player.name and person[holder.slug, meeting.player.id] == account
            ]
    return meetings


class _Named(NamedTuple):
    label: str
    erased: bool
    entrants: list[identity.EntrantId]


class _History(NamedTuple):
    """All of one organizer's games."""

    events: Mapping[str, PublicEvent]
    casual: Mapping[identity.EntrantId, list[Meeting]]
    person: Mapping[identity.EntrantId, Hashable]
    named: Mapping[Hashable, _Named]

    def has_played(self, entrant: identity.EntrantId) -> bool:
        return entrant[1] in self.events[entrant[0]].wins_losses_draws or entrant in self.casual


@dataclass(frozen=True)
class Rivalries:
    """One person's records. Each is summed when it is asked for, as a page shows few of them."""

    name: str
    _entrants: list[identity.EntrantId]
    _history: _History

    @cached_property
    def total(self) -> WinLoss:
        events, casual = self._history.events, self._history.casual
        records = [events[slug].wins_losses_draws.get(id_) for slug, id_ in self._entrants]
        total = WinLoss(self.name, "", *map(sum, zip(*filter(None, records), strict=True)))
        for entrant in casual.keys() & self._entrants:
            for meeting in casual[entrant]:
                total.add(meeting.won)
        return total

    @cached_property
    def opponents(self) -> list[WinLoss]:
        events, casual, person, named = self._history
        against: dict[Hashable, WinLoss] = {}
        for slug, id_ in self._entrants:
            for meeting in casual.get((slug, id_)) or _event_meetings(events[slug], id_):
                other = person[slug, meeting.opponent.id]
                against.setdefault(other, WinLoss(named[other].label)).add(meeting.won)
        return most_played_first(against.values())


_named = StampedCache[dict[Hashable, _Named]](20)


def rivalries_at(organizer: User) -> list[Rivalries]:
    """Every named player's record against each opponent, over all of an organizer's games."""
    events = public_events_in(organized_by(organizer).order_by("date", "pk"))
    ties = identity.read_ties()
    person = identity.people(events, ties)
    named = _named.get_or_set(
        (organizer.pk, get_language()),
        identity.rosters(events, ties),
        lambda: _by_label(events, person),
    )
    casual = defaultdict(list)
    for holder in (event for event in events if event.casual):
        for meeting in _casual_meetings(holder):
            casual[holder.slug, meeting.player.id].append(meeting)
    history = _History({event.slug: event for event in events}, casual, person, named)
    return [
        Rivalries(one.label, one.entrants, history)
        for one in named.values()
        if not one.erased and any(map(history.has_played, one.entrants))
    ]


def _by_label(
    events: Sequence[PublicEvent], person: Mapping[identity.EntrantId, Hashable]
) -> dict[Hashable, _Named]:
    appearances = defaultdict(list)
    for event in events:
        for entrant in event.entrants.values():
            appearances[person[event.slug, entrant.id]].append((event, entrant))
    named_by = [identity.naming(found) for found in appearances.values()]
    named = [
        (key, _Named(label, not entrant.name, [(event.slug, one.id) for event, one in found]))
        for (key, found), (_, entrant), label in zip(
            appearances.items(), named_by, identity.labels(named_by), strict=True
        )
    ]
    return dict(sorted(named, key=lambda pair: plain_name(pair[1].label)))


def _event_meetings(event: PublicEvent, id_: str) -> list[Meeting]:
    return [
        Meeting(event, player, opponent, None if table.drawn else table.winner is player)
        for table in filter(event.counts, event.tables_of[id_])
        if table.b
        for player, opponent in ((table.a, table.b), (table.b, table.a))
        if player.id == id_
    ]


def _casual_meetings(holder: PublicEvent) -> list[Meeting]:
    games = CasualGame.objects.filter(event__slug=holder.slug)
    meetings = []
    for a, b, winner in games.values_list("a__number", "b__number", "winner"):
        first, second = holder.entrants.get(str(a)), holder.entrants.get(str(b))
        if first and second:  # unless they came in since the holder was read
            meetings.append(Meeting(holder, first, second, winner == "a" if winner else None))
            meetings.append(Meeting(holder, second, first, winner == "b" if winner else None))
    return meetings
