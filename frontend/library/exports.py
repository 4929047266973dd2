"""A game's file, its pictures, and what the workers make from it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from frontend.library.forms import RenderForm
from frontend.site.view_helpers import asked_moment, page, posted
from replays import downloads, rendering, selectors, services
from replays.access import Access, access_of
from replays.models import Job
from replays.rendering import ANIMATIONS, FORMS, STILLS, Form
from replays.selectors import Moments
from runewars_core.site.refusals import refusals_on
from runewars_core.site.web.rate_limits import throttle

PICTURES: dict[str, Form] = {
    "preview.png": "preview",
    "thumbnail.png": "thumbnail",
    "board.png": "png",
    "board.svg": "svg",
}


@page
def exports(request: HttpRequest, public_id: str) -> HttpResponse:
    access, form = access_of(request, public_id), RenderForm(posted(request))
    sent = {}  # a refused form keeps what was chosen
    if form.is_valid():
        sent = dict(form.cleaned_data)
        with refusals_on(form):
            throttle(request, "render")
            services.request_render(access=access, **form.cleaned_data)
            return redirect(request.get_full_path())
    moments, asked = Moments(access), asked_moment(request)
    made = selectors.renders_of(access).filter(requested=True)
    start, end = moments.clip_at(asked)
    context = {
        "access": access,
        "game": access.game,
        "form": form,
        "channel": access.game.jobs_channel,
        "moments": moments.choices(asked),
        "at": min(sent.get("at") or asked or moments.last, moments.last),
        "clip": (sent.get("start") or start, sent.get("end") or end),
        "sent": sent,
        "jobs": [(job, FORMS[job.options["form"]], _span(job, moments)) for job in made],
    }
    return render(request, "library/exports.html", context, status=400 if form.errors else 200)


def _span(job: Job, moments: Moments) -> str:
    options, end = job.options, moments.label(job.options["end"])
    if options["form"] in ANIMATIONS:
        return f"{moments.label(options['start'])} → {end} · {options['width']} px"
    return f"{end} · {options['width']} px" if options["form"] in STILLS else ""


@page
def rendered(request: HttpRequest, public_id: str, render_id: str) -> HttpResponseBase:
    job = selectors.render_of(access_of(request, public_id), render_id)
    if request.method == "POST":
        throttle(request, "render")
        services.retry_render(job=job)
        return redirect("library:exports", public_id)
    return downloads.rendered_file(request, job, inline="show" in request.GET)


@require_safe
def download(request: HttpRequest, public_id: str) -> HttpResponse:
    return downloads.game_file(access_of(request, public_id))


def _only_photos(access: Access) -> str | None:
    """The address of the last photo of a game whose mat is empty."""
    photo = selectors.shared_photos(access.game).last()
    return photo.thumbnail_url if photo and not selectors.view_of(access).board.in_play() else None


@require_safe
def picture(request: HttpRequest, public_id: str, name: str) -> HttpResponse:
    if name not in PICTURES:
        raise Http404
    access, at = access_of(request, public_id), asked_moment(request)
    if name == "thumbnail.png" and (photo := _only_photos(access)):
        return redirect(photo)
    wanted = selectors.render_for(
        access, PICTURES[name], at=at and min(at, selectors.visible_length(access))
    )
    key = rendering.content_key(rendering.recording_of(access.game, wanted), wanted)
    response = get_conditional_response(request, etag=f'"{key}"')
    if response is None:
        throttle(request, "picture")
        data = services.picture(access.game, wanted, key, lambda: throttle(request, "new-picture"))
        response = HttpResponse(data, FORMS[wanted.form].content_type)
    response["ETag"], response["Cache-Control"] = f'"{key}"', downloads.CACHE_CONTROL
    return response
