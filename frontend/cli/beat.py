import click

from frontend.cli.broker import run_celery


@click.command()
def command() -> None:
    """Start the periodic sweeps, which queue lost jobs again. A site needs exactly one."""
    # The one schedule is in the settings, so there is no file of past runs to keep or to damage.
    run_celery("beat", "--scheduler=celery.beat:Scheduler")
