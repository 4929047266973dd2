"""The engine as a scribe in person: what it proposes, and how it fills in a short account.

Nothing here is a rule. Each function only works out commands, which `decide` then judges.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from runewars_core.engine import commands as cmd
from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Decision
from runewars_core.engine.errors import Refused, Stale
from runewars_core.engine.game import Game
from runewars_core.engine.geometry import Edge, Template
from runewars_core.engine.history import log
from runewars_core.engine.rulebook.names import unit_name
from runewars_core.engine.rules.abilities.amounts import printed
from runewars_core.engine.rules.engagement import nearest_aligned
from runewars_core.engine.rules.frames import DECLINE
from runewars_core.engine.rules.hand_scoring import CLAIM
from runewars_core.engine.rules.movement.collisions import Manoeuvre
from runewars_core.engine.rules.movement.marching import ChoosePath
from runewars_core.engine.rules.phases.rounds import END_ROUND
from runewars_core.engine.tabletop import told_moves
from runewars_core.engine.text import _
from runewars_core.engine.unit import Order, Unit
from runewars_core.engine.value import Value


class Proposal(NamedTuple):
    game: Game  # as it would stand; nothing is saved
    steps: list[tuple[Decision, cmd.AnyCommand]]
    decision: Decision | None  # what is asked next; None if the proposal is whole


def propose(game: Game, most: int | None = None) -> Proposal:
    """Chain the default answers to the end of the activation, or to a question that has none.

    `most` stops earlier, so that one of the defaults can be answered otherwise.
    """
    steps: list[tuple[Decision, cmd.AnyCommand]] = []
    active = game.board.active
    while decisions := game.decisions:
        if steps and (game.entries[-1].at_rest or game.board.active != active):
            break
        answer = decisions[0].default_answer()
        if answer is None or len(steps) == most:
            return Proposal(game, steps, decisions[0])
        steps.append((decisions[0], answer))
        game = game.play(decisions[0].seat, answer)
    return Proposal(game, steps, None)


class Account(Value, frozen=True):
    """What a recorder can say of an activation without being asked."""

    unit: str
    direction: Edge | None = None  # of a shift
    side: told_moves.TurnSide = ""  # of a turn or a wheel
    target: str | None = ""  # empty for "no attack"; None if the recorder was not asked
    wounds: cmd.Count | None = None  # dealt to the target
    stayed: bool = False  # it did not move after all


class _Draft:
    """Commands being worked out, and the game that they lead to."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.commands: list[cmd.AnyCommand] = []

    def play(self, command: cmd.AnyCommand) -> None:
        self.game = self.game.play(0, command)  # in person, any seat answers for both
        self.commands.append(command)

    def follow(self, account: Account) -> None:
        """Answer until nothing is under way, or the round's activations are over."""
        number = self.game.board.round
        while _in_activations(self.game, number) and not self.game.entries[-1].at_rest:
            decision = self.game.decisions[0]
            self.play(_from_account(self.game, decision, account) or passing(decision))


class _Record(NamedTuple):
    """What the log holds of the latest activation."""

    unit: str = ""
    moves: tuple[ev.UnitMoved, ...] = ()
    targets: tuple[str, ...] = ()
    losses: tuple[int | None, ...] = ()  # of each attack resolved: None if by its dice


def _record(entries: Sequence[log.Entry]) -> _Record:
    events: list[tuple[ev.Event, cmd.AnyCommand | None]] = []
    for entry in reversed(log.not_undone(entries)):
        events[:0] = [(event, entry.command) for event in entry.events]
        if started := [e for e in entry.events if isinstance(e, ev.ActivationStarted)]:
            break
    else:
        return _Record()
    unit, moves, targets = started[-1].unit, [], []
    losses: list[int | None] = []
    attacking = False
    for event, command in events:
        match event:
            case ev.UnitMoved(how="march" | "shift" | "leave") if event.unit == unit:
                moves.append(event)
            case ev.AttackDeclared(attack=attack):
                if attacking := attack.attacker == unit and not attack.plain:
                    targets.append(attack.defender)
            case ev.DiceRolled() if attacking and not event.rerolled:
                losses.append(None)
            case ev.Overruled(what="losses") if attacking and isinstance(command, cmd.EnterLosses):
                losses.append(command.wounds)
    return _Record(unit, tuple(moves), tuple(targets), tuple(losses))


