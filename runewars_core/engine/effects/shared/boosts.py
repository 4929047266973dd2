"""Changing a stat, for a while or, in an "always" ability, for as long as the card is in play."""

from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine import unit as units
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.rules.abilities.amounts import amount
from runewars_core.engine.rules.abilities.clauses import Effect
from runewars_core.engine.rules.abilities.glossary import GRANTED, PERMISSIONS, stat_words
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.abilities.targets import Target, target_words, targets
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_

_SPANS = {
    "move": N_("for this move"),
    "attack": N_("for this attack"),
    "activation": N_("for this activation"),
    "round": N_("for this round"),
    "game": N_("for the rest of the game"),
}


class Boost(Effect, frozen=True):
    orderless: ClassVar[bool] = True
    stat: str
    by: Amount = 1
    until: units.Span | None = None  # None only in an "always" ability
    to: Target = "self"

    def possible(self, board: Board, use: Use) -> bool:
        in_time = self.until != "attack" or bool(board.attacks)
        return in_time and amount(board, self.by, use) != 0 and bool(targets(board, self.to, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        boost = units.Boost(self.stat, amount(ref.board, self.by, use), self.until or "round")
        for unit in targets(ref.board, self.to, use):
            ref.emit(ev.BoostGained(unit.id, boost, use.card))

    def words(self, card: PlayedCard | None) -> str:
        unit, span = target_words(self.to, card), _(_SPANS[self.until or "round"])
        values = {"unit": unit, "boost": stat_words(self.stat, self.by, card, unit), "span": span}
        if self.stat in GRANTED:
            return f"{_(GRANTED[self.stat]) % values} {span}"
        if self.stat in PERMISSIONS:
            return f"{span}, {values['boost']}"
        return _("give %(unit)s %(boost)s %(span)s") % values
