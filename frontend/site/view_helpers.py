"""Small things that views share."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods

from runewars_core.site.models import User

page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, an empty submission still counts as one."""
    return request.POST if request.method == "POST" else None


def asked_number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def asked_moment(request: HttpRequest) -> int | None:
    """The entry in the address, as the viewer's links give it."""
    at = asked_number(request, "at")
    return None if at is None else max(1, at)


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user
