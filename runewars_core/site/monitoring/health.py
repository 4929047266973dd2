"""`/healthz`: the process answers. `/readyz`: it can do its work."""

from functools import cache

from django.conf import settings
from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse, JsonResponse

from runewars_core.site.redis_client import attempt, client


def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


def ready(request: HttpRequest) -> HttpResponse:
    """Redis is reported but not required: play and results go on without it."""
    parts = {"database": _database()}
    if settings.REDIS_URL:
        parts["redis"] = "ok" if attempt(client().ping, lambda: False) else "down"
    if parts["database"] != "ok":
        return JsonResponse({"status": "unavailable", **parts}, status=503)
    return JsonResponse({"status": "ok" if {*parts.values()} == {"ok"} else "degraded", **parts})


def _database() -> str:
    try:
        applied = MigrationRecorder(connection).applied_migrations()
    except Error:
        return "down"
    return "ok" if _newest_migrations() <= applied.keys() else "not migrated"


@cache
def _newest_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.leaf_nodes())
