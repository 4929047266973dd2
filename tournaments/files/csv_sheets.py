"""Text with separators, split into a sheet."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _
from tournaments.files.sheets import (
    FORMULA,
    MAX_COLUMNS,
    MAX_ROWS,
    TITLE_ROWS,
    RawRow,
    Sheet,
    problem,
    too_large,
)


def first_rows(text: str, separator: str, count: int) -> list[RawRow]:
    """The start of the file, as far as this separator makes sense of it."""
    rows: list[RawRow] = []
    with suppress(Unreadable):
        rows.extend(islice(_split(text[:1_000_000], separator, "", strict=False), count))
    return _unguarded(rows)


def read_csv(text: str, separator: str, name: str) -> Sheet:
    most = MAX_ROWS + TITLE_ROWS
    rows = list(islice(_split(text, separator, name, strict=True), most + 1))
    if len(rows) > most:
        raise too_large(name)
    too_wide = any(len(cells) > MAX_COLUMNS for _number, cells in rows)
    return Sheet("", _unguarded(rows), too_wide=too_wide)


def _split(text: str, separator: str, name: str, *, strict: bool) -> Iterator[RawRow]:
    quotes = 0

    def lines() -> Iterator[str]:
        nonlocal quotes
        for line in io.StringIO(text, newline=None):
            quotes += line.count('"')
            yield line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    unclosed = _("A quotation mark is opened and never closed.")
    start = 1
    try:
        for cells in reader:
            if strict and reader.line_num > start and quotes % 2:
                raise problem(name, unclosed, start)
            if "".join(cells).strip():
                yield start, cells[: MAX_COLUMNS + 1]
            start, quotes = reader.line_num + 1, 0
    except csv.Error as error:
        raise problem(name, unclosed, start) from error


def _unguarded(rows: list[RawRow]) -> list[RawRow]:
    return [(number, [_unguard(cell) for cell in cells]) for number, cells in rows]


def _unguard(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
