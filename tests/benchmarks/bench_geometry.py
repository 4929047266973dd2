"""One move and one line of sight on crowded tables, beside sampling the same with Shapely."""

import random
import time

import numpy as np
import shapely

from runewars_core.engine.geometry import line_of_sight, move
from runewars_core.engine.geometry.movement import stop_among
from runewars_core.engine.geometry.sight import shortest_sight
from tests.benchmarks.measure import Row, duration, percentile
from tests.engine.geometry.bodies import MEASURES
from tests.engine.geometry.shapely_oracle import along, random_template, random_unit, scatter

AREA = MEASURES.areas["standard"]
SCENES, BODIES = 500, 16


def scenes():
    """A unit amid units and concave terrain, packed into half of the table."""
    for seed in range(SCENES):
        rng = random.Random(seed)
        body = random_unit(rng, rng.uniform(700, 1100), rng.uniform(300, 600))
        others = scatter(rng, (900, 450), BODIES, 450, [body])
        yield body, random_template(rng), {str(n): other for n, other in enumerate(others)}


def solved_move(body, template, others):
    allies = [name for name in list(others)[::2] if others[name].cells]
    stop_among.cache_clear()
    return move(body, template, obstacles=others, allies=allies, area=AREA, measures=MEASURES)


def sampled_move(body, template, others):
    path = along(body, template, np.linspace(0, 1, 250))  # about a millimetre a step
    return shapely.STRtree(path).query([other.polygon for other in others.values()], "intersects")


def ends(body, others):
    target = min(others.values(), key=lambda o: abs(complex(*body.pose.local(o.centre)) - 400j))
    return target, [other for other in others.values() if other is not target]


def solved_sight(body, _template, others):
    target, blockers = ends(body, others)
    shortest_sight.cache_clear()
    return line_of_sight(body, target, blockers=blockers, measures=MEASURES)


def sampled_sight(body, _template, others):
    target, blockers = ends(body, others)
    starts = np.linspace(*body.whole_edge("front"), 20)
    rim = target.polygon.exterior
    points = shapely.get_coordinates(rim.segmentize(rim.length / 40))
    pairs = np.stack([np.repeat(starts, len(points), 0), np.tile(points, (20, 1))], axis=1)
    tree = shapely.STRtree(shapely.linestrings(pairs))
    return tree.query([other.polygon for other in blockers], "intersects")


def p99(work, cases):
    """Of each scene's best of three runs, which keeps other processes out of the figure."""

    def once(case):
        start = time.perf_counter()
        work(*case)
        return time.perf_counter() - start

    return percentile([min(once(case) for _ in range(3)) for case in cases], 99)


def rows():
    cases = list(scenes())
    for work, solved, sampled in (
        ("one move with collision", solved_move, sampled_move),
        ("one line of sight", solved_sight, sampled_sight),
    ):
        ours = p99(solved, cases)
        yield Row(
            work=work,
            target="p99 under 1 ms",
            ours=duration(ours),
            peer=f"Shapely sampling {duration(p99(sampled, cases))}",
            met=ours < 1e-3,
        )
