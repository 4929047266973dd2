"""What other apps may hear of a game. Each is sent with `game`, in the write's own transaction."""

import logging

from django.db import transaction
from django.dispatch import Signal

from replays.models import StoredGame
from runewars_core.site.refusals import as_refusal

logger = logging.getLogger(__name__)

result_changed = Signal()  # the game has ended or, at a table, its end was taken back
seat_awaited = Signal()  # with `seat`: a game between two people has begun to wait for that one
turn_changed = Signal()  # an online game now waits for other seats, or for none
score_changed = Signal()  # or its round, in a game that is not private
photo_removed = Signal()
settings_changing = Signal()  # or its removal; before it is locked, so that its event can be


def announce_result(game: StoredGame) -> None:
    """A receiver that refuses, as a finished event would, loses its own writes and not the move."""
    try:
        with transaction.atomic():
            result_changed.send(StoredGame, game=game)
    except Exception as error:
        refusal = as_refusal(error)
        if refusal is None or refusal.status >= 500:
            raise
        logger.info("A game's news was refused: %s", refusal.code)
