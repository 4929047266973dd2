"""The check of a game, and its rendered files."""

from typing import cast

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from replays import selectors, services
from replays.access import user_of
from replays.api import structs
from replays.api.base import GameApi, answer, operation
from replays.downloads import rendered_file
from replays.models import Job, StoredGame
from runewars_core.site.web.absolute_urls import absolute_url
from runewars_core.site.web.rate_limits import throttle


def _check(game: StoredGame) -> structs.Check:
    job = selectors.check_job(game)
    status = cast("structs.JobStatus", job.status) if job else None
    return structs.Check(status, job.reason if job else "", selectors.report_of(game))


def _render(request: Request, job: Job) -> structs.RenderFacts:
    path = reverse("api-game-render-file", args=[job.game.public_id, job.content_key])
    url = absolute_url(request, path) if job.status == Job.Status.DONE else None
    form, status = job.options["form"], cast("structs.JobStatus", job.status)
    return structs.RenderFacts(
        job.content_key, form, status, job.progress, job.reason, job.size, url
    )


class CheckApi(GameApi):
    @operation("check", "The report of the check against the rules", structs.Check)
    def get(self, request: Request, public_id: str) -> HttpResponse:
        return answer(_check(self.access(public_id).game))

    @operation("check_again", "Check a game again", structs.Check, status=202)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        access = self.access(public_id)
        services.check_again(access=access)
        return answer(_check(access.game), 202)


class RechecksApi(GameApi):
    permission_classes = [IsAuthenticated]

    @operation("recheck", "Check many games again", structs.Queued, structs.Recheck, status=202)
    def post(self, request: Request) -> HttpResponse:
        throttle(request, "recheck-all")
        games = selectors.managed_by(user_of(request), self.body(structs.Recheck).games)
        return answer(structs.Queued(services.recheck(games=games)), 202)


class RendersApi(GameApi):
    @operation("renders", "The files made from a game", structs.Renders)
    def get(self, request: Request, public_id: str) -> HttpResponse:
        jobs = selectors.renders_of(self.access(public_id))
        return answer(structs.Renders([_render(request, job) for job in jobs]))

    @operation(
        "render",
        "Ask for a picture, an animation, a report or a viewer; again, to retry",
        structs.RenderFacts,
        structs.NewRender,
        status=202,
    )
    def post(self, request: Request, public_id: str) -> HttpResponse:
        throttle(request, "render")
        access, wanted = self.access(public_id), self.body(structs.NewRender).changes()
        return answer(_render(request, services.request_render(access=access, **wanted)), 202)


class OneRenderApi(GameApi):
    @operation("render_progress", "How far a render has got", structs.RenderFacts)
    def get(self, request: Request, public_id: str, render_id: str) -> HttpResponse:
        return answer(_render(request, selectors.render_of(self.access(public_id), render_id)))


class RenderedFileApi(GameApi):
    @operation(
        "render_file", "A rendered file", None, responses={(200, "*/*"): OpenApiTypes.BINARY}
    )
    def get(self, request: Request, public_id: str, render_id: str) -> HttpResponseBase:
        job = selectors.render_of(self.access(public_id), render_id)
        return rendered_file(request, job)
