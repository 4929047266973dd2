"""Background work for events. Each task can run twice, and a sweep makes up for a lost one."""

import logging
from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import F, IntegerField, Q
from django.db.models.functions import Greatest
from django.utils import timezone

from replays.models.game import LONGEST_DELAY
from runewars_core.engine.errors import Unreadable
from runewars_core.site import live
from runewars_core.site.jobs.sweeps import sweep
from runewars_core.site.refusals import Refusal
from tournaments import eventfile, selectors, services
from tournaments.models import Entrant, Event, StageList, Table
from tournaments.services import staged_events
from tournaments.services.transaction import announce, lock

logger = logging.getLogger(__name__)


@shared_task
def autosave(event_id: int) -> None:
    """Write the event's file to its folder. A failure is shown on the desk and tried again."""
    event = Event.objects.filter(pk=event_id, autosave_due=True).first()
    folder = services.autosave_folder(event) if event else None
    if event is None or folder is None:
        return
    error = ""
    try:
        eventfile.save_to_folder(event, folder)
    except OSError as failure:
        error = f"{folder}: {failure.strerror or failure}"[:300]
    except Refusal as refusal:
        error = refusal.message[:300]
    except Unreadable as problem:
        error = str(problem)[:300]
    except Exception as failure:  # Whatever the cause, the desk must not go on saying "saved".
        logger.exception("The event file of %s could not be written", event.slug)
        error = type(failure).__name__
    written = event.revision
    with transaction.atomic():
        lock(event)
        if error and error == event.autosave_error:
            return
        event.autosave_error = error
        if not error:
            event.autosaved_at, event.autosave_due = timezone.now(), event.revision != written
            event.autosaved_revision = written + 1  # This announcement is no change to save.
        event.save()
        announce(event)


@sweep
def discard_abandoned_imports() -> None:
    staged_events.discard_abandoned()


@sweep
def autosave_what_is_due() -> None:
    """A round's turning points are saved at once; whatever else has happened, from here.

    It goes by revisions, since a laptop's clock may be put back.
    """
    saving = Event.objects.filter(simulated=False)
    if not settings.AUTOSAVE_DIR:
        saving = saving.exclude(autosave_folder="")
    changed = Q(revision__gt=F("autosaved_revision")) | Q(autosaved_revision=None, finished_at=None)
    # Read first, so that an idle site never asks for the write lock.
    if behind := list(saving.filter(changed, autosave_due=False).values_list("pk", flat=True)):
        Event.objects.filter(pk__in=behind).update(autosave_due=True)
    for event_id in saving.filter(autosave_due=True).values_list("pk", flat=True):
        autosave.delay(event_id)


@shared_task
def check_lists(event_id: int) -> None:
    if event := Event.objects.filter(pk=event_id).first():
        services.check_due_lists(event=event)


@sweep
def check_lists_that_were_missed() -> None:
    own = Entrant.objects.filter(list_due=True).values_list("event", flat=True)
    staged = StageList.objects.filter(list_due=True).values_list("stage__event", flat=True)
    for event_id in {*own, *staged}:
        check_lists.delay(event_id)


@sweep
def watch_the_clock() -> None:
    services.notice_clock_jump()
    services.notice_unwatched_jumps()


@sweep
def propose_what_was_missed() -> None:
    tables = Table.objects.filter(game__isnull=False, event__staged=False)
    for table in tables.exclude(game_proposed=F("game__finished")):
        services.propose_result(table=table)


@sweep
def wake_delayed_scores() -> None:
    """What the public may see of a delayed game grows with the clock, even when nobody moves."""
    now, slack = timezone.now(), 2 * settings.SWEEP_SECONDS
    recent = now - timedelta(seconds=LONGEST_DELAY + slack)
    delayed = (
        Table.objects.filter(result=None, game__played_at__gt=recent)
        .annotate(
            delay=Greatest(
                "game__spectator_delay", "event__spectator_delay", output_field=IntegerField()
            )
        )
        .filter(delay__gt=0)
        .values_list("event__slug", "game__played_at", "delay")
    )
    behind = {slug for slug, at, delay in delayed if (now - at).total_seconds() < delay + slack}
    live.publish(*(Event(slug=slug).scores_channel for slug in behind))


@sweep
def settle_overdue_fixtures() -> None:
    for event in Event.objects.filter(pk__in=selectors.lapsed_fixtures().values("event")):
        services.settle_overdue(event=event)
