"""A season's table, worked out from the final standings of its events."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

from django.utils.translation import get_language

from tournaments.cache import StampedCache
from tournaments.publishing import identity
from tournaments.publishing.models import SEASON_RULES, Season
from tournaments.publishing.public_event import PublicEntrant, PublicEvent, placed_on_merit
from tournaments.rules import Standing
from tournaments.selectors import plain_name


@dataclass(slots=True)
class Finish:
    event: PublicEvent
    entrant: PublicEntrant
    place: int
    points: int
    counted: bool = True


@dataclass(eq=False)
class SeasonRow:
    """Players who are level on points and on every finish share a rank."""

    finishes: list[Finish]
    entrant: PublicEntrant  # the entrant that names the row
    label: str
    rank: int = 0

    @cached_property
    def points(self) -> int:
        return sum(finish.points for finish in self.finishes if finish.counted)


_tables = StampedCache[list[SeasonRow]](50)


def counts_in_season(event: PublicEvent) -> bool:
    return event.finished_at is not None and bool(event.standings)


def season_table(season: Season, events: Sequence[PublicEvent]) -> list[SeasonRow]:
    """`events` are the season's, oldest first. Only those that are final count."""
    final, ties = list(filter(counts_in_season, events)), identity.read_ties()
    rules = [copy(getattr(season, name)) for name in SEASON_RULES]
    stamp = [event.stamp for event in final], ties, rules
    key = season.slug, get_language()
    return _tables.get_or_set(key, stamp, lambda: _table(season, final, ties))


def _table(season: Season, events: Sequence[PublicEvent], ties: identity.Ties) -> list[SeasonRow]:
    finishes = []
    for event in events:
        placed = [row for row in event.standings if placed_on_merit(row) and row.rounds]
        for place, standing in enumerate(placed, start=1):
            points = _points(season, standing, place, len(placed))
            finishes.append(Finish(event, event.entrants[standing.player.id], place, points))

    groups = _by_person(events, finishes, ties)
    named_by = [identity.naming([(f.event, f.entrant) for f in group]) for group in groups]
    rows = [
        SeasonRow(group, entrant, label)
        for group, (_, entrant), label in zip(
            groups, named_by, identity.labels(named_by), strict=True
        )
    ]
    for row in rows:
        best = sorted(row.finishes, key=lambda finish: -finish.points)
        for finish in best[season.best_of or len(best) :]:
            finish.counted = False

    def strength(row: SeasonRow) -> tuple[int, list[int]]:
        return row.points, sorted((finish.points for finish in row.finishes), reverse=True)

    rows.sort(key=lambda row: plain_name(row.label))
    ranked = sorted(((strength(row), row) for row in rows), key=itemgetter(0), reverse=True)
    for index, (own, row) in enumerate(ranked):
        above, neighbour = ranked[index - 1]
        row.rank = neighbour.rank if index and own == above else index + 1
    return [row for _strength, row in ranked]


def _points(season: Season, standing: Standing, place: int, field: int) -> int:
    for_place: int = season.place_points[place - 1] if place <= len(season.place_points) else 0
    return (
        for_place
        + season.attendance_points
        + season.win_points * standing.wins
        + season.tp_points * standing.tp
        + season.field_points * (field - place)
    )


def _by_person(
    events: Sequence[PublicEvent], finishes: list[Finish], ties: identity.Ties
) -> list[list[Finish]]:
    person = identity.people(events, ties)
    groups = defaultdict(list)
    for finish in finishes:
        groups[person[finish.event.slug, finish.entrant.id]].append(finish)
    return list(groups.values())
