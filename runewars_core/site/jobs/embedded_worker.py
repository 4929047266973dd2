"""Celery's workers and beat as threads, so that a laptop needs one process and no broker.

The queues live in memory and die with the process. Nothing is lost: a job is a row, and the
sweeps queue it again.
"""

import os
import threading
import time

from django.conf import settings
from django.db import close_old_connections

from runewars_core.site.jobs.celery import make_app
from runewars_core.site.jobs.sweeps import run_sweeps


def start_workers() -> None:
    """A thread for each queue, so that a slow render or a silent chat never holds up a check."""
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    for queue in settings.CELERY_TASK_QUEUES:
        # A worker chooses its queues on its app, so each needs an app of its own.
        worker = make_app().WorkController(
            hostname=f"{queue}@embedded",
            queues=[queue],
            pool="solo",
            concurrency=1,
            # With a limit, a worker that has no event loop idles 2 s between tasks.
            prefetch_multiplier=0,
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        threading.Thread(target=worker.start, name=queue, daemon=True).start()
    threading.Thread(target=_beat, name="beat", daemon=True).start()


def _beat() -> None:
    while True:
        run_sweeps()
        close_old_connections()
        time.sleep(settings.SWEEP_SECONDS)
