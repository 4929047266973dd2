"""The JSON that a page's own script exchanges with its views. It is not part of the API."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, RawPostDataException
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from runewars_core.site.refusals import Invalid


def json_view(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def wrapped(request: HttpRequest, **route: Any) -> HttpResponse:
        body = msgspec.json.encode(view(request, **route))
        return HttpResponse(body, content_type="application/json")

    return never_cache(wrapped)


def read_json(request: HttpRequest, shape: Any) -> Any:
    try:
        return msgspec.json.decode(request.body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError, RawPostDataException) as error:
        raise Invalid(_("The request could not be read: %(cause)s") % {"cause": error}) from None
