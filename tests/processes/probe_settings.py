"""Settings and tasks that show, by the files they leave, what each worker has done."""

import time

from celery import shared_task

from runewars_core.site.jobs.sweeps import sweep
from runewars_core.site.settings import *  # noqa: F403
from runewars_core.site.settings import DATA_DIR


@shared_task
def slow_render():
    (DATA_DIR / "rendering").touch()
    while not (DATA_DIR / "release").exists():
        time.sleep(0.05)
    (DATA_DIR / "rendered").touch()


@shared_task
def quick_check():
    (DATA_DIR / "checked").touch()


@sweep
def failing_sweep():
    if (DATA_DIR / "fail").exists():
        raise RuntimeError("This must not stop the next sweep")


@sweep
def queue_work():
    (quick_check if (DATA_DIR / "rendering").exists() else slow_render).delay()
