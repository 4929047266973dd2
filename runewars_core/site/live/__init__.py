"""Live updates. A message names a channel and a time, and never says what changed.

A page that hears one asks for itself again, under its own permissions. So anyone may listen to
any channel, and a channel's name must not be a secret.
"""

from functools import partial

from django.conf import settings
from django.db import transaction

from runewars_core.site.live.hub import CHANNEL_NAME, REDIS_TOPIC, hub

__all__ = ["publish"]


def publish(*channels: str) -> None:
    """Tell open pages that these changed, once the current transaction has committed."""
    for channel in channels:
        if not CHANNEL_NAME.fullmatch(channel):
            raise ValueError(f"{channel!r} is not a channel name")
        transaction.on_commit(partial(_send, channel))


def _send(channel: str) -> None:
    if not settings.REDIS_URL:
        hub.announce(channel)
        return
    from runewars_core.site.redis_link import attempt, client

    def through_redis() -> None:
        client().publish(REDIS_TOPIC, channel)

    attempt(through_redis, lambda: hub.announce(channel))
