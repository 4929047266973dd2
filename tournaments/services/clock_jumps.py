"""Noticing that the computer's clock was set while a round's clock ran by it."""

import sys
import threading
import time
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone

from tournaments.models import HistoryEntry, Round
from tournaments.services.transaction import announce, lock

#: Less than this is a clock being kept right, and is not worth a question.
SMALLEST_JUMP_SECONDS = 60


def steady_seconds() -> float:
    """A clock that nobody can set. It runs while a laptop sleeps, as the round does."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


class _Watch:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._lead: float | None = None

    def jump(self) -> int:
        """The seconds by which the clock was put forward since this was last asked."""
        with self._lock:
            lead = timezone.now().timestamp() - steady_seconds()
            jump = 0 if self._lead is None else round(lead - self._lead)
            self._lead = lead
        return jump if abs(jump) >= SMALLEST_JUMP_SECONDS else 0


_watch = _Watch()


def notice_clock_jump() -> bool:
    """Mark the running rounds if the clock has just jumped."""
    # With Redis there are several processes, and each would count the same jump.
    jump = 0 if settings.REDIS_URL else _watch.jump()
    if jump:
        for round in _running():
            _mark(round, jump)
    return bool(jump)


def notice_unwatched_jumps() -> None:
    """A clock put back while the site was stopped leaves the latest action in the future."""
    latest = HistoryEntry.objects.filter(event=OuterRef("event")).order_by("-id").values("at")
    now = timezone.now()
    ahead = (
        _running()
        .annotate(latest=Subquery(latest[:1]))
        .filter(clock_jump=0, latest__gt=now + timedelta(seconds=SMALLEST_JUMP_SECONDS))
    )
    for round in ahead:
        _mark(round, int((now - round.latest).total_seconds()))


def _running() -> QuerySet[Round]:
    later = Round.objects.filter(
        event=OuterRef("event"), number__gt=OuterRef("number"), published_at__isnull=False
    )
    return (
        Round.objects.filter(
            ~Exists(later), started_at__isnull=False, paused_at=None, event__finished_at=None
        )
        .filter(event__staged=False)
        .select_related("event")
    )


@transaction.atomic
def _mark(round: Round, jump: int) -> None:
    lock(round.event)
    # A clock that is put back and then right again leaves nothing to mend.
    total = round.clock_jump + jump
    unchanged = Round.objects.filter(pk=round.pk, started_at=round.started_at)
    if unchanged.update(clock_jump=total if abs(total) >= SMALLEST_JUMP_SECONDS else 0):
        announce(round.event)
