"""Which queue a request waits in. Each has its own threads, so staff never wait behind a room.

The choice is made before Django is asked, so it cannot use the database. It grants nothing: every
request is still held to its sender's permissions.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse, parse_cookie

from runewars_core.site.live.stream import App, Receive, Scope, Send

STAFF_COOKIE = "staff"
# Python runs one thread at a time, so each further one would take a share from a person's request.
RELOAD_THREADS = 2
# The longest that a request holds back for staff, from its arrival.
TAP_PATIENCE_SECONDS, RELOAD_PATIENCE_SECONDS = 0.1, 1.0
RIGHT_OF_WAY_SECONDS = 0.3  # A longer request of the staff's, such as an import, then shares.
ARRIVED = "runewars.arrived"  # the scope's key for it

Wsgi = Callable[[dict[str, Any], Any], Any]


def mark_as_staff(request: HttpRequest, response: HttpResponse) -> None:
    """From now on, this browser's requests take the staff's lane."""
    if not _is_marked(request.COOKIES):
        response.set_cookie(
            STAFF_COOKIE,
            Signer(salt=__name__).sign(STAFF_COOKIE),
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def _is_marked(cookies: dict[str, str]) -> bool:
    try:
        return STAFF_COOKIE in cookies and bool(Signer(salt=__name__).unsign(cookies[STAFF_COOKIE]))
    except BadSignature:
        return False


def is_reload(scope: Scope) -> bool:
    """Whether a live message caused the request, and not a person."""
    return any(name == b"live-reload" for name, _ in scope["headers"])


@dataclass(frozen=True)
class Lanes:
    staff: App  # and programs with an API token
    others: App

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        has_token = headers.get(b"authorization", b"").lower().startswith(b"bearer ")
        is_staff = has_token or _is_marked(
            parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
        )
        scope = {**scope, ARRIVED: time.monotonic()}
        await (self.staff if is_staff else self.others)(scope, receive, send)


@dataclass(frozen=True)
class ReloadsApart:
    """A room's pages reload by the hundred, and a player's own tap must not wait for them."""

    reloads: App
    taps: App

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self.reloads if is_reload(scope) else self.taps)(scope, receive, send)


class RightOfWay:
    """Threads share one interpreter, so the others hold back while a staff request is drawn."""

    def __init__(self, app: Wsgi) -> None:
        self._app, self._passed = app, threading.Condition()
        self._passing, self._until = 0, 0.0

    def staff(self, environ: dict[str, Any], start_response: Any) -> Any:
        with self._passed:
            self._passing += 1
            self._until = time.monotonic() + RIGHT_OF_WAY_SECONDS
        try:
            return self._app(environ, start_response)
        finally:
            with self._passed:
                self._passing -= 1
                self._passed.notify_all()

    def after_staff(self, patience: float) -> Wsgi:
        def app(environ: dict[str, Any], start_response: Any) -> Any:
            with self._passed:
                until = min(self._until, environ["asgi.scope"][ARRIVED] + patience)
                self._passed.wait_for(lambda: not self._passing, until - time.monotonic())
            return self._app(environ, start_response)

        return app
