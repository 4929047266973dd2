"""Effects on boons, banes and energy tokens."""

from typing import ClassVar, Literal, cast

from msgspec.structs import replace

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.effects.shared.choices import EffectChoice, EffectMany
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules.abilities.amounts import amount, so_many
from runewars_core.engine.rules.abilities.clauses import (
    Clauses,
    Effect,
    Perform,
    any_possible,
    effects_words,
)
from runewars_core.engine.rules.abilities.nouns import noun
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.targets import Target, target_words, targets
from runewars_core.engine.rules.combat import tokens
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.rules.phases.energy import RecastEnergy, token_faces
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import BANES, Token

Named = Literal[Token, "chosen"]


def _token(named: Named, use: Use) -> Token:
    return cast(Token, use.token) if named == "chosen" else named


class Give(Effect, frozen=True):
    orderless: ClassVar[bool] = True
    token: Named
    to: Target = "self"
    count: Amount = 1

    def value(self) -> float:
        return 1.5 if self.token == "inspiration" else -1.5

    def possible(self, board: Board, use: Use) -> bool:
        return amount(board, self.count, use) > 0 and bool(targets(board, self.to, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        count = amount(ref.board, self.count, use)
        for unit in targets(ref.board, self.to, use):
            tokens.give(ref, unit.id, _token(self.token, use), count, use.card)

    def words(self, card: PlayedCard | None) -> str:
        things = so_many(self.count, self.token, card)
        return _("give %(things)s to %(unit)s") % {
            "things": things,
            "unit": target_words(self.to, card),
        }


class Take(Effect, frozen=True):
    """Remove tokens; without `count`, all of that kind."""

    token: Named
    off: Role = "self"
    count: Amount | None = None

    def value(self) -> float:
        return -1.0 if self.token == "inspiration" else 0.0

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
        things = _("all %(things)s") % {"things": noun(self.token, plural=True)}
        if self.count is not None:
            things = so_many(self.count, self.token, card)
        return _("remove %(things)s from %(unit)s") % {
            "things": things,
            "unit": role_name(self.off),
        }


class RemoveBanes(Effect, frozen=True):
    """Of any kinds; without `count`, all of them."""

    off: Role = "self"
    count: Amount | None = None

    def _most(self, board: Board, use: Use) -> int:
        held = sum([unit.banes for unit in targets(board, self.off, use)])
        return held if self.count is None else min(held, amount(board, self.count, use))

    def possible(self, board: Board, use: Use) -> bool:
        return self._most(board, use) > 0

    def resolve(self, ref: Referee, use: Use) -> None:
        [unit] = targets(ref.board, self.off, use)
        ref.push(PickBanes(use, unit.id, self._most(ref.board, use)))

    def words(self, card: PlayedCard | None) -> str:
        things = _("all banes") if self.count is None else so_many(self.count, "banes", card)
        return _("remove %(things)s from %(unit)s") % {
            "things": things,
            "unit": role_name(self.off),
        }


class PickBanes(EffectMany, frozen=True):
    unit: str
    count: int

    def options(self, ref: Referee) -> list[Option]:
        return tokens.Rally(self.unit).options(ref)

    def bounds(self, ref: Referee, available: int) -> tuple[int, int]:
        return min(self.count, available), min(self.count, available)

    def ask(self, ref: Referee) -> Decision:
        prompt = _("which banes does %(unit)s lose?") % {"unit": ref.name(self.unit)}
        return self.question(ref, "remove-banes", prompt)

    def chosen(self, ref: Referee, options: list[Option]) -> None:
        for bane in BANES:
            count = len([option for option in options if option.token == bane])
            tokens.remove(ref, self.unit, bane, count, self.use.card)


class PickBane(Effect, frozen=True):
    """The kind picked is the token "chosen". With `on`, only kinds that unit holds."""

    then: Clauses
    on: Role | None = None
    another: bool = False  # than the kind picked before

    def kinds(self, board: Board, use: Use) -> list[Token]:
        holders = targets(board, self.on, use) if self.on else None
        held = [b for b in BANES if holders is None or any(unit.count(b) for unit in holders)]
        held = [bane for bane in held if not (self.another and bane == use.token)]
        return [b for b in held if any_possible(board, self.then, replace(use, token=b))]

    def possible(self, board: Board, use: Use) -> bool:
        return bool(self.kinds(board, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickBaneKind(use, tuple(self.kinds(ref.board, use)), self.then))

    def words(self, card: PlayedCard | None) -> str:
        text = _("choose a kind of bane, and %(then)s")
        if self.on:
            text = _("choose a kind of bane that %(unit)s has, and %(then)s")
        elif self.another:
            text = _("choose a different kind, and %(then)s")
        return text % {"unit": role_name(self.on or "self"), "then": effects_words(self.then, card)}


class PickBaneKind(EffectChoice, frozen=True):
    asks: ClassVar = "pick-bane", N_("choose a bane.")
    kinds: tuple[Token, ...]
    then: Clauses

    def options(self, ref: Referee) -> list[Option]:
        return [Option(kind, word(kind), token=kind) for kind in self.kinds]

    def chosen(self, ref: Referee, option: Option) -> None:
        ref.push(Perform(self.then, replace(self.use, token=option.token)))


class Recast(Effect, frozen=True):
    worth: ClassVar[float] = 0.3
    count: Amount
    # "unstable": with unstable runes on either face; "face-down": on the face that is not showing
    only: Literal["unstable", "face-down"] | None = None

    def _tokens(self, board: Board) -> tuple[int, ...]:
        def fits(index: int, showing: str) -> bool:
            faces = list(token_faces(board, index))
            if self.only == "face-down" and showing in faces:
                faces.remove(showing)
            return self.only is None or any("unstable" in face for face in faces)

        return tuple([index for index, face in enumerate(board.energy) if fits(index, face)])

    def possible(self, board: Board, use: Use) -> bool:
        return bool(self._tokens(board)) and amount(board, self.count, use) > 0

    def resolve(self, ref: Referee, use: Use) -> None:
        among = self._tokens(ref.board) if self.only else ()
        ref.push(RecastEnergy(use.unit, amount(ref.board, self.count, use), among))

    def words(self, card: PlayedCard | None) -> str:
        text = _("recast up to %(tokens)s")
        if self.only == "unstable":
            text = _("recast up to %(tokens)s with unstable runes on either face")
        elif self.only:
            text = _("recast up to %(tokens)s with unstable runes face down")
        return text % {"tokens": so_many(self.count, "energy", card)}
