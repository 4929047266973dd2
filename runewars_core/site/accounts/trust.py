"""Whom the owner trusts.

Only what a trusted account makes is listed anywhere, or counted in the ratings and the field.
Everyone else's events, games and seasons work at their own addresses, within a quota.
"""

from django.db.models import Q, QuerySet

from runewars_core.site.models import User

_TRUSTED = Q(is_active=True) & (Q(is_superuser=True) | Q(trusted=True))


def trusted_users() -> QuerySet[User]:
    return User.objects.filter(_TRUSTED)


def untrusted_users() -> QuerySet[User]:
    return User.objects.exclude(_TRUSTED)


def is_trusted(user: User | None) -> bool:
    return user is not None and user.is_active and (user.is_superuser or user.trusted)
