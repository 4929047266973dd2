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

MINUTE, HOUR, DAY = 60, 3600, 86_400


class Limit(NamedTuple):
    """At most `uses` in the `seconds` after the first."""

    uses: int
    seconds: int


# Counted for each account, or each address that is not signed in, unless a comment says otherwise.
LIMITS = {
    "write": Limit(settings.WRITES_PER_MINUTE, MINUTE),
    "sign-in": Limit(600, MINUTE),
    "password-guess": Limit(10, 5 * MINUTE),  # one account, from one address
    "password-guess-anywhere": Limit(200, 15 * MINUTE),  # one account
    "password-change": Limit(10, MINUTE),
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
    "branch": Limit(60, HOUR),  # each copies a whole log
    "game-upload": Limit(30, MINUTE),
    "note": Limit(120, MINUTE),
    "photo": Limit(600, MINUTE),
    "battle-report": Limit(600, MINUTE),  # saved every second or so while its author types
    "battle-report-file": Limit(30, MINUTE),
    "line-of-sight": Limit(1200, MINUTE),
    "likely-moves": Limit(30, MINUTE),  # rounds that had to be worked out
    "likely-moves-anonymous": Limit(60, MINUTE),  # the same, for all strangers together
    "chances": Limit(60, MINUTE),  # games whose chances to win had to be worked out
    "coach": Limit(30, HOUR),  # reviews that had to be made
    "render": Limit(30, MINUTE),
    "picture": Limit(600, MINUTE),
    "new-picture": Limit(120, MINUTE),  # drawn on the spot by the process that also takes moves
    "check-again": Limit(10, MINUTE),
    "recheck-all": Limit(5, MINUTE),
}


def throttle(request: HttpRequest, name: str) -> None:
    """Count one use by the visitor's account, or else their address, and refuse past the limit."""
    user = getattr(request, "user", None)
    by = f"user {user.pk}" if user and user.is_authenticated else client_address(request)
    count_use(name, by)


def throttle_anonymous(request: HttpRequest, name: str) -> None:
    if not request.user.is_authenticated:
        count_use(name, client_address(request))


def count_use(name: str, by: str) -> None:
    limit = LIMITS[name]
    uses, wait = rate_counters.count(_key(name, by), limit.seconds)
    if uses > limit.uses:
        refusal = TooMany(_("Too many attempts. Try again in %(seconds)s s.") % {"seconds": wait})
        refusal.headers["Retry-After"] = str(wait)
        raise refusal


def forget_uses(name: str, by: str) -> None:
    rate_counters.forget(_key(name, by))


def _key(name: str, by: str) -> str:
    return hashlib.sha256(ascii((name, by)).encode()).hexdigest()[:32]
