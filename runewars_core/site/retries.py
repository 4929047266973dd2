"""Retry keys: a write sent twice with the same key happens once."""

from uuid import NAMESPACE_URL, UUID, uuid4, uuid5

from django.http import HttpRequest

HEADER = "Idempotency-Key"
FIELD = "retry_key"


def retry_key(request: HttpRequest) -> UUID:
    """The key from the header or the form. Any text will do; without one, the write is new."""
    given = request.headers.get(HEADER) or request.POST.get(FIELD)
    if not given:
        return uuid4()
    try:
        return UUID(given)
    except ValueError:
        return uuid5(NAMESPACE_URL, ascii(given))
