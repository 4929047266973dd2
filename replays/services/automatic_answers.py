"""The answers that the site gives itself: chance, bots, and what a player need not be asked."""

from collections.abc import Sequence
from random import Random, SystemRandom

from replays.models import Seat
from runewars_core.engine import commands as cmd
from runewars_core.engine.bots import bot_command
from runewars_core.engine.decisions import Decision
from runewars_core.engine.game import Game
from runewars_core.engine.rules.phases.rounds import waiting_units

ACTIVATE = "activate"
# These search nothing, and the API gives their moves in its answer. Any other needs a worker.
QUICK_BOTS = ("random", "tactical")
generator: Random = SystemRandom()


def auto_answered(
    battle: Game, seats: Sequence[Seat], *, roll: bool, accept: Sequence[int] = ()
) -> Game:
    """Play until a person must answer.

    The seats in `accept` take what the engine proposes, until nothing is under way.
    """
    while True:
        if battle.entries[-1].at_rest:
            accept = ()
        for decision in battle.decisions:
            command = None if decision.answered else _answer(battle, decision, seats, roll, accept)
            if command:
                battle = battle.play(decision.seat, command)
                break
        else:
            return battle


def _answer(
    battle: Game, decision: Decision, seats: Sequence[Seat], roll: bool, accept: Sequence[int]
) -> cmd.AnyCommand | None:
    seat = seats[decision.seat]
    if decision.chance:
        return cmd.Draw(decision.id, decision.chance.sample(generator)) if roll else None
    if seat.bot:
        return _quick_bot_answer(battle, decision, seat.bot) if roll else None
    if decision.kind == ACTIVATE:
        return _activation(battle, decision, seats) if roll else None
    muted = decision.topic and set(decision.topic.split(", ")) <= set(seat.muted)
    return decision.default_answer() if muted or decision.seat in accept else None


def _quick_bot_answer(battle: Game, decision: Decision, bot: str) -> cmd.AnyCommand | None:
    if bot in QUICK_BOTS or decision.request:  # Every bot agrees to a request.
        return bot_command(bot, battle.board, decision, generator)
    return None


def _activation(battle: Game, decision: Decision, seats: Sequence[Seat]) -> cmd.AnyCommand | None:
    """Whether the site answers must not depend on the dials, or a pause would tell of a tie.

    So it answers for a seat's last unit, when no other person plays, or else always, with a tie
    settled by lot: a fixed order would tell which units are not tied.
    """
    seat, opponent = seats[decision.seat], seats[1 - decision.seat]
    if ACTIVATE in seat.muted:
        return cmd.Choose(decision.id, generator.choice(decision.options).id)
    unopposed = opponent.bot or (seat.host and opponent.host)
    if unopposed or len(waiting_units(battle.board, seat.number)) == 1:
        return decision.default_answer()
    return None
