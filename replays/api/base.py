"""What the views of games share. Bodies and answers are msgspec structs, as the engine's are."""

import re
from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.views import APIView

from replays.access import TOKEN_HEADER, Access, access_of, remembered
from replays.api import schema
from runewars_core.site.api.parsers import BoundedJSONParser
from runewars_core.site.refusals import Invalid
from runewars_core.site.web.retry_keys import retry_key

T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., Any])

SEAT_TOKEN = OpenApiParameter(
    TOKEN_HEADER,
    location=OpenApiParameter.HEADER,
    description="A seat's private token. An account that holds the seat needs none.",
)
SEAT = OpenApiParameter("seat", int, enum=[0, 1], description="For someone who holds both seats.")


def operation(
    name: str,
    summary: str,
    gives: type | None,
    takes: type | None = None,
    *,
    status: int = 200,
    query: tuple[OpenApiParameter, ...] = (),
    **more: Any,
) -> Callable[[Method], Method]:
    """Describe a view's method in the schema."""
    described: dict[str, Any] = {
        "request": schema.body(takes) if takes else None,
        "responses": {status: schema.shape(gives) if gives else None},
        **more,
    }
    return extend_schema(
        operation_id=f"games_{name}",
        summary=summary,
        tags=["games"],
        parameters=[SEAT_TOKEN, *query],
        **described,
    )


def answer(value: object, status: int = 200) -> HttpResponse:
    response = HttpResponse(msgspec.json.encode(value), "application/json", status=status)
    response["Cache-Control"] = "private, no-store"
    return response


class GameApi(APIView):
    parser_classes: Any = [BoundedJSONParser]

    @property
    def key(self) -> UUID:
        return retry_key(self.request._request)

    def access(self, public_id: str, seat: int | None = None) -> Access:
        self.guard_cookie(public_id)
        return access_of(self.request, public_id, seat)

    def guard_cookie(self, public_id: str) -> None:
        request = self.request
        by_cookie = not request.auth and public_id in remembered(request._request)
        if by_cookie and request.method not in SAFE_METHODS and TOKEN_HEADER not in request.headers:
            # The framework checks only accounts, and a seat needs none.
            SessionAuthentication().enforce_csrf(request)

    def body(self, kind: type[T]) -> T:
        return _converted(self.request.data, kind, strict=True)

    def form(self, kind: type[T]) -> T:
        """A multipart body's fields. One that is left empty counts as left out."""
        given = {name: value for name, value in self.request.POST.items() if value}
        return _converted(given, kind, strict=False)

    def query(self, kind: type[T]) -> T:
        given = self.request.query_params.dict()
        if any("\0" in str(value) for value in given.values()):
            raise Invalid(_("Text may not hold a null character."))
        return _converted(given, kind, strict=False)


def _converted(given: object, kind: type[T], *, strict: bool) -> T:
    try:
        return msgspec.convert(given, kind, strict=strict)
    except msgspec.ValidationError as error:
        where = re.search(r"at `\$\.(.*)`$", str(error))
        field = where and re.sub(r"\[(\d+)\]", r".\1", where[1])
        raise Invalid(str(error)[:500], field=field) from None
