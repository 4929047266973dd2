"""Every rate limit of the site, by name.

A whole venue can share one address. So a limit by address must be generous, and a tight limit
must be by something narrower, such as the account that is being guessed at.
"""

import hashlib
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from runewars_core.site.refusals import TooMany
from runewars_core.site.web import rate_counters
from runewars_core.site.web.clients import client_address
from runewars_core.site.web.turns import turn_of, wait_for_turn

MINUTE, HOUR, DAY = 60, 3600, 86_400
_CHARGED = "runewars.charged"


class Limit(NamedTuple):
    """At most `uses` in the `seconds` after the first. A `costly` use waits for its turn."""

    uses: int
    seconds: int
    costly: bool = False


# Counted for each account, or each address that is not signed in, unless a comment says otherwise.
LIMITS = {
    "write": Limit(settings.WRITES_PER_MINUTE, MINUTE),
    "sign-in": Limit(600, MINUTE, costly=True),
    "password-guess": Limit(10, 5 * MINUTE),  # one account, from one address
    "password-guess-anywhere": Limit(200, 15 * MINUTE),  # one account
    "password-change": Limit(10, MINUTE, costly=True),
    "password-reset": Limit(60, MINUTE),
    "reset-mail": Limit(5, HOUR),  # one email address
    "new-account": Limit(300, HOUR),  # one address
    "new-session": Limit(3000, HOUR),  # one address, opening private links with no cookie
    "event-sign-up": Limit(600, MINUTE),
    "public-sign-up": Limit(60, HOUR),  # with no link, so anyone may try
    "entry-claim": Limit(20, MINUTE),
    "chat-retry": Limit(60, HOUR),  # new addresses, tests and retries
    "mail-address": Limit(5, DAY),  # one email address
    "mail-sign-up": Limit(60, HOUR),
    "army-list": Limit(600, MINUTE),
    "pack": Limit(120, MINUTE),  # each save or preview checks a whole pack
    "new-game": Limit(120, MINUTE),
    "anonymous-game": Limit(300, DAY),  # so that one address cannot fill everyone's quota
    "branch": Limit(60, HOUR, costly=True),  # each copies a whole log
    "game-upload": Limit(30, MINUTE, costly=True),
    "note": Limit(120, MINUTE),
    "photo": Limit(600, MINUTE),
    "battle-report": Limit(600, MINUTE),  # saved every second or so while its author types
    "battle-report-file": Limit(30, MINUTE, costly=True),
    "line-of-sight": Limit(1200, MINUTE),
    "likely-moves": Limit(30, MINUTE, costly=True),  # rounds that had to be worked out
    "likely-moves-anonymous": Limit(60, MINUTE),  # the same, for all strangers together
    "chances": Limit(60, MINUTE, costly=True),  # games whose chances to win had to be worked out
    "coach": Limit(30, HOUR),  # reviews that had to be made
    "render": Limit(30, MINUTE),
    "picture": Limit(600, MINUTE),
    "new-picture": Limit(120, MINUTE, costly=True),  # drawn on the spot
    "check-again": Limit(10, MINUTE),
    "recheck-all": Limit(5, MINUTE),
    "costly-work": Limit(30_000, MINUTE),  # milliseconds of the processor: see `take_turn`
}


def throttle(request: HttpRequest, name: str) -> None:
    """Count one use by the visitor's account, or else their address, and refuse past the limit."""
    if LIMITS[name].costly:
        wait_for_turn(request, _visitor(request))
    _count_once(request, name, _visitor(request))


def throttle_anonymous(request: HttpRequest, name: str) -> None:
    if not request.user.is_authenticated:
        _count_once(request, name, client_address(request))


def take_turn(request: HttpRequest) -> None:
    """Call this just before costly work that has no limit of its own, and before any write.

    Such work varies a hundredfold with its game or its list, so its time is what is counted. A
    browser that has opened a private link has an allowance of its own, apart from its venue's.
    """
    by = visitor = _visitor(request)
    if not request.user.is_authenticated and request.session.keys():
        by = request.session.session_key or visitor
    count_use("costly-work", by, more=0)
    wait_for_turn(request, visitor)
    request.META[_CHARGED] = by


def charge_work(request: HttpRequest, milliseconds: int) -> bool:
    """False if the request did not call `take_turn`."""
    if by := request.META.get(_CHARGED):
        rate_counters.count(_key("costly-work", by), LIMITS["costly-work"].seconds, milliseconds)
    return bool(by)


def _visitor(request: HttpRequest) -> str:
    user = getattr(request, "user", None)
    return f"user {user.pk}" if user and user.is_authenticated else client_address(request)


def _count_once(request: HttpRequest, name: str, by: str) -> None:
    """A request that waits for its turn is run twice."""
    turn = turn_of(request)
    if turn.come and name in turn.counted:
        turn.counted.remove(name)
    else:
        count_use(name, by)
        if not turn.come:
            turn.counted.add(name)


def count_use(name: str, by: str, *, more: int = 1) -> None:
    limit = LIMITS[name]
    uses, wait = rate_counters.count(_key(name, by), limit.seconds, more)
    if uses > limit.uses:
        refusal = TooMany(_("Too many attempts. Try again in %(seconds)s s.") % {"seconds": wait})
        refusal.headers["Retry-After"] = str(wait)
        raise refusal


def forget_uses(name: str, by: str) -> None:
    rate_counters.forget(_key(name, by))


def _key(name: str, by: str) -> str:
    return hashlib.sha256(ascii((name, by)).encode()).hexdigest()[:32]
