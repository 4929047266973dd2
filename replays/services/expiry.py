"""Clearing away what anyone can make and nobody needs: unplayed games and surplus renders."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from replays import store
from replays.access import site_access
from replays.keepers import at_no_table
from replays.models import Job, LogEntry, Pace, Seat, StoredGame
from replays.services import renders
from replays.services.game_settings import purge_game

UNPLAYED_LIFE = timedelta(days=7)
RENDER_BYTES = 10**9  # over the whole site
AT_ONCE = 100


def _unplayed() -> QuerySet[StoredGame]:
    """Anonymous games in which nobody has sent anything but, at most, a concession."""
    sent = LogEntry.objects.filter(game=OuterRef("pk"), key__isnull=False)
    played = sent.exclude(sequence=OuterRef("length"), game__ending="concession")
    cutoff, overdue = timezone.now() - UNPLAYED_LIFE, Q(pace=Pace.LIVE)
    for pace in Pace:  # The week begins once the time for a move has run out.
        overdue |= Q(pace=pace, played_at__lt=cutoff - pace.allowance)
    return StoredGame.objects.filter(
        overdue,
        ~Exists(played),
        ~Exists(Seat.objects.filter(game=OuterRef("pk"), user__isnull=False)),
        at_no_table(),
        expires=True,
        notes=None,
        reports=None,
        photos=None,
        played_at__lt=cutoff,
    )


def expire_unplayed_games() -> None:
    for game in _unplayed()[:AT_ONCE]:
        with transaction.atomic():
            store.row(game.public_id, locked=True)  # The first move may have just come.
            if _unplayed().filter(pk=game.pk).exists():
                purge_game(access=site_access(game))


def discard_surplus_renders() -> None:
    """The oldest go first. Each can be made again from its game."""
    made = Job.objects.filter(kind=Job.Kind.RENDER, status=Job.Status.DONE)
    surplus = made.aggregate(size=Sum("size", default=0))["size"] - RENDER_BYTES
    if surplus <= 0:
        return
    unwanted = []
    for job_id, size in made.order_by("touched_at").values_list("pk", "size")[: 10 * AT_ONCE]:
        if surplus > 0:
            unwanted.append(job_id)
            surplus -= size
    with transaction.atomic():
        renders.discard(made.filter(pk__in=unwanted))
