"""The key that ends the address of a player's page or a judge's, as `#key=…`.

With it the address opens that page in a browser that has none of our cookies. A browser sends no
fragment to a server, so it is in no log, Referer header or cache. No key depends on the site's
secret key, and each ends with what it opens: a private link, or a place on the staff.

A game's address has none, because people send it to their opponent and to spectators.
"""

from django.utils.crypto import constant_time_compare, salted_hmac

from runewars_core.site.models import User
from tournaments.models import Entrant, Event, Staff


def _derived(purpose: str, secret: str) -> str:
    return salted_hmac(purpose, "address key", secret=secret, algorithm="sha256").hexdigest()[:32]


def player_key(entrant: Entrant) -> str:
    return f"player.{entrant.token}"


def staff_key(event: Event, user: User | None) -> str:
    staff = user and _has_no_other_way_in(user) and event.staff.filter(user=user).first()
    return f"staff.{staff.pk}.{_derived('staff', staff.token)}" if staff else ""


def _has_no_other_way_in(user: User) -> bool:
    """A key signs its whole account in, so only an account that merely helps at events has one."""
    if user.has_usable_password() or user.is_superuser or user.trusted or not user.is_active:
        return False
    return not user.staff_roles.filter(role=Staff.Role.ORGANIZER).exists()


def staff_with(key: str) -> Staff | None:
    number, _, proof = key.partition(".")
    if not (number.isascii() and number.isdigit() and len(number) < 10):
        return None
    staff = Staff.objects.select_related("event", "user").filter(pk=number).first()
    if staff is None or staff.user is None or not _has_no_other_way_in(staff.user):
        return None
    return staff if constant_time_compare(proof, _derived("staff", staff.token)) else None
