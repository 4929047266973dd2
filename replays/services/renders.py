"""Rendered files: asking for one, and clearing old ones away."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

import msgspec
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from replays import rendering, workers
from replays.access import Access
from replays.models import Job, StoredGame
from replays.rendering import Form, Render
from replays.selectors import render_for
from replays.services import jobs
from runewars_core.site import live
from runewars_core.site.db.commits import after_commit
from runewars_core.site.refusals import TooMany

MOST_PENDING = 30
MOST_PENDING_A_GAME = 4
KEPT_A_GAME = 40
KEPT_FOR = timedelta(days=30)
_PENDING = [Job.Status.QUEUED, Job.Status.RUNNING]


def request_render(*, access: Access, form: Form, **options: Any) -> Job:
    """The job for this content: done at once if it was made before, and retried if it failed."""
    return _queue(access.game, render_for(access, form, **options), requested=True)


def retry_render(*, job: Job) -> Job:
    return _queue(job.game, msgspec.convert(job.options, Render), requested=True)


def picture(
    game: StoredGame, render: Render, key: str, before_drawing: Callable[[], None]
) -> bytes:
    """A still for someone who cannot wait for a worker, such as a chat app that shows a link."""
    job = game.jobs.filter(content_key=key).first()
    if job and job.file and default_storage.exists(job.file):
        with default_storage.open(job.file) as file:
            return bytes(file.read())
    before_drawing()
    if render.form in ("preview", "thumbnail") and game.finished and render.end == game.length:
        _queue(game, render, requested=False)  # it will be asked for again
    return rendering.draw(rendering.recording_of(game, render), render)


def draw_final_picture(game: StoredGame) -> None:
    _queue(game, Render("preview", settings.LANGUAGE_CODE, game.length), requested=False)


def _queue(game: StoredGame, render: Render, *, requested: bool) -> Job:
    key = rendering.content_key(rendering.recording_of(game, render), render)
    with transaction.atomic():
        job = game.jobs.filter(content_key=key).first()
        if job and (job.pending or (job.file and default_storage.exists(job.file))):
            return job
        if requested:
            _require_room(game)
        options = msgspec.to_builtins(render)
        job, made = game.jobs.get_or_create(
            content_key=key,
            defaults={"kind": Job.Kind.RENDER, "options": options, "requested": requested},
        )
        if made:
            jobs.send(job)
            live.publish(game.jobs_channel)
            done = game.jobs.filter(requested=True).exclude(status__in=_PENDING)
            oldest = list(done.order_by("-pk").values_list("pk", flat=True)[KEPT_A_GAME:])
            discard(Job.objects.filter(pk__in=oldest))
        else:
            jobs.requeue(job)
    return job


def _require_room(game: StoredGame) -> None:
    pending = list(
        Job.objects.filter(requested=True, status__in=_PENDING).values_list("game", flat=True)
    )
    if len(pending) >= MOST_PENDING or pending.count(game.pk) >= MOST_PENDING_A_GAME:
        raise TooMany(_("Too many files are waiting to be made. Ask again when one is ready."))


def discard(unwanted: QuerySet[Job]) -> None:
    files = [name for name in unwanted.values_list("file", flat=True) if name]
    unwanted.delete()
    after_commit(workers.delete_files, files)


def redraw(game: StoredGame) -> None:
    """After a name or the title has changed, no file may keep the old one."""
    discard(game.jobs.filter(kind=Job.Kind.RENDER))
    if game.finished:
        draw_final_picture(game)
    live.publish(game.jobs_channel)


def discard_noted(game: StoredGame) -> None:
    """No file may keep a note that its author, or the game's manager, has taken back."""
    discard(game.jobs.filter(kind=Job.Kind.RENDER, options__form="html"))
    live.publish(game.jobs_channel)


@transaction.atomic
def discard_old() -> None:
    """A job that is still to be done stays, however long the site was down."""
    old = Job.objects.filter(requested=True, touched_at__lt=timezone.now() - KEPT_FOR)
    discard(old.exclude(status__in=_PENDING))
