"""Running Django on a pool of threads, with one hand-over from the event loop and one back.

Django's own ASGI handler and a2wsgi's adapter pass each part of a request and of its response
between threads, and on a busy server every pass waits for its turn.
"""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

from runewars_core.site.bodies import BODY
from runewars_core.site.live.stream import Receive, Scope, Send

HELD_BYTES = 2**20  # A longer download is sent as it is read, and keeps its thread meanwhile.


class Reply:
    """What has been written and not yet sent."""

    def __init__(self, send: Send) -> None:
        self._send, self._loop = send, asyncio.get_running_loop()
        self._start: dict[str, Any] = {}
        self._body = bytearray()

    def start(self, status: str, headers: Iterable[tuple[str, str]], _error: object = None) -> None:
        pairs = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]
        self._start = {"type": "http.response.start", "status": int(status[:3]), "headers": pairs}

    def write(self, chunk: bytes) -> None:
        if len(self._body) >= HELD_BYTES:
            asyncio.run_coroutine_threadsafe(self.send(more=True), self._loop).result()
        self._body += chunk

    async def send(self, *, more: bool = False) -> None:
        if self._start:
            await self._send(self._start)
        body, self._start, self._body = bytes(self._body), {}, bytearray()
        await self._send({"type": "http.response.body", "body": body, "more_body": more})


class Threads:
    """An ASGI application around a WSGI one. The request's body is the scope's `BODY`."""

    def __init__(self, app: Callable[..., Any], count: int) -> None:
        self._app, self._pool = app, ThreadPoolExecutor(count, thread_name_prefix="web")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reply, loop = Reply(send), asyncio.get_running_loop()
        await loop.run_in_executor(self._pool, copy_context().run, self._respond, scope, reply)
        await reply.send()

    def _respond(self, scope: Any, reply: Reply) -> None:
        body: Any = scope.get(BODY) or BytesIO()
        response = self._app(build_environ(scope, body), reply.start)
        try:
            for chunk in response:
                reply.write(chunk)
        finally:
            response.close()  # on this thread, whose database connection Django then tidies
