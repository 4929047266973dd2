"""Morale tests and the morale deck (MOR-1 to MOR-3, TOK-5).

No order of the deck is stored: each draw is a fresh chance among the cards not yet discarded.
Only when an ability has shown somebody the top cards are those fixed, and drawn first.
"""

from collections import Counter
from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.commands import Answer, Draw
from runewars_core.engine.decisions import Chance, Decision, Option, Source
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules.abilities.clauses import Perform, holds
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.combat import tokens
from runewars_core.engine.rules.frames import Choice, Frame, Referee, Replaceable, Roll
from runewars_core.engine.text import _, ngettext


def whole_deck(board: Board) -> Counter[str]:
    introductory = board.setup.settings.kind == "introductory"
    cards = board.catalogue.morale.values()
    return Counter({c.id: c.copies for c in cards if c.introductory or not introductory})


def draw_pile(board: Board) -> Counter[str]:
    """The cards of the deck that nobody has seen."""
    seen = [top.card for top in board.morale_top]
    return whole_deck(board) - Counter([*board.morale_discards, *seen])


class MoraleTest(Choice, frozen=True):
    """Starts with the opponent spending panic, which can raise a severity of 0 to a test."""

    rule: ClassVar[str] = "TOK-5"
    unit: str
    severity: int
    cause: str

    def seat(self, ref: Referee) -> int:
        return 1 - ref.unit(self.unit).seat

    def options(self, ref: Referee) -> list[Option]:
        return tokens.spending_options("panic", ref.unit(self.unit).count("panic"))

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Spend panic on %(unit)s to raise the morale test from severity %(severity)d?")
        if not self.severity:
            prompt = _("Spend panic on %(unit)s to cause a morale test?")
        values = {"unit": ref.name(self.unit), "severity": self.severity}
        return self.decision(ref, "spend-panic", prompt % values, topic="spend-panic")

    def chosen(self, ref: Referee, option: Option) -> None:
        tokens.remove(ref, self.unit, "panic", option.count or 0, self.rule)
        if severity := self.severity + (option.count or 0):
            before = window(ref, "morale.before", self.unit, amount=severity)
            ref.push(*before, TakeTest(self.unit, severity, self.cause))


class TakeTest(Replaceable, frozen=True):
    unit: str
    severity: int
    cause: str

    def run(self, ref: Referee) -> None:
        ref.emit(ev.MoraleTested(self.unit, self.severity, self.cause))
        count = max(1, self.severity + stat(ref.board, ref.unit(self.unit), "morale-cards"))
        draw = DrawMorale(self.unit, self.severity, min(count, whole_deck(ref.board).total()))
        ref.push(draw, *window(ref, "morale.drawn"))


class DrawMorale(Roll, frozen=True):
    """Draws what the deck has, then shuffles the discards in for the rest.

    In person the deck may be ahead of the record, so there any cards are taken, and fewer too.
    """

    rule: ClassVar[str] = "MOR-1"
    unit: str
    severity: int
    count: int
    hand: tuple[str, ...] = ()

    def seat(self, ref: Referee) -> int:
        return 1 - ref.unit(self.unit).seat

    def advance(self, ref: Referee) -> bool:
        if known := ref.board.morale_top[: self.count - len(self.hand)]:
            self.drawn(ref, tuple(top.card for top in known))
            return True
        if draw_pile(ref.board):
            return False
        ref.emit(ev.MoraleReshuffled(self.hand))
        ref.push(self)
        return True

    def chance(self, ref: Referee) -> Chance:
        pile = tuple(draw_pile(ref.board).elements())
        return Chance((Source("morale", pile, min(self.count - len(self.hand), len(pile))),))

    def ask(self, ref: Referee) -> Decision:
        count = self.chance(ref).sources[0].count
        prompt = ngettext(
            "Draw %(count)d morale card for %(unit)s.",
            "Draw %(count)d morale cards for %(unit)s.",
            count,
        )
        return self.decision(
            ref, "draw-morale", prompt % {"count": count, "unit": ref.name(self.unit)}
        )

    def answer(self, ref: Referee, command: Answer) -> None:
        if not (ref.in_person and isinstance(command, Draw)):
            return super().answer(ref, command)
        cards = Counter(command.values)
        if len(command.values) == self.chance(ref).sources[0].count and cards <= draw_pile(
            ref.board
        ):
            return self.drawn(ref, command.values)
        if not cards + Counter(self.hand) <= whole_deck(ref.board):
            raise self.refusal()
        ref.emit(ev.Overruled(self.rule, "deck", self.unit))
        if not cards <= draw_pile(ref.board):
            ref.emit(ev.MoraleReshuffled(self.hand))
        return replace(self, count=0).drawn(ref, command.values)

    def drawn(self, ref: Referee, values: tuple[str, ...]) -> None:
        ref.emit(ev.MoraleDrawn(values))
        hand = self.hand + values
        if len(hand) < self.count:
            ref.push(replace(self, hand=hand))
        else:
            self.done(ref, hand)

    def done(self, ref: Referee, hand: tuple[str, ...]) -> None:
        ref.push(ChooseMorale(self.unit, self.severity, hand))


class ChooseMorale(Choice, frozen=True):
    rule: ClassVar[str] = "MOR-2"
    unit: str
    severity: int
    hand: tuple[str, ...]

    def seat(self, ref: Referee) -> int:
        return 1 - ref.unit(self.unit).seat

    def options(self, ref: Referee) -> list[Option]:
        board, unit = ref.board, ref.unit(self.unit)
        cards = [board.catalogue.morale[key] for key in dict.fromkeys(self.hand)]
        return [
            Option(card.id, card_name(board, card.id), card=card.id)
            for card in cards
            if card.icons + stat(board, unit, f"steadfast-{card.type}") <= self.severity
            and holds(board, card.given, Use(unit.id, card.id, 1 - unit.seat))
        ]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Which morale card does %(unit)s suffer?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "choose-morale", prompt)

    def chosen(self, ref: Referee, option: Option) -> None:
        icons = ref.board.catalogue.morale[option.id].icons
        after = window(ref, "morale.after", self.unit, amount=icons, detail=option.id)
        ref.push(resolve_morale(ref, self.unit, option.id), *after)

    def skip(self, ref: Referee) -> None:
        ref.emit(ev.MoraleResolved(self.unit, ""))


def resolve_morale(ref: Referee, unit_id: str, card_id: str) -> Frame:
    """The card's effects, with the tested unit as "self" and its opponent choosing (MOR-3)."""
    ref.emit(ev.MoraleResolved(unit_id, card_id))
    use = Use(unit_id, card_id, 1 - ref.unit(unit_id).seat)
    return Perform(ref.board.catalogue.morale[card_id].do, use)
