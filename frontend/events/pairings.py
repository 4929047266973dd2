"""A round's tables as rows of the desk. There can be a thousand, so each is worked out once,
and is kept until its table changes.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.utils.translation import get_language

from tournaments import selectors
from tournaments.models import Entrant, Event, Report, Round, Table
from tournaments.models.event import MOST_PLAYERS
from tournaments.notices.lines import stored_table_line
from tournaments.rules import Scoring
from tournaments.slips import outcome

_REPORTED = ("side", "score_a", "score_b", "ending", "winner", "stand_in")


@dataclass(frozen=True)
class PairedPlayer:
    name: str
    number: str
    won: bool
    standing: str  # their seed in the cut; in a Swiss draft, their points so far
    status: str  # unless they are playing


@dataclass(frozen=True, eq=False)
class PairingRow:
    table: Table
    id: str
    number: str
    seats: list[PairedPlayer]
    scores: str
    points: str
    is_game: bool
    is_out: bool
    report: Report | None
    disputed: bool

    @property
    def entrants(self) -> str:
        return " ".join(seat.number for seat in self.seats)

    @cached_property
    def line(self) -> str:
        return stored_table_line(self.table)


def rows_of(event: Event, round: Round) -> list[PairingRow]:
    """A league's rows have no due date here: see `rows_at`."""
    seatings = selectors.seatings_of(event, round)
    reports = defaultdict(list)
    at_tables_out = Report.objects.filter(table__round=round, table__result=None)
    for table_id, *report in at_tables_out.values_list("table", *_REPORTED):
        reports[table_id].append(tuple(report))
    points: dict[str, int] = {}
    if round.draft and not (round.in_cut or event.plays_in_pools) and round.number > 1:
        order, _games = selectors.standings_before(event, round.number)
        points = {standing.player.id: standing.tp for standing in order}
    scoring, language = event.scoring_rules, get_language()
    return [
        _kept_row(
            seating,
            tuple(reports[seating.id]),
            tuple(points.get(str(one.number), "") for one in (seating.a, seating.b) if one),
            scoring,
            language,
        )
        for seating in seatings
    ]


@lru_cache(2 * MOST_PLAYERS)
def _kept_row(
    seating: selectors.Seating,
    reported: tuple[tuple[object, ...], ...],
    points: tuple[int | str, ...],
    scoring: Scoring,
    _language: str,
) -> PairingRow:
    reports = [Report(**dict(zip(_REPORTED, report, strict=True))) for report in reported]
    return _row(scoring, seating.as_table(), reports, points)


def rows_at(event: Event, tables: Iterable[Table]) -> list[PairingRow]:
    """For tables of any rounds. Prefetch their `reports`."""
    scoring = event.scoring_rules
    return [_row(scoring, t, list(t.reports.all()) if t.is_out else [], ("", "")) for t in tables]


def _row(
    scoring: Scoring, table: Table, reports: Sequence[Report], points: Sequence[int | str]
) -> PairingRow:
    result, in_cut = table.result, table.round.in_cut
    scored = outcome(result.slip, scoring) if result and not in_cut else None
    seats = [
        PairedPlayer(
            name=entrant.label,
            number=entrant.player,
            won=result is not None and side == result.winner,
            standing=str(entrant.cut_seed if in_cut else so_far),
            status="" if entrant.status == Entrant.Status.ACTIVE else entrant.get_status_display(),
        )
        for side, entrant, so_far in zip("ab", table.players, points, strict=False)
    ]
    return PairingRow(
        table=table,
        id=str(table.pk),
        number=str(table.number or "–"),
        seats=seats,
        scores=str(result or ""),
        points=f"{scored.points_a}–{scored.points_b}" if scored else "",
        is_game=table.is_game,
        is_out=table.is_out,
        report=reports[0] if reports else None,
        disputed=selectors.disagree(reports),
    )
