"""Redis as the site uses it: helpful when it is there, never needed for a write to succeed."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import redis
from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from kombu.exceptions import OperationalError as BrokerError
from redis.backoff import NoBackoff
from redis.retry import Retry

T = TypeVar("T")
logger = logging.getLogger(__name__)

# One retry replaces a pooled connection that a restart has closed.
OPTIONS: dict[str, Any] = {
    "socket_connect_timeout": 1,
    "socket_timeout": 1,
    "retry": Retry(NoBackoff(), 1),
}
REST_SECONDS = 1.0
_resting_until = 0.0


@cache
def _client(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, **OPTIONS)


def client() -> redis.Redis:
    return _client(settings.REDIS_URL)


def attempt(action: Callable[[], T], otherwise: Callable[[], T]) -> T:
    """Try Redis, but not again at once after a failure: each try can cost a timeout."""
    global _resting_until
    if time.monotonic() >= _resting_until:
        try:
            return action()
        except (redis.RedisError, BrokerError) as error:
            _resting_until = time.monotonic() + REST_SECONDS
            logger.warning("Redis is not answering: %s", error)
    return otherwise()


def _or_locally(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingCache", *args: Any, **kwargs: Any) -> Any:
        return attempt(
            lambda: getattr(RedisCache, name)(self, *args, **kwargs),
            lambda: getattr(self.local, name)(*args, **kwargs),
        )

    return method


class _SharedClient(RedisCacheClient):
    """Django's own builds a client for every call."""

    def get_client(self, key: object = None, *, write: bool = False) -> redis.Redis:
        return client()


class ForgivingCache(RedisCache):
    """Redis, or this process's memory while Redis is down.

    A delete during an outage never reaches Redis, so key what is cached by its revision.
    """

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._class = _SharedClient
        self.local = LocMemCache("without-redis", {})

    add = _or_locally("add")
    get = _or_locally("get")
    set = _or_locally("set")
    touch = _or_locally("touch")
    delete = _or_locally("delete")
    has_key = _or_locally("has_key")
    incr = _or_locally("incr")
    get_many = _or_locally("get_many")
    set_many = _or_locally("set_many")
    delete_many = _or_locally("delete_many")
