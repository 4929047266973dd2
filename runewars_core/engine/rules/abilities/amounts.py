"""The numbers on cards: "2", "1+stable", "2*x", "self.trays", "counters/3" (MOD-8).

An amount is a sum of products, with no brackets. Division rounds down. A name is a number of the
game (`NUMBERS`), `ROLE.fact` of a unit (`UNIT_FACTS`), or `card.NAME` from the card's `values`.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from runewars_core.engine.board import BLANK, Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.rules.abilities.nouns import noun
from runewars_core.engine.rules.abilities.scope import ROLES, Use, role_name
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import BANES, BOONS, Token, Unit

LARGEST = 999  # whatever an owner's file or an uploaded game says
_NOBODY = Use("", "", 0)


class Number(NamedTuple):
    wording: str  # of the whole number
    value: Callable[[Board, Use], int]
    each: str = ""  # of one of the things counted, to follow "per"


class UnitFact(NamedTuple):
    value: Callable[[Board, Unit], int]
    wording: str = ""  # empty: it counts the things that `nouns` has under its name


def _counters(board: Board, use: Use) -> int:
    upgrade = board.units[use.holder].upgrade(use.source)
    return upgrade.counters if upgrade else 0


def _blanks(board: Board, use: Use) -> int:
    return len([die for die in board.attack.dice if die.face == BLANK]) if board.attack else 0


def _enemies_destroyed(board: Board, use: Use) -> int:
    seat = board.units[use.unit].seat
    return len([unit for unit in board.units.values() if unit.destroyed and unit.seat != seat])


def _top_icons(board: Board, use: Use) -> int:
    shown = [top.card for top in board.morale_top[:1] if top.face_up]
    return sum([board.catalogue.morale[card].icons for card in shown])


def _of_window(board: Board, use: Use) -> int:
    return use.amount


NUMBERS: dict[str, Number] = {
    "stable": Number(
        N_("the number of stable runes"), lambda b, u: b.runes("stable"), N_("stable rune")
    ),
    "unstable": Number(
        N_("the number of unstable runes"), lambda b, u: b.runes("unstable"), N_("unstable rune")
    ),
    "natural": Number(
        N_("the number of natural runes"), lambda b, u: b.runes("natural"), N_("natural rune")
    ),
    "round": Number(N_("the round number"), lambda b, u: b.round),
    "x": Number("X", lambda b, u: u.x),
    "counters": Number(
        N_("the number of counters on this card"), _counters, N_("counter on this card")
    ),
    "destroyed": Number(N_("the number of enemy units destroyed"), _enemies_destroyed),
    # The window's own number, by the name that suits each window
    "speed": Number(N_("its speed"), _of_window),
    "severity": Number(N_("the test's severity"), _of_window),
    "lost": Number(N_("the number of trays lost"), _of_window, N_("tray lost")),
    "suffered": Number(N_("the number of wounds suffered"), _of_window, N_("wound suffered")),
    "morale.icons": Number(
        N_("the number of icons on that card"), _of_window, N_("icon on that card")
    ),
    "morale.top": Number(N_("the number of icons on the face-up morale card"), _top_icons),
    "rolled.hit": Number(
        N_("the number of hits rolled"), lambda b, u: u.rolled.count("hit"), N_("hit rolled")
    ),
    "rolled.surge": Number(
        N_("the number of surges rolled"), lambda b, u: u.rolled.count("surge"), N_("surge rolled")
    ),
    "attack.blanks": Number(N_("the number of blank dice"), _blanks, N_("blank die")),
    "attack.wounds": Number(
        N_("the number of wounds dealt"), lambda b, u: b.attack.wounds if b.attack else 0
    ),
    "attack.trays": Number(
        N_("the number of trays destroyed"), lambda b, u: b.attack.trays_taken if b.attack else 0
    ),
}


def _token_fact(token: Token) -> UnitFact:
    return UnitFact(lambda b, u: u.count(token))


UNIT_FACTS: dict[str, UnitFact] = {
    "trays": UnitFact(lambda b, u: len(u.trays)),
    "wounds": UnitFact(lambda b, u: u.wounds),
    "banes": UnitFact(lambda b, u: u.banes),
    "boons": UnitFact(lambda b, u: sum([u.count(t) for t in BOONS])),
    **{token: _token_fact(token) for token in BANES + BOONS},
}


@lru_cache(maxsize=1024)
def parsed(text: str) -> tuple[tuple[str, str], ...]:
    """Each operator with the operand after it. Raises ValueError for a malformed amount."""
    signed = text.replace(" ", "")
    signed = signed if signed.startswith("-") else "+" + signed
    parts = tuple(re.findall(r"([-+*/])([a-z_.]+|\d{1,3})", signed))
    if "".join(map("".join, parts)) != signed or len(parts) > 12:
        raise ValueError(f"{text[:60]!r} is not a sum of numbers and names")
    for _operator, name in parts:
        scope, _dot, fact = name.partition(".")
        known = name in NUMBERS or scope == "card" or (scope in ROLES and fact in UNIT_FACTS)
        if not (known or name.isdigit()):
            raise ValueError(f"{name!r} is not a number that cards can use")
    return parts


def _named(board: Board, name: str, use: Use) -> int:
    if name.isdigit():
        return int(name)
    if name in NUMBERS:
        return NUMBERS[name].value(board, use)
    scope, _dot, fact = name.partition(".")
    if scope == "card":
        return printed(board, board.setup.cards[use.card].values.get(fact, 0))
    unit = use.who(board, scope)
    return 0 if unit is None else UNIT_FACTS[fact].value(board, unit)


def amount(board: Board, value: Amount, use: Use) -> int:
    if isinstance(value, int):
        return max(-LARGEST, min(LARGEST, value))
    total = term = 0
    for operator, name in parsed(value):
        number = _named(board, name, use)
        if operator == "*":
            term *= number
        elif operator == "/":
            term //= number or 1
        else:
            total, term = total + term, number if operator == "+" else -number
    return max(-LARGEST, min(LARGEST, total + term))


def printed(board: Board, value: Amount) -> int:
    """A number that depends on nothing but the runes, as on a dial."""
    return amount(board, value, _NOBODY)


def _known(value: Amount, card: PlayedCard | None) -> Amount:
    """With the card's own value in place of "card.NAME", if it has been sourced."""
    if isinstance(value, str) and value.startswith("card.") and card:
        return card.values.get(value.removeprefix("card."), value)
    return value


