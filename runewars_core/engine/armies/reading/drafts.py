"""A list as far as its layout tells: what was written, and what belongs to which unit."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from runewars_core.engine.armies.model import Problem
from runewars_core.engine.armies.reading.lines import ListLine
from runewars_core.engine.armies.reading.tokenizer import Lexeme
from runewars_core.engine.text import _

LONGEST_QUOTE = 80


@dataclass
class Mention:
    """A card as written, with the numbers beside it."""

    item: Lexeme
    line: ListLine
    numbers: list[Lexeme] = field(default_factory=list)
    count: int | None = None
    version: str = ""  # the unit type of a hero's upgrade card


@dataclass
class Draft(Mention):
    """A unit as written. With no cards in `item`, its name was not recognised."""

    leading: Lexeme | None = None  # a bare number before the name: a count, figures or a cost
    sizes: list[Lexeme] = field(default_factory=list)
    size_first: bool = False
    totals: list[Lexeme] = field(default_factory=list)
    upgrades: list[Mention] = field(default_factory=list)


@dataclass
class Sheet:
    drafts: list[Draft] = field(default_factory=list)
    terrain: list[str] = field(default_factory=list)
    title: str = ""
    faction: str = ""
    faction_labelled: bool = False
    totals: list[Lexeme] = field(default_factory=list)
    limit: int | None = None
    problems: list[tuple[int, Problem]] = field(default_factory=list)

    def say(
        self,
        severity: Literal["warning", "note"],
        line: ListLine,
        message: str,
        unit: int | None = None,
        /,
        **values: object,
    ) -> None:
        if len(text := str(values.get("text", ""))) > LONGEST_QUOTE:
            values["text"] = text[:LONGEST_QUOTE] + "…"
        sentence = message % values
        if line.number:
            sentence = _("Line %(line)d: %(sentence)s") % {
                "line": line.number,
                "sentence": sentence,
            }
        self.problems.append((line.number, Problem(severity, sentence, unit)))

    def leave_out(self, line: ListLine, message: str, text: str, **values: object) -> None:
        """Warn that `text` is not in the army."""
        self.say("warning", line, message, text=text, **values)
        number, problem = self.problems.pop()
        self.problems.append((number, replace(problem, left_out=text)))
