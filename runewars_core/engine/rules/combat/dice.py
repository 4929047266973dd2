"""An attack's dice: adding, removing, rolling and rerolling them (ATK-3 to ATK-5, TOK-6)."""

from collections.abc import Iterable
from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine.board import BLANK, Board, Die
from runewars_core.engine.decisions import Chance, Decision, Option, Source
from runewars_core.engine.rulebook.names import face_name, word
from runewars_core.engine.rules.combat import tokens
from runewars_core.engine.rules.frames import Choice, Frame, Many, Referee, Roll
from runewars_core.engine.text import _, ngettext


def faces(board: Board, colour: str) -> tuple[str, ...]:
    return tuple([" ".join(icons) or BLANK for icons in board.catalogue.dice[colour]])


def dice_chance(board: Board, colours: Iterable[str]) -> Chance:
    return Chance(tuple([Source(colour, faces(board, colour)) for colour in colours]))


def die_options(dice: Iterable[Die]) -> list[Option]:
    return [
        Option(str(index), f"{word(die.colour)}: {face_name(die.face)}", die=die)
        for index, die in enumerate(dice)
    ]


class AddFlankingDie(Choice, frozen=True):
    rule: ClassVar[str] = "ATK-4"
    unit: str

    def options(self, ref: Referee) -> list[Option]:
        return [
            Option("red", _("Add a red die"), die=Die("red", "")),
            Option("blue", _("Add a blue die"), die=Die("blue", "")),
        ]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("%(unit)s is flanking, and adds a die.") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "flanking-die", prompt)

    def chosen(self, ref: Referee, option: Option) -> None:
        ref.emit(ev.PoolChanged((*ref.board.attacks[-1].pool, option.id), self.rule))


class SpendBlight(Choice, frozen=True):
    rule: ClassVar[str] = "TOK-6"
    unit: str

    def seat(self, ref: Referee) -> int:
        return 1 - ref.unit(self.unit).seat

    def options(self, ref: Referee) -> list[Option]:
        most = min(ref.unit(self.unit).count("blight"), len(ref.board.attacks[-1].pool))
        return tokens.spending_options("blight", most)

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Spend blight to take dice from %(unit)s?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "spend-blight", prompt, topic="spend-blight")

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.count:
            tokens.remove(ref, self.unit, "blight", option.count, self.rule)
            ref.push(RemoveDice(self.unit, option.count, self.rule))


class RemoveDice(Many, frozen=True):
    """The attacker takes dice out of the pool before rolling."""

    rule: ClassVar[str] = "TOK-6"
    unit: str
    count: int
    cause: str

    def options(self, ref: Referee) -> list[Option]:
        pool = ref.board.attacks[-1].pool
        return [Option(str(i), word(colour), die=Die(colour, "")) for i, colour in enumerate(pool)]

    def bounds(self, ref: Referee, available: int) -> tuple[int, int]:
        return min(self.count, available), min(self.count, available)

    def ask(self, ref: Referee) -> Decision:
        prompt = ngettext(
            "Remove %(count)d die from the attack.",
            "Remove %(count)d dice from the attack.",
            self.count,
        )
        return self.decision(ref, "remove-dice", prompt % {"count": self.count})

    def chosen(self, ref: Referee, options: list[Option]) -> None:
        gone = {int(option.id) for option in options}
        pool = tuple(c for i, c in enumerate(ref.board.attacks[-1].pool) if i not in gone)
        ref.emit(ev.PoolChanged(pool, self.cause))


class RollAttack(Roll, frozen=True):
    """The first roll, or with `again` a reroll of the dice at those places."""

    rule: ClassVar[str] = "ATK-3"
    unit: str
    again: tuple[int, ...] = ()

    def _colours(self, ref: Referee) -> list[str]:
        attack = ref.board.attacks[-1]
        return [attack.dice[i].colour for i in self.again] if self.again else list(attack.pool)

    def chance(self, ref: Referee) -> Chance:
        return dice_chance(ref.board, self._colours(ref))

    def ask(self, ref: Referee) -> Decision:
        name = {"unit": ref.name(self.unit)}
        if self.again:
            return self.decision(ref, "roll-again", _("%(unit)s rerolls.") % name)
        return self.decision(ref, "roll", _("%(unit)s rolls to attack.") % name)

    def drawn(self, ref: Referee, values: tuple[str, ...]) -> None:
        rolled = [Die(c, face) for c, face in zip(self._colours(ref), values, strict=True)]
        if self.again:
            new = dict(zip(self.again, rolled, strict=True))
            rolled = [new.get(i, die) for i, die in enumerate(ref.board.attacks[-1].dice)]
        ref.emit(ev.DiceRolled(tuple(rolled), self.again))


def rerolls(unit: str, seat: int, full: int, single: bool) -> list[Frame]:
    """The rerolls that ranks give. Keeping the dice once passes over the rest."""
    if full:
        return [Reroll(unit, seat, more=full - 1, single_after=single)]
    return [Reroll(unit, seat, most=1)] if single else []


class Reroll(Many, frozen=True):
    rule: ClassVar[str] = "ATK-5"
    unit: str
    picker: int
    most: int | None = None
    more: int = 0
    single_after: bool = False

    def seat(self, ref: Referee) -> int:
        return self.picker

    def options(self, ref: Referee) -> list[Option]:
        return die_options(ref.board.attacks[-1].dice)

    def bounds(self, ref: Referee, available: int) -> tuple[int, int]:
        return 0, available if self.most is None else min(self.most, available)

    def ask(self, ref: Referee) -> Decision:
        if self.most is None:
            prompt = _("Reroll any dice?")
        else:
            prompt = ngettext("Reroll %(most)d die?", "Reroll up to %(most)d dice?", self.most)
        return self.decision(ref, "reroll", prompt % {"most": self.most}, default=())

    def chosen(self, ref: Referee, options: list[Option]) -> None:
        if options:
            again = RollAttack(self.unit, tuple(int(option.id) for option in options))
            ref.push(again, *rerolls(self.unit, self.picker, self.more, self.single_after))
