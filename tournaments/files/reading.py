"""The importer: one file, read by its proposal and by what a person chose over it.

A reader is a function of a `Reading`. It takes the rows of a layout, notes what it took for
granted, and asks where it cannot tell. Nothing waits for an answer: the page, the command line
and the API each show the questions and read the file again with the answers among the choices.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeVar

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _
from tournaments.files.choices import ALL_SHEETS, Choices, Question, Undecided
from tournaments.files.columns import (
    IGNORE,
    Basis,
    Column,
    Header,
    Layout,
    chosen_columns,
    find_header,
    has_headings,
    header_at,
)
from tournaments.files.csv_sheets import read_csv
from tournaments.files.field_rows import by_field
from tournaments.files.fields import field_name
from tournaments.files.likely_sheets import are_parts_of_one, likely_separator, likely_sheets
from tournaments.files.sheets import (
    MAX_COLUMNS,
    MAX_ROWS,
    TITLE_ROWS,
    RawRow,
    Sheet,
    SheetRow,
    decode,
    problem,
    too_large,
)
from tournaments.files.workbooks import read_workbook

T = TypeVar("T")
#: More than these are asked once these have their answers.
MOST_OPEN_QUESTIONS = 50


@dataclass
class Proposal:
    """How the file is read, as far as reading got. `top` is the start of the sheet."""

    layout: Layout
    sheets: list[str]
    sheet: str
    top: list[RawRow]
    heading_row: int
    columns: list[Column]


class Reading:
    def __init__(self, data: bytes, name: str, choices: Choices | None = None) -> None:
        self.data, self.name, self.choices = data, name, choices or Choices()
        self.proposal: Proposal | None = None
        self.fields: set[str] = set()
        #: What stands over each sheet's rows: its title and the rows above its headings.
        self.captions: dict[str, list[str]] = {}
        self._questions: dict[str, Question] = {}
        self._open = 0
        self._notes: dict[str, None] = {}
        self._rows: list[SheetRow] | None = None

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")

    @property
    def is_wide(self) -> bool:
        """Whether each round has columns of its own."""
        return bool(self.proposal and any(column.block for column in self.proposal.columns))

    @property
    def questions(self) -> list[Question]:
        return list(self._questions.values())

    @property
    def notes(self) -> list[str]:
        return list(self._notes)

    def note(self, cause: str, row: SheetRow | None = None) -> None:
        self._notes[self._located(cause, row)] = None

    def ask(
        self,
        key: str,
        text: str,
        options: Mapping[str, str],
        *,
        default: str | None = None,
        row: SheetRow | None = None,
    ) -> str:
        """The answer, or else the default, or else the first option until `read` stops for it."""
        if key not in self._questions:
            answer = self.choices.answers.get(key)
            answer = answer if answer in options else None
            question = Question(key, self._located(text, row), dict(options), default, answer)
            self._open += question.is_open
            if question.is_open and self._open > MOST_OPEN_QUESTIONS:
                return next(iter(options))
            self._questions[key] = question
        return self._questions[key].taken or next(iter(options))

    def read(self, reader: Callable[["Reading"], T]) -> T:
        """What a reader makes of the file. Raises `Undecided` if a question has no answer."""
        try:
            value = reader(self)
        except Unreadable:
            self._require_answers()  # the fault may only follow from a stand-in answer
            raise
        self._require_answers()
        return value

    def remarks(self) -> list[str]:
        """The sheet that was read, and the columns that were not or were only guessed."""
        if (found := self.proposal) is None:
            return []
        remarks = []
        if len(found.sheets) > 1 and found.sheet != ALL_SHEETS:
            others = ", ".join(f"“{title}”" for title in found.sheets if title != found.sheet)
            cause = _("The sheet “%(sheet)s” is read, and not %(others)s.")
            remarks.append(cause % {"sheet": found.sheet, "others": others})
        if unread := [column.title for column in found.columns if not column.field]:
            remarks.append(_("Columns not read: %(columns)s.") % {"columns": ", ".join(unread)})
        for column in found.columns:
            if column.basis in (Basis.POSITION, Basis.VALUES):
                cause = _(
                    "Column %(column)s is read as %(field)s, going by its values and its place."
                )
                remarks.append(cause % {"column": column.title, "field": field_name(column.field)})
        if word := self.doubtful_word():
            cause = _("The file is not UTF-8. If “%(word)s” is misspelt, choose its encoding.")
            remarks.append(cause % {"word": word})
        return [self._located(remark, None) for remark in remarks]

    def warnings(self) -> list[str]:
        """All that a person should know who sees no preview."""
        assumed = [q.assumption() for q in self.questions if q.default and not q.answer]
        return [*self.remarks(), *assumed, *self.notes]

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.name, self.choices.encoding)

    def rows(self, layout: Layout) -> list[SheetRow]:
        """The rows under the headings, but for blank rows, comments and repeated headings."""
        if self._rows is None:
            for field in self.choices.columns.values():
                if field not in (*layout.labels, IGNORE):
                    cause = _("There is no field called %(field)s. It must be one of: %(known)s.")
                    known = ", ".join([*layout.labels, IGNORE])
                    raise problem(self.name, cause % {"field": field, "known": known})
            titles, sheets = self._workbook(layout) if self.is_workbook else self._csv(layout)
            rows = []
            for sheet in sheets:
                file = f"{self.name} ({sheet.title})" if len(sheets) > 1 else self.name
                header = self._header(sheet, layout)
                if sheet is sheets[0]:
                    title = ALL_SHEETS if len(sheets) > 1 else sheet.title
                    shown = [column for column in header.columns if column.heading or column.values]
                    top = sheet.rows[:TITLE_ROWS]
                    self.proposal = Proposal(layout, titles, title, top, header.row, shown)
                else:
                    self._note_unread(sheet, header)
                if sheet.too_wide:
                    self.note(
                        _("Only the first %(most)s columns are read.") % {"most": MAX_COLUMNS}
                    )
                self._settle(header, layout, file)
                rows += self._under(sheet, header, file)
            if len(rows) > MAX_ROWS:
                raise too_large(self.name)
            self._rows = rows
        return self._rows

    def doubtful_word(self) -> str:
        """Old encodings cannot always be told apart, but a person sees a wrong one at once."""
        if self.is_workbook or self.choices.encoding or self.text.isascii() or b"\0" in self.data:
            return ""
        word = re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", self.text[:100_000])
        return word[0] if word and word[0].encode() not in self.data else ""

    def _located(self, text: str, row: SheetRow | None) -> str:
        return str(row.problem(text) if row else problem(self.name, text))

    def _require_answers(self) -> None:
        if unanswered := [question for question in self.questions if question.is_open]:
            raise Undecided(unanswered)

    def _csv(self, layout: Layout) -> tuple[list[str], list[Sheet]]:
        if self.data.startswith(b"\xd0\xcf\x11\xe0"):
            cause = _("This is an old or locked Excel file. Save it as xlsx or CSV.")
            raise problem(self.name, cause)
        if not self.text.strip():
            raise problem(self.name, _("The file is empty."))

        separator = likely_separator(self.text, layout, self.choices.columns)
        return [], [read_csv(self.text, separator, self.name)]

    def _workbook(self, layout: Layout) -> tuple[list[str], list[Sheet]]:
        sheets = {sheet.title: sheet for sheet in read_workbook(self.data, self.name)}
        if not sheets:
            raise problem(self.name, _("The file is empty."))
        title = self.choices.sheet
        if title not in sheets:
            likely = likely_sheets(list(sheets.values()), layout, self.choices.columns)
            if title and not (title == ALL_SHEETS and layout.joins):
                cause = _("There is no sheet called “%(sheet)s”. The sheets are: %(sheets)s.")
                raise problem(self.name, cause % {"sheet": title, "sheets": ", ".join(sheets)})
            if not title and len(likely) > 1:
                text = _("More than one sheet could be meant: %(sheets)s. Which is to be read?")
                options = {title: title for title in likely}
                options |= {ALL_SHEETS: _("All of them, as one")} if layout.joins else {}
                one = layout.joins and are_parts_of_one([sheets[t] for t in likely], layout)
                text %= {"sheets": ", ".join(likely)}
                title = self.ask("sheet", text, options, default=ALL_SHEETS if one else None)
            if title == ALL_SHEETS:
                if others := [other for other in sheets if other not in likely]:
                    self.note(_("Sheets not read: %(sheets)s.") % {"sheets": ", ".join(others)})
                return list(sheets), [sheets[title] for title in likely]
            title = title or likely[0]
        return list(sheets), [sheets[title]]

    def _header(self, sheet: Sheet, layout: Layout) -> Header:
        number, chosen = self.choices.heading_row, self.choices.columns
        if number is None:
            found = find_header(sheet.rows, layout, chosen)
            number = found.row
            if number and layout.missing(found.columns) and not self._are_headings(found):
                number = 0
        elif number and all(number != row for row, _cells in sheet.rows):
            raise problem(self.name, _("This row is empty, so it holds no headings."), number)
        header = header_at(sheet.rows, number, layout, chosen)
        layout.by_values(header.columns)
        return header

    def _are_headings(self, header: Header) -> bool:
        if (verdict := has_headings(header)) is not None:
            return verdict
        cells = ", ".join(column.heading for column in header.columns if column.heading)
        text = _("Is “%(cells)s” a row of headings?") % {"cells": cells[:80]}
        options = {"yes": _("Yes, headings"), "no": _("No, read it like the other rows")}
        return self.ask("headings", text, options, row=SheetRow(self.name, header.row, {})) == "yes"

    def _note_unread(self, sheet: Sheet, header: Header) -> None:
        if unread := [c.title for c in header.columns if not c.field and (c.heading or c.values)]:
            cause = _("Columns not read: %(columns)s.") % {"columns": ", ".join(unread)}
            self.note(f"{sheet.title}: {cause}")

    def _settle(self, header: Header, layout: Layout, file: str) -> None:
        """Leave each field with one column, and see that none is missing."""
        at = SheetRow(file, header.row or 1, {})
        for key in self.choices.columns:
            if not chosen_columns(key, header.columns):
                known = ", ".join(column.title for column in header.columns)
                cause = _("There is no column called “%(column)s”. The columns are: %(known)s.")
                raise at.problem(cause % {"column": key, "known": known})
        claims: dict[tuple[str, str, str], list[Column]] = defaultdict(list)
        for column in header.columns:
            claims[column.field, column.block, column.tick].append(column)
        for (field, _block, _tick), rivals in claims.items():
            if field and len(rivals) > 1:
                kept = self._one_of(rivals, layout, at)
                for column in rivals:
                    if column is not kept:
                        column.field, column.basis = "", Basis.NONE
        self.fields |= {column.field for column in header.columns if column.field}
        self.fields |= {"round" for column in header.columns if column.block}
        if missing := layout.missing(header.columns):
            cause = _("The header has no column called %(columns)s. Say which column that is.")
            raise at.problem(cause % {"columns": ", ".join(map(field_name, missing))})

    def _one_of(self, rivals: list[Column], layout: Layout, at: SheetRow) -> Column:
        def claim(column: Column) -> tuple[bool, bool, Basis]:
            return column.basis is Basis.CHOSEN, bool(column.values), column.basis

        best = max(map(claim, rivals))
        first, *others = level = [column for column in rivals if claim(column) == best]
        if all(column.values == first.values for column in others):
            return first
        text = _("Two columns both mean %(column)s. Which is to be read?") % {
            "column": field_name(first.field)
        }
        options = {column.letter: column.title for column in level}
        # Any column of a game can change the standings, but a roster needs only its names.
        vital = layout.joins or any(first.field in either for either in layout.required)
        default = None if vital else first.letter
        letter = self.ask(f"column:{first.field}", text, options, default=default, row=at)
        return next(column for column in level if column.letter == letter)

    def _under(self, sheet: Sheet, header: Header, file: str) -> list[SheetRow]:
        above = [cells for number, cells in sheet.rows[:TITLE_ROWS] if number < header.row]
        self.captions[file] = [sheet.title, *(cell for cells in above for cell in cells if cell)]
        headings = next((cells for number, cells in sheet.rows if number == header.row), None)
        width = len(headings or header.columns)
        rows = []
        for number, cells in sheet.rows:
            if number <= header.row or cells == headings or cells == ["```"]:
                continue
            named = header.columns[0].field == "name" and len(cells) >= width
            if cells[0].startswith("# ") and not named:
                continue
            if any(cells[width:]) and not self.is_workbook:
                cause = _("It has more cells than the header. Put a name with a comma in quotes.")
                raise problem(file, cause, number)
            rows.append((number, cells))
        found = list(islice(by_field(rows, header.columns, sheet, file), MAX_ROWS + 1))
        if len(found) > MAX_ROWS:
            raise too_large(self.name)
        return found
