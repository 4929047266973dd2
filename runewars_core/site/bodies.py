"""Receiving a request's whole body before Django is given a thread for it.

Otherwise each phone that loses the wifi in mid-upload would hold a thread for good, and a form
that was cut short would be taken for a complete one.
"""

import asyncio
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile

from django.conf import settings

from runewars_core.site.live.stream import Receive, Scope, Send, refuse
from runewars_core.site.refusals import as_refusal

BODY = "runewars.body"  # the scope's key for it, as a file
IN_MEMORY_BYTES = 2**20
SILENCE_SECONDS = 60


async def with_whole_body(
    app: Callable[[Scope, Receive, Send], Awaitable[None]],
    scope: Scope,
    receive: Receive,
    send: Send,
) -> None:
    headers = dict(scope["headers"])
    declared = int(headers.get(b"content-length", 0))
    # Django refuses what is too large from its length alone, without reading it.
    if declared > settings.MAX_UPLOAD_BYTES or not (declared or b"transfer-encoding" in headers):
        await app(scope, receive, send)
        return

    with SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
        more = True
        try:
            while more and body.tell() <= settings.MAX_UPLOAD_BYTES:
                async with asyncio.timeout(SILENCE_SECONDS):
                    message = await receive()
                if message["type"] == "http.disconnect":
                    return
                body.write(message.get("body", b""))
                more = message.get("more_body", False)
        except TimeoutError:
            return
        except OSError as error:
            if refusal := as_refusal(error):
                await refuse(send, refusal)
                return
            raise
        size = body.tell()
        body.seek(0)
        others = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
        sized = [*others, (b"content-length", b"%d" % size)]
        await app({**scope, "headers": sized, BODY: body}, receive, send)
