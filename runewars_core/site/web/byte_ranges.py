"""Sending a part of a file. Safari plays no video without this, and no browser seeks in one."""

import re
from collections.abc import Iterator
from http import HTTPStatus
from typing import IO, Any

from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response

_ONE_RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})")
_CHUNK_BYTES = 2**16


def ranged(request: HttpRequest, file: IO[Any], tag: str, **options: Any) -> HttpResponseBase:
    """A `FileResponse` with these options, or the part that is asked for. `tag` names its bytes."""
    response = FileResponse(file, **options)
    size, etag = int(response["Content-Length"]), f'"{tag}"'
    response["Accept-Ranges"], response["ETag"] = "bytes", etag
    if instead := get_conditional_response(request, etag):
        file.close()
        instead["ETag"], instead["Cache-Control"] = etag, response.get("Cache-Control", "no-cache")
        return instead
    wanted = _wanted(request.headers.get("Range", ""), size)
    if wanted is None or request.headers.get("If-Range", etag) != etag:
        return response
    if not wanted:
        file.close()
        headers = {"Content-Range": f"bytes */{size}"}
        return HttpResponse(status=HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE, headers=headers)
    response.streaming_content = _read(file, wanted)
    response.status_code = HTTPStatus.PARTIAL_CONTENT
    response["Content-Range"] = f"bytes {wanted[0]}-{wanted[-1]}/{size}"
    response["Content-Length"] = len(wanted)
    return response


def _wanted(header: str, size: int) -> range | None:
    """None for the whole file, which also answers several ranges or a malformed one (RFC 9110)."""
    match = _ONE_RANGE.fullmatch(header)
    first, last = match.groups() if match else ("", "")
    if not first:
        return range(max(0, size - int(last)), size) if last else None
    if not last:
        return range(int(first), size)
    return range(int(first), min(int(last) + 1, size)) if int(first) <= int(last) else None


def _read(file: IO[bytes], wanted: range) -> Iterator[bytes]:
    file.seek(wanted.start)
    for start in wanted[::_CHUNK_BYTES]:
        yield file.read(min(_CHUNK_BYTES, wanted.stop - start))
