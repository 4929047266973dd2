"""Who has beaten whom, in events and in casual games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from runewars_core.site.accounts.trust import trusted_users
from runewars_core.site.models import User
from tournaments.models import CasualGame, Event, Staff
from tournaments.publishing import identity
from tournaments.publishing.load_events import public_events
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


@dataclass(frozen=True)
class Meeting:
    """A game from one player's side. `won` is None for a draw."""

    event: PublicEvent
    player: PublicEntrant
    opponent: PublicEntrant
    won: bool | None


@dataclass(frozen=True)
class Rivalries:
    total: WinLoss
    opponents: list[WinLoss]


def most_played_first(tallies: Iterable[WinLoss]) -> list[WinLoss]:
    return sorted(tallies, key=lambda tally: (-tally.games, plain_name(tally.name)))


def by_opponent(meetings: Sequence[Meeting]) -> list[WinLoss]:
    person = identity.people(list({m.event.slug: m.event for m in meetings}.values()))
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


def public_casual_meetings(account: str, events: Sequence[PublicEvent]) -> list[Meeting]:
    """An account's casual games at the organizers whose `events` it played in, if they are shown.

    Nobody claims a casual game, so a name is matched only within its own organizer's events.
    """
    organizers = Staff.objects.filter(role=Staff.Role.ORGANIZER, user__in=trusted_users())
    showing = organizers.filter(event__casual=True, event__listed=True).values("user")
    organizer_of = dict(organizers.filter(user__in=showing).values_list("event__slug", "user"))
    holders = public_events(Event.with_casual.filter(casual=True, slug__in=organizer_of))
    claimed = {slug for (slug, _id), whose in identity.accounts(events).items() if whose == account}
    meetings = []
    for holder in holders:
        own = [e for e in events if organizer_of.get(e.slug) == organizer_of[holder.slug]]
        if any(event.slug in claimed for event in own):
            person = identity.people([*own, holder])
            meetings += [
                meeting
                for meeting in _casual_meetings(holder)
                if meeting.player.name and person[holder.slug, meeting.player.id] == account
            ]
    return meetings


def rivalries_at(organizer: User) -> list[Rivalries]:
    """Every named player's record against each opponent, over all of an organizer's games."""
    events = public_events(organized_by(organizer).order_by("date", "pk"))
    person = identity.people(events)
    meetings = defaultdict(list)
    appearances = defaultdict(list)
    for event in events:
        for meeting in _casual_meetings(event) if event.casual else _event_meetings(event):
            key = person[event.slug, meeting.player.id]
            meetings[key].append(meeting)
            appearances[key].append((event, meeting.player))
    named_by = {key: identity.naming(found) for key, found in appearances.items()}
    labels = dict(zip(named_by, identity.labels(list(named_by.values())), strict=True))
    rivalries = []
    for key, games in meetings.items():
        total = WinLoss(labels[key])
        against: dict[object, WinLoss] = {}
        for meeting in games:
            other = person[meeting.event.slug, meeting.opponent.id]
            against.setdefault(other, WinLoss(labels[other])).add(meeting.won)
            total.add(meeting.won)
        if named_by[key][1].name:
            rivalries.append(Rivalries(total, most_played_first(against.values())))
    return sorted(rivalries, key=lambda one: plain_name(one.total.name))


def _event_meetings(event: PublicEvent) -> list[Meeting]:
    return [
        Meeting(event, player, opponent, None if table.drawn else table.winner is player)
        for table in filter(event.counts, event.tables)
        if table.b
        for player, opponent in ((table.a, table.b), (table.b, table.a))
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
