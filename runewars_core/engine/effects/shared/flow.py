"""Effects that hold other effects: counting, repeating, branching, rolling and waiting."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board, Die
from runewars_core.engine.catalogue.model import Amount, DieColour, PlayedCard
from runewars_core.engine.decisions import Chance, Decision, Option
from runewars_core.engine.effects.shared.choices import EffectChoice, prompt_for
from runewars_core.engine.rules.abilities.amounts import amount, amount_words, so_many
from runewars_core.engine.rules.abilities.clauses import (
    Clauses,
    Effect,
    Perform,
    any_possible,
    can_start,
    conditions_words,
    effect,
    effects_words,
    holds,
)
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.abilities.targets import Units
from runewars_core.engine.rules.abilities.windows import Window
from runewars_core.engine.rules.abilities.wording import sentence
from runewars_core.engine.rules.combat.attack import AttackStep
from runewars_core.engine.rules.combat.dice import dice_chance
from runewars_core.engine.rules.frames import DECLINE, Referee, Replaceable, Roll
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_

MOST_TIMES = 20  # of a repeat or of dice, whatever an uploaded card says


def leaves(clauses: Clauses) -> Iterator[Effect]:
    """The effects that do something themselves, however deep inside choices and branches."""
    for clause in clauses:
        inner = [*clause.get("then", ()), *(c for way in clause.get("ways", ()) for c in way)]
        yield from leaves(tuple(inner)) if inner else (effect(clause),)


def tone(then: Clauses) -> str:
    """For an option's `detail`: whether being picked does a unit good."""
    return "harm" if sum([leaf.value() for leaf in leaves(then)]) < 0 else "help"


class PickNumber(Effect, frozen=True):
    """The number picked, from 1, is X."""

    most: Amount
    then: Clauses

    def possible(self, board: Board, use: Use) -> bool:
        return amount(board, self.most, use) > 0 and can_start(board, self.then, replace(use, x=1))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(ChooseNumber(use, amount(ref.board, self.most, use), self.then))

    def words(self, card: PlayedCard | None) -> str:
        values = {"most": amount_words(self.most, card), "then": effects_words(self.then, card)}
        return _("choose a number X no greater than %(most)s, and %(then)s") % values


class ChooseNumber(EffectChoice, frozen=True):
    asks: ClassVar = "pick-number", N_("choose a number.")
    most: int
    then: Clauses

    def options(self, ref: Referee) -> list[Option]:
        return [Option(str(x), f"X = {x}", count=x) for x in range(1, self.most + 1)]

    def chosen(self, ref: Referee, option: Option) -> None:
        ref.push(Perform(self.then, replace(self.use, x=int(option.id))))


