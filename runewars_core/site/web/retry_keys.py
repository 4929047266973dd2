"""Retry keys: a write sent twice with the same key happens once."""

from uuid import NAMESPACE_URL, UUID, uuid4, uuid5

from django.http import HttpRequest

from runewars_core.site.web.clients import client_address

HEADER = "Idempotency-Key"
FIELD = "retry_key"
_CREDENTIALS = ("Authorization", "Player-Key", "Seat-Token")


def retry_key(request: HttpRequest) -> UUID:
    """The key from the header or the form. Any text will do; without one, the write is new."""
    given = request.headers.get(HEADER) or request.POST.get(FIELD)
    if not given:
        return uuid4()
    if not any(map(request.headers.get, _CREDENTIALS)) and _is_guessable(given):
        # The answer may hold a private link, which must not go to the next stranger to send "1".
        given = f"{client_address(request)} {given}"
    try:
        return UUID(given)
    except ValueError:
        return uuid5(NAMESPACE_URL, ascii(given))


def _is_guessable(key: str) -> bool:
    return len(key) < 20 or len(set(key)) < 8
