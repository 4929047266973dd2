"""Asking for the coach's review, and trying a round again."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from replays import coaching, store
from replays.access import Access
from replays.models import BotLevel, Job, StoredGame
from replays.services import jobs
from replays.services.create import branch
from replays.services.locking import lock
from runewars_core.engine.coach.dialled_rounds import dialled_rounds
from runewars_core.site import live
from runewars_core.site.refusals import Invalid, TooMany

MOST_PENDING = 20  # over the whole site: files wait in the same queue


@transaction.atomic
def ask_coach(*, access: Access, before_queueing: Callable[[], None]) -> Job:
    """Anyone who can see the game may ask. A review is made once, and retried if it failed."""
    game = access.game
    lock(game)
    coaching.require_coachable(game)
    key, reviews = coaching.coach_key(game), game.jobs.filter(kind=Job.Kind.COACH)
    job = reviews.filter(content_key=key).first()
    if job and job.status != Job.Status.FAILED:
        return job
    waiting = [Job.Status.QUEUED, Job.Status.RUNNING]
    if Job.objects.filter(kind=Job.Kind.COACH, status__in=waiting).count() >= MOST_PENDING:
        raise TooMany(_("Too many games are waiting for the coach. Ask again in a few minutes."))
    before_queueing()
    if job:
        jobs.requeue(job)
        return job
    reviews.delete()
    job = game.jobs.create(kind=Job.Kind.COACH, content_key=key)
    jobs.send(job)
    live.publish(game.jobs_channel)
    return job


def try_again(*, access: Access, key: UUID, round: int, seat: int) -> StoredGame:
    """A branch against the hard bot, from before that round's dials were set."""
    coaching.require_coachable(access.game)
    rounds = dialled_rounds(store.load(access.game).entries)
    at = next((dialled.entry for dialled in rounds if dialled.board.round == round), None)
    if at is None:
        raise Invalid(_("No orders are on record for that round."), field="round")
    return branch(access=access, key=key, at=at, opponent="bot", seat=seat, level=BotLevel.HARD)
