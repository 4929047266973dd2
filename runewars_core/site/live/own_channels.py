"""Own channels: each is told only when what its page would show has changed.

One is named `SOURCE:own:KEY`. While this process has listeners of any, it answers each change of
SOURCE by working out what all of them would show, and comparing that with the time before. So
whatever writes need only announce SOURCE, and cannot forget anyone.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from django.db import connections

from runewars_core.site.live.hub import Listener, hub

logger = logging.getLogger(__name__)

OWN = ":own:"
# Staff's pages are told at once, and are drawn in this time. A rush is also taken in batches.
WAIT_SECONDS = 0.3

#: What each own channel would show. A value stays the same object for as long as it is unchanged.
Shown = Mapping[str, object]
#: Given a source, and those of its own channels that have listeners.
Look = Callable[[str, frozenset[str]], Shown]

_looks: dict[str, Look] = {}
_watches: dict[str, "_Watch"] = {}
_thread = ThreadPoolExecutor(1, thread_name_prefix="own-channels")


def own_channel(source: str, key: str) -> str:
    return f"{source}{OWN}{key}"


def source_of(channel: str) -> str:
    """Any other channel is its own source."""
    return channel.partition(OWN)[0]


def compare(prefix: str, look: Look) -> None:
    """Register how to see the own channels of the sources whose names begin so."""
    _looks[prefix] = look


class _Watch:
    def __init__(self, source: str, look: Look) -> None:
        self.source, self.look = source, look
        self.channels = Counter[str]()
        self.has_looked = asyncio.Event()
        self.task = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        with hub.listening({self.source}) as heard:
            await self._follow(heard)

    async def _follow(self, heard: Listener) -> None:
        first = await self._see()
        before = first
        self.has_looked.set()
        while True:
            while not heard.changed:  # A ping wakes a listener too.
                heard.woken.clear()
                await heard.woken.wait()
            await asyncio.sleep(WAIT_SECONDS)
            heard.changed.clear()
            shown = await self._see()
            for channel in self.channels:
                # The first sight may have held a change that was only heard of later.
                if shown is first or _differs(channel, before, shown):
                    hub.deliver(channel)
            first, before = None, shown

    async def _see(self) -> Shown | None:
        seeing = _thread.submit(self._look_safely, frozenset(self.channels))
        return await asyncio.wrap_future(seeing)

    def _look_safely(self, channels: frozenset[str]) -> Shown | None:
        try:
            return self.look(self.source, channels)
        except Exception:
            logger.exception("Pages could not be compared, so all are told")
            connections.close_all()
            return None


def _differs(channel: str, before: Shown | None, after: Shown | None) -> bool:
    return before is None or after is None or before.get(channel) is not after.get(channel)


@asynccontextmanager
async def comparing(channels: Iterable[str]) -> AsyncIterator[None]:
    """Watch the sources of a connection's own channels while it is open.

    It begins once there is a sight to compare with. The stream's `hello` covers the time before.
    """
    watched = [(watch, name) for name in channels if (watch := _watch_for(name))]
    for watch, name in watched:
        watch.channels[name] += 1
    try:
        for watch, _name in watched:
            await watch.has_looked.wait()
        yield
    finally:
        for watch, name in watched:
            watch.channels[name] -= 1
            if not watch.channels[name]:
                del watch.channels[name]
            if not watch.channels:
                _watches.pop(watch.source).task.cancel()


def _watch_for(channel: str) -> _Watch | None:
    source = source_of(channel)
    if source == channel:
        return None
    for prefix, look in _looks.items():
        if source not in _watches and source.startswith(prefix):
            _watches[source] = _Watch(source, look)
    return _watches.get(source)
