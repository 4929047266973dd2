"""The engine as a table's scribe: what it proposes, and how it fills in a short account.

Nothing here is a rule. Each function only works out commands, which `decide` then judges.
"""

from typing import NamedTuple

from runewars_core.engine import commands as cmd
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import Game
from runewars_core.engine.geometry import Edge
from runewars_core.engine.rules.rounds import END_ROUND
from runewars_core.engine.text import _
from runewars_core.engine.unit import Order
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
    side: str = ""  # of a turn or a wheel
    target: str = ""
    wounds: cmd.Count | None = None  # dealt to the target


def finish_activation(game: Game, account: Account) -> list[cmd.AnyCommand]:
    """The answers that end the unit's activation. What the account leaves open is passed over."""
    answers: list[cmd.AnyCommand] = []
    while game.board.active == account.unit and (decisions := game.decisions):
        decision = decisions[0]
        answer = _from_account(game, decision, account) or _passing(decision)
        if isinstance(answer, cmd.EnterLosses):  # any further attack is not the one reported
            account = Account(account.unit, account.direction, account.side)
        answers.append(answer)
        game = game.play(decision.seat, answer)
    return answers


def _from_account(game: Game, decision: Decision, account: Account) -> cmd.AnyCommand | None:
    if decision.unit != account.unit:
        return None
    if decision.kind == "roll" and account.wounds is not None:
        return cmd.EnterLosses(decision.id, account.wounds)
    fitting: list[Option] = []
    if decision.kind == "target":
        fitting = [o for o in decision.options if account.target and o.unit == account.target]
    elif decision.kind == "flanking-die":  # the dice go unrecorded, so either will do
        fitting = list(decision.options)
    elif decision.kind == "path":
        fitting = _paths(decision, account)
        charged = game.board.units[account.unit].order
        if account.target and charged and charged.modifier and "charge" in charged.modifier.kind:
            meeting = [o for o in (*fitting, *decision.options) if o.unit == account.target]
            fitting = meeting or fitting
    return cmd.Choose(decision.id, fitting[0].id) if fitting else None


def _paths(decision: Decision, account: Account) -> list[Option]:
    return [
        option
        for option in decision.options
        if option.template
        and option.template.direction == (account.direction or "front")
        and (option.template.side or "") == account.side
    ]


def _passing(decision: Decision) -> cmd.AnyCommand:
    return decision.default_answer() or cmd.Skip(decision.id)


def _to_next_reveal(game: Game) -> tuple[list[cmd.AnyCommand], Decision]:
    if game.board.phase == "setup":
        raise Refused("SCO-2", _("Set-up is not finished yet."))
    answers: list[cmd.AnyCommand] = []
    while decisions := game.decisions:
        if decisions[0].form == "reveal":
            return answers, decisions[0]
        answers.append(_passing(decisions[0]))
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
        reveals = decision.form == "reveal"
        answers.append(cmd.Choose(decision.id, END_ROUND) if reveals else _passing(decision))
        game = game.play(decision.seat, answers[-1])
    return answers
