"""How many decisions a second the engine makes, with their options listed, in 200-point games."""

from pathlib import Path

from tests.benchmarks.measure import Row
from tests.benchmarks.released import ROOT, released_source, run_with

GAMES, TURNS = 20, 3


def rate(source):
    script = Path(__file__).with_name("timed_decisions.py")
    decisions, seconds = map(float, run_with(source, script, GAMES).split())
    return decisions / seconds


def rows():
    with released_source() as release:
        turns = [(rate(ROOT), rate(release)) for _ in range(TURNS)]
    ours, peer = map(max, zip(*turns, strict=True))
    yield Row(
        work="decisions a second, with their options listed",
        target="twice release 0.1.0's",
        ours=f"{ours:,.0f}",
        peer=f"release 0.1.0 {peer:,.0f}",
        met=ours >= 2 * peer,
    )
