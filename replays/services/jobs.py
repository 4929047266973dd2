"""Jobs: queueing them, running them once, and finding those that were lost."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from time import monotonic
from typing import Any

from celery import current_app
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from replays import checking
from replays.access import Access
from replays.languages import in_each_language
from replays.models import Job, StoredGame
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.site import live
from runewars_core.site.refusals import Conflict, as_refusal

logger = logging.getLogger(__name__)

RESEND_AFTER = timedelta(seconds=60)  # a queued job may have missed the broker
SILENT_AFTER = timedelta(minutes=2)  # a running one may have lost its worker
MOST_LOSSES = 3
RECHECKS_A_SWEEP = 20  # so that a game that has just ended does not wait behind a whole library
REPORT_SECONDS = 0.5
TASKS = {Job.Kind.CHECK: "replays.check_game", Job.Kind.RENDER: "replays.render_game"}

Progress = Callable[[float], None]
Work = Callable[[Job, Progress], dict[str, Any]]


class Failure(Exception):
    """A job cannot be done, for a reason that is worded when called."""

    def __init__(self, reason: Callable[[], str]) -> None:
        self.reason = reason


def channel(game: StoredGame) -> str:
    """Apart from the game's own, so that a render's progress does not disturb its players."""
    return f"{game.channel}:jobs"


def send(job: Job) -> None:
    """After the commit. A broker that is down fails nothing: the sweep sends it again."""
    transaction.on_commit(partial(_send, job.kind, job.pk), robust=True)


def _send(kind: str, job_id: int) -> None:
    import replays.tasks  # noqa: F401 (it imports this module, and registers the tasks)

    queue = partial(current_app.tasks[TASKS[Job.Kind(kind)]].delay, job_id)
    if not settings.REDIS_URL:
        queue()
        return
    from runewars_core.site.redis_client import attempt

    # While Redis is known not to answer, asking it would only keep the request waiting.
    attempt(queue, lambda: None)


def requeue(job: Job) -> None:
    """Run a finished or failed job again."""
    fresh = {"status": Job.Status.QUEUED, "progress": 0, "lost": 0, "failure": {}, "file": ""}
    if Job.objects.filter(pk=job.pk, status__in=[Job.Status.DONE, Job.Status.FAILED]).update(
        touched_at=timezone.now(), **fresh
    ):
        send(job)
        live.publish(channel(job.game))
    job.refresh_from_db()


def queue_check(game: StoredGame) -> Job:
    job, made = game.jobs.get_or_create(kind=Job.Kind.CHECK, content_key=checking.check_key(game))
    if made:
        send(job)
    else:
        requeue(job)
    return job


@transaction.atomic
def check_again(*, access: Access) -> Job:
    """Anyone may retry a check that could not be run. Only a manager repeats one that was."""
    game = access.game
    if not (game.finished or game.uploaded):
        raise Conflict(_("A game is checked once it is over."))
    if game.verdict:
        access.require_manager()
    return queue_check(game)


@transaction.atomic
def recheck(*, games: Iterable[StoredGame]) -> int:
    """Check games again, as after a rules fix. Those still being played are left out."""
    return len([queue_check(game) for game in games if game.finished or game.uploaded])


def recheck_outdated() -> None:
    """Check again, some at a time, what an earlier release checked."""
    outdated = StoredGame.objects.exclude(check_status="").exclude(check_rules=RULES_VERSION)
    for game in outdated.order_by("-played_at")[:RECHECKS_A_SWEEP]:
        with transaction.atomic():
            if outdated.filter(pk=game.pk).update(check_status=""):
                queue_check(game)


def run(job_id: int, work: Work) -> None:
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
        live.publish(channel(job.game))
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
    if isinstance(error, Failure):
        return error.reason
    if refusal := as_refusal(error):
        return lambda: (as_refusal(error) or refusal).message
    logger.error("A job failed", exc_info=error)
    message = type(error).__name__
    return lambda: _("The worker met an unexpected error (%(error)s).") % {"error": message}


def check(job: Job, progress: Progress) -> dict[str, Any]:
    if job.content_key != checking.check_key(job.game):
        raise Failure(lambda: _("The game has changed since this was asked for."))
    return {"report": checking.check(job.game)}


def _mark_checked(game: StoredGame, report: dict[str, Any]) -> None:
    StoredGame.objects.filter(pk=game.pk, length=game.length).update(
        check_status=report["status"],
        check_rules=report["rules"],
        qualifications=report["qualifications"],
        other_cards=bool(report["card_differences"]),
    )
    live.publish(game.channel)


def resend_lost() -> None:
    now = timezone.now()
    silent = Job.objects.filter(status=Job.Status.RUNNING, touched_at__lt=now - SILENT_AFTER)
    if silent.exists():
        reason = in_each_language(lambda: _("The worker stopped each time that it tried this."))
        silent.filter(lost__gte=MOST_LOSSES - 1).update(status=Job.Status.FAILED, failure=reason)
        silent.update(status=Job.Status.QUEUED, progress=0, lost=F("lost") + 1)
    waiting = Job.objects.filter(status=Job.Status.QUEUED, touched_at__lt=now - RESEND_AFTER)
    for job in waiting.order_by("touched_at").only("kind")[:200]:
        _send(job.kind, job.pk)
        waiting.filter(pk=job.pk).update(touched_at=now)


def delete_files(names: Iterable[str]) -> None:
    """Those that no job uses: two games with the same content share a file."""
    for name in names:
        if not Job.objects.filter(file=name).exists():
            with suppress(PermissionError):  # Windows keeps a file that is being downloaded.
                default_storage.delete(name)
