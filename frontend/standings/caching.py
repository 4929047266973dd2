"""Public responses, kept under their event's version.

Every write changes the version, which is read from the database for each request that reaches a
view, so nothing needs invalidating. A browser must ask each time, and gets a 304 if it is up to
date. In a rush, `shared_responses` may answer a live region with a page a few seconds old.
"""

import gzip
import hashlib
from collections.abc import Callable
from typing import NamedTuple

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.translation import get_language

from runewars_core.site.web.shared_responses import shared
from tournaments.models.event import public_channel
from tournaments.publishing.selectors import current_version

KEPT_SECONDS = 600
HTML = "text/html; charset=utf-8"


class Kept(NamedTuple):
    tag: str
    media_type: str
    content: bytes
    zipped: bool


def cached_response(
    request: HttpRequest, slug: str, variant: str, make: Callable[[], tuple[bytes, str]]
) -> HttpResponse:
    """`make` gives the content and its media type, which must be the same for every visitor."""
    named = (
        f"{current_version(slug)} {get_language()} {request.get_host()} {request.path} {variant}"
    )
    key = f"public:{hashlib.sha256(named.encode()).hexdigest()}"
    kept: Kept | None = cache.get(key)
    if kept is None:
        content, media_type = make()
        tag = f'W/"{hashlib.sha256(content).hexdigest()[:24]}"'
        zipped = media_type.startswith(("text/", "application/json"))
        kept = Kept(tag, media_type, gzip.compress(content, 6) if zipped else content, zipped)
        cache.set(key, kept, KEPT_SECONDS)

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
