"""Asking for the event file to be written. The flag is the job; a sweep finds the rest."""

from pathlib import Path

from django.conf import settings
from django.db import transaction

from runewars_core.site.jobs.celery import app
from tournaments.models import Event


def autosave_folder(event: Event) -> Path | None:
    return Path(event.autosave_folder) if event.autosave_folder else settings.AUTOSAVE_DIR


def ask_for_autosave(event: Event) -> None:
    if autosave_folder(event) and not event.simulated:
        event.autosave_due = True
        event.save(update_fields=["autosave_due"])
        # By name, as the task's module imports the services.
        task = app.signature("tournaments.tasks.autosave", args=(event.pk,))
        transaction.on_commit(lambda: task.delay(), robust=True)
