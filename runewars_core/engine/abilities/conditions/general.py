"""Conditions on numbers, on units, and on what the timing window is about."""

import operator
from typing import Literal

from runewars_core.engine.abilities.amounts import amount, amount_words
from runewars_core.engine.abilities.clauses import Condition
from runewars_core.engine.abilities.scope import Role, Use, role_name
from runewars_core.engine.board import Board
from runewars_core.engine.cards.model import Amount, PlayedCard
from runewars_core.engine.names import word
from runewars_core.engine.rules import space
from runewars_core.engine.text import _, gettext_noop

_COMPARISONS = {
    ">=": (operator.ge, gettext_noop("%(left)s is at least %(right)s")),
    "<=": (operator.le, gettext_noop("%(left)s is at most %(right)s")),
    ">": (operator.gt, gettext_noop("%(left)s is more than %(right)s")),
    "<": (operator.lt, gettext_noop("%(left)s is less than %(right)s")),
    "=": (operator.eq, gettext_noop("%(left)s is %(right)s")),
}


class Compare(Condition, frozen=True):
    left: Amount
    sign: Literal[">=", "<=", ">", "<", "="]
    right: Amount

    def holds(self, board: Board, use: Use) -> bool:
        compare = _COMPARISONS[self.sign][0]
        return bool(compare(amount(board, self.left, use), amount(board, self.right, use)))

    def words(self, card: PlayedCard | None) -> str:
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
        return space.range_between(board, origin, unit) <= amount(board, self.range, use)

    def words(self, card: PlayedCard | None) -> str:
        return _("%(unit)s is within range %(range)s of %(origin)s") % {
            "unit": role_name(self.unit),
            "range": amount_words(self.range, card),
            "origin": role_name(self.of),
        }


class ActionIs(Condition, frozen=True):
    """In the windows of a move or an action: which kind it is."""

    kinds: tuple[str, ...]

    def holds(self, board: Board, use: Use) -> bool:
        return use.detail in self.kinds

    def words(self, card: PlayedCard | None) -> str:
        kinds = f" {_('or')} ".join([word(kind) for kind in self.kinds])
        return _("the action is: %(kinds)s") % {"kinds": kinds}
