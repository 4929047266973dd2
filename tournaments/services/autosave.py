"""Asking for the event file to be written. The flag is the job; a sweep finds the rest."""

from pathlib import Path

from django.conf import settings
from django.dispatch import Signal

from tournaments.models import Event

#: The event file is a layer above the services, so `receivers` queues its task.
autosave_asked = Signal()


def autosave_folder(event: Event) -> Path | None:
    return Path(event.autosave_folder) if event.autosave_folder else settings.AUTOSAVE_DIR


def ask_for_autosave(event: Event) -> None:
    if autosave_folder(event) and not event.simulated:
        event.autosave_due = True
        event.save(update_fields=["autosave_due"])
        autosave_asked.send(Event, event=event)
