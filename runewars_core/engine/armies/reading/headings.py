"""Telling the lines that list cards from titles, headings and chat, which may name cards too."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from runewars_core.engine.armies.reading.lines import ListLine
from runewars_core.engine.armies.reading.tokenizer import PUNCTUATION, SIZES, TOTALS, Lexeme

LABELLED = re.compile(
    r"(?:(title|t[ií]tulo|(?:list|army|roster) name)|(name|nombre)|player|jugador|event|date"
    r"|club|deployment|despliegue|objective|objetivo)"
    r"\s*:\s*(.*)",
    re.I,
)
QUOTED = re.compile(r"""["'“‘«][^,;\t]*["'”’»]""")
POSSESSIVE = re.compile(r"['’]s$", re.I)
CHEAPEST_UNIT = 14
ARMY_SIZED = 100  # a number from here up is more likely an army's points than a unit's


class Row(NamedTuple):
    line: ListLine
    items: list[Lexeme]

    def having(self, *kinds: str) -> list[Lexeme]:
        return [item for item in self.items if item.kind in kinds]

    @property
    def units(self) -> list[Lexeme]:
        return [item for item in self.items if item.units]

    @property
    def first(self) -> Lexeme:
        return next((i for i in self.items if i.kind not in PUNCTUATION), Lexeme("stop", ""))

    @property
    def unknown_words(self) -> int:
        return sum(len(item.text.split()) for item in self.having("unknown"))

    @property
    def is_measured(self) -> bool:
        """Whether it has a size, or a number that could be a unit's cost."""
        any_will_do = bool(self.units) or len(self.items) <= 2
        costs = [number for number in self.having("number") if number.marked or any_will_do]
        return bool(self.having(*SIZES)) or any(
            CHEAPEST_UNIT <= number.value < ARMY_SIZED for number in costs
        )


def split_title(row: Row) -> list[Row]:
    """Cut "Kari's Raiders - 200 pts" off the front of a list that has lost its line breaks."""
    for index, item in enumerate(row.items):
        if item.kind in SIZES:
            break
        if item.kind == "ratio" or (item.kind == "number" and item.value >= ARMY_SIZED):
            head, rest = row.items[: index + 1], row.items[index + 1 :]
            if any(i.units for i in head) and any(i.units for i in rest):
                text = row.line.text.partition(item.text)[0] + item.text
                return [Row(row.line._replace(text=text), head), Row(row.line, rest)]
            break
    return [row]


def is_title(row: Row, later: Sequence[Row]) -> bool:
    """For a line above the first unit: whether it is about the army as a whole."""
    if row.is_measured:
        return bool(row.having("faction")) and not row.units and not row.having(*SIZES)
    if not row.units:
        cards = row.having("card")
        return bool(row.unknown_words) or not cards or any(card.how == "short" for card in cards)
    if not any(other.units for other in later):
        return False
    if any(item.upgrades and not item.units and item.how == "exact" for item in row.items):
        return False
    if is_chat(row):
        return True
    armywide = row.having("ratio") or any(
        item.value >= ARMY_SIZED for item in row.having("number", *TOTALS)
    )
    possessive = any(POSSESSIVE.search(item.text) for item in row.units)
    if armywide or possessive or (QUOTED.fullmatch(row.line.text) and later[0].line.gap):
        return True
    following = later[0].first
    if following.kind in (*SIZES, "number") and not later[0].units:
        return False
    if following.upgrades and not following.units:
        return False

    def recurs(item: Lexeme) -> bool:
        return any(other.units == item.units for below in later for other in below.units)

    if row.having("count"):
        return False
    if all(map(recurs, row.units)):
        heroes = any(card.unique_name for item in row.units for card in item.units)
        measured_below = all(other.is_measured for other in later if other.units)
        return bool(row.unknown_words or heroes or measured_below)
    # "Wraiths of Winter", above a list that gives every unit a size or a cost.
    unsized = any(not card.unique_name for item in row.units for card in item.units)
    return bool(row.unknown_words) and unsized and not row.having("with", "open")


def is_chat(row: Row) -> bool:
    """Whether the line is a sentence about the list, even if it names a card."""
    if row.having(*SIZES) or any(number.marked for number in row.having("number")):
        return False
    cards = row.having("card")
    rest = [item for item in row.items if item.kind != "space"][1:2]
    if row.first.cards and rest and rest[0].kind in ("with", "open", "number"):
        return False
    return row.unknown_words >= max(3, len(cards) + 1)


def is_section(row: Row) -> bool:
    """Whether the line only heads a part of the list: "Infantry [59]", "Allies:"."""
    kinds = {item.kind for item in row.items} - {*PUNCTUATION, "number"}
    return bool(kinds) and kinds <= {"type", "label", "faction"}
