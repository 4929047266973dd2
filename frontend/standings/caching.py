"""Public responses, cached until their event changes. A browser must ask each time."""

import gzip
import hashlib
from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.translation import get_language

from runewars_core.site.web.shared_responses import shared
from tournaments.cache import StampedCache
from tournaments.models.event import public_channel
from tournaments.publishing.selectors import served_event

HTML = "text/html; charset=utf-8"


class CachedResponse(NamedTuple):
    tag: str
    media_type: str
    content: bytes
    zipped: bool


_responses = StampedCache[CachedResponse](1000)


def cached_response(
    request: HttpRequest, slug: str, variant: str, make: Callable[[], tuple[bytes, str]]
) -> HttpResponse:
    """`make` gives the content and its media type, which must be the same for every visitor."""
    key = (get_language(), request.get_host(), request.path, variant)
    stamp = served_event(slug).stamp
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
    return shared(HttpResponse(content, kept.media_type, headers=headers), public_channel(slug))
