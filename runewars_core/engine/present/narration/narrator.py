"""A line of narration, and the function that tells each kind of event.

A line about a unit is its name and then a phrase, as in "Spearmen: march, straight 2". A verb would
have to agree with the number and gender of every card's name, in every language.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args

from runewars_core.engine import events as ev
from runewars_core.engine.board import BLANK, Board, Die
from runewars_core.engine.catalogue.model import Icon, Rune
from runewars_core.engine.present.recording import Players
from runewars_core.engine.rulebook.names import card_name, face_name, unit_name, word
from runewars_core.engine.text import _, gettext_noop
from runewars_core.engine.value import Value

Weight = Literal["heading", "major", "plain", "minor", "override", "inferred"]
_CAUSES = {
    "impact": gettext_noop("Impact"),
    "adjustment": gettext_noop("set by hand"),
    "regenerate": gettext_noop("Regenerate"),
}
_ON_FACES = (*get_args(Icon), *get_args(Rune))
_MOST_ICONS = 6
_RULE = re.compile(r"[A-Z]+-?\d+")


class Chip(Value, frozen=True):
    """A picture of a component. `text` says the same in words. A `pool` die is not yet rolled."""

    kind: Literal["die", "pool", "dial", "rune", "token", "card"]
    text: str
    icons: tuple[str, ...] = ()
    colour: str = ""
    marked: bool = False  # a die that was rerolled, or a modifier that does not count
    detail: str = ""  # what a card does


class Line(Value, frozen=True):
    text: str
    weight: Weight
    seat: int | None = None
    units: tuple[str, ...] = ()
    rule: str = ""
    chips: tuple[Chip, ...] = ()
    before: tuple[Chip, ...] = ()  # the dice as they lay before these


@dataclass(frozen=True)
class Teller:
    """What a line may draw on: the board just before its event, and the players' names."""

    board: Board
    players: Players

    def name(self, unit: str) -> str:
        return unit_name(self.board, unit)

    def card(self, card: str) -> str:
        return card_name(self.board, card)

    def unit_line(
        self,
        unit: str,
        text: str,
        weight: Weight = "plain",
        *,
        cause: str = "",
        other: str = "",
        chips: Iterable[Chip] = (),
        before: Iterable[Chip] = (),
    ) -> Line:
        """`text` follows the unit's name. A `cause` is cited if a rule, and named if a card."""
        rule = cause if _RULE.fullmatch(cause) else ""
        if cause and not rule:
            text += f" ({_(_CAUSES[cause]) if cause in _CAUSES else self.card(cause)})"
        units = (unit, other) if other in self.board.units else (unit,)
        seat = self.board.units[unit].seat
        text = f"{self.name(unit)}: {text}."
        return Line(text, weight, seat, units, rule, tuple(chips), tuple(before))

    def seat_line(
        self, seat: int, template: str, weight: Weight = "plain", **values: object
    ) -> Line:
        """`template` may name `%(player)s`."""
        return Line(template % {"player": self.players[seat], **values}, weight, seat)


E = TypeVar("E", bound=ev.Event)
Telling = Callable[[Teller, E], Line | None]
TELLINGS: dict[type[ev.Event], Telling[Any]] = {}


def tells(kind: type[E]) -> Callable[[Telling[E]], Telling[E]]:
    """Register how an event reads. Returning None leaves it unsaid."""

    def register(telling: Telling[E]) -> Telling[E]:
        TELLINGS[kind] = telling
        return telling

    return register


def face_icons(face: str) -> tuple[str, ...]:
    """A game that fails its check may hold a face that no die has, and must still be shown."""
    icons = [] if face == BLANK else face.split()[:_MOST_ICONS]
    return tuple([icon if icon in _ON_FACES else "unknown" for icon in icons])


def dice_chips(dice: Iterable[Die], marked: Iterable[int] = ()) -> list[Chip]:
    again = set(marked)
    return [
        Chip(
            "die" if die.face else "pool",
            f"{word(die.colour)}: {face_name(die.face)}" if die.face else word(die.colour),
            face_icons(die.face),
            die.colour,
            index in again,
        )
        for index, die in enumerate(dice)
    ]


def counted(message: str, count: int, **values: object) -> str:
    """Fills in a message from `ngettext`."""
    return message % {"count": count, **values}
