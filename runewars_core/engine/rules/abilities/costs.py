"""What an ability costs, and how often it may be used (ATK-6, UPG-2)."""

import msgspec

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Ability, Amount, PlayedCard
from runewars_core.engine.rules.abilities.amounts import amount, amount_words, so_many
from runewars_core.engine.rules.abilities.clauses import Clauses, Perform, effect, effects_words
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.frames import Frame, Referee
from runewars_core.engine.text import _, gettext_noop
from runewars_core.engine.unit import Span
from runewars_core.engine.value import Value

_LIMITS = {
    "move": gettext_noop("%(times)s per move"),
    "attack": gettext_noop("%(times)s per attack"),
    "activation": gettext_noop("%(times)s per activation"),
    "round": gettext_noop("%(times)s per round"),
    "game": gettext_noop("%(times)s per game"),
}


class Cost(Value, frozen=True):
    surges: Amount = 0
    or_more: bool = False  # "surge+": the number spent is X
    exhaust: bool = False
    discard: bool = False
    pay: Clauses = ()  # effects that must all be possible, and come first

    def payments(self, board: Board, use: Use) -> list[int]:
        """Each number of surges that could pay. Empty if the cost cannot be met."""
        if self.exhaust:
            upgrade = board.units[use.holder].upgrade(use.source)
            if upgrade is None or upgrade.state != "ready":
                return []
        if not all(effect(clause).possible(board, use) for clause in self.pay):
            return []
        least = amount(board, self.surges, use)
        if not least:
            return [] if self.surges else [0]  # a cost that nobody has sourced cannot be paid
        showing = board.attack.icons("surge") if board.attack else 0
        if self.or_more:
            return list(range(showing, least - 1, -1))
        least = max(1, least - stat(board, board.units[use.unit], "surge-discount"))
        return [least] if least <= showing else []

    def settle(self, ref: Referee, use: Use) -> list[Frame]:
        if use.x and self.surges:
            ref.emit(ev.SurgesSpent(use.x))
        if self.exhaust:
            ref.emit(ev.UpgradeChanged(use.holder, use.source, "exhausted"))
        clauses = (*self.pay, {"do": "discard-this"}) if self.discard else self.pay
        return [Perform(clauses, use)] if clauses else []

    def words(self, card: PlayedCard | None) -> str:
        parts = []
        if self.surges:
            surges = {"surges": so_many("x" if self.or_more else self.surges, "surges", card)}
            parts.append(_("spend %(surges)s") % surges)
            if self.or_more and self.surges != 1:
                parts[0] += " " + _("(at least %(count)s)") % {
                    "count": amount_words(self.surges, card)
                }
        if self.exhaust:
            parts.append(_("exhaust this card"))
        if self.discard:
            parts.append(_("discard this card"))
        if self.pay:
            parts.append(effects_words(self.pay, card))
        return (" " + _("and") + " ").join(parts)


class Limit(Value, frozen=True):
    per: Span
    times: int = 1
    shared: str = ""  # a card's abilities with the same word here count their uses together

    def words(self) -> str:
        times = _("once") if self.times == 1 else _("up to %(count)d times") % {"count": self.times}
        text = _(_LIMITS[self.per]) % {"times": times}
        return _("%(limit)s, counting both abilities") % {"limit": text} if self.shared else text


_FREE = Cost()


def cost_of(ability: Ability) -> Cost:
    return msgspec.convert(ability.cost, Cost) if ability.cost else _FREE


def limit_of(ability: Ability) -> Limit | None:
    return msgspec.convert(ability.limit, Limit) if ability.limit else None


def usage(ability: Ability, use: Use) -> ev.AbilityUsed:
    limit = limit_of(ability)
    if limit is None:
        return ev.AbilityUsed(use.unit, use.card, ability.id)
    return ev.AbilityUsed(use.unit, use.card, ability.id, limit.per, limit.shared)


def within_limit(board: Board, ability: Ability, use: Use) -> bool:
    limit = limit_of(ability)
    if limit is None:
        return True
    return stat(board, board.units[use.unit], usage(ability, use).tally) < limit.times
