"""Who in this process listens to which channel, and when each channel last changed."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

CHANNEL_NAME = re.compile(r"[\w.:/-]{1,200}")
REDIS_TOPIC = "runewars:live"
REMEMBERED_CHANNELS = 20_000
# Each listener that is told reloads its page. On a channel with this ending, whose listeners only
# watch, a change after a quiet spell goes to all at once, and the next ones to a few at a time.
PUBLIC = ":public"
AT_A_TIME, TURN_MS = 25, 200
# Listeners that are told together are asked to spread their reloads, by this much for each.
SPREAD_MS_EACH, MOST_SPREAD_MS = 4, 2000


def now() -> int:
    """Milliseconds, as pages and messages are stamped."""
    return time.time_ns() // 1_000_000


class Listener:
    """One connection. Changes pile up in a set, so a slow phone costs no memory."""

    __slots__ = ("changed", "closed", "spread_ms", "woken")

    def __init__(self) -> None:
        self.changed: set[str] = set()
        self.spread_ms: dict[str, int] = {}
        self.closed = False
        self.woken = asyncio.Event()

    def tell(self, channel: str, spread_ms: int = 0) -> None:
        self.changed.add(channel)
        if spread_ms:
            self.spread_ms[channel] = spread_ms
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
        self._in_burst: dict[str, int] = {}  # changes since all listeners were told at once
        self._turns: set[asyncio.Task[None]] = set()

    def changed_at(self, channel: str) -> int:
        """The latest moment at which the channel may have changed."""
        return self._changed_at.get(channel, self._known_since)

    def announce(self, channel: str) -> None:
        if self.loop:
            with suppress(RuntimeError):  # The server has just stopped.
                self.loop.call_soon_threadsafe(self.deliver, channel)

    def deliver(self, channel: str) -> None:
        if len(self._changed_at) >= REMEMBERED_CHANNELS:
            self.forget()
        self._changed_at[channel] = now()
        if channel in self._in_burst:
            self._in_burst[channel] += 1
            return
        listeners, busy = self._by_channel.get(channel, ()), self.is_busy(channel)
        spread_ms = min(len(listeners) * SPREAD_MS_EACH, MOST_SPREAD_MS) if busy else 0
        for listener in listeners:
            listener.tell(channel, spread_ms)
        if busy:
            self._in_burst[channel] = 0
            turns = asyncio.create_task(self._tell_in_turns(channel))
            self._turns.add(turns)
            turns.add_done_callback(self._turns.discard)

    def is_busy(self, channel: str) -> bool:
        return channel.endswith(PUBLIC) and len(self._by_channel.get(channel, ())) > AT_A_TIME

    def lap_ms(self, channel: str) -> int:
        """How long it takes to tell everyone in turns."""
        return len(self._by_channel.get(channel, ())) * TURN_MS // AT_A_TIME

    async def _tell_in_turns(self, channel: str) -> None:
        """Go round the listeners until a whole lap brings no change."""
        told: dict[Listener, int] = {}
        before = -1
        try:
            while before != self._in_burst[channel]:
                before = self._in_burst[channel]
                listeners = list(self._by_channel.get(channel, ()))
                for first in range(0, len(listeners), AT_A_TIME):
                    await asyncio.sleep(TURN_MS / 1000)
                    for listener in listeners[first : first + AT_A_TIME]:
                        if told.get(listener, 0) < self._in_burst[channel]:
                            told[listener] = self._in_burst[channel]
                            listener.tell(channel, TURN_MS)
        finally:
            del self._in_burst[channel]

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
