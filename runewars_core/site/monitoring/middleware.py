"""The outermost middleware: it counts and logs each request, and answers probes."""

import logging
import secrets
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from runewars_core.site.monitoring import health, metrics
from runewars_core.site.monitoring.logs import current_request, route_of

logger = logging.getLogger("runewars.requests")

# Probes come by a process's own address and without TLS, which the middleware below would refuse.
PROBES = {"/healthz": health.alive, "/readyz": health.ready, "/metrics": metrics.metrics}
# By this header a page tells our answers from those of a wifi's sign-in page.
SIGNATURE = "X-Runewars"
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


class MonitoringMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._answer(request)
        response[SIGNATURE] = "1"
        return response

    def _answer(self, request: HttpRequest) -> HttpResponse:
        if probe := PROBES.get(request.path):
            response = probe(request)
            response["Cache-Control"] = "no-store"
            return response

        request.META["runewars.request_id"] = request_id = secrets.token_hex(8)
        started, outer = time.perf_counter(), current_request.set(request)
        try:
            response = self.get_response(request)
            response["X-Request-ID"] = request_id
            _record(request, response.status_code, time.perf_counter() - started)
        finally:
            current_request.reset(outer)
        return response


def _record(request: HttpRequest, status: int, seconds: float) -> None:
    route, method = route_of(request), request.method if request.method in METHODS else "other"
    metrics.REQUESTS.labels(route, method, status).inc()
    metrics.SECONDS.labels(route).observe(seconds)
    fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
    logger.info("request", extra={"fields": fields})
