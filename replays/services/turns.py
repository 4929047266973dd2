"""Whom an online game waits for, and telling them."""

from collections.abc import Iterable

from celery import current_app
from django.utils import timezone

from replays import signals
from replays.models import StoredGame
from runewars_core.engine.game import Game
from runewars_core.site.db.commits import after_commit
from runewars_core.site.db.rows import update_row

BOT_TASK = "replays.play_bot"


def note_turn(game: StoredGame, battle: Game, *, is_new: bool) -> None:
    """After new entries. The caller holds the game's lock."""
    earlier, was_thinking = game.awaited, game.thinking_since is not None
    game.awaited = sorted({d.seat for d in battle.decisions if not d.answered})
    thinking = any(game.seat(number).bot for number in game.awaited)
    if game.awaited == earlier and not thinking and not was_thinking:
        return
    game.thinking_since = timezone.now() if thinking else None
    update_row(game, ["awaited", "thinking_since"])  # `save` would have its event drawn again.
    if game.awaited != earlier:
        signals.turn_changed.send(StoredGame, game=game)
    if thinking and not was_thinking:  # A bot that is at work goes on by itself.
        wake_bot(game.public_id)
    present = [seat.number for seat in game.both_seats if seat.host] if is_new else earlier
    announce_turn(game, [number for number in game.awaited if number not in present])


def announce_turn(game: StoredGame, numbers: Iterable[int]) -> None:
    seats = game.both_seats
    seated = game.event_label or all(seat.claimed for seat in seats)  # An event knows its players.
    if seated and not all(seat.host for seat in seats):
        for number in numbers:
            signals.seat_awaited.send(StoredGame, game=game, seat=seats[number])


def wake_bot(public_id: str) -> None:
    """After the commit. A broker that is down fails nothing: the sweep sends it again."""
    # By name, since the task plays through the services that call this.
    after_commit(current_app.signature(BOT_TASK).delay, public_id)
