"""What every reader of sheets shares: the limits, clean text, a row, and how a fault is worded."""

import re
import unicodedata
from dataclasses import dataclass, field

from runewars_core.engine.decoding import decode_text
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _
from tournaments.files.fields import field_name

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
#: What people and programs write in a cell that has nothing in it.
NOTHING = {"-", "--", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none"}
#: Stands for a workbook's formula that has no saved value.
UNSAVED = "#FORMULA?"
#: A spreadsheet's error, as Excel, LibreOffice and Google Sheets show it in either language.
ERROR_CELL = re.compile(r"#(?:N/[AD]|[¡¿]?[A-ZÁÓ/0]{3,15}[!?]|#{3,})|Err:\d{3}")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_WHOLE = re.compile(r"\+?(\d{1,10})(?:[.,]0{1,2})?")
_WORD = re.compile(r"\d+|[^\W\d_]+")

#: A row's number in its file, and its cells.
RawRow = tuple[int, list[str]]


@dataclass
class Sheet:
    """The rows that hold anything. `merged` has the (row number, column) of each cell that was
    filled from the merged cell above it. A CSV file is a sheet with no title."""

    title: str
    rows: list[RawRow]
    merged: set[tuple[int, int]] = field(default_factory=set)
    too_wide: bool = False


def problem(name: str, cause: str, row: int | None = None) -> Unreadable:
    if row is None:
        return Unreadable(f"{name}: {cause}")
    return Unreadable(
        _("%(file)s, row %(row)s: %(cause)s") % {"file": name, "row": row, "cause": cause}
    )


def too_large(name: str) -> Unreadable:
    cause = _("The file is too large. The limit is %(size)s MB and %(rows)s rows.")
    return problem(name, cause % {"size": MAX_BYTES // 1_000_000, "rows": MAX_ROWS})


def clean(text: str) -> str:
    """One line of text, in one Unicode form, with no stray spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    return " ".join(_INVISIBLE.sub("", text).split())


def simplify(text: str) -> str:
    """A heading or a keyword without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def words(text: str) -> str:
    """Like `simplify`, but with one space between words and numbers.

    >>> words("¿Puntuación_J1?")
    'puntuacion j 1'
    """
    return " ".join(map(simplify, _WORD.findall(clean(text))))


@dataclass(frozen=True, slots=True)
class SheetRow:
    """Cells by field. A spreadsheet's errors are in `errors` and not among the cells."""

    file: str
    number: int
    cells: dict[str, str]
    errors: dict[str, str] = field(default_factory=dict)
    merged: frozenset[str] = frozenset()

    def __getitem__(self, column: str) -> str:
        return clean(self.cells[column]) if column in self.cells else ""

    def said(self, column: str) -> str:
        """The cell, unless it is only a way of writing that there is nothing."""
        text = self[column]
        return "" if text.casefold() in NOTHING else text

    def problem(self, cause: str) -> Unreadable:
        return problem(self.file, cause, self.number)

    def error_in(self, column: str) -> str:
        if self.errors[column] == UNSAVED:
            cause = _(
                "%(column)s is a formula with no saved value. "
                "Open the file in a spreadsheet and save it again."
            )
        else:
            cause = _("%(column)s holds the spreadsheet error %(error)s.")
        return cause % {"column": field_name(column), "error": self.errors[column]}

    def whole_number(self, column: str, text: str | None = None) -> int:
        match = _WHOLE.fullmatch(self[column] if text is None else text)
        if match is None:
            raise self.problem(
                _("%(column)s is “%(text)s”, which is not a whole number of 0 or more.")
                % {"column": field_name(column), "text": self[column][:40]}
            )
        return int(match[1])


def decode(data: bytes, name: str, encoding: str = "") -> str:
    """The text of a file that is within the limits."""
    if len(data) > MAX_BYTES:
        raise too_large(name)
    try:
        text = decode_text(data, name, encoding)
    except Unreadable:
        if encoding:
            cause = _("The file is not in the encoding %(encoding)s.") % {"encoding": encoding}
        else:
            cause = _("This is not a text file. Save it as CSV (UTF-8) or xlsx.")
        raise problem(name, cause) from None
    if sum(map(text.count, SEPARATORS + "\r\n[{")) > MAX_CELLS:
        raise too_large(name)
    return text.rstrip("\0\x1a").lstrip("\ufeff")
