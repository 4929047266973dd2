"""An xlsx workbook's visible sheets, as the text that a spreadsheet would show.

openpyxl's public readers each lack something. The read-only one makes up every empty row, so a
stray cell in row 20,000,000 takes many seconds, and it knows neither merged cells nor which
values were never saved. The other keeps an object for every cell. So this module drives the
parser that both are built on.
"""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _
from tournaments.files.sheets import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    TITLE_ROWS,
    UNSAVED,
    Sheet,
    problem,
    too_large,
)

LAST_ROW = MAX_ROWS + TITLE_ROWS
_ROW_NUMBER = re.compile(rb'<row r="(\d{1,10})"')


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        # A formula whose saved value is the empty text has the type "str".
        empty = cell["value"] is None and element.get("t") != "str"
        if empty and element.find(FORMULA_TAG) is not None:
            cell["value"] = UNSAVED
        return cell


def read_workbook(data: bytes, name: str) -> list[Sheet]:
    """The visible sheets that hold anything."""
    try:
        _require_limits(data, name)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions that it would not keep
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets = [_read_sheet(book, sheet, name) for sheet in visible]
            book.close()
    except Unreadable:
        raise
    except Exception as error:  # openpyxl raises whatever its zip and XML readers do
        cause = _("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.")
        raise problem(name, cause) from error
    return [sheet for sheet in sheets if sheet.rows]


def _require_limits(data: bytes, name: str) -> None:
    """Count in the raw XML, which is a hundred times quicker than parsing it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(data) > MAX_BYTES or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise too_large(name)
        cells = 0
        for part in parts:
            with archive.open(part) as xml:
                while chunk := xml.read(1 << 20):
                    cells += sum(map(chunk.count, (b"<c ", b"<c>", b"<c/", b"<row")))
    if cells > MAX_CELLS:
        raise too_large(name)


def _last_filled_row(source: Any) -> int:
    """Near enough to refuse a long sheet unparsed. It never says too much."""
    last = 0
    with source._get_source() as xml:
        while chunk := xml.read(1 << 20):
            value = max(chunk.rfind(b"</is>"), chunk.replace(b"<v></v>", b" " * 7).rfind(b"</v>"))
            if row := _ROW_NUMBER.match(chunk, max(chunk.rfind(b"<row ", 0, max(value, 0)), 0)):
                last = int(row[1]) if value > 0 else last
    return last


def _read_sheet(book: Any, source: Any, name: str) -> Sheet:
    if _last_filled_row(source) > LAST_ROW:
        raise too_large(name)
    sheet = Sheet(source.title, [])
    with source._get_source() as xml:
        parser = _Parser(
            xml,
            source._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        for number, cells in parser.parse():
            parser.row_dimensions.clear()  # formatting a whole column styles a million rows
            texts = {cell["column"]: _text(cell["value"]) for cell in cells}
            filled = [column for column, text in texts.items() if text and column <= MAX_COLUMNS]
            sheet.too_wide |= len(filled) < sum(map(bool, texts.values()))
            if filled:
                if number > LAST_ROW or len(sheet.rows) > LAST_ROW:
                    raise too_large(name)
                sheet.rows.append((number, [texts.get(c + 1, "") for c in range(max(filled))]))
    if parser.merged_cells:
        _fill_merged(sheet, parser.merged_cells.mergeCell, name)
    return sheet


def _text(value: object) -> str:
    if isinstance(value, str):
        # Excel writes a carriage return as _x000D_.
        return "\n".join(unescape(value).splitlines()).strip()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def _fill_merged(sheet: Sheet, ranges: Any, name: str) -> None:
    """A cell merged down several rows belongs to each of them."""
    numbers = [number for number, _cells in sheet.rows]
    budget = MAX_CELLS
    for area in ranges:
        column = area.min_col - 1
        rows = sheet.rows[bisect_left(numbers, area.min_row) : bisect_right(numbers, area.max_row)]
        if (budget := budget - len(rows)) < 0:
            raise too_large(name)
        if not rows or rows[0][0] != area.min_row or column >= len(rows[0][1]):
            continue
        for number, cells in rows[1:]:
            cells.extend([""] * (column + 1 - len(cells)))
            cells[column] = rows[0][1][column]
            sheet.merged.add((number, column))
