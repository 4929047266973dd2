"""Rate limits, counted in the cache.

A whole venue can share one address. So a limit by address must be generous, and a tight limit
must be by something narrower, such as the account that is being guessed at.
"""

import hashlib
import time
from ipaddress import ip_network

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from runewars_core.site.refusals import TooMany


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


def throttle(request: HttpRequest, name: str, per_minute: int, *, by: str | None = None) -> None:
    """Count one use and refuse past the limit. Counts `by`, else the account, else the address."""
    if by is None:
        user = getattr(request, "user", None)
        by = f"user {user.pk}" if user and user.is_authenticated else client_address(request)
    count_use(name, by, limit=per_minute, seconds=60)


def count_use(name: str, by: str, *, limit: int, seconds: int) -> None:
    """Allow `limit` uses in the `seconds` after the first."""
    key = _key(name, by)
    try:
        uses = cache.incr(key)
    except ValueError:  # No period is running.
        if cache.add(key, 1, seconds):
            cache.set(f"{key}:ends", time.time() + seconds, seconds)
        else:
            count_use(name, by, limit=limit, seconds=seconds)  # Another request has just begun one.
        return
    if uses > limit:
        ends = cache.get(f"{key}:ends")
        if ends is None:  # The period has just ended, or Redis has evicted its end.
            cache.delete(key)
            return
        wait = max(1, round(ends - time.time()))
        refusal = TooMany(_("Too many attempts. Try again in %(seconds)s s.") % {"seconds": wait})
        refusal.headers["Retry-After"] = str(wait)
        raise refusal


def forget_uses(name: str, by: str) -> None:
    cache.delete(_key(name, by))


def _key(name: str, by: str) -> str:
    return "limit:" + hashlib.sha256(ascii((name, by)).encode()).hexdigest()[:32]
