"""The round: orders, the order of activation, and the End phase (GAME-1 to GAME-6).

Between activations the stack is empty, and the questions here follow from the board alone.
"""

from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.commands import Answer, Choose, Dials, Reveal, SetOrders
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.errors import Refused
from runewars_core.engine.rules import formation, hand_scoring, objective_tokens
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.combat.losses import lingering_trays
from runewars_core.engine.rules.frames import Choice, Frame, Question, Referee, Step
from runewars_core.engine.rules.phases.activation import INITIATIVE_HOOKS, activate, initiative
from runewars_core.engine.rules.phases.energy import CastEnergy
from runewars_core.engine.rules.score import end_game, survivors
from runewars_core.engine.setup import ROUNDS
from runewars_core.engine.text import _
from runewars_core.engine.unit import Order, Unit

END_ROUND = "end-round"


def waiting_units(board: Board, seat: int | None = None) -> list[Unit]:
    return [unit for unit in board.in_play(seat) if not unit.activated]


def resting_questions(board: Board) -> list[Question]:
    """What is asked when nothing is under way."""
    if board.phase == "command":
        seats = sorted(SEATS, key=lambda seat: seat in board.ordered)
        return [GiveOrders(seat) for seat in seats if waiting_units(board, seat)]
    if board.phase == "activation" and (waiting_units(board) or board.held_open):
        return [RecordActivation() if board.mode == "table" else ChooseActivation()]
    return []


def carry_on(ref: Referee) -> bool:
    """Move to the next phase if this one is done. False: the game is waiting or over."""
    board = ref.board
    if board.phase == "command":
        owed = [s for s in SEATS if s not in board.ordered and waiting_units(board, s)]
        if owed and not ref.in_person:
            return False
        ref.emit(ev.PhaseStarted("activation"))
        units = [unit for unit in waiting_units(ref.board) if unit.order]
        questions = [frame for unit in units for frame in _initiative_questions(ref.board, unit)]
        ref.push(*window(ref, "command.after"), *questions)
    elif board.phase == "activation":
        if waiting_units(board) or board.held_open:
            return False
        close_activations(ref)
    elif board.phase == "end":
        ref.push(NextRound())
    else:
        return False
    return True


def _initiative_questions(board: Board, unit: Unit, revealed: Order | None = None) -> list[Frame]:
    return [frame for hook in INITIATIVE_HOOKS for frame in hook(board, unit, revealed)]


def dialled(ref: Referee, unit: Unit, dials: Dials) -> Order:
    card = ref.board.card(unit)
    actions, modifiers = card.actions or (), card.modifiers or ()
    if dials.action >= len(actions) or dials.modifier >= len(modifiers):
        message = _("The dials of %(unit)s have no such setting.")
        raise Refused("GAME-2", message % {"unit": ref.name(unit.id)})
    return Order(actions[dials.action], modifiers[dials.modifier])


class GiveOrders(Question, frozen=True):
    rule: ClassVar[str] = "GAME-2"
    player: int

    def seat(self, ref: Referee) -> int:
        return self.player

    def ask(self, ref: Referee) -> Decision:
        units = waiting_units(ref.board, self.player)
        return Decision(
            seat=self.player,
            kind="orders",
            form="orders",
            rule=self.rule,
            prompt=_("Set your orders for round %(round)d.") % {"round": ref.board.round},
            options=tuple(Option(unit.id, ref.name(unit.id), unit=unit.id) for unit in units),
            answered=self.player in ref.board.ordered,
        )

    def answer(self, ref: Referee, command: Answer) -> None:
        if not isinstance(command, SetOrders):
            raise self.refusal()
        units = waiting_units(ref.board, self.player)
        if command.orders.keys() != {unit.id for unit in units}:
            raise Refused(self.rule, _("Set one order for each of your units, and no others."))
        orders = {unit.id: dialled(ref, unit, command.orders[unit.id]) for unit in units}
        ref.emit(ev.OrdersSet(self.player, orders))


def next_to_activate(board: Board) -> list[Unit]:
    """The units of which one goes next. All belong to one seat (GAME-3, GAME-4)."""
    due = [(initiative(board, u, u.order), u) for u in waiting_units(board) if u.order]
    lowest = min([number for number, _unit in due], default=0)
    tied = [unit for number, unit in due if number == lowest]
    seat = board.first_player
    if lowest == board.initiative and board.last_seat is not None:
        seat = 1 - board.last_seat
    return [unit for unit in tied if unit.seat == seat] or tied


