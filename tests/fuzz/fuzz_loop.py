"""Trying a reader on seeded damage: a few seeds in CI, or for as long as FUZZ_SECONDS says.

An attempt may give a result or a clear refusal. Anything else fails, and so does a hang, which
is counted in processor time so that a busy machine cannot cause one.
"""

import itertools
import os
import signal
import time
import traceback
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest

from runewars_core.site.refusals import as_refusal

SECONDS = float(os.environ.get("FUZZ_SECONDS", 0))
FIRST = int(os.environ.get("FUZZ_FIRST", 0))
HANG_SECONDS = 20


class Hang(BaseException):
    """Not an Exception, so that no reader can swallow it."""


@contextmanager
def _watched():
    def stop(*_):
        raise Hang(f"over {HANG_SECONDS} s of work")

    if not hasattr(signal, "setitimer"):
        yield
        return
    earlier = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)


def _seeds(count):
    if not SECONDS:
        return range(FIRST, FIRST + count)
    end = time.monotonic() + SECONDS
    return itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(FIRST))


def fuzz(attempt, count):
    """`attempt(rng)` reads one damaged file, and may return a word for how far it got."""
    outcomes, failures, started = Counter(), {}, time.process_time()
    for seed in _seeds(count):
        try:
            with _watched():
                outcomes[attempt(Random(seed)) or "read"] += 1
        except (Exception, Hang) as error:
            refusal = as_refusal(error)
            if refusal and refusal.status < 500 and refusal.message:
                outcomes["refused"] += 1
                continue
            outcomes["failed"] += 1
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "site-packages" not in frame.filename]
            place = "".join(traceback.format_list(ours[-3:]))
            failures.setdefault(place, f"FUZZ_FIRST={seed}: {error!r:.300}\n{place}")
    print(f"\n{dict(outcomes)} in {time.process_time() - started:.0f} s of work")
    if failures:
        pytest.fail("\n".join(failures.values()), pytrace=False)
    assert outcomes["read"], "no file was sound enough to be read"
    assert outcomes["refused"], "no damage was noticed"


def assert_pages_open(client, addresses):
    for address in addresses:
        assert client.get(address, follow=True).status_code < 500, address
