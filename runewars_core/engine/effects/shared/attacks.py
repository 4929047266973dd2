"""Effects on the dice and icons of the attack being resolved."""

from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board, Die
from runewars_core.engine.catalogue.model import Amount, DieColour, Icon, PlayedCard
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.effects.shared.choices import EffectChoice
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rulebook.names import face_name
from runewars_core.engine.rules.abilities.amounts import amount, so_many
from runewars_core.engine.rules.abilities.clauses import Effect
from runewars_core.engine.rules.abilities.nouns import either
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.abilities.wording import sentence
from runewars_core.engine.rules.combat.dice import Reroll, RollAttack, die_options, faces
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.threat import with_rerolls, with_threat
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_


class AddToAttack(Effect, frozen=True, kw_only=True):
    orderless: ClassVar[bool] = True
    count: Amount = 1

    def possible(self, board: Board, use: Use) -> bool:
        return bool(board.attacks) and amount(board, self.count, use) > 0


class AddIcons(AddToAttack, frozen=True):
    icon: Icon

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.emit(ev.IconsChanged(self.icon, amount(ref.board, self.count, use), use.card))

    def words(self, card: PlayedCard | None) -> str:
        return _("add %(things)s") % {"things": so_many(self.count, self.icon, card)}


class AddDice(AddToAttack, frozen=True):
    colour: DieColour

    def resolve(self, ref: Referee, use: Use) -> None:
        added = (self.colour,) * amount(ref.board, self.count, use)
        ref.emit(ev.PoolChanged(ref.board.attacks[-1].pool + added, use.card))

    def words(self, card: PlayedCard | None) -> str:
        return _("add %(things)s") % {"things": so_many(self.count, self.colour, card)}


class SwapDie(Effect, frozen=True):
    to: tuple[DieColour, ...]
    colour: DieColour | None = None  # of the die given up; None: any

    def swaps(self, board: Board) -> list[tuple[str, str]]:
        pool = dict.fromkeys(board.attack.pool) if board.attack else ()
        return [
            (old, new)
            for old in pool
            for new in self.to
            if old != new and self.colour in (None, old)
        ]

    def possible(self, board: Board, use: Use) -> bool:
        return bool(self.swaps(board))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickSwap(use, tuple(self.swaps(ref.board))))

    def words(self, card: PlayedCard | None) -> str:
        return _swap_words(self.colour or "dice", self.to)


def _swap_words(old: str, new: tuple[str, ...]) -> str:
    values = {"old": so_many(1, old, None), "new": either([so_many(1, c, None) for c in new])}
    return _("replace %(old)s with %(new)s") % values


class PickSwap(EffectChoice, frozen=True):
    asks: ClassVar = "swap-die", N_("choose a die.")
    swaps: tuple[tuple[str, str], ...]

    def options(self, ref: Referee) -> list[Option]:
        return [
            Option(
                f"{old} {new}",
                sentence(_swap_words(old, (new,)))[:-1],
                die=Die(old, ""),
                detail=new,
            )
            for old, new in self.swaps
        ]

    def chosen(self, ref: Referee, option: Option) -> None:
        pool, (old, new) = list(ref.board.attacks[-1].pool), option.id.split()
        pool[pool.index(old)] = new
        ref.emit(ev.PoolChanged(tuple(pool), self.use.card))


class OnRolledDice(Effect, frozen=True):
    def possible(self, board: Board, use: Use) -> bool:
        return bool(board.attack and board.attack.dice)


class RerollDice(OnRolledDice, frozen=True):
    count: Amount = 1
    every: bool = False

    def possible(self, board: Board, use: Use) -> bool:
        return super().possible(board, use) and amount(board, self.count, use) > 0

    def resolve(self, ref: Referee, use: Use) -> None:
        attack = ref.board.attacks[-1]
        if self.every:
            ref.push(RollAttack(attack.attacker, tuple(range(len(attack.dice)))))
        else:
            ref.push(Reroll(attack.attacker, use.seat, amount(ref.board, self.count, use)))

    def words(self, card: PlayedCard | None) -> str:
        if self.every:
            return _("reroll all the dice")
        return _("reroll up to %(dice)s") % {"dice": so_many(self.count, "dice", card)}


class DropDie(OnRolledDice, frozen=True):
    text: ClassVar[str] = N_("remove 1 of the dice")

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickDie(use))


class SetDie(OnRolledDice, frozen=True):
    text: ClassVar[str] = N_("turn 1 die to any face")
    worth: ClassVar[float] = 3.0

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickDie(use, turning=True))


class PickDie(EffectChoice, frozen=True):
    turning: bool = False

    def options(self, ref: Referee) -> list[Option]:
        return die_options(ref.board.attacks[-1].dice)

    def ask(self, ref: Referee) -> Decision:
        prompt = _("which die do you turn?") if self.turning else _("which die do you remove?")
        return self.question(ref, "pick-die", prompt)

    def chosen(self, ref: Referee, option: Option) -> None:
        dice, index = ref.board.attacks[-1].dice, int(option.id)
        if self.turning:
            ref.push(PickFace(self.use, index))
        else:
            ref.emit(ev.DiceChanged(dice[:index] + dice[index + 1 :], self.use.card))


class PickFace(EffectChoice, frozen=True):
    asks: ClassVar = "pick-face", N_("choose a face.")
    index: int

    def options(self, ref: Referee) -> list[Option]:
        colour = ref.board.attacks[-1].dice[self.index].colour
        shown = dict.fromkeys(faces(ref.board, colour))
        return [Option(face, face_name(face), die=Die(colour, face)) for face in shown]

    def chosen(self, ref: Referee, option: Option) -> None:
        dice = list(ref.board.attacks[-1].dice)
        dice[self.index] = Die(dice[self.index].colour, option.id)
        ref.emit(ev.DiceChanged(tuple(dice), self.use.card))


class FightInColumn(Effect, frozen=True):
    text: ClassVar[str] = N_(
        "count its ranks (a partial one too) as its threat, and the trays of its front rank "
        "as its ranks for rerolls"
    )

    def possible(self, board: Board, use: Use) -> bool:
        return bool(board.attacks)

    def resolve(self, ref: Referee, use: Use) -> None:
        board = ref.board
        attack = replace(board.attacks[-1], in_column=True)
        revised = with_rerolls(board, with_threat(board, attack))
        if board.before(RuleChange.THREAT_WHEN_HITS_ARE_SPENT):
            revised = replace(revised, in_column=False)
        ref.emit(ev.AttackRevised(revised, use.card))
