"""Where a request comes from, and whether others could read it on its way."""

from ipaddress import ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from runewars_core.site.refusals import Forbidden


def _address(request: HttpRequest) -> str:
    """Only the entries that our own proxies added are believed."""
    forwarded = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
    if 0 < settings.PROXY_COUNT <= len(forwarded):
        return str(forwarded[-settings.PROXY_COUNT])
    return str(request.META.get("REMOTE_ADDR", ""))


def client_address(request: HttpRequest) -> str:
    """The address that limits count."""
    address = _address(request)
    if ":" in address and "." not in address:
        try:  # One IPv6 customer holds a whole /64.
            return str(ip_network(f"{address}/64", strict=False))
        except ValueError:
            return address
    return address


def is_confidential(request: HttpRequest) -> bool:
    """Whether it came over HTTPS, or never left this machine."""
    if request.is_secure():
        return True
    if not settings.PROXY_COUNT and "X-Forwarded-For" in request.headers:
        return False  # A proxy that we were not told of has passed on another machine's request.
    address = _address(request).removeprefix("::ffff:")
    try:
        return address == settings.LISTENING_ADDRESS or ip_address(address).is_loopback
    except ValueError:
        return False


def require_confidential(request: HttpRequest) -> None:
    """Call it before asking for a password or showing a token."""
    if not is_confidential(request):
        raise Forbidden(
            _(
                "Others on this network could read what you send, so passwords, new accounts and "
                "API tokens are only for the computer that runs the site. "
                "Staff come in by scanning a one-time code."
            ),
            code="plain_http",
        )
