"""Telling every web process of a change through Redis, however late."""

import threading

from django.conf import settings

from runewars_core.site.live.hub import REDIS_TOPIC, REMEMBERED_CHANNELS, hub
from runewars_core.site.redis_client import REST_SECONDS, attempt, client

_unsent: set[str] = set()
_lock = threading.Lock()


def send(*channels: str) -> None:
    if not _published(" ".join(channels)):
        for channel in channels:
            hub.announce(channel)
            _keep(channel)


def _published(message: str) -> bool:
    return attempt(lambda: client().publish(REDIS_TOPIC, message) is not None, lambda: False)


def _keep(channel: str) -> None:
    """The other processes may never have lost Redis, and so not know that they missed this."""
    with _lock:
        if not _unsent:
            timer = threading.Timer(REST_SECONDS, _send_again)
            timer.daemon = True
            timer.start()
        if len(_unsent) < REMEMBERED_CHANNELS:
            _unsent.add(channel)


def _send_again() -> None:
    with _lock:
        channels = tuple(_unsent)
        _unsent.clear()
    for channel in channels:
        if settings.REDIS_URL and not _published(channel):
            _keep(channel)
