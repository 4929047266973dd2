from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from runewars_core.languages import LANGUAGE_CODES
from runewars_core.site.web.absolute_urls import absolute_url
from tournaments.notices import calendars
from tournaments.publishing.selectors import served_event


@require_safe
def event_day(request: HttpRequest, slug: str) -> HttpResponse:
    content = calendars.event_calendar(served_event(slug), _origin(request))
    disposition = content_disposition_header(True, f"{slug}.ics")
    return HttpResponse(content, calendars.MEDIA_TYPE, headers={"Content-Disposition": disposition})


@require_safe
@never_cache
def feed(request: HttpRequest, token: str, language: str) -> HttpResponse:
    if language not in LANGUAGE_CODES:
        raise Http404
    entrant = calendars.entrant_by_feed_token(token)
    with translation.override(language):
        return HttpResponse(calendars.player_feed(entrant, _origin(request)), calendars.MEDIA_TYPE)


def _origin(request: HttpRequest) -> str:
    return absolute_url(request, "/").removesuffix("/")
