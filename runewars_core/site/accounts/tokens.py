"""Personal tokens for the API."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from runewars_core.site.accounts.secrets import digest, secret_for
from runewars_core.site.models import ApiToken, User
from runewars_core.site.refusals import Invalid

PREFIX = "rw_"
MAX_TOKENS = 50


def create_token(*, user: User, name: str, key: UUID) -> str:
    """Return the token's text, which is not kept."""
    if user.api_tokens.count() >= MAX_TOKENS:
        raise Invalid(_("You have %(count)s tokens. Revoke one first.") % {"count": MAX_TOKENS})
    secret = PREFIX + secret_for(f"token {user.pk} {user.password}", key)
    ApiToken.objects.get_or_create(digest=digest(secret), defaults={"user": user, "name": name})
    return secret


def revoke_token(*, user: User, token_id: int) -> None:
    user.api_tokens.filter(pk=token_id).delete()


def use_token(secret: str) -> ApiToken | None:
    tokens = ApiToken.objects.filter(digest=digest(secret), user__is_active=True)
    token = tokens.select_related("user").first()
    now = timezone.now()
    # To the hour, so that reading does not become writing.
    if token and (not token.last_used_at or now - token.last_used_at > timedelta(hours=1)):
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return token
