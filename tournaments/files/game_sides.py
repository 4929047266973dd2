"""Sheets that give each player a row of their own, so that a game takes two."""

from collections import defaultdict
from dataclasses import replace

from runewars_core.engine.text import _
from tournaments.files.cell_kinds import is_date
from tournaments.files.dates import without_time
from tournaments.files.fields import field_name
from tournaments.files.game_words import OUTCOMES
from tournaments.files.people import name_key
from tournaments.files.reading import Reading
from tournaments.files.sheets import SheetRow, problem, simplify

_OTHER_SIDE = {"_a": "_b", "_b": "_a"}


def swapped(row: SheetRow) -> SheetRow:
    cells = {f[:-2] + _OTHER_SIDE.get(f[-2:], f[-2:]): text for f, text in row.cells.items()}
    return replace(row, cells=cells)


def join_sides(rows: list[SheetRow], reading: Reading) -> list[SheetRow]:
    by_table = not reading.fields & {"player_b", "players", "loser"}
    games = _by_table(rows, reading) if by_table else _by_opponent(rows, reading)
    one_score = not reading.fields & {"score_b", "scores", "loser_score"}
    if one_score and len(games) == len(rows) and any(row["player_b"] for row in games):
        raise _no_column("score_b", reading)
    if len(games) < len(rows):
        reading.note(_("Games that are listed once for each player are counted once."))
    return games


def _no_column(field: str, reading: Reading) -> Exception:
    cause = _("The header has no column called %(columns)s. Say which column that is.")
    row = reading.proposal.heading_row if reading.proposal else None
    return problem(reading.name, cause % {"columns": field_name(field)}, row or None)


def _occasion(row: SheetRow) -> tuple[str, ...]:
    # The two players may report a round's game at different times.
    day = row["date"].partition(" ")[0] if is_date(row["date"]) else without_time(row["date"])
    day = "" if row["round"] and not row["event"] else day
    return row["event"], day, row["stage"], row["round"]


def _by_table(rows: list[SheetRow], reading: Reading) -> list[SheetRow]:
    tables: dict[object, list[SheetRow]] = defaultdict(list)
    for at, row in enumerate(rows):
        seated = any(digit in row["table"] for digit in "123456789")
        if not seated:
            row.cells.pop("table", None)
        tables[(*_occasion(row), row["table"]) if seated else at].append(row)
    if all(len(found) == 1 for found in tables.values()):
        raise _no_column("player_b", reading)
    games = []
    for first, *others in tables.values():
        if len(others) != bool(first["table"]):
            cause = _("Table %(table)s does not have two players in this round.")
            raise first.problem(cause % {"table": first["table"]})
        if not others:
            reading.note(_("The player has no table, so this is read as a bye."), first)
        game = _joined(first, others[0]) if others else first
        for row, side in zip((first, *others), "ab", strict=False):
            if others and row["outcome"] and OUTCOMES.get(simplify(row["outcome"])) == "win":
                game.cells.setdefault("winner", game[f"player_{side}"])
        games.append(game)
    return games


def _by_opponent(rows: list[SheetRow], reading: Reading) -> list[SheetRow]:
    """Within a round, two players meet once. With no rounds, a second row could be a rematch."""
    waiting: dict[tuple[str, ...], list[int]] = defaultdict(list)
    mirrors: dict[int, int] = {}
    for at, row in enumerate(rows):
        a, b = (row[f"id_{side}"] or name_key(row[f"player_{side}"]) for side in "ab")
        if not (a and b):
            continue
        earlier = waiting[*_occasion(row), b, a]
        if earlier and (row["round"] or not _disagreement(rows[earlier[-1]], row)):
            mirrors[earlier.pop()] = at
        else:
            waiting[*_occasion(row), a, b].append(at)
    unsure = [second for first, second in mirrors.items() if not rows[first]["round"]]
    if unsure and any(waiting.values()):
        text = _("This is an earlier game with its sides swapped. Is it the same game?")
        options = {"same": _("Yes, count such games once"), "again": _("No, they played again")}
        if reading.ask("both-sides", text, options, row=rows[unsure[0]]) == "again":
            mirrors = {first: second for first, second in mirrors.items() if rows[first]["round"]}
    seconds = set(mirrors.values())
    return [
        _joined(row, rows[mirrors[at]]) if at in mirrors else row
        for at, row in enumerate(rows)
        if at not in seconds
    ]


def _disagreement(first: SheetRow, second: SheetRow) -> str | None:
    other = swapped(second)
    for field in ("score_a", "score_b", "winner", "ending"):
        said = {name_key(row.said(field)).removesuffix(".0") for row in (first, other)}
        if len(said - {""}) > 1:
            return field
    return None


def _joined(first: SheetRow, second: SheetRow) -> SheetRow:
    if field := _disagreement(first, second):
        cause = _("This game is also in row %(row)s, where %(column)s is different.")
        raise second.problem(cause % {"row": first.number, "column": field_name(field)})
    said = {field: text for field, text in first.cells.items() if first.said(field)}
    return replace(first, cells=first.cells | swapped(second).cells | said)