class ChooseActivation(Choice, frozen=True):
    """Asked even with one answer: otherwise a pause would tell the opponent that units are tied."""

    rule: ClassVar[str] = "GAME-3"

    def _units(self, board: Board) -> list[Unit]:
        if due := next_to_activate(board):
            return due
        # A unit that reached the mat after orders were set has none, and goes last.
        waiting = waiting_units(board)
        return [unit for unit in waiting if unit.seat == waiting[0].seat]

    def seat(self, ref: Referee) -> int:
        return self._units(ref.board)[0].seat

    def options(self, ref: Referee) -> list[Option]:
        return [Option(unit.id, ref.name(unit.id), unit=unit.id) for unit in self._units(ref.board)]

    def refusal(self) -> Refused:
        return Refused(self.rule, _("It is not that unit's turn: units act by rising initiative."))

    def ask(self, ref: Referee) -> Decision:
        options = self.options(ref)
        return Decision(
            seat=ref.unit(options[0].unit).seat,
            kind="activate",
            rule=self.rule,
            prompt=_("Which unit activates?"),
            options=tuple(options),
            default=(options[0].id,) if len(options) == 1 else None,
        )

    def chosen(self, ref: Referee, option: Option) -> None:
        unit = ref.unit(option.unit)
        if unit.order is None:
            ref.emit(ev.ActivationEnded(unit.id))
        else:
            activate(ref, unit, unit.order)


class RecordActivation(Question, frozen=True):
    """In person the players hold real dials, so an order is entered as it is revealed."""

    rule: ClassVar[str] = "GAME-5"

    def seat(self, ref: Referee) -> int:
        return ref.board.first_player

    def ask(self, ref: Referee) -> Decision:
        units = [Option(u.id, ref.name(u.id), unit=u.id) for u in waiting_units(ref.board)]
        return Decision(
            seat=self.seat(ref),
            kind="reveal",
            form="reveal",
            rule=self.rule,
            prompt=_("Which unit activates?"),
            options=(*units, Option(END_ROUND, _("End the round"), overrules="GAME-3")),
        )

    def answer(self, ref: Referee, command: Answer) -> None:
        board = ref.board
        if isinstance(command, Choose) and command.option == END_ROUND:
            for unit in waiting_units(board):
                ref.emit(ev.Overruled("GAME-3", "missed", unit.id))
                ref.emit(ev.ActivationEnded(unit.id))
            if board.held_open:
                close_activations(ref)
            return
        if not isinstance(command, Reveal) or command.unit not in board.units:
            raise self.refusal()
        unit, order = ref.unit(command.unit), command.order
        if unit not in waiting_units(board):
            message = _("%(unit)s has already activated this round, or is not on the table.")
            raise Refused(self.rule, message % {"unit": ref.name(unit.id)})
        check_order(board, order)
        card = board.card(unit)
        on_dials = order.action in (card.actions or ()) and (
            order.modifier is None or order.modifier in (card.modifiers or ())
        )
        if not on_dials:
            ref.emit(ev.Overruled("GAME-2", "order", unit.id))
        if questions := _initiative_questions(board, unit, order):
            ref.push(*questions)
        else:
            activate(ref, unit, order)


def check_order(board: Board, order: Order) -> None:
    """An order entered by hand must still be one that a dial could show."""
    modifier = order.modifier
    numbers = [order.action.speed, order.action.initiative]
    if modifier:
        numbers += [modifier.speed, modifier.value, abs(modifier.speed_change), len(modifier.icons)]
    numbers.append(abs(order.sooner))
    if any(n not in (*range(21), "stable", "unstable", "natural") for n in numbers):
        raise Refused("GAME-2", _("A dial shows a number from 0 to 20, or a rune."))


def close_activations(ref: Referee) -> None:
    for unit in ref.board.in_play():
        regenerate(ref, unit.id, stat(ref.board, unit, "regenerate"), "regenerate")
    ref.emit(ev.PhaseStarted("end"))
    ref.push(
        *lingering_trays(ref),
        *window(ref, "activation_phase.end"),
        *window(ref, "end_phase.before"),
        *window(ref, "end_phase.start"),
        EndPhase(),
    )


def regenerate(ref: Referee, unit_id: str, count: int, cause: str) -> None:
    unit = ref.unit(unit_id)
    trays = formation.refilled(ref.board, unit, count) if count > 0 else unit.trays
    if added := sum([len(tray.figures) for tray in trays]) - unit.figures:
        ref.emit(ev.FormationChanged(unit_id, trays, unit.pose, cause, figures_change=added))


def _last_round(board: Board) -> bool:
    return board.round >= ROUNDS or board.time_called or len(survivors(board)) < 2


def casting(ref: Referee) -> list[Frame]:
    return [CastEnergy(), *window(ref, "energy.after_cast")]


class EndPhase(Step, frozen=True):
    def run(self, ref: Referee) -> None:
        objective_tokens.score_round(ref)
        ref.push(*window(ref, "round.end"), NextRound())
        if not _last_round(ref.board) and not objective_tokens.objective(ref.board).holds_energy:
            ref.push(*casting(ref))
        ref.push(*hand_scoring.claims(ref.board))


class NextRound(Step, frozen=True):
    def run(self, ref: Referee) -> None:
        board = ref.board
        if lingering := lingering_trays(ref):
            ref.push(*lingering, self)
        elif not _last_round(board) or not board.round:
            first = 1 - board.first_player if board.round else board.first_player
            ref.emit(ev.RoundStarted(board.round + 1, first))
            ref.push(*window(ref, "round.start"))
        elif len(survivors(board)) < 2:
            end_game(ref, "destroyed")
        else:
            end_game(ref, "played" if board.round >= ROUNDS else "time")
