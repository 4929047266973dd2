"""What a person chooses about a file, and what a reader asks them."""

from collections.abc import Iterable

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _
from runewars_core.engine.value import Value

#: No sheet can have this title.
ALL_SHEETS = "*"
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS (850)",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
}


class Choices(Value, frozen=True):
    """Whatever is left empty is as proposed. `heading_row` is 0 for a sheet with no headings.

    `columns` gives a field, or "ignore", for a heading or a column's letter.
    """

    sheet: str = ""
    encoding: str = ""
    heading_row: int | None = None
    columns: dict[str, str] = {}
    answers: dict[str, str] = {}


def pairs(given: Iterable[str]) -> dict[str, str]:
    """Choices as the command line and the API take them. A heading may itself hold "=".

    >>> pairs(["Who?=name", "1=yes=ignore"])
    {'Who?': 'name', '1=yes': 'ignore'}
    """
    found = {}
    for pair in given:
        key, _sign, value = pair.rpartition("=")
        if not key or not value:
            raise Unreadable(_("“%(text)s” must be written as NAME=VALUE.") % {"text": pair[:80]})
        found[key.strip()] = value.strip()
    return found


class Question(Value, frozen=True):
    """`options` are labels by value. One with neither an answer nor a default stops the import."""

    key: str
    text: str
    options: dict[str, str]
    default: str | None = None
    answer: str | None = None

    @property
    def taken(self) -> str | None:
        return self.answer or self.default

    @property
    def is_open(self) -> bool:
        return self.taken is None

    def assumption(self) -> str:
        taken = self.options[self.default or ""]
        return _("%(question)s Taken as: %(answer)s") % {"question": self.text, "answer": taken}


class Undecided(Unreadable):
    """The file can be read once these questions have answers."""

    def __init__(self, questions: list[Question]) -> None:
        super().__init__("\n".join(question.text for question in questions))
        self.questions = questions
