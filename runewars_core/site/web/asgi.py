"""The web application: live updates on the event loop, and Django on pools of threads."""

import os
from functools import partial

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from runewars_core.site.environment import SETTINGS_MODULE
from runewars_core.site.live.stream import PATH, Receive, Scope, Send, broadcasting, stream
from runewars_core.site.web.lanes import RELOAD_THREADS, Lanes, ReloadsApart
from runewars_core.site.web.request_bodies import with_whole_body
from runewars_core.site.web.shared_responses import SharedResponses
from runewars_core.site.web.threads import Threads
from runewars_core.site.web.turns import Turns

os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE)

_threads = partial(Threads, get_wsgi_application())
_django = Lanes(
    staff=Turns(_threads(settings.WEB_THREADS)),
    others=SharedResponses(
        Turns(ReloadsApart(reloads=_threads(RELOAD_THREADS), taps=_threads(settings.WEB_THREADS)))
    ),
)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await receive()
        async with broadcasting():
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})
    elif scope["type"] == "http" and scope["path"] == PATH:
        await stream(scope, receive, send)
    else:
        await with_whole_body(_django, _unambiguous(scope), receive, send)


def _unambiguous(scope: Scope) -> Scope:
    """WSGI would take a client's `X_Forwarded_For` for the proxy's `X-Forwarded-For`.

    It would also join two `Cookie` headers with a comma, where a semicolon is meant.
    """
    headers = [pair for pair in scope["headers"] if b"_" not in pair[0] and pair[0] != b"cookie"]
    if cookies := [value for name, value in scope["headers"] if name == b"cookie"]:
        headers.append((b"cookie", b"; ".join(cookies)))
    return {**scope, "headers": headers}