def attack_resolved(game: Game) -> bool:
    """Whether the latest activation already has the dice or the losses of an attack."""
    return bool(_record(game.entries).losses)


def _in_activations(game: Game, number: int) -> bool:
    board = game.board
    return not game.finished and (board.phase, board.round) == ("activation", number)


def finish_activation(game: Game, account: Account) -> list[cmd.AnyCommand]:
    """The commands that end the unit's activation as the recorder tells it.

    Where the engine's board disagrees, they overrule it. What the account leaves open is passed
    over. Raises `Refused` if any part of the account cannot be kept.
    """
    # This is asked between the order and the start of the activation.
    if game.decisions and game.decisions[0].kind == "shift-initiative":
        answer = passing(game.decisions[0])
        return [answer, *finish_activation(game.play(0, answer), account)]
    _check(game, account)
    draft = _Draft(game)
    if game.board.active == account.unit:
        draft.follow(account)
    if not any(_untold(draft.game, account)):
        return draft.commands
    answers = account
    if account.target and game.board.active and draft.game.board.units[account.target].destroyed:
        # An effect destroyed the target before the attack, so the account is entered by hand.
        draft, answers = _Draft(game), Account(account.unit, stayed=True)
        draft.follow(answers)
    number = game.board.round
    if _in_activations(draft.game, number) and draft.game.board.units[account.unit].activated:
        _enter_by_hand(draft, account)
        return draft.commands
    return _with_round_held_open(game, account, answers)


def _check(game: Game, account: Account) -> None:
    """Refuse an account that contradicts what a person has already recorded."""
    board, record = game.board, _record(game.entries)
    if account.unit not in board.units or (account.target and account.target not in board.units):
        raise Refused("GAME-8", _("There is no such unit in this game."))
    names = {"unit": unit_name(board, account.unit)}
    if record.unit != account.unit:
        raise Stale("GAME-5", _("%(unit)s is not the unit that activated last.") % names)
    if account.target and board.units[account.target].seat == board.units[account.unit].seat:
        raise Refused("ATK-1", _("Only an enemy can be attacked."))
    other_target = account.target is not None and set(record.targets) - {account.target}
    if other_target or (account.target and record.losses and account.wounds not in record.losses):
        raise Stale("ATK-1", _("Another attack by %(unit)s is already recorded.") % names)
    templates = [move.template for move in record.moves if move.template]
    steered = account.direction or account.side
    if (account.stayed and record.moves) or (
        steered and templates and not board.active and not any(_is(t, account) for t in templates)
    ):
        raise Stale("MOVE-1", _("Another move by %(unit)s is already recorded.") % names)


def _is(template: Template, account: Account) -> bool:
    directed = account.direction in (None, template.direction)
    return directed and account.side in ("", template.side)


def _untold(game: Game, account: Account) -> tuple[bool, bool]:
    """Whether the log still lacks the account's move, and its attack."""
    record = _record(game.entries)
    kinds = ("shift", "leave") if account.direction else ("march", "shift", "leave")
    moved = any(move.how in kinds for move in record.moves)
    attacked = account.target in record.targets and (account.wounds is None or bool(record.losses))
    return (
        bool(account.direction or account.side) and not (moved or account.stayed),
        bool(account.target) and not attacked,
    )


def _standing(board: Board, unit_id: str) -> Unit:
    if not board.units[unit_id].in_play:
        message = _("%(unit)s is not on the table.") % {"unit": unit_name(board, unit_id)}
        raise Refused("GAME-8", message)
    return board.units[unit_id]


