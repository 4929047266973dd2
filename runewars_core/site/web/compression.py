"""Compressing pages and JSON.

The size of a compressed page can give away a secret in it to another site that makes the browser
ask for it many times (BREACH). So Django masks the CSRF token and pads each response at random, and
a request that another site caused, with the visitor's cookies, is answered uncompressed. The live
stream never passes through here.
"""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

_TEXT = ("text/", "json", "xml", "openapi")


def is_text(content_type: str) -> bool:
    # A spreadsheet's type has "openxmlformats" in it, but the file is a zip.
    return any(word in content_type for word in _TEXT) and "openxml" not in content_type


def accepts_gzip(request: HttpRequest) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # A streamed file keeps its length, for progress and for byte ranges.
        whole = isinstance(response, HttpResponse) and is_text(response.get("Content-Type", ""))
        from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if not whole or (from_elsewhere and request.COOKIES):
            return response
        return super().process_response(request, response)
