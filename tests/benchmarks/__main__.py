"""`python -m tests.benchmarks [NAME…]` runs the benchmarks and prints one Markdown table."""

import os
import platform
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import click

from tests.benchmarks.measure import rows_of

NAMES = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
VERDICTS = {True: "yes", False: "**no**", None: ""}


def measure(name):
    """One file's rows, in a process and a data folder of its own, with the real settings."""
    with (
        tempfile.TemporaryDirectory(prefix="runewars-bench-") as folder,
        ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool,
    ):
        return pool.submit(rows_of, name, folder).result()


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names):
    """Run NAMES, or every benchmark. The exit status is 1 if a target is missed."""
    machine = f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}"
    click.echo(f"{machine}, Python {platform.python_version()}\n")
    click.echo("| work | target | ours | peer | met |\n|---|---|---|---|---|")
    missed = False
    for name in names or NAMES:
        for row in measure(name):
            click.echo(
                f"| {row.work} | {row.target} | {row.ours} | {row.peer} | {VERDICTS[row.met]} |"
            )
            missed |= row.met is False
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
