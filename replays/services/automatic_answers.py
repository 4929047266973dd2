"""The answers that the site gives itself: chance, bots, and what a player need not be asked."""

import logging
from collections.abc import Sequence
from random import Random, SystemRandom

from msgspec import to_builtins
from msgspec.structs import replace

from replays.models import Seat, StoredGame
from replays.models.game import ACTIVATE
from runewars_core.engine import commands as cmd
from runewars_core.engine.bots import bot_command
from runewars_core.engine.decisions import Decision
from runewars_core.engine.game import Game
from runewars_core.engine.history.log import Entry
from runewars_core.engine.rules.phases.rounds import waiting_units
from runewars_core.engine.standing import Standing, standing_answer

logger = logging.getLogger(__name__)

# These search nothing, and the API gives their moves in its answer. Any other needs a worker.
QUICK_BOTS = ("random", "tactical")
MOST_REMEMBERED = 300  # of a seat's standing answers that were given: about a whole game's
generator: Random = SystemRandom()


def auto_answered(
    battle: Game, seats: Sequence[Seat], *, roll: bool, accept: Sequence[int] = ()
) -> Game:
    """Play until a person, or a bot that searches, must answer.

    The seats in `accept` take what the engine proposes, until nothing is under way.
    """
    while True:
        if battle.entries[-1].at_rest:
            accept = ()
        for decision in battle.decisions:
            if decision.answered:
                continue
            seat = seats[decision.seat]
            if command := _left_by_player(battle, decision, seat):
                battle = battle.play(decision.seat, command)
                if len(decision.options) > 1 or decision.form != "choice":
                    seat.just_answered.add(battle.entries[-1].hash)
                break
            if command := _answer(battle, decision, seats, roll, accept):
                battle = battle.play(decision.seat, command)
                break
        else:
            return battle


def _left_by_player(battle: Game, decision: Decision, seat: Seat) -> cmd.AnyCommand | None:
    muted = decision.topic and set(decision.topic.split(", ")) <= set(seat.muted)
    if muted and (declining := decision.default_answer()):
        return declining
    if (standing := seat.standing_answers) == Standing():
        return None
    try:
        return standing_answer(battle, decision, standing, generator)
    except Exception:  # This runs in the opponent's move, which must not fail for it.
        logger.exception("A standing answer could not be given")
        return None


def _answer(
    battle: Game, decision: Decision, seats: Sequence[Seat], roll: bool, accept: Sequence[int]
) -> cmd.AnyCommand | None:
    seat = seats[decision.seat]
    if decision.chance:
        return cmd.Draw(decision.id, decision.chance.sample(generator)) if roll else None
    if seat.bot:
        quick = seat.bot in QUICK_BOTS or decision.request  # Every bot agrees to a request.
        return bot_command(seat.bot, battle.board, decision, generator) if roll and quick else None
    if decision.kind == ACTIVATE:
        return _activation(battle, decision, seats) if roll else None
    return decision.default_answer() if decision.seat in accept else None


def _activation(battle: Game, decision: Decision, seats: Sequence[Seat]) -> cmd.AnyCommand | None:
    """Whether the site answers must not depend on the dials, or a pause would tell of a tie.

    So it answers only for a seat's last unit, or when no other person plays.
    """
    seat, opponent = seats[decision.seat], seats[1 - decision.seat]
    unopposed = opponent.bot or (seat.host and opponent.host)
    if unopposed or len(waiting_units(battle.board, seat.number)) == 1:
        return decision.default_answer()
    return None


def remember_answers(game: StoredGame, battle: Game, fresh: Sequence[Entry]) -> None:
    """Note for each player what was answered for them. The caller holds the game's lock."""
    for seat in game.both_seats:
        if given := [entry.sequence for entry in fresh if entry.hash in seat.just_answered]:
            seat.refresh_from_db(fields=["standing", "answered_for"])
            seat.answered_for = [*seat.answered_for, *given][-MOST_REMEMBERED:]
            # A place is used once, so that an undo does not put the unit straight back.
            standing = seat.standing_answers
            unused = [s for s in standing.deployment if battle.board.units[s.unit].pose is None]
            if len(unused) < len(standing.deployment):
                seat.standing = to_builtins(replace(standing, deployment=tuple(unused)))
            seat.save(update_fields=["standing", "answered_for"])
