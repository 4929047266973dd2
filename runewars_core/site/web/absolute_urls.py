"""Addresses that leave the page: in a QR code, on paper, in a message."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def absolute_url(request: HttpRequest, path: str) -> str:
    """An address that works on someone else's phone, even when asked for at `localhost`."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    url = request.build_absolute_uri(path)
    if settings.LAN_URL and urlsplit(url).hostname in LOOPBACK:
        return f"{settings.LAN_URL}{path}"
    return url


@lru_cache(16)  # The projector shows the same code after every result.
def qr_svg(text: str, label: str | None = None) -> SafeString:
    """An inline QR code, black on white in every theme. `label` is for screen readers."""
    code = segno.make_qr(text, error="m")
    return mark_safe(
        code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None, title=label)
    )
