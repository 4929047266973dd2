"""The part of a preview that shows how a file is read, and lets a person change it.

The form carries what it showed, so the server keeps nothing, and only what a person changed
counts as a choice. An import goes ahead only with the choices that its preview showed.
"""

from typing import Any

import msgspec
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from runewars_core.site.refusals import Invalid
from tournaments.files import Choices, Reading
from tournaments.files.choices import ALL_SHEETS, ENCODINGS
from tournaments.files.columns import IGNORE

SHOWN_ROWS = 8


class _Shown(msgspec.Struct):
    """`controls` holds the value that each control had."""

    choices: Choices = Choices()
    controls: dict[str, str] = {}


def damaged() -> Invalid:
    return Invalid(_("The preview was damaged on its way. Choose the file again."))


def _changes(post: QueryDict) -> tuple[Choices, dict[str, str]]:
    try:
        shown = msgspec.json.decode(str(post.get("shown", "{}")), type=_Shown)
    except msgspec.DecodeError:
        raise damaged() from None
    now = {name: str(post.get(name, before)) for name, before in shown.controls.items()}
    return shown.choices, {name: now[name] for name in now if now[name] != shown.controls[name]}


def wants_another_look(post: QueryDict) -> bool:
    return "reread" in post or bool(_changes(post)[1])


def posted_choices(post: QueryDict) -> Choices:
    """Another sheet or row of headings has other columns, so what was said of them is dropped."""
    choices, changes = _changes(post)
    choices = replace(choices, encoding=changes.get("encoding", choices.encoding))
    if sheet := changes.get("sheet") or changes.get("answer:sheet"):
        return Choices(sheet=sheet)
    if (row := changes.get("heading_row", "")).isdecimal():
        return replace(choices, heading_row=int(row[:9]), columns={}, answers={})

    def under(prefix: str) -> dict[str, str]:
        return {k.removeprefix(prefix): v for k, v in changes.items() if k.startswith(prefix)}

    moved = under("column:")
    kept = {key: IGNORE if old in moved.values() else old for key, old in choices.columns.items()}
    return replace(choices, columns=kept | moved, answers=choices.answers | under("answer:"))


def sheet_context(reading: Reading, problem: Exception | None = None) -> dict[str, Any]:
    """For events/parts/sheet_choices.html and sheet_questions.html. `problem` stopped reading."""
    found, questions = reading.proposal, reading.questions
    undecided = any(question.is_open for question in questions)
    controls = {f"answer:{question.key}": question.taken or "" for question in questions}
    controls["encoding"] = reading.choices.encoding
    sheet: dict[str, Any] = {
        "questions": questions,
        "undecided": undecided,
        "problem": "" if undecided else str(problem or ""),
        "remarks": [remark.removeprefix(f"{reading.name}: ") for remark in reading.remarks()],
        "encoding": reading.choices.encoding,
        "encodings": {} if reading.is_workbook else ENCODINGS,
        "proposal": found,
    }
    if found:
        controls |= {"sheet": found.sheet, "heading_row": str(found.heading_row)}
        controls |= {f"column:[{c.letter}]": c.field or IGNORE for c in found.columns}
        sheets = {title: title for title in found.sheets}
        sheets |= {ALL_SHEETS: _("All of them, as one")} if found.layout.joins else {}
        start = [row for row in found.top if row[0] >= found.heading_row][:SHOWN_ROWS]
        sheet |= {
            "sheets": sheets if len(found.sheets) > 1 and "answer:sheet" not in controls else {},
            "fields": {field: _(label) for field, label in found.layout.labels.items()},
            "heading_rows": [(n, " · ".join(filter(None, cells))) for n, cells in found.top],
            "start": [
                (number, [cells[c.index] if c.index < len(cells) else "" for c in found.columns])
                for number, cells in start
            ],
        }
    sheet["shown"] = msgspec.json.encode(_Shown(reading.choices, controls)).decode()
    return {"sheet": sheet}
