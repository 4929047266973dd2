"""The web application: live updates on the event loop, and Django on pools of threads."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from runewars_core.site.environment import SETTINGS_MODULE
from runewars_core.site.live.stream import PATH, Receive, Scope, Send, broadcasting, stream
from runewars_core.site.web import lanes
from runewars_core.site.web.request_bodies import with_whole_body
from runewars_core.site.web.shared_responses import SharedResponses
from runewars_core.site.web.threads import Threads
from runewars_core.site.web.turns import Turns

os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE)

_way = lanes.RightOfWay(get_wsgi_application())
_reloads = Threads(_way.after_staff(lanes.RELOAD_PATIENCE_SECONDS), lanes.RELOAD_THREADS)
_taps = Threads(_way.after_staff(lanes.TAP_PATIENCE_SECONDS), settings.WEB_THREADS)
_django = lanes.Lanes(
    staff=Turns(Threads(_way.staff, settings.WEB_THREADS)),
    others=SharedResponses(Turns(lanes.ReloadsApart(reloads=_reloads, taps=_taps))),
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
