"""Running Celery's own programs, for `worker` and `beat`."""

import logging

from django.conf import settings

from frontend.cli.database import refuse_a_broken_site, start_django
from runewars_core.engine.errors import Unreadable
from runewars_core.site.jobs.celery import app


def run_celery(*arguments: str) -> None:
    start_django()

    if not settings.REDIS_URL:
        raise Unreadable("REDIS_URL is not set. Without Redis, `runewars serve` does this work.")
    refuse_a_broken_site()
    logging.captureWarnings(True)
    app.start(["--quiet", *arguments])
