"""Static files, served from the packages that hold them, with no step after installing.

Their addresses begin with one digest of them all, so a browser keeps them for good and an upgrade
changes every address. A digest in each file's name would not reach the modules' own imports.
"""

import gzip
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from hashlib import sha256
from pathlib import Path, PurePath

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils.cache import get_conditional_response

from runewars_core.site.web.bundling import bundle, joined_sheet, without_comments
from runewars_core.site.web.compression import accepts_gzip

# Not from `mimetypes`, which on Windows asks the registry, and may be told that a script is plain.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
UNUSED = ["rest_framework", "redoc"]  # folders that come with our libraries
# Sent with their imports inside. One by one, they add about 30 kB to a replay's first visit.
BUNDLED = ["review/page.js", "site/all.css", "board/all.css", "review/all.css"]
FOR_GOOD = "max-age=31536000, immutable"
_ADDRESS = re.compile(r"/static/(?:(?P<version>[0-9a-f]{10})/)?(?P<name>.+)")


@dataclass
class StaticFile:
    content: bytes
    content_type: str

    @cached_property
    def packed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


class StaticFiles:
    """All are read at once, so that an upgrade under a running site mixes no two versions."""

    def __init__(self) -> None:
        self.by_name = {
            PurePath(name).as_posix(): StaticFile(_read(Path(storage.path(name))), kind)
            for finder in finders.get_finders()
            for name, storage in finder.list(UNUSED)
            if (kind := TYPES.get(PurePath(name).suffix))
        }
        for name in () if settings.DEBUG else BUNDLED:
            join = joined_sheet if name.endswith(".css") else partial(bundle, apart=("site/",))
            whole = join(name, lambda each: self.by_name[each].content.decode())
            self.by_name[name].content = whole.encode()
        digest = sha256()
        for name, file in sorted(self.by_name.items()):
            digest.update(f"{name} {len(file.content)} ".encode() + file.content)
        self.version = digest.hexdigest()[:10]


def _read(path: Path) -> bytes:
    if settings.DEBUG or not path.is_relative_to(settings.FRONTEND_DIR):
        return path.read_bytes()
    return without_comments(path.read_text("utf-8")).encode()


installed = cache(StaticFiles)


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEBUG else f"{installed().version}/{name}")


class StaticFilesMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        address = _ADDRESS.fullmatch(request.path)
        if address is None or request.method not in ("GET", "HEAD"):
            return self.get_response(request)
        files = StaticFiles() if settings.DEBUG else installed()
        file = files.by_name.get(address["name"])
        if file is None:
            return HttpResponseNotFound()
        headers = {
            "Cache-Control": FOR_GOOD,
            "Content-Security-Policy": "default-src 'self'",  # It binds only a worker or an SVG.
            "Vary": "Accept-Encoding",
        }
        if address["version"] != files.version:
            # For a page from before an upgrade, or from a process that was upgraded first.
            headers |= {"Cache-Control": "no-cache", "ETag": f'W/"{files.version}"'}
        content = file.content
        if accepts_gzip(request):
            content, headers["Content-Encoding"] = file.packed, "gzip"
        headers["Content-Length"] = str(len(content))
        response = HttpResponse(content, file.content_type, headers=headers)
        return get_conditional_response(request, headers.get("ETag"), None, response) or response
