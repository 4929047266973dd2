"""Which units an effect is for: a role, or all the units that fit a description."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.amounts import amount, range_words
from runewars_core.engine.rules.abilities.clauses import Clauses, conditions_words, holds
from runewars_core.engine.rules.abilities.scope import Role, Use, relative, role_name
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import Unit
from runewars_core.engine.value import Value

_SIDES = {
    "enemy": (N_("enemy unit"), N_("enemy units")),
    "ally": (N_("allied unit"), N_("allied units")),
    "any": (N_("other unit"), N_("other units")),
}


def present(board: Board, unit: Unit) -> bool:
    """During set-up, a unit counts before it is deployed."""
    return unit.in_play or (board.phase == "setup" and not unit.destroyed)


class Units(Value, frozen=True):
    """Sides are as "self" sees them. A unit is not its own ally, nor in range of itself."""

    side: Literal["enemy", "ally", "any"]
    range: Amount | None = None
    of: Role = "self"  # where range and sight are measured from
    in_sight: bool = False
    engaged_with: Role | None = None
    other_than: Role | None = None
    with_self: bool = False
    given: Clauses = ()  # tested with each unit as "it"
    seeing: bool = False  # each has line of sight to `of`

    def matching(self, board: Board, use: Use) -> list[Unit]:
        return list(self.each(board, use))

    def each(self, board: Board, use: Use) -> Iterator[Unit]:
        """One at a time, since range and sight are costly and the first is often enough."""
        me, origin = board.units[use.unit], use.who(board, self.of)
        measured = self.range is not None or self.in_sight or self.seeing
        if origin is None or (measured and not (origin.pose and origin.trays)):
            return iter(())
        reach = None if self.range is None else amount(board, self.range, use)
        barred = use.who(board, self.other_than) if self.other_than else None
        partner = use.who(board, self.engaged_with) if self.engaged_with else None
        seat = {"enemy": 1 - me.seat, "ally": me.seat, "any": None}[self.side]
        return (
            unit
            for unit in board.units.values()
            if seat in (None, unit.seat)
            and (unit.in_play if measured else present(board, unit))
            and unit is not barred
            and (self.with_self or (unit is not origin and unit is not me))
            and (self.engaged_with is None or (partner and partner.id in unit.contacts))
            and (not self.given or holds(board, self.given, replace(use, it=unit.id)))
            and (unit is origin or self._reached(board, origin, unit, reach))
        )

    def _reached(self, board: Board, origin: Unit, unit: Unit, reach: int | None) -> bool:
        if reach is not None and not space.in_range(board, origin, unit, reach):
            return False
        if self.seeing and space.sight(board, unit, origin) is None:
            return False
        if not self.in_sight:
            return True
        line = space.sight(board, origin, unit)
        limit = (reach or 99) * board.catalogue.measures.range_segment
        return line is not None and line.length <= limit

    def words(self, card: PlayedCard | None, *, plural: bool = False) -> str:
        """A noun phrase with no article."""
        parts = [_(_SIDES[self.side][plural])]
        if self.range is not None:
            parts.append(within_words(self.range, self.of, card))
        if self.in_sight:
            parts.append(_("and in line of sight") if self.range else _("in line of sight"))
        if self.seeing:
            parts.append(_("with line of sight to it"))
        if self.engaged_with:
            parts.append(_("engaged with %(unit)s") % {"unit": role_name(self.engaged_with)})
        if self.other_than:
            parts.append(_("other than %(unit)s") % {"unit": role_name(self.other_than)})
        if self.given:
            tests = conditions_words(self.given, card)
            parts.append(relative(tests, "it") or _("(if %(conditions)s)") % {"conditions": tests})
        if self.with_self:
            parts.append(_("and this unit itself"))
        return " ".join(parts)


def within_words(reach: Amount, origin: Role, card: PlayedCard | None) -> str:
    within = range_words(reach, card)
    if origin == "self":
        return within
    return _("%(within)s of %(origin)s") % {"within": within, "origin": role_name(origin)}


Target = Role | Units


def targets(board: Board, target: Target, use: Use) -> list[Unit]:
    if isinstance(target, Units):
        return target.matching(board, use)
    unit = use.who(board, target)
    return [unit] if unit and present(board, unit) else []


def target_words(target: Target, card: PlayedCard | None) -> str:
    if isinstance(target, Units):
        return _("each %(units)s") % {"units": target.words(card)}
    return role_name(target)
