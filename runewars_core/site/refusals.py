"""How a service says no.

Services raise these, or let the engine's errors through. The API and the pages both turn them
into an answer with `as_refusal`, so no view needs to catch one.
"""

import errno
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.core import exceptions
from django.db import DataError, InterfaceError, OperationalError
from django.forms import BaseForm
from django.http import Http404
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from runewars_core.engine.errors import Mistakes, Refused, Stale, Unreadable


class Refusal(Exception):
    """`message` is for people. `rule`, `field` and `details` say more, where there is more."""

    status = 400
    code = "invalid"

    def __init__(
        self,
        message: str | Promise,
        *,
        rule: str | None = None,
        field: str | None = None,
        code: str | None = None,
        details: Mapping[str, Any] | None = None,
    ) -> None:
        self.message = str(message)
        super().__init__(self.message)
        self.rule = rule
        self.code = code or self.code
        self.fields = {field: [self.message]} if field else {}
        self.details = dict(details or {})
        self.headers: dict[str, str] = {}

    def body(self) -> dict[str, Any]:
        """The API's one error format."""
        return {
            "error": {
                "code": self.code,
                "message": self.message,
                "rule": self.rule,
                "fields": self.fields,
                "details": self.details,
            }
        }


class Invalid(Refusal):
    """The input is wrong in itself."""


class Forbidden(Refusal):
    status, code = 403, "forbidden"


class NotFound(Refusal):
    status, code = 404, "not_found"


class Conflict(Refusal):
    """The input does not fit how things now stand, as when someone else got there first."""

    status, code = 409, "conflict"


class TooLarge(Refusal):
    status, code = 413, "too_large"


class OverQuota(Refusal):
    status, code = 413, "over_quota"


class AgainstRules(Refusal):
    status, code = 422, "refused"


class TooMany(Refusal):
    status, code = 429, "too_many"


class Unavailable(Refusal):
    status, code = 503, "unavailable"


class DiskFull(Refusal):
    status, code = 507, "disk_full"


def as_refusal(error: BaseException) -> Refusal | None:
    """What to tell the user about an error, or None if it is a bug of ours."""
    match error:
        case Refusal():
            return error
        case Stale():
            return Conflict(error.message, rule=error.rule or None, code="stale")
        case Refused():
            return AgainstRules(error.message, rule=error.rule or None)
        case Mistakes():
            refusal = Invalid(str(error), code="unreadable")
            refusal.fields = {key: [cause] for key, cause in error.causes.items()}
            return refusal
        case Unreadable():
            return Invalid(str(error), code="unreadable")
        case exceptions.ValidationError():
            refusal = Invalid(" ".join(error.messages))
            refusal.fields = error.message_dict if hasattr(error, "error_dict") else {}
            return refusal
        case Http404():
            return NotFound(_("There is nothing at this address."))
        case exceptions.PermissionDenied():
            return Forbidden(str(error) or _("You may not do that."))
        case exceptions.RequestDataTooBig() | exceptions.TooManyFieldsSent():
            return TooLarge(_("That is more than the site accepts at once."))
        case exceptions.DisallowedHost():
            return Invalid(_("This site does not answer to that name. Its owner can add it."))
        case DataError():
            return Invalid(_("A value is too large, or holds a character that cannot be stored."))
        case OSError() | OperationalError() if _is_full_disk(error):
            return DiskFull(_("The server's disk is full, so nothing was saved."))
        case OperationalError() | InterfaceError() if _is_outage(error):
            return Unavailable(_("The database is not answering. Try again in a moment."))
    return None


def _is_full_disk(error: BaseException) -> bool:
    cause = error.__cause__
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(cause, "sqlstate", None) == "53100"
    )


def _is_outage(error: BaseException) -> bool:
    # SQLite also reports a mistake in a query as an operational error.
    return getattr(error.__cause__, "sqlite_errorname", None) != "SQLITE_ERROR"


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Put a refusal on a validated form, so that the page comes back with what was typed."""
    try:
        yield
    except Exception as error:
        refusal = as_refusal(error)
        if refusal is None or refusal.status in (403, 404) or refusal.status >= 500:
            raise
        for field, messages in (refusal.fields or {"": [refusal.message]}).items():
            for message in messages:
                form.add_error(field if field in form.fields else None, message)
