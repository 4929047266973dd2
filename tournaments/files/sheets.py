"""A table as people save it, CSV or xlsx, read into rows of clean text under known headings.

Nothing here knows what the columns mean. The separator, the sheet and the header row are all
found the same way: by looking for the headings that the caller needs.
"""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice

from runewars_core.engine.decoding import decode_text
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _

# Room for any export: 2,000 players with the longest names, and a row each in 30 rounds.
MAX_BYTES = 60_000_000
MAX_UNPACKED_BYTES = 120_000_000
MAX_ROWS = 65_000
MAX_COLUMNS = 200
MAX_CELLS = 5_000_000
TITLE_ROWS = 30
SEPARATORS = ",;\t|"

#: What a spreadsheet would run as a formula, after any apostrophes that already guard it.
FORMULA = re.compile(r"'*[=+\-@]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_WHOLE = re.compile(r"\+?(\d{1,10})(?:[.,]0{1,2})?")

RawRow = tuple[int, list[str]]


def problem(name: str, cause: str, row: int | None = None) -> Unreadable:
    if row is None:
        return Unreadable(f"{name}: {cause}")
    return Unreadable(
        _("%(file)s, row %(row)s: %(cause)s") % {"file": name, "row": row, "cause": cause}
    )


def clean(text: str) -> str:
    """One line of text, in one Unicode form, with no stray spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    return " ".join(_INVISIBLE.sub("", text).split())


def simplify(text: str) -> str:
    """A heading or a keyword without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


@dataclass(frozen=True)
class Columns:
    """Each column's other headings, and the columns without which a row is no header."""

    aliases: Mapping[str, tuple[str, ...]]
    required: tuple[tuple[str, ...], ...]
    _by_heading: dict[str, str] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        for column, others in self.aliases.items():
            self._by_heading.update({simplify(heading): column for heading in (column, *others)})

    def named(self, cells: list[str]) -> list[str | None]:
        return [self._by_heading.get(simplify(cell[:80])) for cell in cells]

    def missing(self, cells: list[str]) -> list[str]:
        found = self.named(cells)
        return [either[0] for either in self.required if not any(c in found for c in either)]


@dataclass(frozen=True, slots=True)
class SheetRow:
    file: str
    number: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return clean(self.cells.get(column, ""))

    def problem(self, cause: str) -> Unreadable:
        return problem(self.file, cause, self.number)

    def whole_number(self, column: str, text: str | None = None) -> int:
        match = _WHOLE.fullmatch(self[column] if text is None else text)
        if match is None:
            raise self.problem(
                _("%(column)s is “%(text)s”, which is not a whole number of 0 or more.")
                % {"column": column, "text": self[column][:40]}
            )
        return int(match[1])


def decode(data: bytes, name: str) -> str:
    """The text of a file that is within the limits."""
    if len(data) > MAX_BYTES:
        raise _too_large(name)
    try:
        text = decode_text(data, name)
    except Unreadable:
        raise problem(name, _("This is not a text file. Save it as CSV (UTF-8) or xlsx.")) from None
    if sum(map(text.count, SEPARATORS + "\r\n[{")) > MAX_CELLS:
        raise _too_large(name)
    return text.rstrip("\0\x1a").lstrip("\ufeff")


def read_rows(data: bytes, name: str, columns: Columns) -> list[SheetRow]:
    """The rows under the header. Blank rows, comments and repeats of the header are left out."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise problem(name, _("This is an old or locked Excel file. Save it as xlsx or CSV."))
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, name, columns)

    text = decode(data, name)
    if not text.strip():
        raise problem(name, _("The file is empty."))
    lines = io.StringIO(text, newline=None).readlines()
    nearest: list[RawRow] = []
    best: tuple[int, str] = (0, "")
    for separator in SEPARATORS:
        top = list(islice(_split(lines, separator, name, strict=False), TITLE_ROWS))
        nearest += top
        if header := _find_header(top, columns):
            known = sum(column is not None for column in columns.named(header[1]))
            best = max(best, (known, separator), key=lambda found: found[0])
    if not best[0]:
        raise _no_header(name, nearest, columns)
    return _under_header(_split(lines, best[1], name, strict=True), name, columns, unquote=True)


def _split(lines: list[str], separator: str, name: str, *, strict: bool) -> Iterator[RawRow]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if (
                strict
                and reader.line_num > start
                and _open_quote(lines[start - 1 : reader.line_num])
            ):
                raise problem(name, _("A quotation mark is opened and never closed."), start)
            if any(cell.strip() for cell in cells):
                yield start, cells[: MAX_COLUMNS + 1]
            start = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise problem(name, _("A quotation mark is opened and never closed."), start) from error


def _open_quote(lines: list[str]) -> bool:
    return sum(line.count('"') for line in lines) % 2 == 1


def _find_header(top: list[RawRow], columns: Columns) -> RawRow | None:
    """The row with the most known headings, among those that have all the required ones."""
    headers = [row for row in top if not columns.missing(row[1])]
    return max(headers, key=lambda row: len({*columns.named(row[1])} - {None}), default=None)


def _no_header(name: str, rows: list[RawRow], columns: Columns) -> Unreadable:
    number, cells = min(rows, key=lambda row: len(columns.missing(row[1])), default=(1, []))
    cause = _("The header has no column called %(columns)s.")
    return problem(name, cause % {"columns": ", ".join(columns.missing(cells))}, number)


def _under_header(
    raw: Iterable[RawRow], name: str, columns: Columns, *, unquote: bool = False
) -> list[SheetRow]:
    rest = iter(raw)
    top = list(islice(rest, TITLE_ROWS))
    found = _find_header(top, columns)
    if found is None:
        raise _no_header(name, top, columns)
    start, header = found
    named = columns.named(header)
    for column in filter(None, named):
        if named.count(column) > 1:
            raise problem(name, _("Two columns both mean %(column)s.") % {"column": column}, start)

    rows = []
    for number, cells in chain(top, rest):
        if number <= start or cells == header or cells == ["```"]:
            continue
        if cells[0].startswith("# ") and (named[0] != "name" or len(cells) < len(header)):
            continue
        if any(cell.strip() for cell in cells[len(header) :]) and unquote:
            cause = _("It has more cells than the header. Put a name with a comma in quotes.")
            raise problem(name, cause, number)
        values = {
            column: _unguard(cell) if unquote else cell
            for column, cell in zip(named, cells, strict=False)
            if column and cell.strip()
        }
        if values:
            rows.append(SheetRow(name, number, values))
        if len(rows) > MAX_ROWS:
            raise _too_large(name)
    return rows


def _unguard(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _too_large(name: str) -> Unreadable:
    cause = _("The file is too large. The limit is %(size)s MB and %(rows)s rows.")
    return problem(name, cause % {"size": MAX_BYTES // 1_000_000, "rows": MAX_ROWS})


def _read_workbook(data: bytes, name: str, columns: Columns) -> list[SheetRow]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        if len(data) > MAX_BYTES or unpacked > MAX_UNPACKED_BYTES:
            raise _too_large(name)
        sheets = _sheets(data, name)
    except Unreadable:
        raise
    except Exception as error:  # openpyxl raises whatever its zip and XML readers do
        cause = _("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.")
        raise problem(name, cause) from error

    fitting = [title for title, rows in sheets.items() if _find_header(rows[:TITLE_ROWS], columns)]
    if len(fitting) > 1:
        cause = _("More than one sheet could be meant: %(sheets)s. Keep only one.")
        raise problem(name, cause % {"sheets": ", ".join(fitting)})
    if not fitting:
        raise _no_header(name, [r for rows in sheets.values() for r in rows[:TITLE_ROWS]], columns)
    return _under_header(sheets[fitting[0]], name, columns)


def _sheets(data: bytes, name: str) -> dict[str, list[RawRow]]:
    import openpyxl  # slow to import, and most files are CSV

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions that it would not keep
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets: dict[str, list[RawRow]] = {}
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # some programs write it wrong
            rows = sheets[sheet.title] = []
            for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
                cells = ["" if value is None else str(value) for value in values[:MAX_COLUMNS]]
                if any(cell.strip() for cell in cells):
                    rows.append((number, cells))
                    if number > MAX_ROWS + TITLE_ROWS:
                        raise _too_large(name)
        book.close()
    return sheets
