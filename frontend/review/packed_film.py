"""A film as it is sent. `unpacked` in frontend/static/review/film.js undoes this.

gzip finds a repeat only within 32 kB, and a 200-point game's film is over 1 MB. With each drawing
given once and the steps laid out by field, it compresses to 55 kB rather than 87.
"""

import gzip
from hashlib import sha256

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from replays.downloads import CACHE_CONTROL
from runewars_core.engine.present.film import Film, FilmStep, ItemChanges
from runewars_core.site.web.compression import accepts_gzip


def pack(film: Film) -> bytes:
    drawings: dict[bytes, int] = {}

    def numbered(changes: ItemChanges) -> ItemChanges:
        result = dict(changes)
        for name, change in changes.items():
            if change and "art" in change:
                number = drawings.setdefault(msgspec.json.encode(change["art"]), len(drawings))
                result[name] = change | {"art": number}
        return result

    steps = {name: [getattr(s, name) for s in film.steps] for name in FilmStep.__struct_fields__}
    for name in ("items", "marks"):
        steps[name] = list(map(numbered, steps[name]))
    packed = {"steps": steps, "drawings": list(map(msgspec.Raw, drawings))}
    return gzip.compress(msgspec.json.encode(msgspec.structs.asdict(film) | packed), mtime=0)


def film_response(request: HttpRequest, packed: bytes, *, keep: bool) -> HttpResponse:
    """A browser that keeps a film asks each time whether it may still see it, and if it changed."""
    tag = f'W/"{sha256(packed).hexdigest()[:32]}"' if keep else None
    headers = {"Cache-Control": "private, no-store", "Vary": "Accept-Encoding"}
    if tag:
        headers |= {"Cache-Control": CACHE_CONTROL, "ETag": tag}
    if accepts_gzip(request):
        headers["Content-Encoding"] = "gzip"
    content = packed if accepts_gzip(request) else gzip.decompress(packed)
    response = HttpResponse(content, "application/json", headers=headers)
    return get_conditional_response(request, tag, None, response) or response
