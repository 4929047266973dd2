"""A sheet's rows of cells, as rows of fields."""

from collections.abc import Iterator, Sequence

from tournaments.files.cell_kinds import yes_or_no
from tournaments.files.columns import Column
from tournaments.files.sheets import ERROR_CELL, NOTHING, RawRow, Sheet, SheetRow, simplify

#: What stands in a round that a player did not play.
_NOT_PLAYED = {"", "0", "00", "x", "drop", "dropped", "dnp", "retirado", "retirada", "baja"}


def by_field(
    rows: Sequence[RawRow], columns: Sequence[Column], sheet: Sheet, file: str
) -> Iterator[SheetRow]:
    """A wide sheet gives a row for each round that a player played, round by round."""
    for block in dict.fromkeys(column.block for column in columns if column.block) or [""]:
        read = [column for column in columns if column.field and column.block in ("", block)]
        for number, cells in rows:
            said = [(c, cells[c.index]) for c in read if c.index < len(cells) and cells[c.index]]
            if not said or (block and not any(c.block and _is_played(t) for c, t in said)):
                continue
            filled = {"round": block} if block else {}
            for column, cell in said:
                if not column.tick:
                    filled[column.field] = cell
                elif yes_or_no(cell):
                    filled[column.field] = f"{filled.get(column.field, '')} {column.tick}".strip()
            errors = {f: cell for f, cell in filled.items() if ERROR_CELL.fullmatch(cell)}
            values = {f: cell for f, cell in filled.items() if f not in errors}
            merged = frozenset(c.field for c in read if (number, c.index) in sheet.merged)
            yield SheetRow(file, number, values, errors, merged)


def _is_played(cell: str) -> bool:
    return cell.casefold() not in NOTHING and simplify(cell) not in _NOT_PLAYED
