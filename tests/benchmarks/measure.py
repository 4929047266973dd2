"""What a benchmark is made of. A `bench_*.py` file defines `rows()`, which yields `Row`s."""

import math
import os
import time
import tracemalloc
from dataclasses import dataclass
from importlib import import_module

from frontend.cli.database import open_database as database
from frontend.cli.database import start_django

__all__ = ["Row", "best_of", "by_turns", "database", "duration", "peak_memory", "percentile"]


@dataclass(frozen=True)
class Row:
    work: str
    target: str
    ours: str
    peer: str = ""
    met: bool | None = None


def best_of(work, runs=5):
    """The shortest of several runs, in seconds: the others were disturbed by something else."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def by_turns(*works, turns, runs=1):
    """The best time of each. They take turns, so that a slow spell falls on all alike."""
    rounds = [[best_of(work, runs) for work in works] for _ in range(turns)]
    return [min(times) for times in zip(*rounds, strict=True)]


def peak_memory(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def percentile(values, percent):
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def rows_of(name, folder):
    """Run one benchmark file on an empty laptop installation in `folder`."""
    for variable in ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE"):
        os.environ.pop(variable, None)
    os.environ["RUNEWARS_DATA"] = f"{folder}/data"
    start_django()
    return list(import_module(f"tests.benchmarks.bench_{name}").rows())
