import click

from frontend.cli.broker import run_celery


@click.command()
@click.argument("queue", type=click.Choice(["check", "render"]))
@click.option("--concurrency", default=1, type=click.IntRange(1), help="Tasks to run at once.")
def command(queue: str, concurrency: int) -> None:
    """Run the tasks of QUEUE, through Redis. Each queue needs at least one worker."""
    # It takes from its two queues in turn, so a check waits for one post or mail at most.
    queues = "check,send" if queue == "check" else queue
    run_celery(
        "worker",
        f"--queues={queues}",
        f"--hostname={queue}@%h",
        f"--concurrency={concurrency}",
        "--without-gossip",
        "--without-mingle",
        "--without-heartbeat",
    )
