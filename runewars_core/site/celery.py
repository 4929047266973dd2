"""The Celery app. Tasks are `@shared_task(queue="check" | "render")` in an app's `tasks.py`."""

import os

from celery import Celery

from runewars_core.site.environment import SETTINGS_MODULE

os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE)

app = Celery("runewars")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()
