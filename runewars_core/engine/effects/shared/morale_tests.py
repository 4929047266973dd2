"""Effects on morale tests and the morale deck."""

from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.decisions import Chance, Decision, Source
from runewars_core.engine.effects.shared.choices import prompt_for
from runewars_core.engine.rules.abilities.amounts import amount, amount_words, so_many
from runewars_core.engine.rules.abilities.clauses import (
    Clauses,
    Effect,
    Perform,
    effects_words,
    holds,
)
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.targets import Target, target_words, targets
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.combat.morale import (
    DrawMorale,
    MoraleTest,
    draw_pile,
    resolve_morale,
)
from runewars_core.engine.rules.frames import Referee, Roll
from runewars_core.engine.text import _


class TestMorale(Effect, frozen=True):
    worth: ClassVar[float] = -2.5
    of: Target
    severity: Amount

    def possible(self, board: Board, use: Use) -> bool:
        return amount(board, self.severity, use) > 0 and bool(targets(board, self.of, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        severity = amount(ref.board, self.severity, use)
        ref.push(*(MoraleTest(u.id, severity, use.card) for u in targets(ref.board, self.of, use)))

    def words(self, card: PlayedCard | None) -> str:
        values = {
            "unit": target_words(self.of, card),
            "severity": amount_words(self.severity, card),
        }
        return _("force a morale test, whose severity is %(severity)s, on %(unit)s") % values


class SufferCard(Effect, frozen=True):
    """The morale card just drawn or suffered."""

    worth: ClassVar[float] = -1.5
    unit: Role

    def possible(self, board: Board, use: Use) -> bool:
        card = board.catalogue.morale.get(use.detail)
        return card is not None and any(
            holds(board, card.given, Use(unit.id, card.id, 1 - unit.seat))
            for unit in targets(board, self.unit, use)
        )

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(
            *[resolve_morale(ref, u.id, use.detail) for u in targets(ref.board, self.unit, use)]
        )

    def words(self, card: PlayedCard | None) -> str:
        return _("resolve that card on %(unit)s") % {"unit": role_name(self.unit)}


class DrawCard(Effect, frozen=True):
    """Its icons are "morale.icons"."""

    then: Clauses

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(
            DrawForEffect(use.unit, 0, 1, use=use, then=self.then), *window(ref, "morale.drawn")
        )

    def words(self, card: PlayedCard | None) -> str:
        return _("draw a morale card; %(then)s") % {"then": effects_words(self.then, card)}


class DrawForEffect(DrawMorale, frozen=True, kw_only=True):
    use: Use
    then: Clauses

    def seat(self, ref: Referee) -> int:
        return self.use.seat

    def done(self, ref: Referee, hand: tuple[str, ...]) -> None:
        for card in hand[:1]:
            icons = ref.board.catalogue.morale[card].icons
            ref.push(Perform(self.then, replace(self.use, detail=card, amount=icons)))


class Peek(Effect, frozen=True):
    """In person a private look is not recorded."""

    count: Amount = 1
    face_up: bool = False

    def possible(self, board: Board, use: Use) -> bool:
        shown = self.face_up and any(top.face_up for top in board.morale_top[:1])
        return amount(board, self.count, use) > 0 and not shown

    def resolve(self, ref: Referee, use: Use) -> None:
        if ref.in_person and not self.face_up:
            return
        if not ref.board.morale_top and not draw_pile(ref.board):
            ref.emit(ev.MoraleReshuffled())
        ref.push(SeeTop(use, amount(ref.board, self.count, use), self.face_up))

    def words(self, card: PlayedCard | None) -> str:
        if self.face_up:
            return _("turn the top card of the morale deck face up")
        cards = {"cards": so_many(self.count, "cards", card)}
        return _("look in secret at the top of the morale deck (%(cards)s)") % cards


class SeeTop(Roll, frozen=True):
    """Fixes those of the top cards that nobody has yet seen."""

    rule: ClassVar[str] = "MOR-1"
    use: Use
    count: int
    face_up: bool

    def seat(self, ref: Referee) -> int:
        return self.use.seat

    def chance(self, ref: Referee) -> Chance:
        pile, unseen = (
            tuple(draw_pile(ref.board).elements()),
            self.count - len(ref.board.morale_top),
        )
        return Chance((Source("morale", pile, max(0, min(unseen, len(pile)))),))

    def ask(self, ref: Referee) -> Decision:
        prompt = prompt_for(ref, self.use, _("what is on top of the morale deck?"))
        return self.decision(ref, "draw-morale", prompt)

    def drawn(self, ref: Referee, values: tuple[str, ...]) -> None:
        cards = (*(top.card for top in ref.board.morale_top), *values)[: self.count]
        ref.emit(ev.MoralePeeked(cards, None if self.face_up else self.use.seat))
