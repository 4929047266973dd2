"""The public side of an event as data files. Each results file can be imported again."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from msgspec.structs import replace

from runewars_core.site.refusals import NotFound
from tournaments.files import (
    MEDIA_TYPES,
    Results,
    standings_rows,
    write_csv,
    write_results,
    write_scoring,
)
from tournaments.files.export import Cell, Form, Rows
from tournaments.publishing.awards import awards_of
from tournaments.publishing.public_event import PublicEvent, PublicTable
from tournaments.rules import Ending, Stage, Standing, TableResult

FORMS: tuple[Form, ...] = ("csv", "xlsx", "json")


def data_files(event: PublicEvent) -> dict[str, Callable[[], bytes]]:
    """The files that the organizer's choices allow, by name. Each is written when it is called."""
    if not event.standings:
        return {}
    files = {
        "standings.csv": lambda: write_csv(standings_rows(_named(event))),
        "scoring.toml": lambda: write_scoring(event.scoring).encode(),
    }
    if awards_of(event):
        files["awards.csv"] = lambda: write_csv(_award_rows(event))
    if any(table.game for table in event.tables):
        files |= {f"results.{form}": _results_writer(event, form) for form in FORMS}
    if event.league and event.rounds:
        files["fixtures.csv"] = lambda: write_csv([_fixture_row(event, t) for t in event.tables])
    return files


def data_file(event: PublicEvent, name: str) -> tuple[bytes, str]:
    """A file's content and its media type."""
    write = data_files(event).get(name)
    if write is None:
        raise NotFound(_("There is no such file, or the organizer has not made it public."))
    return write(), MEDIA_TYPES.get(name.rpartition(".")[2], "text/plain; charset=utf-8")


def _results_writer(event: PublicEvent, form: Form) -> Callable[[], bytes]:
    def write() -> bytes:
        standings = _named(event)
        players = sorted((row.player for row in standings), key=lambda player: int(player.id))
        qualified = sorted((row for row in standings if row.cut_round), key=lambda r: r.swiss_rank)
        results = Results(
            tuple(players),
            _games(event),
            event.scoring,
            event.name,
            seeds=tuple(row.player.id for row in qualified),
            factions={e.id: e.faction for e in event.players if e.faction},
        )
        return write_results(results, form, standings=standings, awards=_award_rows(event))

    return write


def _award_rows(event: PublicEvent) -> Rows:
    return [
        {
            "award": title,
            "player": entrant.name or entrant.label,
            "faction": faction,
            "id": entrant.id,
        }
        for title, entrant, faction in awards_of(event)
    ]


def _fixture_row(event: PublicEvent, table: PublicTable) -> dict[str, Cell]:
    round, game = event.round_of[table.round], table.game
    stage = round.league_stage
    return {
        "round": round.number,
        "pool": table.a.pool_name if round.stage is Stage.SWISS else round.name,
        "due": table.due_at.astimezone(event.zone).isoformat(" ", "minutes")
        if table.due_at
        else None,
        "player_a": table.a.label,
        "player_b": table.b.label if table.b else None,
        "score_a": game.score_a if game and table.fought else None,
        "score_b": game.score_b if game and table.fought else None,
        "ending": game.ending.value if game else None,
        "stage": stage.name if stage else None,
        "points_limit": stage.points_limit if stage else None,
        "scenario": round.scenario,
    }


def _games(event: PublicEvent) -> tuple[TableResult, ...]:
    """Every result, and an unpaired loss for a qualifier who left, to keep them in the cut."""
    games = [table.game for table in event.tables if table.game]
    cut = [game for game in games if game.stage is Stage.CUT]
    seen = {player for game in cut for player in game.players}
    return (
        *games,
        *(
            TableResult(first.round, row.player.id, ending=Ending.ABSENT, stage=Stage.CUT)
            for first in cut[:1]
            for row in event.standings
            if row.eliminated and row.player.id not in seen
        ),
    )


def _named(event: PublicEvent) -> list[Standing]:
    return [
        row
        if row.player.name
        else replace(row, player=replace(row.player, name=event.entrants[row.player.id].label))
        for row in event.standings
    ]
