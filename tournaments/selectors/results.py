"""Standings and the bracket, derived afresh from confirmed results in a fixed number of queries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from runewars_core.site.refusals import Conflict, Invalid
from tournaments.cache import StampedCache
from tournaments.models import Entrant, Event, Report, Result, Round, Table
from tournaments.models.entrant import label_of
from tournaments.permissions import Actor, Permission, allows
from tournaments.rules import (
    Bracket,
    Ending,
    GamePoints,
    Player,
    Stage,
    Standing,
    Status,
    TableResult,
    draw_bracket,
    rank,
)
from tournaments.slips import Slip, if_scored_instead, outcome, settle

_ENDINGS = {ending.value: ending for ending in Ending}
_STAGES = {stage.value: stage for stage in Stage}


@dataclass(frozen=True)
class RankChange:
    """What a correction would do to one player."""

    before: Standing
    after: Standing


@dataclass(frozen=True)
class ResultPreview:
    """What saving a slip would come to."""

    slip: Slip  # settled
    outcome: GamePoints
    if_scored_instead: GamePoints | None
    moves: list[RankChange]


def preview_result(event: Event, actor: Actor, table: Table, slip: Slip) -> ResultPreview:
    if not table.is_game:
        raise Conflict(_("There is no game at that table."))
    scoring = event.scoring_rules
    final = settle(slip, scoring)
    correcting = table.result_id and allows(event, actor, Permission.CORRECT)
    moves = _moves_if(event, [table.as_game(final)]) if correcting else []
    return ResultPreview(final, outcome(final, scoring), if_scored_instead(slip, scoring), moves)


def typed_by_staff(tables: Sequence[Table]) -> set[Table]:
    """Those whose first result was copied from paper or a file, and that no report bears out."""
    said = {(r.table_id, r.score_a, r.score_b) for r in Report.objects.filter(table__in=tables)}
    return {
        table
        for table in tables
        if (result := table.result)
        and result.source in (Result.Source.STAFF, Result.Source.IMPORT)
        and not result.replaces_id
        and (table.pk, result.score_a, result.score_b) not in said
    }


def tables_to_reverse(round: Round, numbers: Sequence[int]) -> list[Table]:
    decided = round.tables.filter(number__in=numbers, result__isnull=False)
    tables = list(decided.select_related("a", "b", "result"))
    if not tables or len(tables) != len(set(numbers)):
        raise Invalid(_("Choose tables that have a result."), field="numbers")
    return tables


def preview_reversal(event: Event, round: Round, numbers: Sequence[int]) -> list[RankChange]:
    """What giving each player the other's score at these tables would do to the standings."""
    tables = tables_to_reverse(round, numbers)
    return _moves_if(event, [t.as_game(t.result.slip.reversed()) for t in tables if t.result])


def results_of(event: Event) -> tuple[list[Player], list[TableResult]]:
    """Everyone who takes part, and every confirmed result of a published round."""
    players, games, _seeds = _load(event)
    return players, games


def standings(event: Event) -> list[Standing]:
    players, games, seeds = _load(event)
    return rank(players, games, event.scoring_rules, cut=seeds)


def ranks_of(event: Event) -> dict[str, tuple[int, int]]:
    """Each player's rank and the size of the field. Every phone asks at once, so this is cached.

    Until a league is over, the field is the player's pool.
    """
    return _ranks.get_or_set(event.pk, event.stamp, lambda: _places(event))


_ranks = StampedCache[dict[str, tuple[int, int]]](100)


def _places(event: Event) -> dict[str, tuple[int, int]]:
    rows = standings(event)
    if event.finished_at or not event.is_league:
        return {row.player.id: (row.rank, len(rows)) for row in rows}
    sizes = Counter(row.player.pool for row in rows)
    return {row.player.id: (row.pool_rank, sizes[row.player.pool]) for row in rows}


def standings_before(event: Event, number: int) -> tuple[list[Standing], list[TableResult]]:
    """The Swiss order going into a round, and the games behind it."""
    players, games, _seeds = _load(event)
    earlier = [game for game in games if game.round < number and game.stage is Stage.SWISS]
    return rank(players, earlier, event.scoring_rules), earlier


