"""Running Django on a pool of threads, with one hand-over from the event loop and one back.

Django's own ASGI handler and a2wsgi's adapter pass each part of a request and of its response
between threads, and on a busy server every pass waits for its turn. a2wsgi's costs 0.4 ms more a
request, which is 3 s of the minute in which a full room reports.
"""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

from runewars_core.site.live.stream import Receive, Scope, Send
from runewars_core.site.web.request_bodies import BODY

# A longer file is read a part at a time, so a phone that stops downloading holds no thread.
PART_BYTES = 2**20


class Reply:
    """A response and its first part. All of this runs on the pool."""

    def __init__(self, app: Callable[..., Any], scope: Any) -> None:
        body: Any = scope.get(BODY) or BytesIO()
        self._response = app(build_environ(scope, body), self._start_response)
        self._chunks = iter(self._response)
        self.read_part()

    def _start_response(
        self, status: str, headers: Iterable[tuple[str, str]], _error: object = None
    ) -> None:
        pairs = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]
        self.start = {"type": "http.response.start", "status": int(status[:3]), "headers": pairs}

    def read_part(self) -> None:
        part, self.more = bytearray(), False
        try:
            for chunk in self._chunks:
                part += chunk
                if len(part) >= PART_BYTES:
                    self.more = True
                    break
        finally:
            if not self.more:
                self._response.close()
        self.part = {"type": "http.response.body", "body": bytes(part), "more_body": self.more}


class Threads:
    """An ASGI application around a WSGI one. The request's body is the scope's `BODY`."""

    def __init__(self, app: Callable[..., Any], count: int) -> None:
        self._app, self._pool = app, ThreadPoolExecutor(count, thread_name_prefix="web")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        on_pool, context = asyncio.get_running_loop().run_in_executor, copy_context()
        reply = await on_pool(self._pool, context.run, Reply, self._app, scope)
        await send(reply.start)
        await send(reply.part)
        while reply.more:  # Once the client has gone, `send` returns at once.
            await on_pool(self._pool, context.run, reply.read_part)
            await send(reply.part)
