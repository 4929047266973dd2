"""Where the uses of rate limits are counted: in Redis, or else in this process.

A counter goes only when its period ends. It is never in the cache, where anyone could push it out
by viewing pages. In Redis its keys have no expiry, because a full Redis evicts those that do.
"""

import heapq
import math
import time
from threading import Lock

from django.conf import settings

from runewars_core.site import redis_client

_USES, _ENDS = "rate-limits:uses", "rate-limits:ends"
_COUNT = """
local now = tonumber(redis.call('time')[1])
for _, over in ipairs(redis.call('zrangebyscore', KEYS[2], '-inf', now, 'limit', 0, 20)) do
    redis.call('hdel', KEYS[1], over)
    redis.call('zrem', KEYS[2], over)
end
local ends = tonumber(redis.call('zscore', KEYS[2], ARGV[1]))
if not ends or ends <= now then
    ends = now + ARGV[2]
    redis.call('zadd', KEYS[2], ends, ARGV[1])
    redis.call('hdel', KEYS[1], ARGV[1])
end
return {redis.call('hincrby', KEYS[1], ARGV[1], ARGV[3]), ends - now}
"""


class LocalCounters:
    """By the monotonic clock, so that setting the laptop's clock changes no period."""

    def __init__(self) -> None:
        self._counters: dict[str, tuple[int, float]] = {}
        self._endings: list[tuple[float, str]] = []
        self._lock = Lock()

    def count(self, key: str, seconds: int, more: int = 1) -> tuple[int, int]:
        with self._lock:
            now = time.monotonic()
            while self._endings and self._endings[0][0] <= now:
                del self._counters[heapq.heappop(self._endings)[1]]
            if key not in self._counters:
                self._counters[key] = 0, now + seconds
                heapq.heappush(self._endings, (now + seconds, key))
            uses, ends = self._counters[key]
            self._counters[key] = uses + more, ends
            return uses + more, min(seconds, math.ceil(ends - now))

    def uses(self, key: str) -> int:
        uses, ends = self._counters.get(key, (0, 0))
        return uses if ends > time.monotonic() else 0

    def forget(self, key: str) -> None:
        with self._lock:
            if key in self._counters:
                self._counters[key] = 0, self._counters[key][1]


local = LocalCounters()


def count(key: str, seconds: int, more: int = 1) -> tuple[int, int]:
    """Add uses. Returns the uses in this period, and the seconds left of it."""

    def in_redis() -> tuple[int, int]:
        uses, wait = redis_client.client().eval(_COUNT, 2, _USES, _ENDS, key, seconds, more)
        return uses, wait

    if settings.REDIS_URL:
        return redis_client.attempt(in_redis, lambda: local.count(key, seconds, more))
    return local.count(key, seconds, more)


def forget(key: str) -> None:
    local.forget(key)
    if settings.REDIS_URL:
        redis_client.attempt(lambda: redis_client.client().hdel(_USES, key), lambda: 0)
