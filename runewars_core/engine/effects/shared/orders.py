"""Effects on command tools. In person, looking at dials or setting them leaves no event."""

from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import PlayedCard
from runewars_core.engine.commands import Answer, SetOrders
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.effects.shared.choices import prompt_for
from runewars_core.engine.rules.abilities.clauses import Effect
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.targets import targets
from runewars_core.engine.rules.frames import Question, Referee
from runewars_core.engine.rules.phases.rounds import dialled
from runewars_core.engine.text import _


class SeeOrder(Effect, frozen=True):
    worth: ClassVar[float] = -0.5
    of: Role = "it"

    def possible(self, board: Board, use: Use) -> bool:
        return any(not unit.revealed for unit in targets(board, self.of, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        for unit in targets(ref.board, self.of, use):
            if unit.order:
                ref.emit(ev.OrderSeen(unit.id, unit.order))

    def words(self, card: PlayedCard | None) -> str:
        return _("look at the dials of %(unit)s") % {"unit": role_name(self.of)}


class ResetOrder(SeeOrder, frozen=True):
    worth: ClassVar[float] = 1.0

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(
            *(SetAgain(unit.id, use) for unit in targets(ref.board, self.of, use) if unit.order)
        )

    def words(self, card: PlayedCard | None) -> str:
        return _("change the dials of %(unit)s") % {"unit": role_name(self.of)}


class SetAgain(Question, frozen=True):
    rule: ClassVar[str] = "GAME-2"
    unit: str
    use: Use

    def advance(self, ref: Referee) -> bool:
        return False

    def ask(self, ref: Referee) -> Decision:
        prompt = _("set a new order for %(unit)s.") % {"unit": ref.name(self.unit)}
        return Decision(
            seat=self.seat(ref),
            kind="reset-orders",
            form="orders",
            rule=self.rule,
            prompt=prompt_for(ref, self.use, prompt),
            unit=self.unit,
            options=(Option(self.unit, ref.name(self.unit), unit=self.unit),),
        )

    def answer(self, ref: Referee, command: Answer) -> None:
        if not isinstance(command, SetOrders) or command.orders.keys() != {self.unit}:
            raise self.refusal()
        unit = ref.unit(self.unit)
        ref.emit(ev.OrderChanged(unit.id, unit.seat, dialled(ref, unit, command.orders[unit.id])))


class CancelModifier(Effect, frozen=True):
    worth: ClassVar[float] = -1.0

    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.unit]
        return board.active == unit.id and unit.revealed and not unit.modifier_cancelled

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.emit(ev.ModifierCancelled(use.unit, use.card))

    def words(self, card: PlayedCard | None) -> str:
        return _("cancel this unit's modifier")


class ForfeitActivation(Effect, frozen=True):
    worth: ClassVar[float] = -1.0

    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.unit]
        return unit.in_play and not unit.activated and board.active != unit.id

    def resolve(self, ref: Referee, use: Use) -> None:
        unit = ref.unit(use.unit)
        if unit.order:
            ref.emit(ev.OrderRevealed(unit.id, unit.order))
        ref.emit(ev.ActivationEnded(unit.id))

    def words(self, card: PlayedCard | None) -> str:
        return _("reveal this unit's order and skip its activation this round")
