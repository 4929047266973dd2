"""A round's tables as rows of the desk. There can be a thousand, so each is worked out once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tournaments import selectors
from tournaments.models import Entrant, Event, Report, Round, Table
from tournaments.rules import Scoring
from tournaments.slips import outcome


@dataclass(frozen=True)
class PairedPlayer:
    name: str
    number: str
    won: bool
    standing: str  # their seed in the cut; in a Swiss draft, their points so far
    status: str  # unless they are playing


@dataclass(frozen=True)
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


def rows_of(event: Event, round: Round) -> list[PairingRow]:
    tables = selectors.seating_of(event, round)
    reports = selectors.open_reports(round)
    points = {}
    if round.draft and not (round.in_cut or event.plays_in_pools) and round.number > 1:
        order, _games = selectors.standings_before(event, round.number)
        points = {standing.player.id: standing.tp for standing in order}
    scoring = event.scoring_rules
    return [_row(scoring, table, reports.get(table.pk, []), points) for table in tables]


def rows_at(event: Event, tables: Iterable[Table]) -> list[PairingRow]:
    """For tables of any rounds. Prefetch their `reports`."""
    scoring = event.scoring_rules
    return [_row(scoring, t, list(t.reports.all()) if t.is_out else [], {}) for t in tables]


def _row(
    scoring: Scoring, table: Table, reports: Sequence[Report], points: Mapping[str, int]
) -> PairingRow:
    result, in_cut = table.result, table.round.in_cut
    scored = outcome(result.slip, scoring) if result and not in_cut else None
    seats = [
        PairedPlayer(
            name=entrant.label,
            number=entrant.player,
            won=result is not None and side == result.winner,
            standing=str(entrant.cut_seed if in_cut else points.get(entrant.player, "")),
            status="" if entrant.status == Entrant.Status.ACTIVE else entrant.get_status_display(),
        )
        for side, entrant in zip("ab", table.players, strict=False)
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
