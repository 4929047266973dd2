"""Conditions on numbers, on units, and on what the timing window is about."""

import operator
from collections.abc import Callable
from typing import Literal, cast

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.amounts import (
    UNIT_FACTS,
    amount,
    amount_words,
    range_words,
    so_many,
)
from runewars_core.engine.rules.abilities.clauses import Clauses, Condition, condition
from runewars_core.engine.rules.abilities.glossary import KEYWORDS
from runewars_core.engine.rules.abilities.nouns import cited, either, noun
from runewars_core.engine.rules.abilities.scope import ROLES, Role, Use, role_name
from runewars_core.engine.rules.abilities.stats import cards_held, stat
from runewars_core.engine.rules.abilities.targets import within_words
from runewars_core.engine.rules.movement.collisions import MARCHED_OUT
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import BANES, Unit

_COMPARISONS = {
    ">=": (operator.ge, N_("%(left)s is at least %(right)s")),
    "<=": (operator.le, N_("%(left)s is at most %(right)s")),
    ">": (operator.gt, N_("%(left)s is more than %(right)s")),
    "<": (operator.lt, N_("%(left)s is less than %(right)s")),
    "=": (operator.eq, N_("%(left)s is %(right)s")),
}


class Compare(Condition, frozen=True):
    left: Amount
    sign: Literal[">=", "<=", ">", "<", "="]
    right: Amount

    def holds(self, board: Board, use: Use) -> bool:
        compare = _COMPARISONS[self.sign][0]
        return bool(compare(amount(board, self.left, use), amount(board, self.right, use)))

    def words(self, card: PlayedCard | None) -> str:
        counted = [str(side).partition(".") for side in (self.left, self.right)]
        if self.sign == ">=" and self.right == 1 and counted[0][2] in (*BANES, "boons"):
            return Has(counted[0][2], cast(Role, counted[0][0])).words(card)
        if self.sign == ">" and all(fact == "trays" for _role, _dot, fact in counted):
            names = {"unit": role_name(counted[0][0]), "other": role_name(counted[1][0])}
            return _("%(unit)s has more trays than %(other)s") % names
        if self.sign == "<" and all(fact == "trays" for _role, _dot, fact in counted):
            names = {"unit": role_name(counted[0][0]), "other": role_name(counted[1][0])}
            return _("%(unit)s has fewer trays than %(other)s") % names
        if self.sign == ">=" and counted[0][2] == "trays" and counted[0][0] in ROLES:
            least = {"unit": role_name(counted[0][0]), "trays": so_many(self.right, "trays", card)}
            return _("%(unit)s has at least %(trays)s") % least
        sides = {"left": amount_words(self.left, card), "right": amount_words(self.right, card)}
        return _(_COMPARISONS[self.sign][1]) % sides


class Engaged(Condition, frozen=True):
    """With `enemy`, engaged with that one; otherwise with any."""

    unit: Role = "self"
    enemy: Role | None = None
    value: bool = True

    def holds(self, board: Board, use: Use) -> bool:
        unit = use.who(board, self.unit)
        if unit is None:
            return False
        if self.enemy is None:
            return unit.engaged == self.value
        enemy = use.who(board, self.enemy)
        return (enemy is not None and enemy.id in unit.contacts) == self.value

    def words(self, card: PlayedCard | None) -> str:
        names = {"unit": role_name(self.unit), "enemy": role_name(self.enemy or "other")}
        if self.enemy is None:
            text = _("%(unit)s is engaged") if self.value else _("%(unit)s is not engaged")
        elif self.value:
            text = _("%(unit)s is engaged with %(enemy)s")
        else:
            text = _("%(unit)s is not engaged with %(enemy)s")
        return text % names


class Within(Condition, frozen=True):
    unit: Role
    range: Amount
    of: Role = "self"

    def holds(self, board: Board, use: Use) -> bool:
        unit, origin = use.who(board, self.unit), use.who(board, self.of)
        if not (unit and origin and unit.in_play and origin.in_play):
            return False
        return space.in_range(board, origin, unit, amount(board, self.range, use))

    def words(self, card: PlayedCard | None) -> str:
        within = within_words(self.range, self.of, card)
        return _("%(unit)s is %(within)s") % {"unit": role_name(self.unit), "within": within}


