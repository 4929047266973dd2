"""Background work for events. Each task can run twice, and a sweep makes up for a lost one."""

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from runewars_core.site.sweeps import sweep
from tournaments import eventfile, services
from tournaments.models import Event, HistoryEntry, Table
from tournaments.services.writing import announce, lock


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
    written = event.revision
    with transaction.atomic():
        lock(event)
        if error and error == event.autosave_error:
            return
        event.autosave_error = error
        if not error:
            event.autosaved_at, event.autosave_due = timezone.now(), event.revision != written
        event.save()
        announce(event)


@sweep
def autosave_what_is_due() -> None:
    """A round's turning points are saved at once; whatever else has happened, from here."""
    saved = Event.objects.filter(finished_at=None, autosaved_at__isnull=False)
    if not settings.AUTOSAVE_DIR:
        saved = saved.exclude(autosave_folder="")
    since = HistoryEntry.objects.filter(event=OuterRef("pk"), at__gt=OuterRef("autosaved_at"))
    # Read first, so that an idle site never asks for the write lock.
    if behind := list(saved.filter(Exists(since), autosave_due=False).values_list("pk", flat=True)):
        Event.objects.filter(pk__in=behind).update(autosave_due=True)
    for event_id in Event.objects.filter(autosave_due=True).values_list("pk", flat=True):
        autosave.delay(event_id)


@sweep
def propose_what_was_missed() -> None:
    tables = Table.objects.filter(game__isnull=False).exclude(game_proposed=F("game__finished"))
    for table in tables:
        services.propose_result(table=table)
