"""What happens around every view: limits on the way in, and refusals on the way out."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import resolve_url
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from runewars_core.site.accounts.tokens import use_token
from runewars_core.site.live.hub import now
from runewars_core.site.refusals import Refusal, TooLarge, as_refusal
from runewars_core.site.web.rate_limits import throttle
from runewars_core.site.web.request_bodies import WITHHELD

logger = logging.getLogger(__name__)
FORM_BYTES = 2**16  # what a form puts around its file


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """JSON for the API and for our own scripts; otherwise a page."""
    if (
        request.path.startswith("/api/")
        or "HX-Request" in request.headers
        or request.headers.get("Accept") == "application/json"
    ):
        return JsonResponse(refusal.body(), status=refusal.status, headers=refusal.headers)
    # When the fault is ours the database may be down, so the page must not ask who is signed in.
    known = request if refusal.status < 500 else None
    page = render_to_string("site/error.html", {"refusal": refusal}, known)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Before anything is read: a change after this moment may be missing from the page.
        request.META["runewars.started_at"] = now()
        if request.method not in ("GET", "HEAD", "OPTIONS"):
            try:
                _check_write(request)
            except Exception as error:
                if response := self.process_exception(request, error):
                    return response
                raise
            if request.META.get("asgi.scope", {}).get(WITHHELD):
                return HttpResponse(status=HTTPStatus.CONTINUE)
        response = self.get_response(request)
        if request.method == "GET" and request.session.modified and not request.session.session_key:
            try:  # A session is a row, and no other limit counts a GET.
                throttle(request, "new-session")
            except Refusal as refusal:
                request.session.clear()
                return refusal_response(request, refusal)
        if "HX-Request" in request.headers and _leads_to_sign_in(response):
            # htmx would otherwise put the sign-in page inside the piece that it asked for.
            page = urlsplit(request.headers.get("Referer", "")).path or "/"
            return HttpResponseClientRedirect(redirect_to_login(page).url)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = as_refusal(error)
        if refusal is None:
            return None
        if refusal.status >= 500:
            logger.error("%s: %s", refusal.code, error)
        return refusal_response(request, refusal)


def _leads_to_sign_in(response: HttpResponse) -> bool:
    return response.get("Location", "").startswith(resolve_url(settings.LOGIN_URL))


def _check_write(request: HttpRequest) -> None:
    length = request.headers.get("Content-Length", "")
    size = int(length) if length.isdecimal() else 0
    most = settings.MAX_UPLOAD_BYTES
    if size > most and request.path in settings.EVENT_FILE_PATHS and has_account(request):
        most = settings.MAX_EVENT_FILE_BYTES + FORM_BYTES
    if size > most:
        megabytes = most // 2**20
        raise TooLarge(_("The site accepts at most %(size)s MB at once.") % {"size": megabytes})
    throttle(request, "write")


def has_account(request: HttpRequest) -> bool:
    """A body of unstated length was cut off at the ordinary limit, whoever sent it."""
    if "Transfer-Encoding" in request.headers:
        return False
    keyword, _space, token = request.headers.get("Authorization", "").partition(" ")
    return request.user.is_authenticated or (keyword.lower() == "bearer" and bool(use_token(token)))
