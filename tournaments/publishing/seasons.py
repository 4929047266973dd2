"""A season's table, worked out from the final standings of its events."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.publishing import identity
from tournaments.publishing.models import Season
from tournaments.publishing.public_event import PublicEntrant, PublicEvent, placed_on_merit
from tournaments.rules import Standing
from tournaments.selectors import plain_name


@dataclass
class Finish:
    event: PublicEvent
    entrant: PublicEntrant
    place: int
    points: int
    counted: bool = True


@dataclass
class SeasonRow:
    """Players who are level on points and on every finish share a rank."""

    finishes: list[Finish]
    entrant: PublicEntrant  # the entrant that names the row
    label: str
    rank: int = 0

    @property
    def points(self) -> int:
        return sum(finish.points for finish in self.finishes if finish.counted)


def counts_in_season(event: PublicEvent) -> bool:
    return event.finished_at is not None and bool(event.standings)


def season_table(season: Season, events: Sequence[PublicEvent]) -> list[SeasonRow]:
    """`events` are the season's, oldest first. Only those that are final count."""
    events = list(filter(counts_in_season, events))
    finishes = []
    for event in events:
        placed = [row for row in event.standings if placed_on_merit(row) and row.rounds]
        for place, standing in enumerate(placed, start=1):
            points = _points(season, standing, place, len(placed))
            finishes.append(Finish(event, event.entrants[standing.player.id], place, points))

    groups = _by_person(events, finishes)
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
    rows.sort(key=strength, reverse=True)
    for index, row in enumerate(rows):
        level = index and strength(rows[index - 1]) == strength(row)
        row.rank = rows[index - 1].rank if level else index + 1
    return rows


def _points(season: Season, standing: Standing, place: int, field: int) -> int:
    for_place: int = season.place_points[place - 1] if place <= len(season.place_points) else 0
    return (
        for_place
        + season.attendance_points
        + season.win_points * standing.wins
        + season.tp_points * standing.tp
        + season.field_points * (field - place)
    )


def _by_person(events: Sequence[PublicEvent], finishes: list[Finish]) -> list[list[Finish]]:
    person = identity.people(events)
    groups = defaultdict(list)
    for finish in finishes:
        groups[person[finish.event.slug, finish.entrant.id]].append(finish)
    return list(groups.values())
