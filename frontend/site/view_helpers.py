"""Small things that views share."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods

from runewars_core.site.models import User

page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, an empty submission still counts as one."""
    return request.POST if request.method == "POST" else None


def asked_moment(request: HttpRequest) -> int | None:
    """The entry in the address, as the viewer's links give it."""
    given = request.GET.get("at", "")
    return max(1, int(given)) if given.isdecimal() and len(given) < 8 else None


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user
