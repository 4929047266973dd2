"""How much may be stored by visitors whom the owner does not trust.

Each app registers a `@meter` for what it stores. Use is summed from the rows themselves, so
deleting something frees its room. New accounts share one quota, so making more gains nothing.
"""

from collections.abc import Callable

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from runewars_core.site.accounts.trust import is_trusted, untrusted_users
from runewars_core.site.models import User
from runewars_core.site.refusals import OverQuota

# Shares of QUOTA_BYTES.
ACCOUNT_SHARE = 0.1
ANONYMOUS_SHARE = 0.25
# What is under way may go this far past a quota, so that a full site lets it be finished.
HEADROOM = 1.25
ACCOUNT_BYTES = 20_000  # with its tokens, profile and session

# The bytes that these accounts keep or, given None, those that no account keeps.
Meter = Callable[[QuerySet[User] | None], int]
_meters: list[Meter] = []


def meter(measure: Meter) -> Meter:
    _meters.append(measure)
    return measure


@meter
def _accounts(users: QuerySet[User] | None) -> int:
    return 0 if users is None else users.count() * ACCOUNT_BYTES


def stored_bytes(users: QuerySet[User] | None) -> int:
    return sum(measure(users) for measure in _meters)


def require_room(user: User | None, adding: int = 0, *, under_way: bool = False) -> None:
    """Refuse if `adding` bytes would take this account, or anonymous visitors, past the quota."""
    if is_trusted(user):
        return
    quota = settings.QUOTA_BYTES * (HEADROOM if under_way else 1)
    if user is None:
        if stored_bytes(None) + adding > quota * ANONYMOUS_SHARE:
            raise OverQuota(
                _("This site has no more room for visitors without an account. Tell its owner.")
            )
    elif stored_bytes(User.objects.filter(pk=user.pk)) + adding > quota * ACCOUNT_SHARE:
        message = _(
            "An account can store %(size)s MB here, and the account of %(name)s is full. "
            "Delete a game or an event, or ask the site's owner to trust the account."
        )
        size = round(settings.QUOTA_BYTES * ACCOUNT_SHARE / 10**6)
        raise OverQuota(message % {"size": size, "name": user})
    else:
        require_shared_room(adding, quota=quota)


def require_shared_room(adding: int, *, quota: float) -> None:
    if stored_bytes(None) + stored_bytes(untrusted_users()) + adding > quota:
        raise OverQuota(
            _("This site has no more room for accounts that its owner has not trusted yet.")
        )
