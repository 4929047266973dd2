"""Feeds: channels whose messages carry their news, so that a crowd need not ask for it.

A feed is named `SOURCE/VARIANT`, such as `game:abc/es`. While anyone in this process listens to
it, each change of SOURCE is read once, and all are sent the same JSON. Anyone may listen, so a
reader gives only what a visitor with no account may see at that moment.

Only the latest message is kept. Each must let a page tell that it has missed one.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import NamedTuple

from django.db import close_old_connections

from runewars_core.site.live.hub import hub

logger = logging.getLogger(__name__)

#: Nothing is public, or it could not be read: each page must ask under its own permissions.
ASK = "null"
# One connection may name many feeds. Their first readings are spaced, so that it costs little.
FIRST_READINGS_APART_SECONDS = 0.25


class Reading(NamedTuple):
    message: str | None  # one line of JSON, or None if there is nothing to tell
    again_seconds: float | None = None  # when to read again, even if the source does not change


Reader = Callable[[], Reading]
#: Given a source and a variant, a reader or None. It runs on the event loop, so it must not query.
Opener = Callable[[str, str], Reader | None]

_openers: list[Opener] = []
_feeds: dict[str, "_Feed"] = {}
# One thread, so that spectators never take more than that from those who play.
_thread = ThreadPoolExecutor(1, thread_name_prefix="feeds")


def opener(open_feed: Opener) -> Opener:
    """Register a kind of feed, in an app's `ready`."""
    _openers.append(open_feed)
    return open_feed


def feed_name(source: str, variant: str) -> str:
    return f"{source}/{variant}"


class _Feed:
    def __init__(self, name: str, source: str, read: Reader, wait: float) -> None:
        self.name, self.message, self.listeners = name, ASK, 0
        self.task = asyncio.create_task(self._follow(source, read, wait))

    async def _follow(self, source: str, read: Reader, wait: float | None) -> None:
        with hub.listening({source}) as heard:
            while True:
                with suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(_until_changed(heard.woken, heard.changed), wait)
                heard.changed.clear()
                message, wait = await asyncio.wrap_future(_thread.submit(_safely, read))
                if message is not None:
                    self.message = message
                    hub.deliver(self.name)


async def _until_changed(woken: asyncio.Event, changed: set[str]) -> None:
    while not changed:  # A ping wakes a listener too.
        woken.clear()
        await woken.wait()


def _safely(read: Reader) -> Reading:
    close_old_connections()
    try:
        return read()
    except Exception:
        logger.exception("A live feed could not be read")
        return Reading(ASK)
    finally:
        close_old_connections()


@contextmanager
def following(channels: Iterable[str]) -> Iterator[None]:
    """Keep those of a connection's channels that are feeds running while it is open."""
    followed: list[_Feed] = []
    for name in channels:
        if feed := _feeds.get(name) or _start(name, len(followed) * FIRST_READINGS_APART_SECONDS):
            feed.listeners += 1
            followed.append(feed)
    try:
        yield
    finally:
        for feed in followed:
            feed.listeners -= 1
            if not feed.listeners:
                _feeds.pop(feed.name).task.cancel()


def _start(name: str, wait: float) -> _Feed | None:
    source, _, variant = name.rpartition("/")
    for open_feed in _openers if source else ():
        if read := open_feed(source, variant):
            _feeds[name] = _Feed(name, source, read, wait)
    return _feeds.get(name)


def carried(changed: Iterable[str]) -> str:
    """The event that goes just before `changed`, if any of these channels is a feed."""
    messages = [f'"{name}":{_feeds[name].message}' for name in changed if name in _feeds]
    return f"event: carried\ndata: {{{','.join(messages)}}}\n\n" if messages else ""
