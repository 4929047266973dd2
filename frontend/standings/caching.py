"""Public responses, cached until their event changes. A browser must ask each time."""

import gzip
import hashlib
from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.translation import get_language

from runewars_core.site.web.shared_responses import shared
from tournaments.cache import StampedCache
from tournaments.models import Event

HTML = "text/html; charset=utf-8"


class CachedResponse(NamedTuple):
    tag: str
    media_type: str
    content: bytes
    zipped: bool


_responses = StampedCache[CachedResponse](1000)


def cached_response(
    request: HttpRequest,
    event: Event,
    variant: str,
    make: Callable[[], tuple[bytes, str]],
    *,
    state: str = "",
) -> HttpResponse:
    """`make` gives the content and its media type, which must be the same for every visitor.

    `state` stands for whatever else it shows that changes with no write to the event.
    """
    key = (get_language(), request.get_host(), request.path, variant)
    stamp = event.stamp + state
    kept = _responses.get(key, stamp)
    if kept is None:
        content, media_type = make()
        tag = f'W/"{hashlib.sha256(content).hexdigest()[:24]}"'
        zipped = media_type.startswith(("text/", "application/json"))
        kept = CachedResponse(
            tag, media_type, gzip.compress(content, 6) if zipped else content, zipped
        )
        _responses.set(key, stamp, kept)

    headers = {
        "ETag": kept.tag,
        "Cache-Control": "no-cache",
        "Vary": "Accept-Encoding, Cookie, HX-Request",
    }
    if request.headers.get("If-None-Match") == kept.tag:
        return HttpResponseNotModified(headers=headers)
    content = kept.content
    if kept.zipped and "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    elif kept.zipped:
        content = gzip.decompress(content)
    return shared(HttpResponse(content, kept.media_type, headers=headers))
