"""Receiving a request's whole body before Django is given a thread for it.

Otherwise each phone that loses the wifi in mid-upload would hold a thread for good, and a form
that was cut short would be taken for a complete one.
"""

import asyncio
import errno
import os
from http import HTTPStatus
from shutil import disk_usage
from tempfile import SpooledTemporaryFile, gettempdir
from typing import Any

from django.conf import settings

from runewars_core.site.live.stream import App, Receive, Scope, Send, refuse
from runewars_core.site.refusals import as_refusal

BODY = "runewars.body"  # the scope's key for it, as a file
WITHHELD = "runewars.withheld"  # set while Django is asked whether it wants a large one
IN_MEMORY_BYTES = 2**20
SPARE_BYTES = 256 * 2**20
SILENCE_SECONDS = 60


async def with_whole_body(app: App, scope: Scope, receive: Receive, send: Send) -> None:
    headers = dict(scope["headers"])
    declared = int(headers.get(b"content-length", 0))
    if not (declared or b"transfer-encoding" in headers):
        await app(scope, receive, send)
        return
    large = declared > settings.MAX_UPLOAD_BYTES
    if large and not await _is_wanted(app, scope, receive, send):
        return

    with SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
        more = True
        try:
            while more and body.tell() <= max(declared, settings.MAX_UPLOAD_BYTES):
                async with asyncio.timeout(SILENCE_SECONDS):
                    message = await receive()
                if message["type"] == "http.disconnect":
                    return
                if large:
                    _require_room(declared)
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


async def _is_wanted(app: App, scope: Scope, receive: Receive, send: Send) -> bool:
    """Ask Django, which goes by the length and the sender alone. A refusal is sent on."""
    wanted = False

    async def unless_wanted(message: Any) -> None:
        nonlocal wanted
        wanted = wanted or message.get("status") == HTTPStatus.CONTINUE
        if not wanted:
            await send(message)

    await app({**scope, WITHHELD: True}, receive, unless_wanted)
    return wanted


def _require_room(size: int) -> None:
    """Django copies the file out of the body, and the site must have room left after that."""
    if disk_usage(gettempdir()).free < size + SPARE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
