"""The Celery app. Tasks go to the `check` queue, unless `CELERY_TASK_ROUTES` names another."""

import logging
import os
from functools import partial
from typing import Any

from celery import Celery, signals
from django.conf import settings

from runewars_core.site.environment import SETTINGS_MODULE
from runewars_core.site.redis_client import attempt

os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE)
logger = logging.getLogger("runewars.tasks")


class App(Celery):
    def send_task(self, *args: Any, **options: Any) -> Any:
        """While the broker is down, `delay` returns None. Work is a row, which a sweep finds."""
        send = partial(super().send_task, *args, **options)
        return attempt(send, lambda: None) if settings.REDIS_URL else send()


def make_app() -> Celery:
    made = App("runewars", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app()
app.set_default()


@signals.setup_logging.connect
def _keep_our_logging(**_: object) -> None:
    """Celery leaves logging alone when this signal has a receiver."""


@signals.task_postrun.connect
def _log_task(task: Any, state: str, **_: object) -> None:
    if task.name != "sweep":
        logger.info("task", extra={"fields": {"task": task.name, "state": state}})
