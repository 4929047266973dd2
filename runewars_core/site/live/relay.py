"""Telling every web process of a change through Redis, however late."""

import asyncio
import logging
import secrets
import threading
from typing import Any

from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from runewars_core.site.live.hub import REDIS_TOPIC, REMEMBERED_CHANNELS, hub, now
from runewars_core.site.redis_client import REST_SECONDS, attempt, client

logger = logging.getLogger(__name__)

# The latest message, by which a process that subscribes again tells whether it missed any.
LATEST = f"{REDIS_TOPIC}:latest"
QUIET_SECONDS = 5  # before Redis is asked whether it is still there
ANSWER_SECONDS = 3
RETRY_SECONDS = 2

_unsent: set[str] = set()
_lock = threading.Lock()


def send(*channels: str) -> None:
    if not _published(" ".join(channels)):
        for channel in channels:
            hub.announce(channel)
            _keep(channel)


def _published(channels: str) -> bool:
    message = f"@{now()} {channels}"

    def publish() -> bool:
        together = client().pipeline()
        together.set(LATEST, message)
        together.publish(REDIS_TOPIC, message)
        return bool(together.execute())

    return attempt(publish, lambda: False)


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


async def listen(url: str) -> None:
    """Pass on what any process publishes, and outlast Redis's restarts and silences."""
    subscriber = _Subscriber(url)
    while True:
        try:
            await subscriber.follow()
        except (RedisError, OSError) as error:  # A TimeoutError is an OSError.
            logger.warning("Live updates are waiting for Redis: %r", error)
        if not subscriber.was_subscribed:
            hub.deliver_all()  # Pages poll, in effect, until Redis is back.
            subscriber.latest = None
        await asyncio.sleep(RETRY_SECONDS)


class _Subscriber:
    def __init__(self, url: str) -> None:
        self.url = url
        self.latest: object = None
        self.was_subscribed = False

    async def follow(self) -> None:
        """Until the connection fails."""
        self.was_subscribed = False
        async with Redis.from_url(self.url) as redis, redis.pubsub() as topic:
            async with asyncio.timeout(ANSWER_SECONDS):
                await topic.subscribe(REDIS_TOPIC)
            while True:
                message = await _next(topic)
                if message["type"] == "message":
                    self._deliver(message["data"])
                elif message["type"] == "subscribe":  # also when the client reconnects by itself
                    await self._catch_up(redis)

    async def _catch_up(self, redis: Redis) -> None:
        async with asyncio.timeout(ANSWER_SECONDS):
            # A Redis that has lost its data must not look like one that has had no message.
            await redis.set(LATEST, secrets.token_hex(8), nx=True)
            latest = await redis.get(LATEST)
        if latest != self.latest:
            hub.deliver_all()
        self.latest, self.was_subscribed = latest, True

    def _deliver(self, message: bytes) -> None:
        self.latest = message
        words = message.decode().split()
        at = int(words.pop(0)[1:]) if message.startswith(b"@") else None
        for channel in words:
            hub.deliver(channel, at)


async def _next(topic: PubSub) -> dict[str, Any]:
    """A link can drop without closing anything, so a silence must end in an answer to a ping."""
    async with asyncio.timeout(QUIET_SECONDS + ANSWER_SECONDS):
        message: dict[str, Any] | None = await topic.get_message(timeout=QUIET_SECONDS)
        if message is None:
            await topic.ping()
        while message is None:
            message = await topic.get_message(timeout=ANSWER_SECONDS)
    return message