def _enter_by_hand(draft: _Draft, account: Account) -> None:
    """The engine cancelled an action, or never asked about it, that the players saw happen."""
    board = draft.game.board
    unit = board.units[account.unit]
    if unit.order is None:
        raise Stale("GAME-5", _("That decision has already been answered."))
    action, modifier = unit.order.action, unit.order.modifier
    kinds = {action.kind, *((modifier.kind, modifier.action) if modifier else ())}
    note = _("As the recorder told it: %(unit)s.") % {"unit": unit_name(board, unit.id)}
    move, attack = _untold(draft.game, account)
    if move and unit.in_play:
        speed = printed(board, action.speed) + (modifier.speed_change if modifier else 0)
        if modifier and modifier.action == "shift":
            speed = printed(board, modifier.speed)
        pose = told_moves.template_end(
            board, unit, speed, account.direction or "front", account.side, wheel="wheel" in kinds
        )
        draft.play(cmd.Adjust((cmd.MoveUnit(unit.id, pose),), note))
    if not (attack and account.target):
        return
    target = _standing(board, account.target)
    if unit.in_play:
        changes: list[cmd.AnyChange] = []
        charges = kinds & {"march", "shift"} and kinds & {"charge", "turning_charge"}
        if charges and unit.id not in draft.game.board.units[target.id].contacts:
            changes.append(cmd.Collide(unit.id, target.id))
        changes.append(cmd.PerformAction(unit.id, "ranged" if "ranged" in kinds else "melee"))
        draft.play(cmd.Adjust(tuple(changes), note))
        draft.follow(account)
    if _untold(draft.game, account)[1]:  # it has no such attack, or fell on the way
        draft.play(cmd.Adjust((cmd.Wound(target.id, account.wounds or 0),), note))
        draft.follow(account)


def _with_round_held_open(game: Game, account: Account, answers: Account) -> list[cmd.AnyCommand]:
    """The round's last activation would end it, and score it, before the account was entered.

    So an enemy is marked as yet to activate for as long as that takes.
    """
    draft, ending = _Draft(game), None
    if game.board.active != account.unit:
        *earlier, last = log.not_undone(game.entries)
        ending = last.command
        if (
            not isinstance(ending, cmd.Answer)
            or ev.ActivationEnded(account.unit) not in last.events
        ):
            raise Stale("GAME-5", _("That round is over."))
        draft.play(cmd.Undo(earlier[-1].sequence))
    board = draft.game.board
    enemy = board.in_play(1 - board.units[account.unit].seat)[0].id
    draft.play(cmd.Adjust((cmd.SetActivated(enemy, False),)))
    if isinstance(ending, cmd.Answer):
        draft.play(replace(ending, decision=draft.game.decisions[0].id))
    draft.follow(answers)
    _enter_by_hand(draft, account)
    if _in_activations(draft.game, board.round):
        draft.play(cmd.Adjust((cmd.SetActivated(enemy, True),)))
    return draft.commands


def _from_account(game: Game, decision: Decision, account: Account) -> cmd.AnyCommand | None:
    if decision.unit != account.unit:
        return None
    asking, attack = game.state.stack[-1], game.board.attack
    target = None if attack_resolved(game) else account.target  # it tells of one attack
    if decision.kind == "roll" and attack and attack.defender == target:
        return None if account.wounds is None else cmd.EnterLosses(decision.id, account.wounds)
    if decision.kind == "flanking-die":  # the dice go unrecorded, so either will do
        return cmd.Choose(decision.id, decision.options[0].id)
    if decision.kind == "target":
        named = [
            o.id for o in decision.options if (o.unit == target if target else o.id == DECLINE)
        ]
        return cmd.Choose(decision.id, named[0]) if named else None
    if isinstance(asking, ChoosePath):
        return _path(game.board, decision, asking.manoeuvre, replace(account, target=target))
    if decision.kind == "leave-terrain" and not account.stayed:
        return _way_out(game.board, decision, account)
    return None


