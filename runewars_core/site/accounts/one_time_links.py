"""One-time links: the first sign-in, a forgotten password, an invitation."""

from datetime import timedelta
from uuid import UUID, uuid4

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.site.accounts.secrets import digest, secret_for
from runewars_core.site.models import AccountLink, User
from runewars_core.site.refusals import NotFound

SIGN_IN_LIFE = timedelta(hours=24)
INVITATION_LIFE = timedelta(days=14)
DEVICE_LIFE = timedelta(minutes=10)


def sign_in_link(*, user: User, key: UUID | None = None) -> str:
    """The path of a link that signs `user` in, and lets them choose a new password."""
    return _create(key or uuid4(), SIGN_IN_LIFE, user=user)


@transaction.atomic
def device_link(*, user: User) -> str:
    """Signs another of the user's devices in, and ends any earlier link of this kind.

    Whoever sits at a signed-in laptop can make one, so it cannot change the password.
    """
    user.account_links.filter(resets_password=False).delete()
    return _create(uuid4(), DEVICE_LIFE, user=user, resets_password=False)


def invitation_link(*, note: str, key: UUID, trusted: bool = False) -> str:
    return _create(key, INVITATION_LIFE, user=None, note=note, trusted=trusted)


def _create(key: UUID, life: timedelta, *, user: User | None, **details: object) -> str:
    secret = secret_for(f"link {user.pk if user else ''}", key)
    AccountLink.objects.get_or_create(
        digest=digest(secret),
        defaults={"user": user, "expires_at": timezone.now() + life, **details},
    )
    return reverse("accounts:link", args=[secret])


def find_link(secret: str) -> AccountLink:
    links = AccountLink.objects.filter(digest=digest(secret), expires_at__gt=timezone.now())
    link = links.select_related("user").first()
    if link is None or (link.user and not link.user.is_active):
        raise _spent()
    return link


def spend(link: AccountLink) -> None:
    """Of two people who use a link at once, only one deletes it."""
    if not AccountLink.objects.filter(pk=link.pk).delete()[0]:
        raise _spent()


def _spent() -> NotFound:
    return NotFound(_("This link has been used or has expired. Sign in, or ask for a new one."))


@transaction.atomic
def use_sign_in_link(*, link: AccountLink, password: str) -> User:
    assert link.user is not None
    spend(link)
    if password and link.resets_password:
        change_password(user=link.user, password=password)
    return link.user


@transaction.atomic
def change_password(*, user: User, password: str) -> None:
    """This also ends the account's other sessions and its unused links."""
    user.set_password(password)
    user.save(update_fields=["password"])
    user.account_links.all().delete()


def withdraw_invitation(*, link_id: int) -> None:
    AccountLink.objects.filter(pk=link_id, user=None).delete()


def can_send_mail() -> bool:
    """A link in a mail must carry the configured address, never one that a request claimed."""
    return bool(settings.EMAIL_HOST and settings.SITE_URL)


def mail_sign_in_links(*, address: str) -> None:
    for user in User.objects.filter(email__iexact=address, is_active=True):
        text = _(
            "This link signs you in as %(username)s and lets you choose a new password. "
            "It works once, for 24 hours. If you did not ask for it, you need do nothing."
        ) % {"username": user.username}
        body = f"{text}\n\n{settings.SITE_URL}{sign_in_link(user=user)}\n"
        send_mail(_("Your Runewars sign-in link"), body, None, [user.email])
