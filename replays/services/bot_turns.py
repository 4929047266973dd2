"""A bot that searches thinks on a worker, with no lock held. The game's row is its job."""

import logging
from datetime import timedelta
from time import monotonic

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from replays import store
from replays.models import BotLevel, StoredGame
from replays.services import automatic_answers
from replays.services.automatic_answers import auto_answered
from replays.services.locking import lock, record
from replays.services.turns import BOT_TASK, wake_bot
from runewars_core.engine import commands as cmd
from runewars_core.engine.bots import bot_command
from runewars_core.engine.decisions import Decision
from runewars_core.engine.game import Game
from runewars_core.site.refusals import Refusal

logger = logging.getLogger(__name__)

LOST_AFTER = timedelta(seconds=20)  # the task missed the broker, or its worker died
SLICE_SECONDS = 5  # after which other games' work goes first
AT_ONCE = 100


@shared_task(name=BOT_TASK)
def play_bot(public_id: str) -> None:
    """Answer until a person must. It is safe to run twice, even at once."""
    until = monotonic() + SLICE_SECONDS
    while (game := store.row(public_id)) and game.thinking_since:
        if monotonic() > until:
            wake_bot(public_id)
            return
        seen = store.load(game)
        owed = [d for d in seen.decisions if not d.answered and game.seat(d.seat).bot]
        if not owed:  # An upgrade has left its activation unreadable.
            StoredGame.objects.filter(pk=game.pk, length=game.length).update(thinking_since=None)
            continue
        seat = owed[0].seat
        try:
            _store(game, seen, seat, _thought(game.seat(seat).bot, seen, owed[0]))
        except Refusal as refusal:  # It was deleted, or has no room left and the sweep tries again.
            logger.warning("A bot's move was refused: %s", refusal.code)
            return


def _thought(bot: str, battle: Game, decision: Decision) -> cmd.AnyCommand:
    """A fault in the search must not leave a game stuck, so the easy bot then answers."""
    rng = automatic_answers.generator
    try:
        command = bot_command(bot, battle.board, decision, rng)
        battle.play(decision.seat, command)
    except Exception:
        logger.exception("The bot %s could not answer", bot)
        return bot_command(BotLevel.EASY, battle.board, decision, rng)
    return command


def _store(game: StoredGame, seen: Game, seat: int, command: cmd.AnyCommand) -> None:
    """The answer is dropped if more has happened meanwhile than the opponent's secret orders."""
    while True:
        length, battle = game.length, store.load(game)
        since = battle.entries[len(seen.entries) :]
        if not all(isinstance(e.command, cmd.SetOrders) and e.seat != seat for e in since):
            return
        game.forget_seats()
        battle = auto_answered(battle.play(seat, command), game.both_seats, roll=True)
        with transaction.atomic():
            lock(game)
            if game.length == length:
                record(game, battle)
                return


def wake_lost_bots() -> None:
    now = timezone.now()
    lost = StoredGame.objects.filter(thinking_since__lt=now - LOST_AFTER)
    for public_id in lost.order_by("thinking_since").values_list("public_id", flat=True)[:AT_ONCE]:
        if lost.filter(public_id=public_id).update(thinking_since=now):
            wake_bot(public_id)
