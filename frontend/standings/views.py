"""The list of events, and one event's public pages, files and embeddable table."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from frontend.standings.caching import HTML, cached_response
from frontend.standings.image import standings_image
from frontend.standings.links import Links
from frontend.standings.pages import IMAGE, Drawn, draw
from frontend.standings.table import standing_tables
from runewars_core.site.web.absolute_urls import absolute_url
from runewars_core.site.web.framing import embeddable
from runewars_core.site.web.rate_limits import take_turn
from runewars_core.site.web.shared_responses import known
from tournaments.cache import StampedCache
from tournaments.models import Event
from tournaments.permissions import Permission, actor_for, allows
from tournaments.publishing.exports import data_file
from tournaments.publishing.load_events import public_events
from tournaments.publishing.public_event import PublicEvent, state_label, state_of
from tournaments.publishing.running_scores import RunningScores, running_scores
from tournaments.publishing.selectors import listed_events, public_event, served_event
from tournaments.publishing.tiebreak_sums import columns

EVENTS_A_PAGE = 30
SHORT_TABLE = 64

_bodies = StampedCache[Drawn](500)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("q", "")
    page = Paginator(listed_events(search), EVENTS_A_PAGE).get_page(request.GET.get("page"))
    states = [state_of(vars(e)["started"], e.finished_at, e.corrected_at) for e in page]
    events = [(e, state, state_label(state)) for e, state in zip(page, states, strict=True)]
    context = {"page": page, "events": events, "search": search}
    return render(request, "standings/index.html", context)


def _running_scores(row: Event, name: str, number: int | None) -> RunningScores:
    if name == "rounds":
        round = public_events([row])[0].round_of.get(number or 0)
        return running_scores(round.tables if round else ())
    if name == "players":
        return running_scores(public_events([row])[0].tables_of.get(str(number), ()))
    return {}


@require_safe
def event_page(
    request: HttpRequest, slug: str, name: str = "standings", number: int | None = None
) -> HttpResponse:
    """The same for everyone, staff included, so that an organizer sees what the public sees."""
    row = served_event(slug)
    scores, origin = _running_scores(row, name, number), absolute_url(request, "/")[:-1]
    state = f"{origin} {scores}"

    def drawn(event: PublicEvent) -> Drawn:
        return _bodies.get_or_set(
            (slug, get_language(), origin, name, number),
            event.stamp + state,
            lambda: draw(event, Links(event, origin), name, number, scores),
        )

    def fragment() -> tuple[bytes, str]:
        return drawn(public_event(slug)).body.encode(), HTML

    def whole() -> tuple[bytes, str]:
        event = public_event(slug)
        links = Links(event)
        context = {
            "event": event,
            "drawn": drawn(event),
            "image_url": absolute_url(request, links.file(IMAGE)),
            "shows_scores": name in ("rounds", "players"),
        }
        if request.user.is_authenticated:
            actor = actor_for(row, request.user)
            context["may_configure"] = allows(row, actor, Permission.CONFIGURE)
        return render_to_string("standings/event/live.html", context, request).encode(), HTML

    if "HX-Request" in request.headers:
        return cached_response(request, row, "fragment", fragment, state=state)
    if known(request):
        headers = {"Cache-Control": "private, no-cache", "Vary": "HX-Request"}
        return HttpResponse(*whole(), headers=headers)
    return cached_response(request, row, "page", whole, state=state)


@require_safe
def event_file(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    def make() -> tuple[bytes, str]:
        take_turn(request)
        event = public_event(slug)
        if name == IMAGE and event.standings:
            return standings_image(event), "image/png"
        return data_file(event, name)

    response = cached_response(request, served_event(slug), "", make)
    disposition = content_disposition_header(name != IMAGE, f"{slug}-{name}")
    response["Content-Disposition"] = disposition or ""
    return response


@require_safe
@embeddable
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    """`?top=8` shortens the table, and `?theme=dark` or `light` matches the page around it."""
    asked = request.GET.get("top", "")[:4]
    top = int(asked) or None if asked.isdecimal() else None
    theme = request.GET.get("theme") if request.GET.get("theme") in ("light", "dark") else ""
    template = "table" if "HX-Request" in request.headers else "page"

    def make() -> tuple[bytes, str]:
        if (top or 0) > SHORT_TABLE:  # Each length is kept apart, and a visitor may ask for any.
            take_turn(request)
        event = public_event(slug)
        links = Links(event)
        context = {
            "event": event,
            "links": links,
            "columns": columns(event),
            "tables": standing_tables(event, links, top),
            "theme": theme,
            "source": f"{request.path}?top={top or 0}",
        }
        page = render_to_string(f"standings/event/embed_{template}.html", context, request)
        return page.encode(), HTML

    return cached_response(request, served_event(slug), f"{template} {top} {theme}", make)
