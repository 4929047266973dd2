"""Periodic work, such as queueing again a job that was lost.

An app marks a function in its `tasks.py` with `@sweep`. Beat, or the embedded worker, runs them
all at start and then every `SWEEP_SECONDS`. A sweep must be quick and safe to run twice.
"""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from django.core.cache import cache
from django.utils.module_loading import autodiscover_modules

Sweep = TypeVar("Sweep", bound=Callable[[], object])
logger = logging.getLogger(__name__)

LAST_SWEEP = "last-sweep"
_sweeps: list[Callable[[], object]] = []


def sweep(function: Sweep) -> Sweep:
    _sweeps.append(function)
    return function


def run_sweeps() -> None:
    autodiscover_modules("tasks")
    for function in _sweeps:
        try:
            function()
        except Exception:
            logger.exception("The sweep %r failed", function)
    cache.set(LAST_SWEEP, time.time(), None)
