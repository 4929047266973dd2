"""One unit's activation, from its reveal to its bonus action (GAME-5, TOK-2 to TOK-4, MOD)."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Modifier
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules.abilities.amounts import printed
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.combat import tokens
from runewars_core.engine.rules.engagement import square_up_again
from runewars_core.engine.rules.frames import DECLINE, Choice, Frame, Referee, Step
from runewars_core.engine.rules.movement.collisions import HALTED
from runewars_core.engine.rules.phases.actions import action_frames
from runewars_core.engine.text import _
from runewars_core.engine.unit import Boost, Order, Unit

ActivationStage = Callable[[Referee, Unit, Order], list[Frame]]
MOVES = ("march", "shift")
# Filled by one-offs: what is asked before an initiative is final, and done as a unit starts.
INITIATIVE_HOOKS: list[Callable[[Board, Unit, Order | None], Iterator[Frame]]] = []
START_HOOKS: list[Callable[[Referee, Unit, Order], None]] = []


def initiative(board: Board, unit: Unit, order: Order) -> int:
    action = order.action
    sooner = order.sooner if order.sooner and stat(board, unit, "shifts-initiative") else 0
    return action.initiative + stat(board, unit, f"{action.colour}-initiative") - sooner


def _passed_over(board: Board, unit: Unit, number: int) -> bool:
    """Whether the opponent took this unit's turn in a tie. Real dials show only afterwards."""
    if board.before(RuleChange.TIES_ALTERNATE_IN_PERSON):
        return False
    if number != board.initiative or board.last_seat == unit.seat:
        return False
    # The card that shifted an initiative is exhausted by now, so the order alone tells of it.
    gone = [
        other.seat
        for other in board.units.values()
        if other.activated
        and other.order
        and initiative(board, other, replace(other.order, sooner=0)) - other.order.sooner == number
    ]
    return gone.count(1 - unit.seat) > gone.count(unit.seat) + (unit.seat != board.first_player)


def activate(ref: Referee, unit: Unit, order: Order) -> None:
    board, number = ref.board, initiative(ref.board, unit, order)
    if ref.in_person and board.initiative is not None and number < board.initiative:
        ref.emit(ev.Overruled("GAME-3", "initiative", unit.id))
    elif ref.in_person and _passed_over(board, unit, number):
        ref.emit(ev.Overruled("GAME-4", "initiative", unit.id))
    ref.emit(ev.ActivationStarted(unit.id, number))
    for hook in START_HOOKS:
        hook(ref, unit, order)
    ref.push(ActivationStep(unit.id, next(iter(STEPS)), order if ref.in_person else None))


def _modifier(unit: Unit, order: Order) -> Modifier | None:
    return None if unit.modifier_cancelled else order.modifier


def _halted(unit: Unit) -> bool:
    return any(boost.stat == HALTED for boost in unit.boosts)


def _window(name: str) -> ActivationStage:
    return lambda ref, unit, order: window(ref, name, unit.id)


def _inspire_against_bane(ref: Referee, unit: Unit, order: Order) -> list[Frame]:
    return [tokens.InspireAgainstBane(unit.id)] if unit.count("inspiration") else []


def _reveal(ref: Referee, unit: Unit, order: Order) -> list[Frame]:
    ref.emit(ev.OrderRevealed(unit.id, order))
    return [tokens.InspireUpgrade(unit.id)] if unit.count("inspiration") else []


def _colours(ref: Referee, unit: Unit, order: Order) -> list[Frame]:
    if order.modifier and not order.matches and not stat(ref.board, unit, "white-modifier"):
        ref.emit(ev.ModifierCancelled(unit.id, "MOD-1"))
    return []


def _stun(ref: Referee, unit: Unit, order: Order) -> list[Frame]:
    return [SpendStun(unit.id)] if unit.count("stun") and _modifier(unit, order) else []


def _immobilize(ref: Referee, unit: Unit, order: Order) -> list[Frame]:
    return [SpendImmobilize(unit.id)] if unit.count("immobilize") else []


def _defend(ref: Referee, unit: Unit, order: Order) -> list[Frame]:
    modifier = _modifier(unit, order)
    if modifier and modifier.kind == "defend":
        boost = Boost("defense", printed(ref.board, modifier.value), "round")
        ref.emit(ev.BoostGained(unit.id, boost, "MOD-2"))
    return []


