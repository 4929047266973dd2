"""Giving a standing answer, so that the opponent learns nothing from it.

The opponent sees whether the game stops for a player. So whether an answer is given never depends
on a dial that is still hidden: defaults read the spectators' board, a unit's plan counts only once
its order is revealed, and a player's activations are answered either all or none.
"""

from random import Random

from runewars_core.engine import commands as cmd
from runewars_core.engine.decide import decide
from runewars_core.engine.decisions import Decision
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import Game
from runewars_core.engine.standing.defaults import default_answer
from runewars_core.engine.standing.deployment import planned_deployment
from runewars_core.engine.standing.model import Plans, Standing
from runewars_core.engine.standing.plans import planned_answer
from runewars_core.engine.view import seen_board


def standing_answer(
    game: Game, decision: Decision, standing: Standing, rng: Random
) -> cmd.AnyCommand | None:
    """None: the player must be asked."""
    board = game.board
    if board.mode != "online" or decision.chance or decision.request or decision.form == "orders":
        return None
    plans = standing.plans if standing.plans.round == board.round else Plans()
    if decision.kind == "activate":
        return _activation(decision, plans, rng) if standing.defaults.activate else None
    public = seen_board(board, None)
    command = (
        planned_deployment(decision, standing.deployment)
        or planned_answer(public, game.state.stack, decision, plans)
        or default_answer(public, decision, standing.defaults, rng)
    )
    if isinstance(command, cmd.Place):  # Any other answer is one of the options.
        try:
            decide(game.state, decision.seat, command)
        except Refused:
            return None
    return command


def _activation(decision: Decision, plans: Plans, rng: Random) -> cmd.Choose:
    """By lot where the player gave no order: a known order would tell which units are not tied."""
    tied = [option.id for option in decision.options]
    ranked = [unit for unit in plans.first if unit in tied]
    return cmd.Choose(decision.id, ranked[0] if ranked else rng.choice(tied))
