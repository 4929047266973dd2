"""What a worker does for a job. Each task takes an id, and can run twice."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic
from typing import Any

import msgspec
from celery import shared_task
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from replays import checking, coaching, rendering
from replays.languages import in_each_language
from replays.models import Job, StoredGame
from replays.rendering import FORMS, Render
from runewars_core.site import live
from runewars_core.site.refusals import as_refusal

logger = logging.getLogger(__name__)

REPORT_SECONDS = 0.5
Progress = Callable[[float], None]


class JobFailed(Exception):
    """A job cannot be done, for a reason that is worded when called."""

    def __init__(self, reason: Callable[[], str]) -> None:
        self.reason = reason


@shared_task(name="replays.check_game")
def check_game(job_id: int) -> None:
    _run(job_id, _check)


@shared_task(name="replays.render_game")
def render_game(job_id: int) -> None:
    _run(job_id, _render)


@shared_task(name="replays.coach_game")
def coach_game(job_id: int) -> None:
    _run(job_id, _coach)


def _run(job_id: int, work: Callable[[Job, Progress], dict[str, Any]]) -> None:
    """Do a job unless another worker has it. `work` returns the fields to set."""
    queued = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED)
    if not queued.update(
        status=Job.Status.RUNNING, attempt=F("attempt") + 1, touched_at=timezone.now()
    ):
        return
    job = Job.objects.select_related("game").filter(pk=job_id).first()
    if job is None:
        return
    reported = monotonic()

    def write(**fields: Any) -> bool:
        ours = Job.objects.filter(pk=job.pk, attempt=job.attempt, status=Job.Status.RUNNING)
        written = ours.update(touched_at=timezone.now(), **fields)
        live.publish(job.game.jobs_channel)
        return bool(written)

    def progress(fraction: float) -> None:
        nonlocal reported
        if monotonic() - reported >= REPORT_SECONDS:
            reported = monotonic()
            write(progress=min(99, int(fraction * 100)))

    try:
        outcome = work(job, progress)
    except Exception as error:
        write(status=Job.Status.FAILED, failure=in_each_language(_reason(error)))
        return
    with transaction.atomic():
        kept = write(status=Job.Status.DONE, progress=100, **outcome)
        if kept and job.kind == Job.Kind.CHECK:
            _mark_checked(job.game, outcome["report"]["en"])
    if not kept and "file" in outcome:  # the game was purged meanwhile
        delete_files([outcome["file"]])


def _reason(error: Exception) -> Callable[[], str]:
    if isinstance(error, JobFailed):
        return error.reason
    if refusal := as_refusal(error):
        return lambda: (as_refusal(error) or refusal).message
    logger.error("A job failed", exc_info=error)
    message = type(error).__name__
    return lambda: _("The worker met an unexpected error (%(error)s).") % {"error": message}


def _check(job: Job, progress: Progress) -> dict[str, Any]:
    if job.content_key != checking.check_key(job.game):
        raise JobFailed(lambda: _("The game has changed since this was asked for."))
    return {"report": checking.check(job.game)}


def _coach(job: Job, progress: Progress) -> dict[str, Any]:
    if job.content_key != coaching.coach_key(job.game):
        raise JobFailed(lambda: _("The game has changed since this was asked for."))
    review = coaching.coach(job.game, progress)
    if review is None:
        raise JobFailed(coaching.unsound)
    found = msgspec.json.encode(review)
    return {"report": msgspec.json.decode(found), "size": len(found)}


def _mark_checked(game: StoredGame, report: dict[str, Any]) -> None:
    StoredGame.objects.filter(pk=game.pk, length=game.length, check_pack=game.check_pack_id).update(
        check_status=report["status"],
        check_rules=report["rules"],
        qualifications=report["qualifications"],
        other_cards=bool(report["card_differences"]),
    )
    live.publish(game.channel)


def _render(job: Job, progress: Progress) -> dict[str, Any]:
    wanted = msgspec.convert(job.options, Render)
    recording = rendering.recording_of(job.game, wanted)
    name = f"renders/{rendering.content_key(recording, wanted)}{FORMS[wanted.form].suffix}"
    # A file counts as made only once a job names it: a worker may have died while writing it.
    if not (Job.objects.filter(file=name).exists() and default_storage.exists(name)):
        data = rendering.draw(recording, wanted, progress)
        default_storage.delete(name)
        name = default_storage.save(name, ContentFile(data))
    return {"file": name, "size": default_storage.size(name)}


def delete_files(names: Iterable[str]) -> None:
    """Those that no job uses: two games with the same content share a file."""
    for name in names:
        if not Job.objects.filter(file=name).exists():
            with suppress(PermissionError):  # Windows keeps a file that is being downloaded.
                default_storage.delete(name)
