"""Sending a file a part at a time, so that a phone that stops downloading holds no thread.

a2wsgi would keep the thread until the last byte, and a few such phones would stop the site.
"""

import asyncio
from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import chain
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler

from runewars_core.site.live.stream import Receive, Scope, Send
from runewars_core.site.web.request_bodies import BODY

PART_BYTES = 2**20
DOWNLOAD = "runewars.download"  # the scope's key for a long file's response, and its chunks


class Adapter:
    """Django on a2wsgi's threads, which never wait for a client."""

    def __init__(self, django: WSGIHandler, threads: int) -> None:
        self._django = django
        self._a2wsgi: Any = WSGIMiddleware(self._respond, threads)

    def _respond(self, environ: Any, start_response: Any) -> Any:
        scope = environ["asgi.scope"]
        environ["wsgi.input"] = scope.get(BODY) or BytesIO()
        response = self._django(environ, start_response)
        if not response.streaming:
            return response
        # Most files are one part, and should not wait in the queue again.
        chunks = iter(response)
        first = _next_part(chunks)
        if len(first) < PART_BYTES:
            response.close()
            return [first]
        scope[DOWNLOAD] = response, chain([first], chunks)
        return ()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        own = dict(scope)

        async def with_download(message: Mapping[str, Any]) -> None:
            if DOWNLOAD in own and "body" in message:
                await self._send_parts(send, *own.pop(DOWNLOAD))
            await send(message)

        await self._a2wsgi(own, receive, with_download)

    async def _send_parts(self, send: Send, response: Any, chunks: Iterator[bytes]) -> None:
        run, pool = asyncio.get_running_loop().run_in_executor, self._a2wsgi.executor
        more = True
        try:
            while more:  # Once the client has gone, `send` returns at once.
                part = await run(pool, _next_part, chunks)
                await send({"type": "http.response.body", "body": part, "more_body": True})
                more = len(part) >= PART_BYTES
        finally:
            await run(pool, response.close)


def _next_part(chunks: Iterator[bytes]) -> bytes:
    part = bytearray()
    for chunk in chunks:
        part += chunk
        if len(part) >= PART_BYTES:
            break
    return bytes(part)
