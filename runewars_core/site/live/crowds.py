"""Answering a crowd from one response, on the event loop and without a thread each.

A view opts in with `shared`. Its response then also answers:

- whoever asked before it was begun, and so can have seen nothing newer;
- for a second, while its channel is quiet, a visitor who opens the page;
- a live region that reloads faster than the page can be drawn, which is told to ask again.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language_from_request

from runewars_core.site.live.hub import hub, now
from runewars_core.site.live.stream import Receive, Scope, Send
from runewars_core.site.monitoring.metrics import REQUESTS

App = Callable[[Scope, Receive, Send], Awaitable[None]]
Response = TypeVar("Response", bound=HttpResponse)
Headers = list[tuple[bytes, bytes]]

CHANNEL = "Live-Channel"
RELOAD = "Live-Reload"  # sent by a live region
AGAIN = b"live-again"  # milliseconds after which it should ask again

FRESH_MS = 1000  # a write from another program announces nothing, and shows after this long
BEHIND_MS = 10_000
REST = 10  # times as long as a page took to draw, before it is drawn again for live regions
MOST_BYTES = 32 * 2**20
MOST_PAGES = 2000


def shared(response: Response, channel: str) -> Response:
    """Mark a response as the same for everyone who is not `known`, until `channel` changes."""
    response[CHANNEL] = channel
    return response


def known(request: HttpRequest) -> bool:
    """Whether a whole page would greet this visitor, or show them a message."""
    return bool(request.COOKIES.keys() & {settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name})


@dataclass
class Copy:
    channel: str
    begun: int
    rests_until: int
    headers: Headers
    body: bytes
    renewed: asyncio.Event | None = None  # while Django is making the next


class Crowds:
    def __init__(self, app: App) -> None:
        self.app = app
        self._copies: dict[str, dict[tuple[object, ...], Copy]] = {}  # by path, then by variant
        self._bytes = self._pages = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "GET":
            await self.app(scope, receive, send)
        elif scope["path"] not in self._copies or not await self._answer(scope, receive, send):
            await self._ask(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> bool:
        request, arrived = ASGIRequest(scope, BytesIO()), now()
        variant, reloading = _variant(request), RELOAD in request.headers
        while variant and (copy := self._copies.get(scope["path"], {}).get(variant)):
            moment = now()
            changed = hub.changed_at(copy.channel) >= copy.begun
            # A reload may come from news that this process has yet to hear.
            fresh = not (changed or reloading) and moment - copy.begun < FRESH_MS
            if fresh or copy.begun > arrived:
                await _send(copy, request, send)
                return True
            busy = copy.renewed or moment < copy.rests_until
            if reloading and changed and busy and moment - copy.begun < BEHIND_MS:
                again = max(0, copy.rests_until - moment) + hub.lap_ms(copy.channel)
                await _send(copy, request, send, again)
                return True
            if copy.renewed:
                await copy.renewed.wait()
                continue
            copy.renewed = renewed = asyncio.Event()
            try:
                whole = [pair for pair in scope["headers"] if pair[0] != b"if-none-match"]
                await self._ask({**scope, "headers": whole}, receive, send, copy)
            finally:
                copy.renewed = None
                renewed.set()
            return True
        return False

    async def _ask(
        self, scope: Scope, receive: Receive, send: Send, earlier: Copy | None = None
    ) -> None:
        """A shared response is kept before it is sent, so that no one waits for a slow phone."""
        begun = now()
        held: list[Mapping[str, Any]] = []

        async def hold(message: Mapping[str, Any]) -> None:
            if held or _is_shared(message):
                held.append(message)
                return
            if earlier and earlier.renewed and not earlier.renewed.is_set():
                self._drop(scope["path"])
                earlier.renewed.set()
            await send(message)

        await self.app(scope, receive, hold)
        if held:
            body = b"".join(message.get("body", b"") for message in held[1:])
            self._keep(scope, begun, held[0]["headers"], body)
            if earlier and earlier.renewed:
                earlier.renewed.set()
            await send(held[0])
            await send({"type": "http.response.body", "body": body})

    def _keep(self, scope: Scope, begun: int, headers: Headers, body: bytes) -> None:
        if not (variant := _variant(ASGIRequest(scope, BytesIO()))):
            return
        if self._bytes > MOST_BYTES or self._pages > MOST_PAGES:
            self._copies.clear()
            self._bytes = self._pages = 0
        variants = self._copies.setdefault(scope["path"], {})
        earlier, moment = variants.get(variant), now()
        rest = min(REST * (moment - begun), BEHIND_MS // 3)
        rests_until = max(moment + rest, earlier.rests_until if earlier else 0)
        channel = dict(headers)[CHANNEL.lower().encode()].decode()
        common = [pair for pair in headers if pair[0] != b"x-request-id"]
        variants[variant] = Copy(channel, begun, rests_until, common, body)
        self._bytes += len(body) - (len(earlier.body) if earlier else 0)
        self._pages += earlier is None

    def _drop(self, path: str) -> None:
        for copy in self._copies.pop(path, {}).values():
            self._bytes -= len(copy.body)
            self._pages -= 1


def _is_shared(start: Mapping[str, Any]) -> bool:
    names = {name.decode() for name, _ in start.get("headers", ())}
    return CHANNEL.lower() in names and start["status"] == 200 and "set-cookie" not in names


def _variant(request: ASGIRequest) -> tuple[object, ...] | None:
    """All that a shared response may depend on, beside its path."""
    meta = request.META
    piece = "HTTP_HX_REQUEST" in meta
    if known(request) and not piece:
        return None
    return (
        meta["QUERY_STRING"],
        meta.get("HTTP_HOST"),
        request.is_secure(),
        get_language_from_request(request),
        "gzip" in meta.get("HTTP_ACCEPT_ENCODING", ""),
        piece,
    )


async def _send(copy: Copy, request: ASGIRequest, send: Send, again: int | None = None) -> None:
    status, headers, body = 200, copy.headers, copy.body
    if again is not None:
        # Stored, it would lend its header to a later 304, and the region would ask for ever.
        headers = [pair for pair in headers if pair[0] not in (b"etag", b"cache-control")]
        headers += [(b"cache-control", b"no-store"), (AGAIN, b"%d" % again)]
    elif (b"etag", request.META.get("HTTP_IF_NONE_MATCH", "").encode()) in headers:
        status, body = 304, b""
        headers = [pair for pair in headers if not pair[0].startswith(b"content-")]
    REQUESTS.labels("shared", "GET", status).inc()
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
