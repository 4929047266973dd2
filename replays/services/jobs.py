"""Jobs: queueing them, and finding those that were lost."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from replays import checking, workers
from replays.access import Access
from replays.languages import in_each_language
from replays.models import Job, StoredGame
from runewars_core.engine.rule_changes import RULES_VERSION
from runewars_core.site import live
from runewars_core.site.db.commits import after_commit
from runewars_core.site.refusals import Conflict

RESEND_AFTER = timedelta(seconds=60)  # a queued job may have missed the broker
SILENT_AFTER = timedelta(minutes=2)  # a running one may have lost its worker
MOST_LOSSES = 3
RECHECKS_A_SWEEP = 20  # so that a game that has just ended does not wait behind a whole library
_TASKS = {
    Job.Kind.CHECK.value: workers.check_game,
    Job.Kind.RENDER.value: workers.render_game,
    Job.Kind.COACH.value: workers.coach_game,
}


def send(job: Job) -> None:
    """After the commit. A broker that is down fails nothing: the sweep sends it again."""
    after_commit(_TASKS[job.kind].delay, job.pk)


def requeue(job: Job) -> None:
    """Run a finished or failed job again."""
    fresh = {"status": Job.Status.QUEUED, "progress": 0, "lost": 0, "failure": {}, "file": ""}
    if Job.objects.filter(pk=job.pk, status__in=[Job.Status.DONE, Job.Status.FAILED]).update(
        touched_at=timezone.now(), **fresh
    ):
        send(job)
        live.publish(job.game.jobs_channel)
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


def resend_lost() -> None:
    now = timezone.now()
    silent = Job.objects.filter(status=Job.Status.RUNNING, touched_at__lt=now - SILENT_AFTER)
    if silent.exists():
        reason = in_each_language(lambda: _("The worker stopped each time that it tried this."))
        silent.filter(lost__gte=MOST_LOSSES - 1).update(status=Job.Status.FAILED, failure=reason)
        silent.update(status=Job.Status.QUEUED, progress=0, lost=F("lost") + 1)
    waiting = Job.objects.filter(status=Job.Status.QUEUED, touched_at__lt=now - RESEND_AFTER)
    for job in waiting.order_by("touched_at").only("kind")[:200]:
        _TASKS[job.kind].delay(job.pk)
        waiting.filter(pk=job.pk).update(touched_at=now)
