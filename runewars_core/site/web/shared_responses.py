"""Requests for the same page that arrive together share one response, and need no thread each.

A view opts in with `shared`. Django then works on one request for that page at a time, and its
response answers everyone who asked before it was begun, so none of them gets a stale page.
"""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO
from itertools import count
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language_from_request

from runewars_core.site.live.stream import App, Receive, Scope, Send
from runewars_core.site.monitoring.metrics import REQUESTS
from runewars_core.site.web.lanes import ARRIVED, is_reload

Response = TypeVar("Response", bound=HttpResponse)
Message = Mapping[str, Any]

MARK = "shared-response"
MOST_PATHS = 2000
# Viewers who are told together ask over a short while. Waiting saves two drawings in three.
GATHER_SECONDS = 0.4


def shared(response: Response) -> Response:
    """Mark a whole page as the same for all who are not `known`, or a partial for everyone."""
    response[MARK] = "true"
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


@dataclass
class Queue:
    """The requests for one page, and the last response that they may share."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    begun: int = -1
    response: list[Message] = field(default_factory=list)


class SharedResponses:
    def __init__(self, app: App) -> None:
        self.app = app
        self._paths: set[str] = set()  # whose responses have been shared
        self._queues = WeakValueDictionary[Page, Queue]()  # Each lasts while a request is in it.
        self._moments = count()  # A clock is too coarse to put arrivals and beginnings in order.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] == "GET" and scope["path"] in self._paths:
            request = ASGIRequest(scope, BytesIO())
            if page := _page(request):
                await _send(await self._response(page, scope, receive), request, send)
                return

        async def noting(message: Message) -> None:
            if _is_shared(message):
                if len(self._paths) >= MOST_PATHS:
                    self._paths.clear()
                self._paths.add(scope["path"])
            await send(message)

        await self.app(scope, receive, noting)

    async def _response(self, page: Page, scope: Scope, receive: Receive) -> list[Message]:
        arrived, queue = next(self._moments), self._queues.setdefault(page, Queue())
        # The lock lets one request go at each turn of the event loop, so others pass in between.
        async with queue.lock:
            if queue.begun > arrived:
                REQUESTS.labels("shared", "GET", 200).inc()
                return queue.response
            if is_reload(scope):
                await asyncio.sleep(scope[ARRIVED] + GATHER_SECONDS - time.monotonic())
            begun, response = next(self._moments), list[Message]()

            async def keep(message: Message) -> None:
                response.append(message)

            # Others may need the whole page, so a 304 would not do.
            headers = [pair for pair in scope["headers"] if pair[0] != b"if-none-match"]
            await self.app({**scope, "headers": headers}, receive, keep)
            if _is_shared(response[0]):
                queue.begun, queue.response = begun, response
            return response


def _is_shared(start: Message) -> bool:
    names = {name for name, _ in start.get("headers", ())}
    return MARK.encode() in names and start["status"] == 200 and b"set-cookie" not in names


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


async def _send(response: list[Message], request: ASGIRequest, send: Send) -> None:
    start = response[0]
    held = (b"etag", request.META.get("HTTP_IF_NONE_MATCH", "").encode())
    if start["status"] == 200 and held in start["headers"]:
        headers = [pair for pair in start["headers"] if not pair[0].startswith(b"content-")]
        response = [{**start, "status": 304, "headers": headers}, {"type": "http.response.body"}]
    for message in response:
        await send(message)
