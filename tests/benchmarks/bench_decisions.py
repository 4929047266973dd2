"""How many decisions a second the engine makes, with their options listed, in 200-point games."""

from pathlib import Path
from statistics import median

from django.conf import settings

from tests.benchmarks.measure import Row
from tests.benchmarks.released import ROOT, released_source, run_with

# A shared machine's speed drifts by a fifth from one turn to the next.
GAMES, TURNS = 20, 15


def rate(source):
    script = Path(__file__).with_name("timed_decisions.py")
    answers = settings.DATA_DIR.with_name(f"{source.name}-answers")
    decisions, seconds = map(float, run_with(source, script, GAMES, answers).split())
    return decisions / seconds


def rows():
    with released_source() as release:
        turns = [(rate(ROOT), rate(release)) for _ in range(TURNS)]
    ours, peer = map(median, zip(*turns, strict=True))
    ratios = [a / b for a, b in turns]
    yield Row(
        work="decisions a second, with their options listed",
        target="twice release 0.1.0's",
        ours=f"{ours:,.0f}; {min(ratios):.1f} to {max(ratios):.1f} times in single turns",
        peer=f"release 0.1.0 {peer:,.0f}",
        met=ours >= 2 * peer,
    )
