"""Measuring what each request costs in the processor's time.

A route that is cheap for ordinary events and games may not be for the largest. When a visitor with
no account finds one, their next requests for it take turns too. They are never refused, because
that visitor may be a whole hall.
"""

import time
from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from runewars_core.site.monitoring.logs import route_of
from runewars_core.site.web.clients import client_address
from runewars_core.site.web.middleware import has_account
from runewars_core.site.web.rate_counters import LocalCounters
from runewars_core.site.web.rate_limits import MINUTE, charge_work
from runewars_core.site.web.turns import NotItsTurn, wait_for_turn

CHEAP_MS = 100
#: Of time past `CHEAP_MS`, in a minute. A first use, which fills caches, takes less.
TOLERATED_MS = 1500


class CostMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._excess = LocalCounters()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = time.thread_time()
        response = self.get_response(request)
        spent = round((time.thread_time() - started) * 1000)
        if not charge_work(request, spent) and spent > CHEAP_MS:
            self._excess.count(_use(request), MINUTE, spent - CHEAP_MS)
        return response

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        if self._excess.uses(_use(request)) > TOLERATED_MS and not has_account(request):
            try:
                wait_for_turn(request, client_address(request))
            except NotItsTurn:
                return _put_off()
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _put_off() if isinstance(error, NotItsTurn) else None


def _use(request: HttpRequest) -> str:
    return f"{client_address(request)} {request.method} {route_of(request)}"


def _put_off() -> HttpResponse:
    """It is never sent."""
    return HttpResponse(status=HTTPStatus.CONTINUE)
