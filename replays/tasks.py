"""The periodic sweeps. Celery imports this module, and through it the tasks in `workers`."""

from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from replays.models import StoredGame
from replays.models.game import LONGEST_DELAY
from replays.services import bot_turns, challenges, expiry, jobs, photos, renders
from runewars_core.site import live
from runewars_core.site.jobs.sweeps import sweep

sweep(bot_turns.wake_lost_bots)
sweep(expiry.discard_surplus_renders)
sweep(jobs.recheck_outdated)
sweep(jobs.resend_lost)
sweep(photos.resend_lost_photos)


@sweep
def discard_old_renders() -> None:
    if cache.add("discarded-renders", True, 3600):
        renders.discard_old()


@sweep
def discard_stray_uploads() -> None:
    if cache.add("discarded-uploads", True, 3600):
        photos.discard_stray_uploads()


@sweep
def expire_unplayed_games() -> None:
    if cache.add("expired-games", True, 600):
        expiry.expire_unplayed_games()
        challenges.expire_challenges()


@sweep
def wake_delayed_spectators() -> None:
    """What they may see grows with the clock, even when nobody moves."""
    now, slack = timezone.now(), 2 * settings.SWEEP_SECONDS
    recent = now - timedelta(seconds=LONGEST_DELAY + slack)
    for game in StoredGame.objects.filter(
        finished=False, spectator_delay__gt=0, played_at__gt=recent
    ):
        if (now - game.played_at).total_seconds() < game.spectator_delay + slack:
            live.publish(game.channel)
