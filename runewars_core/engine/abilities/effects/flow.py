"""Effects that hold other effects: picking a unit, repeating, branching and waiting."""

from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine.abilities.clauses import (
    Clauses,
    Effect,
    Perform,
    any_possible,
    conditions_words,
    effect,
    effects_words,
    holds,
)
from runewars_core.engine.abilities.scope import Use
from runewars_core.engine.abilities.targets import Units
from runewars_core.engine.abilities.wording import sentence
from runewars_core.engine.board import Board
from runewars_core.engine.cards.model import PlayedCard
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.names import card_name
from runewars_core.engine.rules.attack import AttackStep
from runewars_core.engine.rules.frames import DECLINE, Choice, Referee
from runewars_core.engine.text import _


class EffectChoice(Choice, frozen=True):
    """A choice in the middle of an ability, made by whoever is using it."""

    rule: ClassVar[str] = "MOD-6"
    use: Use

    def seat(self, ref: Referee) -> int:
        return self.use.seat

    def question(self, ref: Referee, kind: str, prompt: str, *, hint: Clauses = ()) -> Decision:
        if hint:
            prompt += " " + sentence(effects_words(hint, ref.board.setup.cards.get(self.use.card)))
        decision = self.decision(ref, kind, f"{card_name(ref.board, self.use.source)}: {prompt}")
        return replace(decision, unit=self.use.unit)


def _fitting(board: Board, units: Units, then: Clauses, use: Use) -> list[Use]:
    uses = [replace(use, it=unit.id) for unit in units.matching(board, use)]
    return [chosen for chosen in uses if any_possible(board, then, chosen)]


class Pick(Effect, frozen=True):
    """The unit picked is "it"."""

    units: Units
    then: Clauses
    optional: bool = False

    def possible(self, board: Board, use: Use) -> bool:
        return bool(_fitting(board, self.units, self.then, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickUnit(use, self.units, self.then, self.optional))

    def words(self, card: PlayedCard | None) -> str:
        text = (
            _("you may choose one %(units)s: %(then)s")
            if self.optional
            else _("choose one %(units)s: %(then)s")
        )
        return text % {"units": self.units.words(card), "then": effects_words(self.then, card)}


class PickUnit(EffectChoice, frozen=True):
    units: Units
    then: Clauses
    optional: bool = False

    def options(self, ref: Referee) -> list[Option]:
        uses = _fitting(ref.board, self.units, self.then, self.use)
        options = [Option(use.it, ref.name(use.it), unit=use.it) for use in uses]
        return [*options, Option(DECLINE, _("None"))] if self.optional else options

    def ask(self, ref: Referee) -> Decision:
        return self.question(ref, "pick-unit", _("choose a unit."), hint=self.then)

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.unit:
            ref.push(Perform(self.then, replace(self.use, it=option.unit)))


class Each(Effect, frozen=True):
    """Each unit in turn is "it"."""

    units: Units
    then: Clauses

    def possible(self, board: Board, use: Use) -> bool:
        return bool(_fitting(board, self.units, self.then, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(*(Perform(self.then, u) for u in _fitting(ref.board, self.units, self.then, use)))

    def words(self, card: PlayedCard | None) -> str:
        values = {"units": self.units.words(card), "then": effects_words(self.then, card)}
        return _("choose each %(units)s in turn: %(then)s") % values


class Branch(Effect, frozen=True):
    given: Clauses
    then: Clauses
    otherwise: Clauses = ()

    def _taken(self, board: Board, use: Use) -> Clauses:
        return self.then if holds(board, self.given, use) else self.otherwise

    def possible(self, board: Board, use: Use) -> bool:
        return any_possible(board, self._taken(board, use), use)

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(Perform(self._taken(ref.board, use), use))

    def words(self, card: PlayedCard | None) -> str:
        text = _("if %(conditions)s, %(then)s")
        if self.otherwise:
            text = _("if %(conditions)s, %(then)s; otherwise %(otherwise)s")
        return text % {
            "conditions": conditions_words(self.given, card),
            "then": effects_words(self.then, card),
            "otherwise": effects_words(self.otherwise, card),
        }


class OneOf(Effect, frozen=True):
    """With `optional` and a single way, this is a plain "you may"."""

    ways: tuple[Clauses, ...]
    optional: bool = False

    def possible(self, board: Board, use: Use) -> bool:
        return any(effect(way[0]).possible(board, use) for way in self.ways if way)

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickWay(use, self.ways, self.optional))

    def words(self, card: PlayedCard | None) -> str:
        ways = f", {_('or')} ".join([effects_words(way, card) for way in self.ways])
        return (_("if you wish, %(ways)s") if self.optional else _("either %(ways)s")) % {
            "ways": ways
        }


class PickWay(EffectChoice, frozen=True):
    ways: tuple[Clauses, ...]
    optional: bool = False

    def options(self, ref: Referee) -> list[Option]:
        card = ref.board.setup.cards.get(self.use.card)
        options = [
            Option(str(index), sentence(effects_words(way, card))[:-1], unit=self.use.it)
            for index, way in enumerate(self.ways)
            if way and effect(way[0]).possible(ref.board, self.use)
        ]
        return [*options, Option(DECLINE, _("None"))] if self.optional else options

    def ask(self, ref: Referee) -> Decision:
        prompt = _("choose an effect.")
        if self.use.it:
            prompt = _("choose an effect for %(unit)s.") % {"unit": ref.name(self.use.it)}
        return self.question(ref, "pick-effect", prompt)

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.id != DECLINE:
            ref.push(Perform(self.ways[int(option.id)], self.use))


class AfterAttack(Effect, frozen=True):
    then: Clauses

    def possible(self, board: Board, use: Use) -> bool:
        return bool(board.attacks)

    def resolve(self, ref: Referee, use: Use) -> None:
        attack = max(i for i, frame in enumerate(ref.stack) if isinstance(frame, AttackStep))
        ref.stack.insert(attack, Perform(self.then, use))

    def words(self, card: PlayedCard | None) -> str:
        return _("once the attack is over, %(then)s") % {"then": effects_words(self.then, card)}
