from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from runewars_core.site.accounts.tokens import use_token
from runewars_core.site.models import ApiToken, User


class PersonalTokenAuthentication(TokenAuthentication):
    """`Authorization: Bearer rw_…`"""

    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = use_token(key)
        if token is None:
            raise AuthenticationFailed(_("This token is unknown, or has been revoked."))
        return token.user, token