class Count(Effect, frozen=True):
    """The number of those units is X."""

    units: Units
    then: Clauses

    def _counted(self, board: Board, use: Use) -> Use:
        return replace(use, x=len(self.units.matching(board, use)))

    def possible(self, board: Board, use: Use) -> bool:
        return can_start(board, self.then, self._counted(board, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(Perform(self.then, self._counted(ref.board, use)))

    def words(self, card: PlayedCard | None) -> str:
        values = {"units": self.units.words(card), "then": effects_words(self.then, card)}
        return _("count 1 toward X for each %(units)s; %(then)s") % values


class Repeat(Effect, frozen=True):
    times: Amount
    then: Clauses

    def possible(self, board: Board, use: Use) -> bool:
        return amount(board, self.times, use) > 0 and any_possible(board, self.then, use)

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(*[Perform(self.then, use)] * min(MOST_TIMES, amount(ref.board, self.times, use)))

    def words(self, card: PlayedCard | None) -> str:
        values = {
            "times": so_many(self.times, "times", card),
            "then": effects_words(self.then, card),
        }
        return _("do this %(times)s: %(then)s") % values


class RollDice(Effect, frozen=True):
    """The icons that come up are "rolled.hit" and "rolled.surge"."""

    colour: DieColour
    then: Clauses
    count: Amount = 1

    def possible(self, board: Board, use: Use) -> bool:
        lucky = replace(use, rolled="hit surge")
        return amount(board, self.count, use) > 0 and any_possible(board, self.then, lucky)

    def resolve(self, ref: Referee, use: Use) -> None:
        count = min(MOST_TIMES, amount(ref.board, self.count, use))
        ref.push(RollForEffect(use, (self.colour,) * count, self.then))

    def words(self, card: PlayedCard | None) -> str:
        values = {
            "dice": so_many(self.count, self.colour, card),
            "then": effects_words(self.then, card),
        }
        return _("roll %(dice)s; %(then)s") % values


class RollForEffect(Roll, frozen=True):
    rule: ClassVar[str] = "MOD-6"
    use: Use
    colours: tuple[str, ...]
    then: Clauses

    def seat(self, ref: Referee) -> int:
        return self.use.seat

    def chance(self, ref: Referee) -> Chance:
        return dice_chance(ref.board, self.colours)

    def ask(self, ref: Referee) -> Decision:
        decision = self.decision(
            ref, "roll-ability", prompt_for(ref, self.use, _("roll the dice."))
        )
        return replace(decision, unit=self.use.unit)

    def drawn(self, ref: Referee, values: tuple[str, ...]) -> None:
        dice = tuple(map(Die, self.colours, values))
        ref.emit(ev.AbilityRolled(self.use.unit, dice, self.use.card))
        ref.push(Perform(self.then, replace(self.use, rolled=" ".join(values))))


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
        text = _("%(then)s if %(conditions)s")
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
    opponent: bool = False  # the other player chooses, and carries it out

    def possible(self, board: Board, use: Use) -> bool:
        return any(can_start(board, way, use) for way in self.ways)

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickWay(replace(use, seat=use.seat ^ self.opponent), self.ways, self.optional))

    def words(self, card: PlayedCard | None) -> str:
        ways = {
            "effects": (", " + _("or") + " ").join([effects_words(way, card) for way in self.ways])
        }
        if self.opponent:
            return _("let the opponent choose whether to %(effects)s") % ways
        return (_("if you wish, %(effects)s") if self.optional else _("either %(effects)s")) % ways


class PickWay(EffectChoice, frozen=True):
    ways: tuple[Clauses, ...]
    optional: bool = False

    def options(self, ref: Referee) -> list[Option]:
        card = ref.board.setup.cards.get(self.use.card)
        options = [
            Option(str(i), sentence(effects_words(way, card))[:-1], self.use.it, detail=tone(way))
            for i, way in enumerate(self.ways)
            if can_start(ref.board, way, self.use)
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
        return bool(board.attacks) and any_possible(board, self.then, use)

    def resolve(self, ref: Referee, use: Use) -> None:
        attack = max(i for i, frame in enumerate(ref.stack) if isinstance(frame, AttackStep))
        ref.stack.insert(attack, Perform(self.then, use))

    def words(self, card: PlayedCard | None) -> str:
        return _("wait until the attack is over and %(then)s") % {
            "then": effects_words(self.then, card)
        }


class Instead(Effect, frozen=True):
    """In "move.declare" or "morale.before": that does not happen, and this does."""

    then: Clauses

    def possible(self, board: Board, use: Use) -> bool:
        return any_possible(board, self.then, use)

    def resolve(self, ref: Referee, use: Use) -> None:
        for index in reversed(range(len(ref.stack) - 1)):
            if isinstance(ref.stack[index], Replaceable) and isinstance(
                ref.stack[index + 1], Window
            ):
                del ref.stack[index : index + 2]
                ref.push(Perform(self.then, use))
                return

    def words(self, card: PlayedCard | None) -> str:
        return _("replace that: %(then)s") % {"then": effects_words(self.then, card)}