def bracket_of(event: Event) -> Bracket | None:
    """The bracket, once its first round is published."""
    players, games, seeds = _load(event)
    return draw_bracket(players, games, seeds, event.cut_lines) if seeds else None


def seeds_of(event: Event) -> list[str]:
    """The cut as it was seeded, in a draft too."""
    seeded = event.entrants.filter(cut_seed__isnull=False).order_by("cut_seed")
    return [str(number) for number in seeded.values_list("number", flat=True)]


def _moves_if(event: Event, changed: Sequence[TableResult]) -> list[RankChange]:
    """Whose rank, points or margin would change with these results: their own players first."""
    players, games, seeds = _load(event)
    replaced = {(game.round, game.players) for game in changed}
    concerned = {player for game in changed for player in game.players}
    others = [game for game in games if (game.round, game.players) not in replaced]
    scoring = event.scoring_rules
    before = {row.player.id: row for row in rank(players, games, scoring, cut=seeds)}
    moves = (
        RankChange(before[row.player.id], row)
        for row in rank(players, [*others, *changed], scoring, cut=seeds)
    )
    return [
        move
        for move in sorted(moves, key=lambda move: move.after.player.id not in concerned)
        if (move.before.rank, move.before.tp, move.before.mov)
        != (move.after.rank, move.after.tp, move.after.mov)
    ]


def _load(event: Event) -> tuple[list[Player], list[TableResult], list[str]]:
    # Plain rows: building models would take several times as long as the ranking.
    rounds = {
        pk: (number, _STAGES[stage])
        for pk, number, stage in event.rounds.filter(published_at__isnull=False).values_list(
            "pk", "number", "stage"
        )
    }
    rows = list(
        event.tables.filter(round__in=rounds)
        .order_by("round_id", "number", "id")
        .values_list(
            *("round_id", "number", "kind", "a_id", "b_id"),
            *("result__score_a", "result__score_b", "result__ending", "result__winner"),
        )
    )
    # Entrants are read last, and are never deleted, so each table's players are among them.
    read = ("pk", "number", "name", "lot", "club", "status", "checked_in", "pool", "cut_seed")
    entrants: list[Any] = list(event.entrants.values_list(*read, named=True))
    ids = {entrant.pk: str(entrant.number) for entrant in entrants}
    games = []
    seated: set[int | None] = set()
    for round_id, table, kind, a, b, score_a, score_b, ending, side in rows:
        number, stage = rounds[round_id]
        seated.update((a, b))
        if b is None:
            games.append(TableResult(round=number, a=ids[a], ending=_ENDINGS[kind], stage=stage))
        elif ending:
            games.append(
                TableResult(
                    round=number,
                    a=ids[a],
                    b=ids[b],
                    score_a=score_a,
                    score_b=score_b,
                    ending=_ENDINGS[ending],
                    winner=ids[a] if side == "a" else ids[b] if side else None,
                    stage=stage,
                    table=table or 0,
                )
            )
    players = [
        Player(
            id=ids[entrant.pk],
            name=label_of(entrant.number, entrant.name, namesake=False),
            lot=entrant.lot,
            club=entrant.club,
            status=Status(entrant.status),
            pool=pool_of(event, entrant),
        )
        for entrant in entrants
        if entrant.pk in seated or to_be_paired(event, entrant)
    ]
    seeds = []
    if any(stage is Stage.CUT for _number, stage in rounds.values()):
        seeded = sorted(
            (entrant.cut_seed, ids[entrant.pk]) for entrant in entrants if entrant.cut_seed
        )
        seeds = [player for _seed, player in seeded]
    return players, games, seeds


def pool_of(event: Event, entrant: Entrant) -> int:
    """0 unless the event has several."""
    return (entrant.pool or 0) if event.plays_in_pools and event.pools > 1 else 0


def to_be_paired(event: Event, entrant: Entrant) -> bool:
    present = entrant.checked_in or not event.requires_check_in
    return entrant.status == Entrant.Status.ACTIVE and present
