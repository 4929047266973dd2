"""Costly requests take turns, so that a few of them cannot occupy every thread.

A view that finds costly work ahead of it calls `wait_for_turn`, before it has written anything.
That ends the attempt. The request waits here on the event loop, with no thread, and is then run
again from the start. By then an earlier one may have cached what it wants.
"""

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from runewars_core.site.live.stream import App, Receive, Scope, Send, refuse
from runewars_core.site.refusals import TooMany
from runewars_core.site.web.request_bodies import BODY

TURN = "runewars.turn"  # the scope's key for it
MOST_WAITING = 2000  # of one visitor, who may be every phone of the largest event


class NotItsTurn(Exception):
    """Ends a request's first attempt."""


@dataclass
class Turn:
    """What a request keeps from its first attempt to its second."""

    visitor: str | None = None  # once it has asked to wait
    come: bool = False
    counted: set[str] = field(default_factory=set)  # the rate limits that have counted it


def turn_of(request: HttpRequest) -> Turn:
    """A request that did not come through `Turns` has nothing to wait for."""
    turn: Turn = request.META.get("asgi.scope", {}).get(TURN) or Turn(come=True)
    return turn


def wait_for_turn(request: HttpRequest, visitor: str) -> None:
    turn = turn_of(request)
    if not turn.come:
        turn.visitor = visitor
        raise NotItsTurn


@dataclass
class _Queue:
    head: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class Turns:
    """One at a time, since Python runs only one thread at once. Visitors are served in rotation."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._queues: dict[str, _Queue] = {}
        self._working: asyncio.Lock | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        turn = Turn()
        scope = {**scope, TURN: turn}

        async def unless_put_off(message: Mapping[str, Any]) -> None:
            if turn.visitor is None:
                await send(message)

        await self.app(scope, receive, unless_put_off)
        if turn.visitor is None:
            return
        if not self._queues:  # A lock belongs to one event loop, and a server can be restarted.
            self._working = asyncio.Lock()
        queue = self._queues.setdefault(turn.visitor, _Queue())
        if queue.length >= MOST_WAITING:
            refusal = TooMany(_("Too many attempts. Try again in %(seconds)s s.") % {"seconds": 60})
            refusal.headers["Retry-After"] = "60"
            await refuse(send, refusal)
            return
        queue.length += 1
        try:
            await self._run_in_turn(queue, scope, receive, send)
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[turn.visitor]

    async def _run_in_turn(self, queue: _Queue, scope: Scope, receive: Receive, send: Send) -> None:
        assert self._working
        async with AsyncExitStack() as held:
            # Only the head of each visitor's queue waits for the work, which makes the rotation.
            await held.enter_async_context(queue.head)
            await held.enter_async_context(self._working)

            async def released(message: Mapping[str, Any]) -> None:
                await held.aclose()  # before sending, so that no one waits for a slow phone
                await send(message)

            scope[TURN].come = True
            if BODY in scope:
                scope[BODY].seek(0)
            await self.app(scope, receive, released)
