"""Who in this process listens to which channel, and when each channel last changed."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

CHANNEL_NAME = re.compile(r"[\w.:/-]{1,200}")
REDIS_TOPIC = "runewars:live"
REMEMBERED_CHANNELS = 20_000
# Each listener that is told reloads its page. A channel with this ending, whose listeners only
# watch, rests after it has told them, for longer the more they are. Changes meanwhile count as one.
PUBLIC = ":public"
REST_SECONDS_EACH, LONGEST_REST_SECONDS = 0.1, 8
# While changes keep coming, a larger crowd is told in turns. A thousand reloads at once hold the
# event loop for 0.6 s, which took the p95 of a full room's reports past 250 ms.
TOLD_AT_ONCE = 200


def now() -> int:
    """Milliseconds, as pages and messages are stamped."""
    return time.time_ns() // 1_000_000


class Listener:
    """One connection. Changes pile up in a set, so a slow phone costs no memory."""

    __slots__ = ("changed", "closed", "woken")

    def __init__(self) -> None:
        self.changed: set[str] = set()
        self.closed = False
        self.woken = asyncio.Event()

    def tell(self, channel: str) -> None:
        self.changed.add(channel)
        self.woken.set()

    def close(self) -> None:
        self.closed = True
        self.woken.set()


class Hub:
    """Only `announce` and `hang_up` may be called from outside the event loop."""

    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.listeners: set[Listener] = set()
        self._by_channel: defaultdict[str, set[Listener]] = defaultdict(set)
        self._changed_at: dict[str, int] = {}
        self._known_since = now()
        self._resting: dict[str, dict[Listener, None]] = {}  # and who is yet to be told, in order

    def changed_at(self, channel: str) -> int:
        """The latest moment at which the channel may have changed."""
        return self._changed_at.get(channel, self._known_since)

    def announce(self, channel: str) -> None:
        if self.loop:
            with suppress(RuntimeError):  # The server has just stopped.
                self.loop.call_soon_threadsafe(self.deliver, channel)

    def deliver(self, channel: str, at: int | None = None) -> None:
        """`at` is the sender's time, so that every process gives a page the same one."""
        if len(self._changed_at) >= REMEMBERED_CHANNELS:
            self.forget()
        self._changed_at[channel] = max(at or now(), self.changed_at(channel) + 1)
        listeners = self._by_channel.get(channel, set())
        if channel in self._resting:
            self._resting[channel].update(dict.fromkeys(listeners))
        else:
            self._tell(channel, listeners)

    def _tell(self, channel: str, listeners: Collection[Listener]) -> None:
        for listener in listeners:
            listener.tell(channel)
        if listeners and channel.endswith(PUBLIC):
            self._resting.setdefault(channel, {})
            crowd = max(len(listeners), len(self._by_channel.get(channel, ())))
            seconds = min(crowd * REST_SECONDS_EACH, LONGEST_REST_SECONDS)
            share = min(1, TOLD_AT_ONCE / crowd)
            asyncio.get_running_loop().call_later(seconds * share, self._end_rest, channel)

    def _end_rest(self, channel: str) -> None:
        untold = self._resting[channel]
        turn = list(islice(untold, TOLD_AT_ONCE))
        for listener in turn:
            del untold[listener]
        if not turn:
            del self._resting[channel]
        self._tell(channel, turn)

    def start(self) -> None:
        """Begin on the running loop, with nothing left over from an earlier one."""
        self.loop = asyncio.get_running_loop()
        self._resting.clear()
        self.forget()

    def forget(self) -> None:
        self._changed_at.clear()
        self._known_since = now()

    def deliver_all(self) -> None:
        """After a spell of deafness, anything may have changed."""
        self.forget()
        for channel in self._by_channel:
            self.deliver(channel)

    def wake_all(self) -> None:
        for listener in self.listeners:
            listener.woken.set()

    def hang_up(self) -> None:
        """End every stream, which would otherwise keep a stopping server waiting."""
        if self.loop:
            for listener in tuple(self.listeners):
                self.loop.call_soon_threadsafe(listener.close)

    @contextmanager
    def listening(self, channels: set[str]) -> Iterator[Listener]:
        listener = Listener()
        self.listeners.add(listener)
        for channel in channels:
            self._by_channel[channel].add(listener)
        try:
            yield listener
        finally:
            self.listeners.discard(listener)
            for channel in channels:
                self._by_channel[channel].discard(listener)
                if not self._by_channel[channel]:
                    del self._by_channel[channel]


hub = Hub()
