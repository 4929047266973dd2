"""`/live/?channel=a&channel=b`: server-sent events, as a plain ASGI route.

A Django view would hold a thread and a database connection for each viewer. The stream opens
with `hello`, which says when each channel last changed, so a page can tell if it missed
anything. Then come `changed`, and `ping` to show that the connection is alive.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings

from runewars_core.site.live.feeds import carried, following
from runewars_core.site.live.hub import CHANNEL_NAME, Listener, hub
from runewars_core.site.live.own_channels import comparing, source_of
from runewars_core.site.live.relay import listen
from runewars_core.site.refusals import Invalid, Refusal, Unavailable

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]

PATH = "/live/"
PING_SECONDS = 10
MAX_CHANNELS = 100
MAX_LISTENERS = 10_000
# A page may have been stamped by another machine, whose clock is a little ahead.
CLOCK_ALLOWANCE_MS = 1000
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


async def stream(scope: Scope, receive: Receive, send: Send) -> None:
    channels = set(parse_qs(scope["query_string"].decode("latin-1")).get("channel", ()))
    named = 0 < len(channels) <= MAX_CHANNELS and all(map(CHANNEL_NAME.fullmatch, channels))
    if scope["method"] != "GET" or not named:
        await refuse(send, Invalid(f"GET {PATH}?channel=NAME, with 1 to {MAX_CHANNELS} names."))
        return
    if len(hub.listeners) >= MAX_LISTENERS:
        await refuse(send, Unavailable("This server has as many viewers as it can hold."))
        return

    with hub.listening(channels) as listener, following(channels):
        async with comparing(channels):
            await _tell(listener, channels, receive, send)


async def _tell(listener: Listener, channels: set[str], receive: Receive, send: Send) -> None:
    watcher = asyncio.create_task(_close_on_disconnect(receive, listener))
    try:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        await send(_body(_event("hello", _times(channels))))
        while await listener.woken.wait() and not listener.closed:
            listener.woken.clear()
            await send(_body(_news(listener)))
        await send({"type": "http.response.body"})
    finally:
        watcher.cancel()


def _news(listener: Listener) -> str:
    changed, listener.changed = listener.changed, set()
    return carried(changed) + _event("changed" if changed else "ping", _times(changed))


def _times(channels: set[str]) -> dict[str, int]:
    allowance = CLOCK_ALLOWANCE_MS if settings.REDIS_URL else 0
    # An own channel is compared only while it has listeners, so its source's time counts too.
    return {
        channel: max(hub.changed_at(channel), hub.changed_at(source_of(channel))) + allowance
        for channel in channels
    }


def _event(name: str, milliseconds: dict[str, int]) -> str:
    return f"event: {name}\ndata: {json.dumps(milliseconds)}\n\n"


def _body(text: str) -> dict[str, Any]:
    return {"type": "http.response.body", "body": text.encode(), "more_body": True}


async def refuse(send: Send, refusal: Refusal) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps(refusal.body()).encode()})


async def _close_on_disconnect(receive: Receive, listener: Listener) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.close()


@asynccontextmanager
async def broadcasting() -> AsyncIterator[None]:
    """Run the hub for as long as the server runs."""
    hub.start()
    tasks = [asyncio.create_task(_ping())]
    if settings.REDIS_URL:
        tasks.append(asyncio.create_task(listen(settings.REDIS_URL)))
    try:
        yield
    finally:
        hub.loop = None
        for task in tasks:
            task.cancel()


async def _ping() -> None:
    while True:
        await asyncio.sleep(PING_SECONDS)
        hub.wake_all()
