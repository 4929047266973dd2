"""What each column of a sheet holds: a layout's guesses, and the person's choices over them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice

from openpyxl.utils import get_column_letter

from tournaments.files.cell_kinds import NEVER_HEADINGS, wholly
from tournaments.files.factions import is_faction
from tournaments.files.sheets import ERROR_CELL, NOTHING, TITLE_ROWS, RawRow, clean, simplify, words

IGNORE = "ignore"
#: How many of a column's values are looked at.
SAMPLE = 40


class Basis(IntEnum):
    """Why a column is taken for a field. Of two columns, the one with more reason has it."""

    NONE = 0
    POSITION = 1
    VALUES = 2
    HINT = 3
    HEADING = 4
    OWN_HEADING = 5
    CHOSEN = 6


@dataclass
class Column:
    """`words` is the heading as patterns match it, and `values` are the first that say anything.

    `above` is the cell over its heading. In a wide sheet, `block` is the round that it belongs to.
    `tick` is what a tick stands for, where each possible value has a column.
    """

    index: int
    heading: str
    words: str
    values: list[str]
    field: str = ""
    basis: Basis = Basis.NONE
    above: str = ""
    block: str = ""
    tick: str = ""

    @property
    def letter(self) -> str:
        return get_column_letter(self.index + 1)

    @property
    def title(self) -> str:
        return f"“{self.heading[:60]}” ({self.letter})" if self.heading else self.letter

    def take(self, field: str, basis: Basis) -> None:
        if self.basis is not Basis.CHOSEN:
            self.field, self.basis = field, basis if field else Basis.NONE


@dataclass(frozen=True)
class Layout:
    """A kind of sheet.

    `labels` names its fields for people, untranslated. It needs one field of each group in
    `required`. `by_heading` guesses from headings, checked against the values. `by_values` then
    guesses for the columns that are left. `titles` and `other_titles` match the titles of sheets
    that are, and are not, likely to be of this kind.
    """

    labels: Mapping[str, str]
    required: tuple[tuple[str, ...], ...]
    by_heading: Callable[[list[Column]], None]
    by_values: Callable[[list[Column]], None]
    titles: re.Pattern[str]
    other_titles: re.Pattern[str]
    #: Whether several sheets of a workbook can be read as one.
    joins: bool = False

    def missing(self, columns: Sequence[Column]) -> list[str]:
        found = {column.field for column in columns}
        return [either[0] for either in self.required if not found.intersection(either)]


@dataclass(frozen=True)
class Header:
    """A row taken as the headings. Row 0 stands for a sheet that has none."""

    row: int
    columns: list[Column]

    @property
    def weight(self) -> int:
        best = {c.field: c.basis for c in sorted(self.columns, key=lambda c: c.basis) if c.field}
        return sum(basis for basis in best.values() if basis >= Basis.HINT)


def heading_words(heading: str) -> str:
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).replace("#", " no "))


def chosen_columns(key: str, columns: Sequence[Column]) -> list[Column]:
    """The columns with this heading, or else this letter. "[C]" is always a letter."""
    if not re.fullmatch(r"\[[A-Z]+\]", key):
        for form in (clean, simplify):
            if form(key) and (found := [c for c in columns if form(c.heading) == form(key)]):
                return found
    return [column for column in columns if column.letter == key.strip("[]").upper()]


def header_at(
    rows: Sequence[RawRow], number: int, layout: Layout, chosen: Mapping[str, str]
) -> Header:
    """The columns that these rows have, if that row is their headings."""
    headings = _headings(rows, number)
    below = [cells for row, cells in rows if row > number and cells != headings]
    above = next((cells for row, cells in rows[:TITLE_ROWS] if row == number - 1), [])
    columns = []
    for index in range(max(map(len, [headings, *below]))):
        heading = clean(headings[index][:300]) if index < len(headings) else ""
        cells = (cells[index] for cells in below if index < len(cells))
        values = [clean(cell[:300]) for cell in islice(filter(_says_anything, cells), SAMPLE)]
        title = clean(above[index][:300]) if index < len(above) else ""
        columns.append(Column(index, heading, heading_words(heading), values, above=title))
    for key, field in chosen.items():
        for column in chosen_columns(key, columns):
            column.field, column.basis = "" if field == IGNORE else field, Basis.CHOSEN
    layout.by_heading(columns)
    return Header(number, columns)


def _says_anything(cell: str) -> bool:
    return bool(cell) and cell.casefold() not in NOTHING and not ERROR_CELL.fullmatch(cell)


def _headings(rows: Sequence[RawRow], number: int) -> list[str]:
    """Headings may take two rows, as when "Player 1" stands over "Name" and "Score"."""
    near = {row: cells for row, cells in rows[: TITLE_ROWS + 1] if row in (number - 1, number)}
    own = near.get(number) or next((cells for row, cells in rows if row == number), [])
    above = near.get(number - 1, [])
    if sum(map(bool, above)) < 2 or not any(own.count(cell) > 1 for cell in own if cell):
        return own
    own = own + [""] * (len(above) - len(own))
    return [cell or above[index] if index < len(above) else cell for index, cell in enumerate(own)]


def find_header(rows: Sequence[RawRow], layout: Layout, chosen: Mapping[str, str]) -> Header:
    """The likeliest row of headings near the top. It may still lack what the layout requires."""
    top = rows[: TITLE_ROWS + SAMPLE]
    by_heading = {key: field for key, field in chosen.items() if not _is_letter(key)}
    headers = [
        header_at(top, number, layout, by_heading)
        for number, cells in top[:TITLE_ROWS]
        if not _are_values(cells)
    ]
    known = [header for header in headers if header.weight]
    if complete := [header for header in known if not layout.missing(header.columns)]:
        likely = [h for h in complete if not any(_is_under(h, other) for other in complete)]
        return max(likely, key=lambda header: header.weight)
    # Short of that, only the first full row will do: a lower one is a player called Club.
    widest = max((sum(map(bool, cells)) for _row, cells in top), default=0)
    first = next((row for row, cells in top if 2 * sum(map(bool, cells)) > widest), 0)
    near = [header for header in headers if header.row == first]
    near += [header for header in known if header.weight > 2 * Basis.HEADING]
    return max(near, key=lambda h: h.weight) if near else header_at(top, 0, layout, by_heading)


def _is_under(row: Header, headings: Header) -> bool:
    """A row with one cell that could be a heading, such as a ticket called "Player"."""
    read = [column.index for column in row.columns if column.field]
    titled = {column.index: column for column in headings.columns if column.heading}
    return (
        headings.row < row.row
        and len(read) == 1
        and all(column.index in titled for column in row.columns if column.heading)
        and not titled.get(read[0], row.columns[read[0]]).field
        and not any(kind(c.heading) for c in titled.values() for kind in NEVER_HEADINGS)
    )


def _is_letter(key: str) -> bool:
    return bool(re.fullmatch(r"\[[A-Z]+\]|[A-Za-z]", key))


def _are_values(cells: Sequence[str]) -> bool:
    filled = [cell[:100] for cell in cells if cell]
    if len(set(filter(is_faction, filled))) > 2:  # a column to tick for each
        return False
    return 2 * sum(any(kind(cell) for kind in NEVER_HEADINGS) for cell in filled) > len(filled)


def has_headings(header: Header) -> bool | None:
    """Whether a row whose words are unknown is headings, if the values under it can tell."""
    verdicts = {
        not kind(column.heading)
        for column in header.columns
        for kind in NEVER_HEADINGS
        if column.heading and wholly(kind, column.values)
    }
    if False in verdicts:
        return False
    questions = any(column.heading.endswith("?") for column in header.columns)
    return True if verdicts or header.weight or questions else None
