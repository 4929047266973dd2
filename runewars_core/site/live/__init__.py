"""Live updates. A message names a channel and a time, and never says what changed.

A page that hears one asks for itself again, under its own permissions. So anyone may listen to
any channel, and a channel's name must not be a secret. Only `feeds` carry data, which is public.
"""

from functools import partial

from django.conf import settings
from django.db import transaction

from runewars_core.site.live.hub import CHANNEL_NAME, hub
from runewars_core.site.live.relay import send

__all__ = ["publish"]


def publish(*channels: str) -> None:
    """Tell open pages that these changed, once the current transaction has committed."""
    for channel in channels:
        if not CHANNEL_NAME.fullmatch(channel):
            raise ValueError(f"{channel!r} is not a channel name")
    if channels:
        transaction.on_commit(partial(_send, channels))


def _send(channels: tuple[str, ...]) -> None:
    if settings.REDIS_URL:
        send(*channels)
    else:
        for channel in channels:
            hub.announce(channel)
