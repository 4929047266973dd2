from celery import shared_task

from runewars_core.site.sweeps import run_sweeps


@shared_task(name="sweep", queue="check")
def sweep_all() -> None:
    run_sweeps()