def _path(
    board: Board, decision: Decision, move: Manoeuvre, account: Account
) -> cmd.AnyCommand | None:
    unit = board.units[account.unit]
    direction = account.direction if move.kind == "shift" else None
    side = account.side if move.curve else ""
    if account.stayed:
        may_stay = any(option.id == DECLINE for option in decision.options)
        return cmd.Choose(decision.id, DECLINE) if may_stay else cmd.Skip(decision.id)
    told = [
        option
        for option in decision.options
        if option.template
        and option.template.direction == (direction or "front")
        and (option.template.side or "") == side
    ]
    if not told and not (direction or side or (move.charge and account.target)):
        return None
    end = told[0].pose if told else None
    end = end or told_moves.template_end(
        board, unit, move.speed, direction or "front", side, wheel=move.curve == "wheel"
    )
    if move.charge and account.target:
        near_misses = [option for option in decision.options if option.overrules]
        if meeting := [o for o in (*told, *near_misses) if o.unit == account.target]:
            return cmd.Choose(decision.id, meeting[0].id)
        if pose := nearest_aligned(board, unit, end, _standing(board, account.target)):
            return cmd.Place(decision.id, pose, overrule=True)
    if not told:
        return cmd.Place(decision.id, end, overrule=True)
    if move.charge and account.target == "" and told_moves.meets_enemy(board, unit, told[0]):
        short = told_moves.short_of_enemies(board, unit, told[0])
        return cmd.Place(decision.id, short, overrule=True)
    return cmd.Choose(decision.id, told[0].id)


def _way_out(board: Board, decision: Decision, account: Account) -> cmd.AnyCommand | None:
    """Out of terrain, at the legal place nearest to where the account steers the unit."""
    poses = [option.pose for option in decision.options if option.pose]
    if not poses or not (account.direction or account.side):
        return None
    aim = told_moves.template_end(
        board, board.units[account.unit], 9, account.direction or "front", account.side, wheel=False
    )
    return cmd.Place(decision.id, min(poses, key=lambda p: math.hypot(p.x - aim.x, p.y - aim.y)))


def passing(decision: Decision) -> cmd.AnyCommand:
    """The engine's proposal, except that it never makes up an attack."""
    if decision.kind == "target" and decision.default != (DECLINE,):
        return cmd.Skip(decision.id)
    return decision.default_answer() or cmd.Skip(decision.id)


def _to_next_reveal(game: Game) -> tuple[list[cmd.AnyCommand], Decision]:
    if game.board.phase == "setup":
        raise Refused("SCO-2", _("Set-up is not finished yet."))
    answers: list[cmd.AnyCommand] = []
    while decisions := game.decisions:
        if decisions[0].form == "reveal":
            return answers, decisions[0]
        answers.append(passing(decisions[0]))
        game = game.play(decisions[0].seat, answers[-1])
    raise Refused("GAME-1", _("The game is over."))


def reveal_next(game: Game, unit: str, order: Order) -> list[cmd.AnyCommand]:
    """Pass over whatever is still open, then activate the unit."""
    answers, decision = _to_next_reveal(game)
    return [*answers, cmd.Reveal(decision.id, unit, order)]


def end_round(game: Game, number: int) -> list[cmd.AnyCommand]:
    """Pass over the rest of that round, if it is not over already."""
    answers: list[cmd.AnyCommand] = []
    while game.board.round == number and (decisions := game.decisions):
        decision = decisions[0]
        if decision.kind == CLAIM:  # Only the players know what they scored.
            break
        reveals = decision.form == "reveal"
        answers.append(cmd.Choose(decision.id, END_ROUND) if reveals else passing(decision))
        game = game.play(decision.seat, answers[-1])
    return answers
