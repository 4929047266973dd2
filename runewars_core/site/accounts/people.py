"""Who has an account, and who may make one."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from runewars_core.site.accounts.links import spend
from runewars_core.site.models import AccountLink, Policy, SignUp, User
from runewars_core.site.refusals import Conflict, Forbidden

VOUCHED = "may-sign-up"


def sign_up_policy() -> SignUp:
    """Until the owner chooses: open on a laptop, where judges walk up, and closed on a server."""
    if policy := Policy.objects.first():
        return SignUp(policy.sign_up)
    return SignUp.INVITATION if settings.PRODUCTION else SignUp.OPEN


def set_sign_up_policy(*, sign_up: SignUp) -> None:
    Policy.objects.update_or_create(pk=1, defaults={"sign_up": sign_up})


def vouch_for(request: HttpRequest) -> None:
    """Let this visitor sign up whatever the policy, as when an organizer invites a judge."""
    request.session[VOUCHED] = True


def may_sign_up(request: HttpRequest) -> bool:
    return bool(request.session.get(VOUCHED)) or sign_up_policy() == SignUp.OPEN


def require_owner(user: User | AnonymousUser) -> None:
    if not user.is_superuser:
        raise Forbidden(_("Only the site's owner may do that."))


@transaction.atomic
def sign_up(
    *, username: str, display_name: str, email: str, password: str, invitation: AccountLink | None
) -> User:
    if invitation:
        spend(invitation)
    try:
        return User.objects.create_user(username, email, password, display_name=display_name)
    except IntegrityError as error:
        raise Conflict(_("That username is taken."), field="username") from error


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
def change_standing(*, by: User, user: User, is_active: bool, is_owner: bool) -> None:
    """Suspend or restore an account, or change whether it is an owner."""
    if user == by:
        raise Conflict(_("You cannot do that to your own account."))
    # Locked, so that two owners cannot each remove the other and leave none.
    if by not in User.objects.select_for_update().filter(is_superuser=True, is_active=True):
        raise Forbidden(_("Only the site's owner may do that."))
    User.objects.filter(pk=user.pk).update(is_active=is_active, is_superuser=is_owner)
