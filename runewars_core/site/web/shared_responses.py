"""Requests for the same page that arrive together share one response, and need no thread each.

A view opts in with `shared`. Django then works on one request for that page at a time, and its
response answers everyone who asked before it was begun, so none of them gets a stale page. The
exception is a live region on a busy channel that changes faster than the page can be rendered: it
gets the last response, and is told to ask again.
"""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from itertools import count
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language_from_request

from runewars_core.site.live.hub import hub, now
from runewars_core.site.live.stream import App, Receive, Scope, Send
from runewars_core.site.monitoring.metrics import REQUESTS

Response = TypeVar("Response", bound=HttpResponse)
Headers = list[tuple[bytes, bytes]]

CHANNEL = "Live-Channel"
RELOAD = "HTTP_LIVE_RELOAD"  # the header that a live region sends
AS_OF = b"live-as-of"  # so that it never replaces what it shows with something older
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


class Page(NamedTuple):
    """All that a shared response may depend on."""

    path: str
    query: str
    host: str
    secure: bool
    language: str
    zipped: bool
    partial: bool


@dataclass(frozen=True)
class SharedResponse:
    channel: str
    turn: int  # among all arrivals and beginnings, since a clock is too coarse to order them
    begun: int
    rests_until: int
    headers: Headers
    body: bytes

    def may_be_stale(self, renewing: bool) -> bool:
        """Whether a busy channel changes faster than the page can be rendered."""
        outdated = self.begun <= hub.changed_at(self.channel) and now() - self.begun < BEHIND_MS
        return outdated and (renewing or now() < self.rests_until) and hub.is_busy(self.channel)

    async def send(self, request: ASGIRequest, send: Send, *, behind: bool = False) -> None:
        headers = self.headers
        if behind:
            again = max(0, self.rests_until - now()) + hub.lap_ms(self.channel)
            # Stored, it would lend its header to a later 304, and the region would ask for ever.
            headers = [pair for pair in headers if pair[0] not in (b"etag", b"cache-control")]
            headers += [(b"cache-control", b"no-store"), (AGAIN, b"%d" % again)]
        REQUESTS.labels("shared", "GET", await _send(headers, self.body, request, send)).inc()


class SharedResponses:
    def __init__(self, app: App) -> None:
        self.app = app
        self._paths: set[str] = set()  # whose responses have been shared
        self._copies: dict[Page, SharedResponse] = {}
        self._renewing: dict[Page, asyncio.Event] = {}
        self._bytes = 0
        self._turns = count()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "GET":
            await self.app(scope, receive, send)
        elif scope["path"] not in self._paths or not await self._answer(scope, receive, send):
            await self._ask(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> bool:
        request, arrived = ASGIRequest(scope, BytesIO()), next(self._turns)
        page, reloading = _page(request), RELOAD in request.META
        while page:
            copy, renewing = self._copies.get(page), self._renewing.get(page)
            if copy and copy.turn > arrived:
                await copy.send(request, send)
            elif copy and reloading and copy.may_be_stale(renewing is not None):
                await copy.send(request, send, behind=True)
            elif renewing:
                await renewing.wait()
                if page in self._copies:
                    continue
                return False
            else:
                await self._renew(page, scope, receive, send)
            return True
        return False

    async def _renew(self, page: Page, scope: Scope, receive: Receive, send: Send) -> None:
        self._renewing[page] = renewed = asyncio.Event()
        earlier = self._copies.get(page)

        def release() -> None:
            if not renewed.is_set():
                if earlier and self._copies.get(page) is earlier:  # Django refused, this time.
                    self._bytes -= len(self._copies.pop(page).body)
                del self._renewing[page]
                renewed.set()

        async def released(message: Mapping[str, Any]) -> None:
            release()  # before sending, so that no one waits for a slow phone
            await send(message)

        try:
            await self._ask(scope, receive, released, whole=True)
        finally:
            release()

    async def _ask(self, scope: Scope, receive: Receive, send: Send, whole: bool = False) -> None:
        """`whole`: others wait for this page, so a 304 would not do."""
        turn, begun = next(self._turns), now()
        held: list[Mapping[str, Any]] = []

        async def hold(message: Mapping[str, Any]) -> None:
            if held or _is_shared(message):
                held.append(message)
            else:
                await send(message)

        asked = [pair for pair in scope["headers"] if not whole or pair[0] != b"if-none-match"]
        await self.app({**scope, "headers": asked}, receive, hold)
        if held:
            request = ASGIRequest(scope, BytesIO())
            headers = [*held[0]["headers"], (AS_OF, b"%d" % begun)]
            body = b"".join(message.get("body", b"") for message in held[1:])
            if page := _page(request):
                self._keep(page, turn, begun, headers, body)
            await _send(headers, body, request, send)

    def _keep(self, page: Page, turn: int, begun: int, headers: Headers, body: bytes) -> None:
        if self._bytes > MOST_BYTES or max(len(self._copies), len(self._paths)) > MOST_PAGES:
            self._copies.clear()
            self._paths.clear()
            self._bytes = 0
        earlier, moment = self._copies.get(page), now()
        channel = dict(headers)[CHANNEL.lower().encode()].decode()
        # Nor is it worth drawing more often than each viewer is told.
        rest = min(max(REST * (moment - begun), hub.lap_ms(channel)), BEHIND_MS // 2)
        rests_until = max(moment + rest, earlier.rests_until if earlier else 0)
        common = [pair for pair in headers if pair[0] != b"x-request-id"]
        self._copies[page] = SharedResponse(channel, turn, begun, rests_until, common, body)
        self._paths.add(page.path)
        self._bytes += len(body) - (len(earlier.body) if earlier else 0)


def _is_shared(start: Mapping[str, Any]) -> bool:
    names = {name.decode() for name, _ in start.get("headers", ())}
    return CHANNEL.lower() in names and start["status"] == 200 and "set-cookie" not in names


def _page(request: ASGIRequest) -> Page | None:
    meta = request.META
    partial = "HTTP_HX_REQUEST" in meta
    if known(request) and not partial:
        return None
    return Page(
        request.scope["path"],
        meta["QUERY_STRING"],
        meta.get("HTTP_HOST", ""),
        request.is_secure(),
        get_language_from_request(request),
        "gzip" in meta.get("HTTP_ACCEPT_ENCODING", ""),
        partial,
    )


async def _send(headers: Headers, body: bytes, request: ASGIRequest, send: Send) -> int:
    status = 200
    if (b"etag", request.META.get("HTTP_IF_NONE_MATCH", "").encode()) in headers:
        status, body = 304, b""
        headers = [pair for pair in headers if not pair[0].startswith(b"content-")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
    return status
