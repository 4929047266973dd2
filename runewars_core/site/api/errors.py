"""Every failure of the API, in one format."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response

from runewars_core.site import refusals
from runewars_core.site.refusals import Invalid, Refusal, as_refusal

CODES = {
    401: "not_authenticated",
    403: refusals.Forbidden.code,
    404: refusals.NotFound.code,
    429: refusals.TooMany.code,
}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    refusal = _from_api(error) if isinstance(error, exceptions.APIException) else as_refusal(error)
    if refusal is None or refusal.status >= 500:
        return None  # The middleware logs it, and answers in the same format.
    return Response(refusal.body(), status=refusal.status, headers=refusal.headers)


def _from_api(error: exceptions.APIException) -> Refusal:
    if isinstance(error, exceptions.ValidationError):
        problems = list(_flatten(error.detail, ""))
        summary = " ".join(f"{field}: {text}" if field else text for field, text in problems[:5])
        invalid = Invalid(summary or _("The request is not valid."))
        for field, text in problems:
            if field:
                invalid.fields.setdefault(field, []).append(text)
        return invalid
    refusal = Refusal(str(error.detail), code=CODES.get(error.status_code, error.default_code))
    refusal.status = error.status_code
    if challenge := getattr(error, "auth_header", None):
        refusal.headers["WWW-Authenticate"] = challenge
    if wait := getattr(error, "wait", None):
        refusal.headers["Retry-After"] = str(wait)
    return refusal


def _flatten(detail: object, path: str) -> Iterator[tuple[str, str]]:
    """Each message with its dotted path, such as `players.3.name`."""
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _flatten(inner, path if name == "non_field_errors" else _join(path, name))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _flatten(inner, path if isinstance(inner, str) else _join(path, index))
    else:
        yield path, str(detail)


def _join(path: str, step: object) -> str:
    return f"{path}.{step}" if path else str(step)
