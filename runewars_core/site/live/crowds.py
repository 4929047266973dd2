"""Answering a crowd from one response, on the event loop and without a thread each.

A view opts in with `shared`. Django then works on one request for that page at a time, and its
response answers everyone who asked before it was begun, so none of them gets a stale page. Only
a crowd's live regions, when changes outrun drawing, get the last page and are told to ask again.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from io import BytesIO
from itertools import count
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

BEHIND_MS = 10_000  # the oldest page that a live region is given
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
    turn: int  # among all arrivals and beginnings, since a clock is too coarse to order them
    begun: int
    rests_until: int
    headers: Headers
    body: bytes
    renewed: asyncio.Event | None = None  # while Django is making the next

    async def send(self, request: ASGIRequest, send: Send, again: int | None = None) -> None:
        headers = self.headers
        if again is not None:
            # Stored, it would lend its header to a later 304, and the region would ask for ever.
            headers = [pair for pair in headers if pair[0] not in (b"etag", b"cache-control")]
            headers += [(b"cache-control", b"no-store"), (AGAIN, b"%d" % again)]
        REQUESTS.labels("shared", "GET", await _send(headers, self.body, request, send)).inc()

    def must_do(self) -> bool:
        """Whether a crowd is asking for changes faster than the page can be drawn."""
        outdated = self.begun <= hub.changed_at(self.channel) and now() - self.begun < BEHIND_MS
        busy = self.renewed is not None or now() < self.rests_until
        return outdated and busy and hub.has_crowd(self.channel)


class Crowds:
    def __init__(self, app: App) -> None:
        self.app = app
        self._copies: dict[str, dict[tuple[object, ...], Copy]] = {}  # by path, then by variant
        self._bytes = self._pages = 0
        self._turns = count()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "GET":
            await self.app(scope, receive, send)
        elif scope["path"] not in self._copies or not await self._answer(scope, receive, send):
            await self._ask(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> bool:
        request, arrived = ASGIRequest(scope, BytesIO()), next(self._turns)
        variant, reloading = _variant(request), RELOAD in request.headers
        while variant and (copy := self._copies.get(scope["path"], {}).get(variant)):
            if copy.turn > arrived:
                await copy.send(request, send)
                return True
            if reloading and copy.must_do():
                again = max(0, copy.rests_until - now()) + hub.lap_ms(copy.channel)
                await copy.send(request, send, again)
                return True
            if copy.renewed:
                await copy.renewed.wait()
                continue
            copy.renewed = renewed = asyncio.Event()
            try:
                await self._ask(scope, receive, send, renewed)
            finally:
                copy.renewed = None
                renewed.set()
            return True
        return False

    async def _ask(
        self, scope: Scope, receive: Receive, send: Send, done: asyncio.Event | None = None
    ) -> None:
        """`done` is set before anything is sent, so that no one waits for a slow phone."""
        turn, begun = next(self._turns), now()
        held: list[Mapping[str, Any]] = []

        async def hold(message: Mapping[str, Any]) -> None:
            if held or _is_shared(message):
                held.append(message)
                return
            if done and not done.is_set():
                self._drop(scope["path"])
                done.set()
            await send(message)

        whole = [pair for pair in scope["headers"] if pair[0] != b"if-none-match"]
        await self.app({**scope, "headers": whole} if done else scope, receive, hold)
        if held:
            request = ASGIRequest(scope, BytesIO())
            body = b"".join(message.get("body", b"") for message in held[1:])
            self._keep(request, turn, begun, held[0]["headers"], body)
            if done:
                done.set()
            await _send(held[0]["headers"], body, request, send)

    def _keep(
        self, request: ASGIRequest, turn: int, begun: int, headers: Headers, body: bytes
    ) -> None:
        if not (variant := _variant(request)):
            return
        if self._bytes > MOST_BYTES or self._pages > MOST_PAGES:
            self._copies.clear()
            self._bytes = self._pages = 0
        variants = self._copies.setdefault(request.scope["path"], {})
        earlier, moment = variants.get(variant), now()
        rest = min(REST * (moment - begun), BEHIND_MS // 3)
        rests_until = max(moment + rest, earlier.rests_until if earlier else 0)
        channel = dict(headers)[CHANNEL.lower().encode()].decode()
        common = [pair for pair in headers if pair[0] != b"x-request-id"]
        variants[variant] = Copy(channel, turn, begun, rests_until, common, body)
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


async def _send(headers: Headers, body: bytes, request: ASGIRequest, send: Send) -> int:
    status = 200
    if (b"etag", request.META.get("HTTP_IF_NONE_MATCH", "").encode()) in headers:
        status, body = 304, b""
        headers = [pair for pair in headers if not pair[0].startswith(b"content-")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
    return status
