"""Where a request comes from."""

from ipaddress import ip_network

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """The caller's address. Only the entries that our own proxies added are believed."""
    address: str = request.META.get("REMOTE_ADDR", "")
    forwarded = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
    if 0 < settings.PROXY_COUNT <= len(forwarded):
        address = forwarded[-settings.PROXY_COUNT]
    if ":" in address and "." not in address:
        try:  # One IPv6 customer holds a whole /64.
            return str(ip_network(f"{address}/64", strict=False))
        except ValueError:
            return address
    return address
