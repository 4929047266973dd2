"""A round turns over for a full room, and then every table reports, beside release 0.1.0.

docs/maintainers/testing.md lists the variables that run a part of it.
"""

import os
import resource
import sys
from contextlib import ExitStack

import httpx
import uvloop

from tests.benchmarks.load import setups
from tests.benchmarks.load.event_day import EventDay, Size
from tests.benchmarks.load.open_page import OpenPage, PlayerPage
from tests.benchmarks.load.released_pages import ReleasedPage, ReleasedPlayerPage
from tests.benchmarks.measure import Row, duration, percentile
from tests.benchmarks.released import ROOT, released_source
from tests.processes.concurrent_writers import Writer

SCALE = float(os.environ.get("LOAD_SCALE", 1))
SIZE = Size(*(max(2, round(full * SCALE)) for full in (256, 50, 1000, 60)))
SETUPS = {"serve": ("`serve`", setups.laptop), "server": ("a server", setups.server)}
STAFF = ("action", "desk", "projector")


def run(setup, source, *pages):
    with (
        setup(source) as site,
        httpx.Client(
            base_url=f"{site.address.origin}/api/v1/",
            headers={"Authorization": f"Bearer {site.token}"},
            verify=site.address.trust or True,
            trust_env=False,
            timeout=120,
        ) as api,
    ):
        outcome = uvloop.run(EventDay(site, Writer(api), SIZE, *pages).run())
    if os.environ.get("LOAD_DETAILS"):
        print(setup.__name__, source, outcome.cpu, *outcome.traffic.errors[:5], file=sys.stderr)
        for kind, seconds in outcome.traffic.seconds.items():
            figures = (f"p{n} {duration(percentile(seconds or [0], n))}" for n in (50, 95, 100))
            print(f"  {kind}: {len(seconds)},", ", ".join(figures), file=sys.stderr)
    return outcome


def p95(outcome, *kinds):
    return percentile([each for kind in kinds for each in outcome.traffic.seconds[kind]], 95)


def compared(where, ours, release):
    def row(work, target, figure, met):
        peer = f"release 0.1.0: {figure(release)}" if release else ""
        return Row(f"on {where}: {work}", target, figure(ours), peer, met)

    def timed(work, seconds, limit=None):
        target, met = (f"under {limit} s", seconds(ours) < limit) if limit else ("", None)
        return row(work, target, lambda outcome: duration(seconds(outcome)), met)

    def spent(work, seconds):
        met = release and seconds(ours) <= seconds(release) / 5
        target = "a fifth of the peer's"
        return row(f"server CPU {work}", target, lambda outcome: duration(seconds(outcome)), met)

    yield row(
        f"a round turns over for {2 * SIZE.tables} phones and {SIZE.viewers:,} viewers, and "
        f"{SIZE.tables} tables report in {SIZE.seconds} s during {SIZE.games} games",
        "no error, nothing lost",
        lambda outcome: f"{len(outcome.traffic.errors)} errors, {outcome.lost} lost",
        not ours.traffic.errors and not ours.lost,
    )
    yield timed("p95 of the staff's actions and pages", lambda outcome: p95(outcome, *STAFF), 0.25)
    yield timed("p95 of reports", lambda outcome: p95(outcome, "report"), 0.25)
    yield timed("p95 of moves", lambda outcome: p95(outcome, "move"))
    yield timed("until every phone shows its table", lambda outcome: outcome.tables_shown, 3)
    yield timed("until every viewer shows the last result", lambda each: each.last_result_shown)
    yield spent("for the round's turn", lambda outcome: outcome.cpu["turn_over"])
    yield spent("in all, with the reports and games", lambda outcome: sum(outcome.cpu.values()))
    yield row(
        "requests from phones when a draft is paired, and two players are swapped in it",
        "none",
        lambda outcome: f"{outcome.draft_requests:,}",
        not ours.draft_requests,
    )


def rows():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    chosen = os.environ.get("LOAD_SETUP")
    with ExitStack() as kept:
        source = os.environ.get("LOAD_RELEASE") != "0" and kept.enter_context(released_source())
        for where, setup in [SETUPS[chosen]] if chosen else SETUPS.values():
            ours = run(setup, ROOT, OpenPage, PlayerPage)
            release = run(setup, source, ReleasedPage, ReleasedPlayerPage) if source else None
            yield from compared(where, ours, release)
