"""Each page that spans events, as the first request after a result, with 30 events and with 300."""

import json
from pathlib import Path

from django.conf import settings

from tests.benchmarks.measure import Row, duration
from tests.benchmarks.released import ROOT, released_source, run_with

FEW, MANY = 30, 300
WORK = {
    "latest": "any page after a result, with 300 events of 40 players",
    "oldest": "ratings, a season and the field after a correction in the oldest of 300 events",
}


def timed(source, turns):
    data = settings.DATA_DIR.with_name(f"{source.name}-pages")
    script = Path(__file__).with_name("timed_pages.py")
    return json.loads(run_with(source, script, data, turns, FEW, MANY))


def worst(few, many):
    """Whether the target is met, and the figures in words."""
    times = {path: found[0] for path, found in many.items() if found}
    ratios = {path: seconds / few[path][0] for path, seconds in times.items()}
    slowest, steepest = max(times, key=times.get), max(ratios, key=ratios.get)
    return times[slowest] < 0.15 and ratios[steepest] <= 2, (
        f"slowest of {len(times)} {duration(times[slowest])} (`{slowest}`); "
        f"at most {ratios[steepest]:.1f} times (`{steepest}`); "
        f"the season is {many['/seasons/{season}/'][1] / 1000:,.0f} kB"
    )


def rows():
    ours = timed(ROOT, 5)
    assert all(all(pages.values()) for size in ours for pages in size.values()), ours
    with released_source() as release:
        peer = timed(release, 1)
    for changed, work in WORK.items():
        met, figures = worst(*(size[changed] for size in ours))
        yield Row(
            work=work,
            target="under 150 ms; at most twice its time with 30",
            ours=figures,
            peer=f"release 0.1.0: {worst(*(size[changed] for size in peer))[1]}",
            met=met,
        )
