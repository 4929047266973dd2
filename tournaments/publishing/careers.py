"""A profile's history, head-to-head records, factions and replays, and the ladder of ratings."""

from collections import defaultdict
from dataclasses import dataclass, field

from runewars_core.engine.cards import faction_name
from runewars_core.engine.catalogue.model import Faction
from tournaments.publishing import identity
from tournaments.publishing.head_to_head import (
    Meeting,
    WinLoss,
    by_opponent,
    most_played_first,
    public_casual_meetings,
)
from tournaments.publishing.models import Profile
from tournaments.publishing.public_event import PublicEntrant, PublicEvent, PublicTable
from tournaments.publishing.ratings import Rating, ratings
from tournaments.publishing.selectors import counted_events, listed_profiles
from tournaments.selectors import plain_name


@dataclass(frozen=True)
class Appearance:
    event: PublicEvent
    entrant: PublicEntrant
    place: int | None
    record: WinLoss
    rating: int | None


@dataclass(frozen=True)
class Recorded:
    event: PublicEvent
    table: PublicTable
    opponent: PublicEntrant


@dataclass
class Career:
    """Newest first. A simulated event is in the history and replays, and in no figure."""

    profile: Profile
    rating: Rating | None
    history: list[Appearance] = field(default_factory=list)
    opponents: list[WinLoss] = field(default_factory=list)
    factions: list[WinLoss] = field(default_factory=list)
    replays: list[Recorded] = field(default_factory=list)

    @property
    def has_draws(self) -> bool:
        return any(opponent.draws for opponent in self.opponents)


@dataclass(frozen=True)
class Rung:
    profile: Profile
    rating: Rating | None
    rank: int | None


def career_of(profile: Profile) -> Career:
    real, ties = counted_events(), identity.read_ties()
    person, rated = str(profile.user_id), ratings(real, ties)
    career = Career(profile, rated.of(person))
    meetings = []
    factions: dict[Faction, WinLoss] = defaultdict(WinLoss)
    for event in sorted([*real, *counted_events(simulated=True)], key=lambda event: event.date):
        claimed = ties.accounts_in(event)
        if person not in claimed.values():
            continue
        mine = (event.entrants.get(id_) for id_, whose in claimed.items() if whose == person)
        me = next((entrant for entrant in mine if entrant and entrant.name), None)
        if me is None or not event.started:
            continue
        record = WinLoss()
        for table in event.tables_of[me.id]:
            other = table.b if table.a is me else table.a
            if other and table.replay:
                career.replays.insert(0, Recorded(event, table, other))
            if other is None or not table.fought:
                continue
            won = None if table.drawn else table.winner is me
            record.add(won)
            if event.counts(table) and not event.simulated:
                meetings.append(Meeting(event, me, other, won))
                if (army := event.fielded(table, me)).faction:
                    factions[army.faction].add(won)
        standing = event.standing_of.get(me.id)
        after = rated.of(person, after=event)
        place = standing.rank if standing else None
        career.history.insert(
            0, Appearance(event, me, place, record, after.value if after else None)
        )
    career.opponents = by_opponent([*public_casual_meetings(person, real, ties), *meetings], ties)
    for faction, tally in factions.items():
        tally.name = faction_name(faction)
    career.factions = most_played_first(factions.values())
    return career


def ladder(search: str = "") -> list[Rung]:
    """The listed profiles, the highest rating first and the unrated last."""
    rated = ratings(counted_events(), identity.read_ties())
    pairs = [(profile, rated.of(str(profile.user_id))) for profile in listed_profiles()]
    pairs.sort(key=lambda p: (p[1] is None, -p[1].value if p[1] else 0, plain_name(p[0].name)))
    wanted = plain_name(search)
    return [
        Rung(profile, rating, place if rating else None)
        for place, (profile, rating) in enumerate(pairs, start=1)
        if not wanted or wanted in plain_name(profile.name)
    ]
