"""Effects on the dice and icons of the attack being resolved."""

from typing import Literal

from runewars_core.engine import events as ev
from runewars_core.engine.abilities.amounts import amount, amount_words
from runewars_core.engine.abilities.clauses import Effect
from runewars_core.engine.abilities.scope import Use
from runewars_core.engine.board import Board
from runewars_core.engine.cards.model import Amount, Icon, PlayedCard
from runewars_core.engine.names import word
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.text import _

DieColour = Literal["red", "blue", "white"]


class AddIcons(Effect, frozen=True):
    icon: Icon
    count: Amount = 1

    @property
    def orderless(self) -> bool:
        return True

    def possible(self, board: Board, use: Use) -> bool:
        return bool(board.attacks) and amount(board, self.count, use) > 0

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.emit(ev.IconsChanged(self.icon, amount(ref.board, self.count, use), use.card))

    def words(self, card: PlayedCard | None) -> str:
        values = {"count": amount_words(self.count, card), "icon": word(self.icon)}
        return _("add %(count)s × %(icon)s") % values


class AddDice(Effect, frozen=True):
    colour: DieColour
    count: Amount = 1

    @property
    def orderless(self) -> bool:
        return True

    def possible(self, board: Board, use: Use) -> bool:
        return bool(board.attacks) and amount(board, self.count, use) > 0

    def resolve(self, ref: Referee, use: Use) -> None:
        added = (self.colour,) * amount(ref.board, self.count, use)
        ref.emit(ev.PoolChanged(ref.board.attacks[-1].pool + added, use.card))

    def words(self, card: PlayedCard | None) -> str:
        values = {"count": amount_words(self.count, card), "colour": word(self.colour)}
        return _("add %(count)s × %(colour)s die") % values
