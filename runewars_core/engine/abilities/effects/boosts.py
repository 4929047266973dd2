"""Changing a stat, for a while or, in an "always" ability, for as long as the card is in play."""

from typing import get_args

from runewars_core.engine import events as ev
from runewars_core.engine import unit as units
from runewars_core.engine.abilities.amounts import amount, amount_words
from runewars_core.engine.abilities.clauses import Effect
from runewars_core.engine.abilities.scope import Use
from runewars_core.engine.abilities.stats import STATS
from runewars_core.engine.abilities.targets import Target, target_words, targets
from runewars_core.engine.board import Board
from runewars_core.engine.cards.model import Amount, Colour, PlayedCard
from runewars_core.engine.names import word
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.text import _, gettext_noop

_SPANS = {
    "move": gettext_noop("%(unit)s gets %(boost)s for this move"),
    "attack": gettext_noop("%(unit)s gets %(boost)s for this attack"),
    "activation": gettext_noop("%(unit)s gets %(boost)s for this activation"),
    "round": gettext_noop("%(unit)s gets %(boost)s for this round"),
    "game": gettext_noop("%(unit)s gets %(boost)s for the rest of the game"),
}


def stat_words(stat: str, by: Amount, card: PlayedCard | None) -> str:
    if stat not in STATS:
        raise ValueError(f"{stat!r} is not a keyword or stat")
    number = amount_words(by, card)
    signed = number.replace("-", "−") if number[0] in "-−" else f"+{number}"
    first, _dash, rest = stat.partition("-")
    kind = first if first in get_args(Colour) else rest
    return _(STATS[stat]) % {"amount": signed, "number": number, "kind": word(kind)}


class Boost(Effect, frozen=True):
    stat: str
    by: Amount = 1
    until: units.Span | None = None  # None only in an "always" ability
    to: Target = "self"

    @property
    def orderless(self) -> bool:
        return True

    def possible(self, board: Board, use: Use) -> bool:
        in_time = self.until != "attack" or bool(board.attacks)
        return in_time and amount(board, self.by, use) != 0 and bool(targets(board, self.to, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        boost = units.Boost(self.stat, amount(ref.board, self.by, use), self.until or "round")
        for unit in targets(ref.board, self.to, use):
            ref.emit(ev.BoostGained(unit.id, boost, use.card))

    def words(self, card: PlayedCard | None) -> str:
        boost = stat_words(self.stat, self.by, card)
        if self.until is None:
            return boost
        return _(_SPANS[self.until]) % {"unit": target_words(self.to, card), "boost": boost}
