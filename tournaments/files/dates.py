"""Dates as people write them, in English or Spanish. Day and month are never guessed."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _
from tournaments.files.reading import Reading
from tournaments.files.sheets import SheetRow, simplify

_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
)
MONTHS = {
    name[:letters]: number
    for names in _MONTH_NAMES
    for number, name in enumerate(names.split(), start=1)
    for letters in (3, 4, len(name))
}
#: Day 0 of the numbers that a spreadsheet shows for a date that has lost its format.
SERIAL_EPOCH = datetime.date(1899, 12, 30)
FIRST_YEAR, LAST_YEAR = 1990, 2099
Parts = dict[str, tuple[int, int, int]]

YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_TIME = re.compile(r"(?i)[T ,]+\d{1,2}:\d\d.*")
_SERIAL = re.compile(r"(\d{5})([.,]\d+)?")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_IN_FIGURES = re.compile(r"\d+[-/.]\d+[-/.]\d+")
#: Where the two days stand says which number is the month: 20-21/04/2024 or 04/20-21/2024.
_TWO_DAYS = r"(?P<day>\d\d?) ?(?:[-–&]|and|to|y|al) ?(?P<last>\d\d?)"
_WEEKENDS = (
    re.compile(rf"{_TWO_DAYS}[/.](?P<month>\d\d?)[/.](?P<year>\d\d|\d{{4}})"),
    re.compile(rf"(?P<month>\d\d?)/{_TWO_DAYS}/(?P<year>\d\d|\d{{4}})"),
)
_DAYS = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)? ?(?:[-–/&]|and|to|y|al) ?(\d\d?)(?!\d)")


def read_dates(rows: Sequence[SheetRow], reading: Reading) -> dict[str, datetime.date]:
    """What each text in the date column means."""
    first_row = {row["date"]: row for row in reversed(rows) if row["date"]}
    certain: Parts = {}
    open_: Parts = {}
    for text, row in reversed(first_row.items()):
        year, first, second, is_certain = _parts(text, row)
        (certain if is_certain else open_)[text] = (year, first, second)

    day_first = _day_comes_first(open_, first_row, reading)
    parts = {text: (y, b, a) if day_first else (y, a, b) for text, (y, a, b) in open_.items()}
    if _spreadsheet_swapped(certain, open_, first_row, reading):
        certain = {text: (year, day, month) for text, (year, month, day) in certain.items()}
    dates = {}
    for text, (year, month, day) in (parts | certain).items():
        try:
            dates[text] = datetime.date(year, month, day)
        except ValueError:
            raise _no_date(first_row[text]) from None
    return dates


def possible_dates(rows: Sequence[SheetRow]) -> list[list[datetime.date]]:
    """The dates in each order of day and month that fits them all. It asks and refuses nothing."""
    try:
        parts = [_parts(text, row) for text, row in {row["date"]: row for row in rows}.items()]
    except Unreadable:
        return []
    found = []
    for month_first in (True, False):
        with suppress(ValueError):
            ordered = ((y, a, b) if sure or month_first else (y, b, a) for y, a, b, sure in parts)
            found.append([datetime.date(*date) for date in ordered])
    return found


def without_time(text: str) -> str:
    return _TIME.sub("", text[:80])


def _first_day(text: str) -> str:
    """Of a weekend in figures, in ISO form. Nothing for any other text."""
    for pattern in _WEEKENDS:
        if (found := pattern.fullmatch(text)) and 0 < int(found["last"]) - int(found["day"]) < 7:
            century = "20" * (len(found["year"]) == 2)
            return f"{century}{found['year']}-{found['month']}-{found['day']}"
    return ""


def _parts(text: str, row: SheetRow) -> tuple[int, int, int, bool]:
    """The year, two more numbers, and whether those are certainly the month and then the day."""
    text = _first_day(text) or without_time(text)
    if serial := _SERIAL.fullmatch(text):
        text = str(SERIAL_EPOCH + datetime.timedelta(int(serial[1])))
    compact = _COMPACT.fullmatch(text)
    numbers: list[str] = list(compact.groups()) if compact else re.findall(r"\d+", text)
    # The last one, as a weekday comes first and "mar." is Tuesday too.
    named = [MONTHS[w] for w in map(simplify, re.findall(r"[^\W\d]+", text)) if w in MONTHS][-1:]
    if named and len(numbers) == 3 and not _IN_FIGURES.search(text):
        # "6-7 April 2024" is a weekend, and neither number is a month.
        if not (days := _DAYS.search(text)) or not 0 < int(days[2]) - int(days[1]) < 7:
            raise _no_date(row)
        numbers.remove(days[2])
    if len(numbers) != (2 if named else 3) and len(numbers) != 3:
        raise _no_date(row)
    year_first = len(numbers[0]) == 4
    written, *others = numbers if year_first else (numbers[-1], *numbers[:-1])
    year = int(written) + 2000 * (len(written) == 2)
    if not FIRST_YEAR <= year <= LAST_YEAR or any(len(number) > 2 for number in others):
        raise _no_date(row)
    if min(map(int, others)) not in range(1, 32 if len(others) == 1 else 13):
        raise _no_date(row)
    if len(others) == 1:
        return year, named[0], int(others[0]), True
    return year, int(others[0]), int(others[1]), year_first


def _no_date(row: SheetRow) -> Exception:
    cause = _("“%(text)s” is not a date. Write the day, the month and the year, as in 2025-03-15.")
    return row.problem(cause % {"text": row["date"][:40]})


def _in_words(day: int, month: int) -> str:
    names = _(
        "January February March April May June July August September October November December"
    )
    return _("%(day)s %(month)s") % {"day": day, "month": names.split()[month - 1]}


def _day_comes_first(dates: Parts, rows: dict[str, SheetRow], reading: Reading) -> bool:
    day_first = [text for text, (_year, one, other) in dates.items() if other <= 12 < one]
    month_first = [text for text, (_year, one, other) in dates.items() if one <= 12 < other]
    if day_first and month_first:
        cause = _(
            "“%(text)s” has the month first, but “%(other)s” in row %(row)s has the day first. "
            "Write every date one way."
        )
        other = rows[day_first[0]]
        values = {"text": month_first[0], "other": other["date"], "row": other.number}
        raise rows[month_first[0]].problem(cause % values)
    doubtful = [text for text, (_year, one, other) in dates.items() if one != other]
    if day_first or month_first or not doubtful:
        return not month_first
    text = doubtful[0]
    _year, one, another = dates[text]
    options = {"day-first": _in_words(one, another), "month-first": _in_words(another, one)}
    question = _("Which date is “%(text)s”? The others are read the same way.") % {"text": text}
    return reading.ask("date-order", question, options, row=rows[text]) == "day-first"


def _spreadsheet_swapped(
    certain: Parts, typed: Parts, rows: dict[str, SheetRow], reading: Reading
) -> bool:
    """A spreadsheet set to the other order converts the dates that it can, and leaves the rest."""
    converted = [text for text, (_year, month, day) in certain.items() if day != month <= 12]
    if not (
        converted
        and typed
        and not any(map(_first_day, certain))
        and all(day <= 12 and not re.search(r"[^\W\dT]", t) for t, (_y, _m, day) in certain.items())
        and all(max(one, other) > 12 for _year, one, other in typed.values())
    ):
        return False
    _year, month, day = certain[converted[0]]
    options = {"no": _in_words(day, month), "yes": _in_words(month, day)}
    question = _(
        "Only some dates are stored as dates, so the spreadsheet may have swapped their day and "
        "month. Which date is “%(text)s”?"
    ) % {"text": converted[0]}
    return reading.ask("dates-swapped", question, options, row=rows[converted[0]]) == "yes"
