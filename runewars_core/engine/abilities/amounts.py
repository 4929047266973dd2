"""The numbers on cards: "2", "1+stable", "2*x", "self.trays", "counters/3" (MOD-8).

An amount is a sum of products, with no brackets. Division rounds down. A name is a number of the
game (`NUMBERS`), `ROLE.fact` of a unit (`UNIT_FACTS`), or `card.NAME` from the card's `values`.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, get_args

from runewars_core.engine.abilities.scope import ROLES, Use, role_name
from runewars_core.engine.board import BLANK, Board
from runewars_core.engine.cards.model import Amount, Icon, PlayedCard
from runewars_core.engine.names import word
from runewars_core.engine.text import _, gettext_noop
from runewars_core.engine.unit import BANES, BOONS, Token, Unit

LARGEST = 999  # whatever an owner's file or an uploaded game says
_NOBODY = Use("", "", 0)


class Number(NamedTuple):
    wording: str
    value: Callable[[Board, Use], int]


class UnitFact(NamedTuple):
    wording: str
    value: Callable[[Board, Unit], int]


def _counters(board: Board, use: Use) -> int:
    upgrade = board.units[use.holder].upgrade(use.source)
    return upgrade.counters if upgrade else 0


def _blanks(board: Board, use: Use) -> int:
    return len([die for die in board.attack.dice if die.face == BLANK]) if board.attack else 0


NUMBERS: dict[str, Number] = {
    "stable": Number(gettext_noop("stable runes"), lambda b, u: b.runes("stable")),
    "unstable": Number(gettext_noop("unstable runes"), lambda b, u: b.runes("unstable")),
    "natural": Number(gettext_noop("natural runes"), lambda b, u: b.runes("natural")),
    "round": Number(gettext_noop("the round's number"), lambda b, u: b.round),
    "x": Number(gettext_noop("X"), lambda b, u: u.x),
    "amount": Number(gettext_noop("that number"), lambda b, u: u.amount),
    "counters": Number(gettext_noop("the counters on this card"), _counters),
    "attack.blanks": Number(gettext_noop("the blank dice"), _blanks),
    "attack.range": Number(
        gettext_noop("the attack's range"), lambda b, u: b.attack.range if b.attack else 0
    ),
    "attack.wounds": Number(
        gettext_noop("the wounds dealt"), lambda b, u: b.attack.wounds if b.attack else 0
    ),
    "attack.trays": Number(
        gettext_noop("the trays destroyed"), lambda b, u: b.attack.trays_taken if b.attack else 0
    ),
}

UNIT_FACTS: dict[str, UnitFact] = {
    "trays": UnitFact(gettext_noop("the trays of %(unit)s"), lambda b, u: len(u.trays)),
    "wounds": UnitFact(gettext_noop("the wounds on %(unit)s"), lambda b, u: u.wounds),
    "banes": UnitFact(gettext_noop("the banes on %(unit)s"), lambda b, u: u.banes),
    "boons": UnitFact(
        gettext_noop("the boons on %(unit)s"), lambda b, u: sum([u.count(t) for t in BOONS])
    ),
}


def _token_fact(token: Token) -> UnitFact:
    return UnitFact(gettext_noop("the %(fact)s tokens on %(unit)s"), lambda b, u: u.count(token))


def _icon_number(icon: Icon) -> Number:
    wording = gettext_noop("the %(fact)s icons showing")
    return Number(wording, lambda b, u: b.attack.icons(icon) if b.attack else 0)


UNIT_FACTS.update({token: _token_fact(token) for token in BANES + BOONS})
NUMBERS.update({f"icons.{icon}": _icon_number(icon) for icon in get_args(Icon)})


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


def amount_words(value: Amount, card: PlayedCard | None = None) -> str:
    if isinstance(value, int):
        return str(value)
    signs = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ "}
    text = "".join(signs[op] + _name_words(name, card) for op, name in parsed(value))
    text = text.removeprefix(" + ").strip()
    return text if len(text) <= 2 or text.isdigit() else f"[{text}]"


def _name_words(name: str, card: PlayedCard | None) -> str:
    scope, _dot, fact = name.partition(".")
    if name.isdigit():
        return name
    if name in NUMBERS:
        return _(NUMBERS[name].wording) % {"fact": word(fact)}
    if scope == "card":
        known = card.values.get(fact) if card else None
        return _("an unknown number") if known is None else amount_words(known).strip("[]")
    return _(UNIT_FACTS[fact].wording) % {"unit": role_name(scope), "fact": word(fact)}
