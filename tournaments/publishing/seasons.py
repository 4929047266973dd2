"""A season's table, worked out from the final standings of its events."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.publishing.models import Season
from tournaments.publishing.public import Entrant, PublicEvent, placed_on_merit
from tournaments.rules import Standing
from tournaments.selectors import plain_name


@dataclass
class Finish:
    event: PublicEvent
    entrant: Entrant
    place: int
    points: int
    counted: bool = True


@dataclass
class SeasonRow:
    """Players who are level on points and on every finish share a rank."""

    finishes: list[Finish]
    rank: int = 0

    @property
    def entrant(self) -> Entrant:
        """The entry that names the row: the latest, and one with a profile if there is one."""
        return max((f.entrant for f in reversed(self.finishes)), key=lambda e: bool(e.profile))

    @property
    def points(self) -> int:
        return sum(finish.points for finish in self.finishes if finish.counted)


def counts_in_season(event: PublicEvent) -> bool:
    return event.finished_at is not None and bool(event.standings)


def season_table(season: Season, events: Sequence[PublicEvent]) -> list[SeasonRow]:
    """`events` are the season's, oldest first. Only those that are final count."""
    finishes = []
    for event in filter(counts_in_season, events):
        placed = [row for row in event.standings if placed_on_merit(row) and row.rounds]
        for place, standing in enumerate(placed, start=1):
            points = _points(season, standing, place, len(placed))
            finishes.append(Finish(event, event.entrants[standing.player.id], place, points))

    rows = [SeasonRow(group) for group in _by_person(finishes)]
    for row in rows:
        best = sorted(row.finishes, key=lambda finish: -finish.points)
        for finish in best[season.best_of or len(best) :]:
            finish.counted = False

    def strength(row: SeasonRow) -> tuple[int, list[int]]:
        return row.points, sorted((finish.points for finish in row.finishes), reverse=True)

    rows.sort(key=lambda row: plain_name(row.entrant.label))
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


def _by_person(finishes: list[Finish]) -> list[list[Finish]]:
    """An account is one person. So is a name, unless that would put them in one event twice."""
    owners: dict[str, set[str]] = defaultdict(set)
    entered = set()
    for finish in finishes:
        if person := finish.entrant.person:
            owners[_name(finish.entrant)].add(person)
            entered.add((person, finish.event.slug))

    groups: dict[str, list[Finish]] = defaultdict(list)
    for finish in finishes:
        entrant, slug = finish.entrant, finish.event.slug
        person = entrant.person
        if not person:
            name = _name(entrant)
            person = next(iter(owners[name])) if len(owners[name]) == 1 else f"named {name}"
            if not entrant.name or (person, slug) in entered:
                person = f"entry {slug} {entrant.id}"
            entered.add((person, slug))
        groups[person].append(finish)
    return list(groups.values())


def _name(entrant: Entrant) -> str:
    name = plain_name(entrant.name)
    return f"{name} / {plain_name(entrant.club)}" if entrant.namesake else name
