"""How often `likely_moves` is right in bots' games, and how long it takes over a round."""

import time
from collections import Counter
from math import dist

from runewars_core.engine.events import UnitMoved
from runewars_core.engine.geometry import path_poses
from runewars_core.engine.reconstruct import LikelyMoves, likely_moves
from runewars_core.engine.reconstruct.plans import dialled_plans
from runewars_core.engine.rules import space
from tests.benchmarks.measure import Row, duration, percentile
from tests.engine.reconstruct.bot_rounds import bot_events, marks, photographed_rounds

SEEDS = range(100)  # the weights were tuned on seeds 1000 to 1029


def nearest_templates(before, after):
    """The peer: of staying put and each template on the dials, whichever ends nearest."""
    guesses = {}
    for unit in before.in_play():
        end = after.units[unit.id].pose
        if end is None:
            continue
        body, ends = space.trays_at(before, unit), {None: unit.pose}
        for first, *later in dialled_plans(before, unit):
            if first.template and not later:
                ends[first] = path_poses(body, first.template, before.catalogue.measures, steps=1)[
                    1
                ]
        misses = {
            step: dist((pose.x, pose.y), (end.x, end.y))
            + abs((pose.facing - end.facing + 180) % 360 - 180)
            for step, pose in ends.items()
        }
        if step := min(misses, key=misses.get):
            guesses[unit.id] = LikelyMoves(
                (UnitMoved(unit.id, end, step.how, step.template),), None, 0, False, ()
            )
    return guesses


def marked(guess, rounds):
    tally, times = Counter(), []
    for round_ in rounds:
        start = time.process_time()
        guesses = guess(round_.before, round_.after)
        times.append(time.process_time() - start)
        tally += marks(round_, guesses)
    return tally, times


def rows():
    rounds = [each for seed in SEEDS for each in photographed_rounds(bot_events(seed), seed)]
    (ours, times), (peer, peer_times) = (
        marked(guess, rounds) for guess in (likely_moves, nearest_templates)
    )
    moved = ours["moved"]
    yield Row(
        work=f"name the moves of {moved:,} units in {len(SEEDS)} games",
        target="70% right",
        ours=(
            f"{ours['right'] / moved:.1%}; {ours['offered'] / moved:.1%} with the alternatives; "
            f"{ours['invented']} moves invented"
        ),
        peer=f"the nearest template {peer['right'] / moved:.1%}; {peer['invented']} invented",
        met=ours["right"] >= 0.7 * moved,
    )
    yield Row(
        work="call them sure",
        target="30% sure; 95% of those right",
        ours=f"{ours['sure'] / moved:.1%}; {ours['sure_and_right'] / ours['sure']:.1%}",
        met=ours["sure"] >= 0.3 * moved and ours["sure_and_right"] >= 0.95 * ours["sure"],
    )
    yield Row(
        work=f"a round's likely moves, over {len(rounds)} rounds",
        target="under 300 ms",
        ours=(
            f"median {duration(percentile(times, 50))}; p99 {duration(percentile(times, 99))}; "
            f"slowest {duration(max(times))}"
        ),
        peer=f"the nearest template, median {duration(percentile(peer_times, 50))}",
        met=max(times) < 0.3,
    )
