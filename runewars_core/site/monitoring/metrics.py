"""Prometheus metrics. Each web process reports its own, so scrape them all."""

from collections.abc import Iterator

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from runewars_core.site.jobs.sweeps import LAST_SWEEP
from runewars_core.site.live.hub import hub
from runewars_core.site.redis_client import attempt, client

REQUESTS = Counter("runewars_requests", "Requests answered", ["route", "method", "status"])
SECONDS = Histogram(
    "runewars_request_seconds",
    "Time taken to answer",
    ["route"],
    buckets=(0.005, 0.01, 0.03, 0.1, 0.25, 1, 5),
)


class Readings(Collector):
    """What is measured at the moment of scraping."""

    def describe(self) -> tuple[()]:
        return ()  # Otherwise registering would take a reading.

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield GaugeMetricFamily("runewars_live_viewers", "Open streams", len(hub.listeners))
        yield GaugeMetricFamily(
            "runewars_last_sweep_timestamp_seconds",
            "When a worker last ran the sweeps",
            cache.get(LAST_SWEEP, 0),
        )
        if settings.REDIS_URL:
            yield from _queues()


def _queues() -> Iterator[GaugeMetricFamily]:

    lengths: dict[str, int] = attempt(
        lambda: {queue: client().llen(queue) for queue in settings.CELERY_TASK_QUEUES}, dict
    )
    yield GaugeMetricFamily("runewars_redis_up", "Whether Redis answers", bool(lengths))
    queued = GaugeMetricFamily("runewars_queued_tasks", "Tasks waiting", labels=["queue"])
    for queue, length in lengths.items():
        queued.add_metric([queue], length)
    yield queued


REGISTRY.register(Readings())


def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return HttpResponse("RUNEWARS_METRICS_TOKEN is not set.", "text/plain", 404)
    given = request.headers.get("Authorization", "")
    if not constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(), CONTENT_TYPE_LATEST)
