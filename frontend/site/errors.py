"""The answers for errors that Django meets outside a view."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from runewars_core.site.refusals import Forbidden, Invalid, Refusal, as_refusal
from runewars_core.site.web.middleware import refusal_response


class Fault(Refusal):
    status, code = 500, "server_error"


def refused(request: HttpRequest, exception: Exception) -> HttpResponse:
    refusal = as_refusal(exception) or Invalid(_("The site could not understand that request."))
    return refusal_response(request, refusal)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refused(request, Http404())


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("That page had expired, or cookies are off. Go back, reload it and try again.")
    return refusal_response(request, Forbidden(message, code="csrf"))


def fault(request: HttpRequest) -> HttpResponse:
    message = _("Something went wrong on our side. It is safe to try again.")
    return refusal_response(request, Fault(message))