class NearOvergrowth(Condition, frozen=True):
    range: Amount
    unit: Role = "self"

    def holds(self, board: Board, use: Use) -> bool:
        unit, reach = use.who(board, self.unit), amount(board, self.range, use)
        if unit is None or not unit.in_play:
            return False
        return any(space.range_to(board, unit, shape) <= reach for shape in space.overgrown(board))

    def words(self, card: PlayedCard | None) -> str:
        values = {"unit": role_name(self.unit), "within": range_words(self.range, card)}
        return _("%(unit)s has overgrown terrain %(within)s") % values


class Has(Condition, frozen=True):
    """At least one, or with `value = false` none: of a token, of banes, or of a keyword."""

    what: str
    unit: Role = "self"
    value: bool = True

    def holds(self, board: Board, use: Use) -> bool:
        unit = use.who(board, self.unit)
        if unit is None:
            return False
        if self.what in KEYWORDS:
            return (stat(board, unit, self.what) > 0) == self.value
        return (UNIT_FACTS[self.what].value(board, unit) > 0) == self.value

    def words(self, card: PlayedCard | None) -> str:
        what = _(KEYWORDS[self.what][0]) if self.what in KEYWORDS else noun(self.what, plural=True)
        text = _("%(unit)s has any %(what)s") if self.value else _("%(unit)s has no %(what)s")
        return text % {"unit": role_name(self.unit), "what": what}


class Holds(Condition, frozen=True):
    """The unit is of that card, or has it as an upgrade."""

    card: str
    unit: Role = "it"

    def holds(self, board: Board, use: Use) -> bool:
        unit = use.who(board, self.unit)
        return unit is not None and any(held.card == self.card for held in cards_held(unit))

    def words(self, card: PlayedCard | None) -> str:
        values = {"unit": role_name(self.unit), "card": cited(self.card)}
        return _("%(unit)s has the card %(card)s") % values


class AnyOf(Condition, frozen=True):
    given: Clauses

    def holds(self, board: Board, use: Use) -> bool:
        return any(condition(clause).holds(board, use) for clause in self.given)

    def words(self, card: PlayedCard | None) -> str:
        return either([condition(clause).words(card) for clause in self.given])


class ActionIs(Condition, frozen=True):
    """In the windows of a move or an action: which kind it is."""

    kinds: tuple[str, ...]

    def holds(self, board: Board, use: Use) -> bool:
        return use.detail in self.kinds

    def words(self, card: PlayedCard | None) -> str:
        return _("it is a %(kinds)s action") % {"kinds": either([word(k) for k in self.kinds])}


Test = Callable[[Board, Unit, Use], object]


def _after_another(board: Board, unit: Unit, use: Use) -> bool:
    return any(used.startswith(f"{use.card} ") for used in board.done(unit.id, "ability"))


STATES: dict[str, tuple[str, Test]] = {
    "not-unique": (N_("%(unit)s is not unique"), lambda b, u, use: not b.card(u).unique_name),
    "waiqar-infantry": (
        N_("%(unit)s is Waiqar infantry"),
        lambda b, u, use: (b.card(u).faction, b.card(u).type) == ("waiqar", "infantry"),
    ),
    "unrevealed": (N_("%(unit)s has not revealed its order"), lambda b, u, use: not u.revealed),
    "first-march": (
        N_("%(unit)s has not yet marched in this activation"),
        lambda b, u, use: not b.done(u.id, "march") and not stat(b, u, MARCHED_OUT),
    ),
    "follow-up": (N_("this card's other ability has just been used"), _after_another),
    "was-engaged": (
        N_("%(unit)s was engaged with it"),
        lambda b, u, use: u.id in use.detail.split(),
    ),
}


class Is(Condition, frozen=True):
    """A yes-or-no fact from `STATES`, to which the one-offs add their own."""

    state: str
    unit: Role = "self"

    def holds(self, board: Board, use: Use) -> bool:
        unit = use.who(board, self.unit)
        return unit is not None and bool(STATES[self.state][1](board, unit, use))

    def words(self, card: PlayedCard | None) -> str:
        if self.state not in STATES:
            raise ValueError(f"state = {self.state!r} is not in the vocabulary")
        return _(STATES[self.state][0]) % {"unit": role_name(self.unit)}
