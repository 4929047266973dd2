"""Commands that answer no decision, and a recorder's ways past one: the recorder is never stuck."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Board, Result
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.errors import Refused
from runewars_core.engine.rules.adjustments import adjust
from runewars_core.engine.rules.combat.attack import AttackStep, enter_losses
from runewars_core.engine.rules.combat.dice import RollAttack
from runewars_core.engine.rules.combat.losses import destroy, remove_empty_trays
from runewars_core.engine.rules.frames import DECLINE, Choice, Frame, Question, Referee
from runewars_core.engine.rules.inferred_moves import record_inferred
from runewars_core.engine.rules.phases.activation import ActivationStep, initiative
from runewars_core.engine.rules.phases.rounds import NextRound, check_order, waiting_units
from runewars_core.engine.rules.score import end_game, survivors
from runewars_core.engine.rules.setup import deployment, scenario
from runewars_core.engine.text import _


def only_in_person(ref: Referee) -> None:
    if not ref.in_person:
        raise Refused("GAME-8", _("That is only for a game recorded at a real table."))


def apply_changes(ref: Referee, changes: tuple[cmd.AnyChange, ...], note: str = "") -> None:
    ref.emit(ev.Overruled("GAME-8", "adjustment", note=note))
    for change in changes:
        adjust(change, ref)


class Consent(Choice, frozen=True):
    """The opponent agrees to an undo or to an adjustment, or does not."""

    rule: ClassVar[str] = "GAME-8"
    asker: int
    undo_to: int = 0
    adjustment: cmd.Adjust | None = None

    @property
    def what(self) -> Literal["undo", "adjustment"]:
        return "adjustment" if self.adjustment else "undo"

    def seat(self, ref: Referee) -> int:
        return 1 - self.asker

    def options(self, ref: Referee) -> list[Option]:
        """An adjustment lapses if a judge has since made it meaningless."""
        refuse = Option(DECLINE, _("Refuse"))
        if self.adjustment:
            try:
                apply_changes(Referee(ref.board, ref.stack), self.adjustment.changes)
            except Refused:
                return [refuse]
        return [Option("yes", _("Agree")), refuse]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Your opponent asks to take back some moves.")
        if self.adjustment:
            prompt = _("Your opponent asks to adjust the table by hand.")
        return Decision(
            seat=self.seat(ref),
            kind=f"allow-{self.what}",
            rule=self.rule,
            prompt=prompt,
            options=tuple(self.options(ref)),
            request=self.adjustment or cmd.Undo(self.undo_to),
        )

    def chosen(self, ref: Referee, option: Option) -> None:
        ref.emit(ev.ConsentAnswered(self.seat(ref), option.id != DECLINE))
        if option.id == DECLINE:
            return
        if self.adjustment:
            apply_changes(ref, self.adjustment.changes, self.adjustment.note)
        else:
            ref.emit(ev.Retracted(self.undo_to))


def ask_consent(ref: Referee, consent: Consent) -> None:
    if any(isinstance(frame, Consent) for frame in ref.stack):
        raise Refused("GAME-8", _("An earlier request is still waiting for its answer."))
    if consent.adjustment:  # refuse a meaningless one now, not when it is agreed to
        apply_changes(Referee(ref.board, ref.stack), consent.adjustment.changes)
    ref.emit(ev.ConsentAsked(consent.asker, consent.what))
    ref.push(consent)


def _tidy(ref: Referee) -> None:
    """Leave no half-taken losses behind when work in progress is dropped."""
    for unit in ref.board.in_play():
        if not unit.figures:
            destroy(ref, unit.id)
        elif all(tray.figures for tray in unit.trays if tray.rank == 0) or unit.ranks == 1:
            remove_empty_trays(ref, unit.id)


def _abandon(ref: Referee, keep: int = 0) -> None:
    if ref.board.attacks:
        ref.emit(ev.ActivationAbandoned())
    del ref.stack[keep:]
    _tidy(ref)
    if ref.board.active and not any(isinstance(frame, ActivationStep) for frame in ref.stack):
        ref.emit(ev.ActivationEnded(ref.board.active))


def skip(ref: Referee, question: Question, command: cmd.Skip) -> None:
    only_in_person(ref)
    ref.emit(ev.Overruled(question.rule, "skip", getattr(question, "unit", "")))
    if command.activation and ref.board.active:
        _abandon(ref, _lowest(ref.stack, ActivationStep))
    elif isinstance(question, RollAttack) and not question.again:
        del ref.stack[max(i for i, f in enumerate(ref.stack) if isinstance(f, AttackStep)) :]
        ref.emit(ev.AttackEnded())
    else:
        question.skip(ref)


def _lowest(stack: list[Frame], kind: type[Frame]) -> int:
    return next((index for index, frame in enumerate(stack) if isinstance(frame, kind)), 0)


def losses(ref: Referee, question: Question, command: cmd.EnterLosses) -> None:
    only_in_person(ref)
    if not isinstance(question, RollAttack) or question.again:
        raise Refused("ATK-3", _("Losses can be entered only in place of an attack's roll."))
    enter_losses(ref, command.wounds, command.severity)


def checkpoint(ref: Referee, command: cmd.Checkpoint) -> None:
    """Take the board as it is, and go to the next round."""
    only_in_person(ref)
    if ref.board.phase == "setup":
        finish_assembly(ref, command.changes)
    _abandon(ref)
    before = ref.board
    set_as_it_stands(ref, command.changes)
    for unit in ref.board.units.values():
        if unit.pose is None and not unit.destroyed and ref.board.phase == "setup":
            deployment.place_anywhere(ref, unit.id)
    record_inferred(ref, before, command.inferred)
    ref.emit(ev.CheckpointRecorded(ref.board.round))
    ref.stack.clear()
    if len(survivors(ref.board)) < 2:
        end_game(ref, "destroyed")
    else:
        ref.push(NextRound())


def set_as_it_stands(ref: Referee, changes: tuple[cmd.AnyChange, ...]) -> None:
    for change in changes:
        if isinstance(change, cmd.Wound | cmd.PerformAction):
            raise Refused("GAME-8", _("A checkpoint says how things stand, not what happens."))
        adjust(change, ref)


def keep_outcome(ref: Referee, command: cmd.KeepOutcome) -> None:
    """The unit activates if it still can. What it did is kept either way."""
    only_in_person(ref)
    board, order = ref.board, command.order
    if command.unit and command.unit not in board.units:
        raise Refused("GAME-8", _("There is no such unit in this game."))
    waiting = [unit for unit in waiting_units(board) if unit.id == command.unit]
    if order and waiting and board.phase == "activation" and not ref.stack:
        check_order(board, order)
        ref.emit(ev.ActivationStarted(command.unit, initiative(board, waiting[0], order)))
        ref.emit(ev.OrderRevealed(command.unit, order))
    ref.emit(ev.Overruled("GAME-8", "conflict", command.unit))
    set_as_it_stands(ref, command.changes)
    if ref.board.active != board.active:
        ref.emit(ev.ActivationEnded(command.unit))


def hold(ref: Referee, command: cmd.HoldRound | cmd.HoldResult) -> None:
    only_in_person(ref)
    if isinstance(command, cmd.HoldRound):
        ref.emit(ev.RoundHeld())
    else:
        ref.emit(ev.ResultHeld(_possible(command.result)))


def finish_assembly(ref: Referee, changes: Sequence[cmd.AnyChange] = ()) -> None:
    """Seat the figure upgrades and use the given cards, if the record did not get that far."""
    for frame in deployment.figure_upgrades(ref):
        if isinstance(frame, deployment.SeatFigure) and not _seated(ref.board, frame):
            frame.skip(ref)
    settings = ref.board.setup.settings
    if (settings.deployment, settings.objective) != ("", "") and not (
        ref.board.deployment or ref.board.objective
    ):
        ref.emit(ev.ScenarioChosen(settings.deployment, settings.objective))
    said = any(isinstance(c, cmd.SetScenario) and c.red_seat is not None for c in changes)
    if not (said or any(ref.board.zones)):
        scenario.ChooseZone().skip(ref)


def _seated(board: Board, frame: deployment.SeatFigure) -> bool:
    unit = board.units[frame.unit]
    upgrade = unit.upgrade(frame.upgrade)
    has_figure = any(f.upgrade == frame.upgrade for tray in unit.trays for f in tray.figures)
    return has_figure or upgrade is None or upgrade.state == "discarded"


def _possible(result: Result) -> Result:
    if result.winner not in (None, 0, 1) or not all(0 <= s <= 9999 for s in result.scores):
        raise Refused("SCO-5", _("A score is from 0 to 9,999, and the winner is one of the seats."))
    return result


def declare_result(ref: Referee, command: cmd.DeclareResult) -> None:
    only_in_person(ref)
    result = _possible(command.result)
    ref.emit(ev.Overruled("SCO-5", "result"))
    ref.emit(ev.GameEnded(result))


def play_online(ref: Referee) -> None:
    only_in_person(ref)
    for unit in ref.board.units.values():
        if not unit.destroyed and not ref.board.card(unit).actions:
            message = _("The dials of %(unit)s are unknown, so it cannot be played online.")
            raise Refused("GAME-2", message % {"unit": ref.name(unit.id)})
    if ref.board.phase == "activation":
        if ref.stack:
            raise Refused("GAME-8", _("Pick a moment between two activations."))
        ref.emit(ev.PhaseStarted("command"))
    ref.emit(ev.ModeChanged("online"))