def _square_up(ref: Referee, unit: Unit, order: Order) -> list[Frame]:
    return [SquareUpAgain(unit.id)] if unit.engaged else []


def _action(ref: Referee, unit: Unit, order: Order) -> list[Frame]:
    if _halted(unit):
        return []
    speed = printed(ref.board, order.action.speed)
    return action_frames(ref, unit.id, order.action.kind, speed, _modifier(unit, order))


def _bonus_action(ref: Referee, unit: Unit, order: Order) -> list[Frame]:
    modifier = _modifier(unit, order)
    if modifier is None or modifier.action is None or _halted(unit):
        return []
    return action_frames(ref, unit.id, modifier.action, printed(ref.board, modifier.speed))


STEPS: dict[str, ActivationStage] = {
    "before": _window("activation.before"),
    "inspiration": _inspire_against_bane,
    "before revealing": _window("activation.before_reveal"),
    "reveal": _reveal,
    "revealed": _window("activation.reveal"),
    "colours": _colours,
    "stun": _stun,
    "immobilize": _immobilize,
    "defend": _defend,
    "square up": _square_up,
    "action": _action,
    "bonus action": _bonus_action,
    "after": _window("activation.after"),
}
_NAMES = (*STEPS, "end")


class ActivationStep(Step, frozen=True):
    activating: str
    step: str
    # Only in person. Online the order stays on the board, where views know to hide it.
    order: Order | None = None

    @property
    def steps_ahead(self) -> tuple[str, ...]:
        return _NAMES[_NAMES.index(self.step) :]

    def run(self, ref: Referee) -> None:
        for index in range(_NAMES.index(self.step), len(STEPS)):
            unit = ref.unit(self.activating)
            order = self.order or unit.order
            if order is None or not unit.in_play:
                break
            if frames := STEPS[_NAMES[index]](ref, unit, order):
                ref.push(*frames, ActivationStep(unit.id, _NAMES[index + 1], self.order))
                return
        ref.emit(ev.ActivationEnded(self.activating))


class SquareUpAgain(Step, frozen=True):
    unit: str

    def run(self, ref: Referee) -> None:
        square_up_again(ref, self.unit)


class SpendStun(Choice, frozen=True):
    rule: ClassVar[str] = "TOK-3"
    unit: str

    def seat(self, ref: Referee) -> int:
        return 1 - ref.unit(self.unit).seat

    def options(self, ref: Referee) -> list[Option]:
        return tokens.spending_options("stun", min(1, ref.unit(self.unit).count("stun")))

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Spend stun to cancel the modifier of %(unit)s?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "spend-stun", prompt, topic="spend-stun")

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.count:
            tokens.remove(ref, self.unit, "stun", 1, self.rule)
            ref.emit(ev.ModifierCancelled(self.unit, self.rule))


class SpendImmobilize(Choice, frozen=True):
    """Cancelling the action ends the activation. A bonus march or shift can be cancelled (D1)."""

    rule: ClassVar[str] = "TOK-4"
    unit: str

    def seat(self, ref: Referee) -> int:
        return 1 - ref.unit(self.unit).seat

    def options(self, ref: Referee) -> list[Option]:
        unit = ref.unit(self.unit)
        if unit.order is None or not unit.count("immobilize"):
            return []
        action, modifier = unit.order.action.kind, _modifier(unit, unit.order)
        options = []
        if action in MOVES:
            label = _("Cancel its %(action)s") % {"action": word(action)}
            options.append(Option("action", label, token="immobilize", count=1))
        if modifier and modifier.action in MOVES:
            label = _("Cancel its bonus %(action)s") % {"action": word(str(modifier.action))}
            options.append(Option("bonus", label, token="immobilize", count=1))
        return [*options, Option(DECLINE, _("Spend none"), count=0)]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Spend immobilize to stop %(unit)s?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "spend-immobilize", prompt, topic="spend-immobilize")

    def chosen(self, ref: Referee, option: Option) -> None:
        order = ref.unit(self.unit).order
        if option.id == DECLINE or order is None:
            return
        tokens.remove(ref, self.unit, "immobilize", 1, self.rule)
        if option.id == "bonus":
            ref.emit(ev.ModifierCancelled(self.unit, self.rule))
        else:
            ref.emit(ev.ActionCancelled(self.unit, order.action.kind, self.rule))
            ref.emit(ev.BoostGained(self.unit, Boost(HALTED, 1, "activation"), self.rule))
