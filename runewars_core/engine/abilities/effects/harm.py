"""Effects that deal damage or wounds, or take trays."""

from typing import ClassVar

from runewars_core.engine.abilities.amounts import amount, amount_words
from runewars_core.engine.abilities.clauses import Effect
from runewars_core.engine.abilities.scope import Use
from runewars_core.engine.abilities.targets import Target, target_words, targets
from runewars_core.engine.board import Board
from runewars_core.engine.cards.model import Amount, PlayedCard
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rules import formation
from runewars_core.engine.rules.damage import harm
from runewars_core.engine.rules.frames import Choice, Frame, Referee
from runewars_core.engine.rules.losses import Reconfigure, empty_tray, tray_options
from runewars_core.engine.text import _


class Damage(Effect, frozen=True):
    to: Target
    count: Amount

    def possible(self, board: Board, use: Use) -> bool:
        return amount(board, self.count, use) > 0 and bool(targets(board, self.to, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        count = amount(ref.board, self.count, use)
        hurt = targets(ref.board, self.to, use)
        ref.push(*[frame for unit in hurt for frame in self.frames(ref, unit.id, count, use)])

    def frames(self, ref: Referee, unit_id: str, count: int, use: Use) -> list[Frame]:
        return harm(ref, unit_id, use.card, damage=count, by=use.unit)

    def words(self, card: PlayedCard | None) -> str:
        values = {"unit": target_words(self.to, card), "count": amount_words(self.count, card)}
        return self.phrase() % values

    def phrase(self) -> str:
        return _("%(unit)s suffers %(count)s damage")


class Wound(Damage, frozen=True):
    count: Amount = 1

    def frames(self, ref: Referee, unit_id: str, count: int, use: Use) -> list[Frame]:
        return harm(ref, unit_id, use.card, wounds=count, by=use.unit)

    def phrase(self) -> str:
        return (
            _("%(unit)s suffers 1 wound")
            if self.count == 1
            else _("%(unit)s suffers %(count)s wounds")
        )


class RemoveTray(Effect, frozen=True):
    def possible(self, board: Board, use: Use) -> bool:
        return board.units[use.unit].in_play

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(GiveUpTray(use.unit, use.card))

    def words(self, card: PlayedCard | None) -> str:
        return _("this unit loses a tray of its owner's choice from its last rank")


class GiveUpTray(Choice, frozen=True):
    rule: ClassVar[str] = "MOR-3"
    unit: str
    cause: str

    def options(self, ref: Referee) -> list[Option]:
        unit = ref.unit(self.unit)
        trays = sorted(formation.exposed_trays(unit.trays), key=lambda tray: len(tray.figures))
        return tray_options(unit, trays)

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Which tray does %(unit)s lose?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "lose-tray", prompt, propose=True)

    def chosen(self, ref: Referee, option: Option) -> None:
        assert option.tray is not None
        empty_tray(ref, self.unit, option.tray, self.cause)
        ref.push(Reconfigure(self.unit))
