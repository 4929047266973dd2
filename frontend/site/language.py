"""Choosing a language, and the browser's share of the catalogue."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.site.assets import catalogue_json, catalogue_version
from runewars_core.site.web.static_files import FOR_GOOD, TYPES


def _check(language: str) -> None:
    if language not in dict(settings.LANGUAGES):
        raise Http404


@require_safe
@never_cache
def switch(request: HttpRequest, language: str) -> HttpResponse:
    """A link, not a form, so that public pages carry no CSRF token and can be cached."""
    _check(language)
    back = request.headers.get("Referer", "")
    response = redirect(back if url_has_allowed_host_and_scheme(back, request.get_host()) else "/")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        samesite="Lax",
    )
    return response


@require_safe
def catalogue(request: HttpRequest, language: str) -> HttpResponse:
    _check(language)
    script = f"globalThis.runewarsCatalogue = {catalogue_json(language)};"
    kept = FOR_GOOD if request.GET.get("v") == catalogue_version(language) else "no-cache"
    return HttpResponse(script, TYPES[".js"], headers={"Cache-Control": kept})
