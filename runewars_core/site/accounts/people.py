"""Who has an account, and who may make one."""

import secrets

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.utils.text import slugify
from django.utils.translation import gettext as _

from runewars_core.site.accounts import quotas
from runewars_core.site.accounts.one_time_links import spend
from runewars_core.site.models import AccountLink, Policy, SignUp, User
from runewars_core.site.refusals import Conflict, Forbidden

status_changed = Signal()  # with `user`


def sign_up_policy() -> SignUp:
    """Until the owner chooses: open at a laptop itself, and closed on a server."""
    if policy := Policy.objects.first():
        return SignUp(policy.sign_up)
    return SignUp.INVITATION if settings.PRODUCTION else SignUp.OPEN


def set_sign_up_policy(*, sign_up: SignUp) -> None:
    Policy.objects.update_or_create(pk=1, defaults={"sign_up": sign_up})


def require_owner(user: User | AnonymousUser) -> None:
    if not user.is_superuser:
        raise Forbidden(_("Only the site's owner may do that."))


@transaction.atomic
def sign_up(
    *,
    username: str,
    display_name: str,
    email: str,
    password: str | None,
    invitation: AccountLink | None,
) -> User:
    if invitation:
        spend(invitation)
    else:
        quotas.require_shared_room(quotas.ACCOUNT_BYTES, quota=settings.QUOTA_BYTES)
    trusted = bool(invitation and invitation.trusted)
    try:
        return User.objects.create_user(
            username, email, password, display_name=display_name, trusted=trusted
        )
    except IntegrityError as error:
        raise Conflict(_("That username is taken."), field="username") from error


def create_staff_account(*, name: str) -> User:
    """For someone who holds an event's one-time code. It has no password until they set one."""
    username = slugify(name)[:40] or "judge"
    if User.objects.filter(username__iexact=username).exists():
        username += f"-{secrets.token_hex(3)}"
    return User.objects.create_user(username, display_name=name)


@transaction.atomic
def change_profile(*, user: User, username: str, display_name: str, email: str) -> None:
    try:
        User.objects.filter(pk=user.pk).update(
            username=username, display_name=display_name, email=email
        )
    except IntegrityError as error:
        raise Conflict(_("That username is taken."), field="username") from error


@transaction.atomic
def first_owner() -> User:
    """The site's first owner, made with no password if there is none yet."""
    if owner := User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first():
        return owner
    username, number = "owner", 1
    while User.objects.filter(username__iexact=username).exists():
        number += 1
        username = f"owner{number}"
    return User.objects.create_superuser(username)


@transaction.atomic
def change_status(*, by: User, user: User, **status: bool) -> None:
    """Change any of an account's `is_active`, `is_superuser` and `trusted`."""
    if user == by:
        raise Conflict(_("You cannot do that to your own account."))
    # Locked, so that two owners cannot each remove the other and leave none.
    if by not in User.objects.select_for_update().filter(is_superuser=True, is_active=True):
        raise Forbidden(_("Only the site's owner may do that."))
    User.objects.filter(pk=user.pk).update(**status)
    status_changed.send(User, user=user)
