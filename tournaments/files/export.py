"""Writing results and standings. Every results file written here can be read back whole."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import openpyxl
from openpyxl.styles import Font

from runewars_core.engine.text import _
from tournaments.files.people import UNRANKED, name_key
from tournaments.files.results import FORMAT, VERSION, Results
from tournaments.files.sheets import FORMULA, clean
from tournaments.rules import (
    DEFAULT_SCORING,
    FOUGHT,
    Player,
    Stage,
    Standing,
    Status,
    TableResult,
    rank,
)
from tournaments.rules.pools import POOL_LETTERS

Cell = str | int | float | None
Form = Literal["csv", "xlsx", "json"]
Rows = Sequence[Mapping[str, Cell]]

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}
ALWAYS = ("round", "player_a", "score_a", "player_b", "score_b", "winner", "ending")


def write_results(
    results: Results, form: Form, *, standings: Sequence[Standing] | None = None, awards: Rows = ()
) -> bytes:
    """CSV holds the games; xlsx and JSON add standings and awards. All carry lots and scoring."""
    if form == "csv":
        return write_csv(_result_rows(results), ALWAYS)
    if standings is None:
        standings = rank(results.players, results.games, results.scoring, cut=results.seeds)
    if form == "xlsx":
        sheets = {_("Standings"): standings_rows(standings), _("Results"): _result_rows(results)}
        return write_xlsx({**sheets, _("Awards"): awards} if awards else sheets)
    by_id = {player.id: player for player in results.players}
    document = {
        "format": FORMAT,
        "version": VERSION,
        "title": results.title,
        "scoring": results.scoring.as_dict(),
        "standings": standings_rows(standings),
        **({"awards": awards} if awards else {}),
        "players": [{"id": p.id, "name": p.name, **_details(p)} for p in results.players],
        "games": _with_cut_size(
            [_game_row(game, results, by_id) for game in results.games], results
        ),
    }
    return json.dumps(document, ensure_ascii=False, indent=1).encode()


def standings_rows(standings: Sequence[Standing]) -> list[dict[str, Cell]]:
    any_drawn = any(standing.draws for standing in standings)
    return [
        {
            "rank": standing.rank,
            "player": standing.player.name,
            **(_in_a_league(standing) if standing.pool_rank else {}),
            "tp": standing.tp,
            "mov": standing.mov,
            "sos": float(standing.sos),
            **{k: v if isinstance(v, int) else float(v) for k, v in standing.values.items()},
            "wins": standing.wins,
            "losses": standing.losses,
            **({"draws": standing.draws} if any_drawn else {}),
            "byes": standing.byes,
            "id": standing.player.id,
        }
        for standing in standings
    ]


def _in_a_league(standing: Standing) -> dict[str, Cell]:
    pool: dict[str, Cell] = {"pool": _pool(standing.player), "pool_rank": standing.pool_rank}
    return (pool if standing.player.pool else {}) | {"played": standing.rounds}


def _pool(player: Player) -> str | None:
    return POOL_LETTERS[player.pool - 1] if player.pool else None


def _details(player: Player) -> dict[str, Cell]:
    status = {Status.DROPPED: player.status.value, Status.DISQUALIFIED: UNRANKED}
    details: dict[str, Cell] = {
        "lot": player.lot,
        "club": player.club or None,
        "status": status.get(player.status),
    }
    return details | ({"pool": _pool(player)} if player.pool else {})


def _game_row(
    game: TableResult, results: Results, players: Mapping[str, Player]
) -> dict[str, Cell]:
    names = [players[id_].name for id_ in game.players]
    namesakes = len({name_key(name) for name in names}) < len(names)
    fought = game.ending in FOUGHT
    winner = game.winner
    if winner is None and game.b and not fought and game.score_a != game.score_b:
        winner = game.a if game.score_a > game.score_b else game.b
    row: dict[str, Cell] = {
        "round": game.round,
        "player_a": names[0],
        "score_a": game.score_a if fought else None,
        "player_b": names[1] if game.b else None,
        "score_b": game.score_b if fought else None,
        "winner": winner if winner is None or namesakes else players[winner].name,
        "ending": game.ending.value,
        "stage": game.stage.value,
        "table": game.table or None,
        "id_a": game.a,
        "id_b": game.b,
    }
    return row | {
        f"faction_{side}": results.factions[id_]
        for side, id_ in zip("ab", game.players, strict=False)
        if id_ in results.factions
    }


def _result_rows(results: Results) -> list[dict[str, Cell]]:
    by_id = {player.id: player for player in results.players}
    rows = []
    for game in results.games:
        row = _game_row(game, results, by_id)
        for side, id_ in zip("ab", game.players, strict=False):
            row |= {f"{key}_{side}": v for key, v in _details(by_id[id_]).items() if v is not None}
        rows.append(row)
    if rows and results.scoring != DEFAULT_SCORING:
        rows[0]["scoring"] = json.dumps(results.scoring.as_dict())
    return _with_cut_size(rows, results)


def _with_cut_size(rows: list[dict[str, Cell]], results: Results) -> list[dict[str, Cell]]:
    in_cut = {id_ for game in results.games if game.stage is Stage.CUT for id_ in game.players}
    if in_cut:
        rows[0]["cut_size"] = len(in_cut.union(results.seeds))
    return rows


def _headings(rows: Rows, first: Sequence[str] = ()) -> list[str]:
    return list(dict.fromkeys([*first, *(heading for row in rows for heading in row)]))


def write_csv(rows: Rows, first: Sequence[str] = ()) -> bytes:
    """UTF-8 with a BOM, which Excel needs. An apostrophe keeps `=1+1` from being run."""

    def guarded(cell: Cell) -> Cell:
        if not isinstance(cell, str):
            return cell
        text = clean(cell)
        return f"'{text}" if FORMULA.match(text) else text

    headings = _headings(rows, first)
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(headings)
    # Excel splits on semicolons in many countries, and a name must not start a cell that way.
    quoting = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        cells = [guarded(row.get(heading)) for heading in headings]
        (quoting if any(";" in str(cell) for cell in cells) else writer).writerow(cells)
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet: Any = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for column, heading in enumerate(_headings(rows), start=1):
            top = sheet.cell(1, column, heading)
            top.font = Font(bold=True)
            widest = len(heading)
            for number, row in enumerate(rows, start=2):
                value = row.get(heading)
                if isinstance(value, str):
                    cell = sheet.cell(number, column, clean(value))
                    cell.data_type = "s"
                    cell.quotePrefix = FORMULA.match(value) is not None
                    widest = max(widest, len(value))
                elif value is not None:
                    cell = sheet.cell(number, column, value)
                    if isinstance(value, float):
                        cell.number_format = "0.00"
            sheet.column_dimensions[top.column_letter].width = min(widest, 40) + 3
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