def _is_short(value: Amount) -> bool:
    """Whether it reads as a numeral would."""
    names = [] if isinstance(value, int) else [name for _operator, name in parsed(value)]
    return all(name.isdigit() or name == "x" or name.startswith("card.") for name in names)


def amount_words(value: Amount, card: PlayedCard | None = None) -> str:
    value = _known(value, card)
    if isinstance(value, int):
        return str(value).replace("-", "−")
    signs = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ "}
    text = "".join(signs[op] + _name_words(name) for op, name in parsed(value))
    text = text.removeprefix(" + ").strip()
    return _("%(number)s, rounded down") % {"number": text} if "/" in value else text


def _name_words(name: str) -> str:
    scope, _dot, fact = name.partition(".")
    if name.isdigit():
        return name
    if name in NUMBERS:
        return _(NUMBERS[name].wording)
    if scope == "card":
        return _("(unknown)")
    if wording := UNIT_FACTS[fact].wording:
        return _(wording) % {"unit": role_name(scope)}
    return _("the number of %(things)s on %(unit)s") % {
        "things": noun(fact, plural=True),
        "unit": role_name(scope),
    }


def _rate(value: str) -> tuple[str, str] | None:
    """For "2*stable": 2, and a stable rune."""
    times, _star, name = value.replace(" ", "").rpartition("*")
    scope, _dot, fact = name.partition(".")
    if times and not times.isdigit():
        return None
    if name in NUMBERS and NUMBERS[name].each:
        return times or "1", _(NUMBERS[name].each)
    if scope in ROLES and fact in UNIT_FACTS and not UNIT_FACTS[fact].wording:
        return times or "1", _("%(thing)s on %(unit)s") % {
            "thing": noun(fact),
            "unit": role_name(scope),
        }
    return None


def quantity(
    value: Amount, card: PlayedCard | None, numbered: Callable[[str], str], things: str
) -> str:
    """A number of things: "2 wounds", "1 wound per stable rune" or "wounds equal to ..."."""
    value = _known(value, card)
    if _is_short(value):
        return numbered(amount_words(value))
    if rate := _rate(str(value)):
        return _("%(things)s per %(each)s") % {"things": numbered(rate[0]), "each": rate[1]}
    return _("%(things)s equal to %(number)s") % {"things": things, "number": amount_words(value)}


def so_many(value: Amount, thing: str, card: PlayedCard | None) -> str:
    """`thing` is one of the `nouns`."""
    return quantity(
        value, card, lambda n: f"{n} {noun(thing, plural=n != '1')}", noun(thing, plural=True)
    )


def range_words(value: Amount, card: PlayedCard | None) -> str:
    text = _("within range %(range)s")
    if not _is_short(_known(value, card)):
        text = _("within range [%(range)s]")
    return text % {"range": amount_words(value, card)}
