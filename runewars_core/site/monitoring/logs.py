"""Log lines that never hold a private link.

A request is logged by its route, such as `/p/<token>/`. Where Django or a traceback quotes the
address, each part that came from the visitor is taken out.
"""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime
from urllib.parse import quote

from django.http import HttpRequest

current_request: ContextVar[HttpRequest | None] = ContextVar("request", default=None)
SHORTEST_SECRET = 8


def route_of(request: HttpRequest) -> str:
    return f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"


def _scrub(text: str, record: logging.LogRecord) -> str:
    request = getattr(record, "request", None) or current_request.get()
    if not isinstance(request, HttpRequest):
        return text
    if len(request.path) > SHORTEST_SECRET:
        for path in (request.path, quote(request.path)):
            text = text.replace(path, route_of(request))
    given = [*request.GET.values(), *getattr(request.resolver_match, "kwargs", {}).values()]
    for value in map(str, given):
        if len(value) >= SHORTEST_SECRET:
            text = text.replace(value, "(private)")
    return text


class PlainFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        return _scrub(super().format(record), record)


class JsonFormatter(logging.Formatter):
    """One object a line. `extra={"fields": {…}}` adds keys."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _scrub(record.getMessage(), record),
            **getattr(record, "fields", {}),
        }
        if request := getattr(record, "request", None) or current_request.get():
            line["request_id"] = getattr(request, "META", {}).get("runewars.request_id")
        if record.exc_info:
            line["traceback"] = _scrub(self.formatException(record.exc_info), record)
        return json.dumps(line, default=str)
