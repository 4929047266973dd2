"""What every write to a game shares: its lock, and what follows from new entries."""

from uuid import UUID

from django.utils.translation import gettext as _

from replays import signals, store
from replays.access import no_such_game
from replays.keepers import keeper_of
from replays.models import StoredGame, Visibility
from replays.services import jobs, renders
from replays.services.automatic_answers import remember_answers
from replays.services.move_clock import press_clock
from replays.services.turns import note_turn
from runewars_core.engine import gamefile
from runewars_core.engine.checking.amendments_check import amendment_facts, how_amended
from runewars_core.engine.game import Game
from runewars_core.engine.history import log
from runewars_core.engine.rules.score import totals_differ
from runewars_core.site import live
from runewars_core.site.accounts.quotas import require_room
from runewars_core.site.refusals import TooLarge

# Summing a quota costs more than a move does, so it is done each time a log grows by this much.
QUOTA_STEP = 16_000
HEADER_BYTES = 4_000  # a game file's first line, with the longest title and names
_COLUMNS = [field.attname for field in StoredGame._meta.concrete_fields]


def lock(game: StoredGame) -> None:
    """Take the row for this transaction, and bring `game` up to date with it."""
    row = store.row(game.public_id, locked=True)
    if row is None:
        raise no_such_game()
    for name in _COLUMNS:
        setattr(game, name, getattr(row, name))


def record(
    game: StoredGame,
    battle: Game,
    *,
    key: UUID | None = None,
    copied: store.CopiedLog | None = None,
    amending: bool = False,
) -> None:
    """`amending` a game that was over, and still is, is no news of its result."""
    was_new, was_finished, last_played = not game.length, game.finished, game.played_at
    earlier_size, was_played, fresh = game.size, game.played, battle.entries[game.length :]
    watched = not was_new and game.visibility != Visibility.PRIVATE
    if watched and _score_changed(store.load(game), battle):
        signals.score_changed.send(StoredGame, game=game)
    store.append(game, battle, key=key, copied=copied)
    if game.size + game.length + HEADER_BYTES > gamefile.MAX_BYTES:
        message = _("A game may be at most %(size)d MB, so that its file can be opened again.")
        raise TooLarge(message % {"size": gamefile.MAX_BYTES // 1_000_000})
    if not was_new and game.size // QUOTA_STEP > earlier_size // QUOTA_STEP:
        require_room(keeper_of(game), under_way=True)
    if game.at_table and any(log.retraction(entry) is not None for entry in fresh):
        earlier, game.amended = game.amended, how_amended(amendment_facts(battle.entries))
        if amending or game.amended != earlier:  # An event's pages show it, and the final hash.
            game.save(update_fields=["amended"])
    if not (game.at_table or game.uploaded):
        remember_answers(game, battle, fresh)
        press_clock(game, fresh, since=last_played)
        note_turn(game, battle, is_new=was_new)
        if (game.played, game.finished) != (was_played, was_finished):
            game.save(update_fields=["played", "finished"])  # An event's pages depend on these.
    live.publish(game.channel)
    if game.finished or game.uploaded:
        jobs.queue_check(game)
        renders.draw_final_picture(game)
    if amending and was_finished and game.finished:
        return
    if was_finished or (game.finished and not was_new):
        signals.announce_result(game)


def _score_changed(before: Game, after: Game) -> bool:
    moved_on = (before.board.round, before.finished) != (after.board.round, after.finished)
    return moved_on or totals_differ(before.board, after.board)
