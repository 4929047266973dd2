"""Effects that choose the units for other effects to act on."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.decisions import Option
from runewars_core.engine.effects.shared.choices import EffectChoice, EffectMany
from runewars_core.engine.effects.shared.flow import tone
from runewars_core.engine.rules.abilities.amounts import amount, amount_words
from runewars_core.engine.rules.abilities.clauses import (
    Clauses,
    Effect,
    Perform,
    can_start,
    effects_words,
)
from runewars_core.engine.rules.abilities.scope import Use, role_name
from runewars_core.engine.rules.abilities.targets import Units
from runewars_core.engine.rules.frames import DECLINE, Referee
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_


def _fitting(board: Board, units: Units, then: Clauses, use: Use) -> Iterator[Use]:
    uses = (replace(use, it=unit.id) for unit in units.each(board, use))
    return (chosen for chosen in uses if can_start(board, then, chosen))


def _naming(units: str, then: Clauses, card: PlayedCard | None) -> str:
    """With one plain effect, the units take the place of "the chosen unit" at its end."""
    text, chosen = effects_words(then, card), role_name("it")
    plain = len(then) == 1 and text.endswith(chosen) and text.count(chosen) == 1
    return text.replace(chosen, units) if plain else ""


class Pick(Effect, frozen=True):
    """The unit picked is "it". Only units for which the first effect is possible are offered."""

    units: Units
    then: Clauses
    optional: bool = False
    up_to: Amount | None = None  # several units, each of which is "it" in turn

    def possible(self, board: Board, use: Use) -> bool:
        some = self.up_to is None or amount(board, self.up_to, use) > 0
        return some and any(_fitting(board, self.units, self.then, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        if self.up_to is None:
            ref.push(PickUnit(use, self.units, self.then, self.optional))
        else:
            ref.push(PickUnits(use, self.units, self.then, amount(ref.board, self.up_to, use)))

    def words(self, card: PlayedCard | None) -> str:
        units = _("one %(units)s") % {"units": self.units.words(card)}
        text = _("choose %(units)s, and %(then)s")
        if self.up_to is not None:
            values = {
                "units": self.units.words(card, plural=True),
                "count": amount_words(self.up_to, card),
            }
            units = _("%(units)s, no more than %(count)s") % values
            text = _("choose %(units)s, and for each %(then)s")
        named = "" if self.up_to else _naming(units, self.then, card)
        text = named or text % {"units": units, "then": effects_words(self.then, card)}
        return _("if you wish, %(effects)s") % {"effects": text} if self.optional else text


def _unit_options(ref: Referee, units: Units, then: Clauses, use: Use) -> list[Option]:
    uses, detail = _fitting(ref.board, units, then, use), tone(then)
    return [Option(u.it, ref.name(u.it), unit=u.it, card=use.card, detail=detail) for u in uses]


class PickUnit(EffectChoice, frozen=True):
    asks: ClassVar = "pick-unit", N_("choose a unit.")
    units: Units
    then: Clauses
    optional: bool = False

    def options(self, ref: Referee) -> list[Option]:
        options = _unit_options(ref, self.units, self.then, self.use)
        return [*options, Option(DECLINE, _("None"))] if self.optional else options

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.unit:
            ref.push(Perform(self.then, replace(self.use, it=option.unit)))


class PickUnits(EffectMany, frozen=True):
    asks: ClassVar = "pick-units", N_("choose units.")
    units: Units
    then: Clauses
    most: int

    def options(self, ref: Referee) -> list[Option]:
        return _unit_options(ref, self.units, self.then, self.use)

    def bounds(self, ref: Referee, available: int) -> tuple[int, int]:
        return 0, min(self.most, available)

    def chosen(self, ref: Referee, options: list[Option]) -> None:
        ref.push(*(Perform(self.then, replace(self.use, it=option.unit)) for option in options))


class Each(Effect, frozen=True):
    """Each unit in turn is "it"."""

    units: Units
    then: Clauses

    def possible(self, board: Board, use: Use) -> bool:
        return any(_fitting(board, self.units, self.then, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(*(Perform(self.then, u) for u in _fitting(ref.board, self.units, self.then, use)))

    def words(self, card: PlayedCard | None) -> str:
        units = _("each %(units)s") % {"units": self.units.words(card)}
        values = {"units": units, "then": effects_words(self.then, card)}
        return (
            _naming(units, self.then, card) or _("choose in turn %(units)s, and %(then)s") % values
        )
