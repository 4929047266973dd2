"""Accounts. Tokens and links are stored only as digests, so a copy of the data opens nothing."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    """Someone who signs in. Players need no account. A superuser is an owner of the site."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    display_name = models.CharField(_("name"), max_length=80, blank=True)
    trusted = models.BooleanField(default=False)  # by an owner; see accounts/trust.py

    class Meta:
        # Phones capitalise what is typed.
        constraints = [models.UniqueConstraint(Lower("username"), name="one_username_any_case")]

    def __str__(self) -> str:
        return self.display_name or self.username

    get_full_name = get_short_name = __str__


class ApiToken(models.Model):
    """A personal token: a script acts as its user."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class AccountLink(models.Model):
    """A link that works once: it signs `user` in, or with no user it is an invitation."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="account_links")
    note = models.CharField(max_length=80, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    trusted = models.BooleanField(default=False)  # the account that an invitation makes
    resets_password = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.note


class SignUp(models.TextChoices):
    INVITATION = "invitation", _("By invitation only")
    OPEN = "open", _("Open to anyone")


class Policy(models.Model):
    """The owner's choices for the whole site. There is at most one row."""

    sign_up = models.CharField(max_length=16, choices=SignUp, default=SignUp.INVITATION)

    def __str__(self) -> str:
        return self.sign_up
