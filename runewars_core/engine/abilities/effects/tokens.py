"""Effects on boons, banes and energy tokens."""

from typing import Literal, cast

from msgspec.structs import replace

from runewars_core.engine.abilities.amounts import amount, amount_words
from runewars_core.engine.abilities.clauses import (
    Clauses,
    Effect,
    Perform,
    any_possible,
    effects_words,
)
from runewars_core.engine.abilities.effects.flow import EffectChoice
from runewars_core.engine.abilities.scope import Role, Use, role_name
from runewars_core.engine.abilities.targets import Target, target_words, targets
from runewars_core.engine.board import Board
from runewars_core.engine.cards.model import Amount, PlayedCard
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.names import word
from runewars_core.engine.rules import tokens
from runewars_core.engine.rules.energy import RecastEnergy
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.text import _
from runewars_core.engine.unit import BANES, Token

Named = Literal[Token, "chosen"]


def _token(named: Named, use: Use) -> Token:
    return cast(Token, use.token) if named == "chosen" else named


def _token_words(named: Named) -> str:
    return _("of the chosen bane") if named == "chosen" else word(named)


class Give(Effect, frozen=True):
    token: Named
    to: Target = "self"
    count: Amount = 1

    @property
    def orderless(self) -> bool:
        return True

    def possible(self, board: Board, use: Use) -> bool:
        return amount(board, self.count, use) > 0 and bool(targets(board, self.to, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        count = amount(ref.board, self.count, use)
        for unit in targets(ref.board, self.to, use):
            tokens.give(ref, unit.id, _token(self.token, use), count, use.card)

    def words(self, card: PlayedCard | None) -> str:
        return _("%(unit)s gains %(count)s %(token)s") % {
            "unit": target_words(self.to, card),
            "count": amount_words(self.count, card),
            "token": _token_words(self.token),
        }


class Take(Effect, frozen=True):
    """Remove tokens; without `count`, all of that kind."""

    token: Named
    off: Role = "self"
    count: Amount | None = None

    def possible(self, board: Board, use: Use) -> bool:
        needed = 1 if self.count is None else max(1, amount(board, self.count, use))
        held = [unit.count(_token(self.token, use)) for unit in targets(board, self.off, use)]
        return sum(held) >= needed

    def resolve(self, ref: Referee, use: Use) -> None:
        token = _token(self.token, use)
        for unit in targets(ref.board, self.off, use):
            count = unit.count(token) if self.count is None else amount(ref.board, self.count, use)
            tokens.remove(ref, unit.id, token, count, use.card)

    def words(self, card: PlayedCard | None) -> str:
        values = {"unit": role_name(self.off), "token": _token_words(self.token)}
        if self.count is None:
            return _("%(unit)s loses all its %(token)s") % values
        values["count"] = amount_words(self.count, card)
        return _("%(unit)s loses %(count)s %(token)s") % values


class PickBane(Effect, frozen=True):
    """The kind picked is the token "chosen". With `on`, only kinds that unit holds."""

    then: Clauses
    on: Role | None = None

    def kinds(self, board: Board, use: Use) -> list[Token]:
        holders = targets(board, self.on, use) if self.on else None
        held = [b for b in BANES if holders is None or any(unit.count(b) for unit in holders)]
        return [b for b in held if any_possible(board, self.then, replace(use, token=b))]

    def possible(self, board: Board, use: Use) -> bool:
        return bool(self.kinds(board, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickBaneKind(use, tuple(self.kinds(ref.board, use)), self.then))

    def words(self, card: PlayedCard | None) -> str:
        text = (
            _("choose a bane on %(unit)s: %(then)s") if self.on else _("choose any bane: %(then)s")
        )
        return text % {"unit": role_name(self.on or "self"), "then": effects_words(self.then, card)}


class PickBaneKind(EffectChoice, frozen=True):
    kinds: tuple[Token, ...]
    then: Clauses

    def options(self, ref: Referee) -> list[Option]:
        return [Option(kind, word(kind), token=kind) for kind in self.kinds]

    def ask(self, ref: Referee) -> Decision:
        return self.question(ref, "pick-bane", _("choose a bane."), hint=self.then)

    def chosen(self, ref: Referee, option: Option) -> None:
        ref.push(Perform(self.then, replace(self.use, token=option.token)))


class Recast(Effect, frozen=True):
    count: Amount

    def possible(self, board: Board, use: Use) -> bool:
        return bool(board.energy) and amount(board, self.count, use) > 0

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(RecastEnergy(use.unit, amount(ref.board, self.count, use)))

    def words(self, card: PlayedCard | None) -> str:
        return _("recast up to %(count)s of the energy tokens") % {
            "count": amount_words(self.count, card)
        }
