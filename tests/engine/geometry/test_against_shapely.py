"""Seeded scenes with partial ranks, concave terrain and starts in contact, judged by Shapely.

Set GEOMETRY_SCENES for a longer run.
"""

import os
import random
from collections import Counter

import numpy as np
import pytest
import shapely

from runewars_core.engine.geometry import (
    MAT_EDGE,
    aligned,
    contact_edges,
    disc_body,
    in_contact,
    line_of_sight,
    move,
    overlaps,
    snap_to,
    square_up,
    touches,
    touches_by,
    within,
)
from tests.engine.geometry.bodies import MEASURES, T
from tests.engine.geometry.shapely_oracle import (
    along,
    own_trays,
    placed,
    polygon,
    random_template,
    random_terrain,
    random_unit,
    sampled_sight,
    scatter,
)

SCENES = int(os.environ.get("GEOMETRY_SCENES", "120"))
AREA = (900.0, 900.0)
TABLE = shapely.box(0, 0, *AREA)
FLOOR = shapely.box(-900, -900, 1800, 1800).difference(TABLE)
# Overlaps between these depths are the tolerance's to decide, so the oracle leaves them alone.
SHALLOW, DEEP = 0.01, 0.11


def entered(shapes, obstacle, depth):
    return shapely.intersects(shapely.buffer(shapes, -depth, join_style="mitre"), obstacle)


def walks(allied=False):
    """Four moves a scene, each from where the last one stopped, so many start in contact."""
    for seed in range(SCENES):
        rng = random.Random(seed)
        body = random_unit(rng, rng.uniform(250, 650), rng.uniform(250, 650))
        others = dict(zip("abcde", scatter(rng, body.centre, 5, 330, [body]), strict=False))
        allies = [name for name, other in others.items() if allied and other.cells]
        for _ in range(4):
            template = random_template(rng)
            stop = move(
                body, template, obstacles=others, allies=allies, area=AREA, measures=MEASURES
            )
            yield seed, body, template, others, stop
            body = body.at(stop.pose)


@pytest.mark.rule("MOVE-5", "MOVE-6")
def test_a_move_is_clear_until_it_stops_and_stops_only_when_it_must():
    seen = Counter()
    for seed, body, template, others, stop in walks():
        shapes = {name: polygon(other) for name, other in others.items()} | {MAT_EDGE: FLOOR}
        path = along(body, template, np.linspace(0, stop.fraction, 60))
        end = polygon(body.at(stop.pose))
        assert path[-1].hausdorff_distance(end) < 0.002, seed
        assert not entered(path, shapely.union_all(list(shapes.values())), DEEP).any(), seed
        for name, shape in shapes.items():
            gap = end.distance(shape)
            if name in stop.touching:
                assert gap <= 0.1001, seed
            else:
                assert gap > 0.0999 or not in_contact(body.at(stop.pose), others[name]), seed
        if stop.blocked:
            onward = along(
                body, template, stop.fraction + np.geomspace(1e-5, 1 - stop.fraction, 60)
            )
            assert entered(onward, shapes[stop.touching[0]], SHALLOW).any(), seed
            assert end.distance(shapes[stop.touching[0]]) < 0.001, seed
        else:
            assert stop.fraction == 1, seed
        in_touch = any(path[0].distance(shape) < 0.1 for shape in shapes.values())
        seen[in_touch, stop.blocked] += 1
    assert len(seen) == 4
    assert min(seen.values()) > SCENES / 10


@pytest.mark.slow
@pytest.mark.rule("MOVE-7")
def test_a_move_crosses_at_most_one_tray_of_an_ally_and_never_ends_on_it():
    crossings = 0
    for seed, body, template, others, stop in walks(allied=True):
        path = along(body, template, np.linspace(0, stop.fraction, 40))
        path = shapely.buffer(path, -DEEP, join_style="mitre")
        for other in others.values():
            assert not path[-1].intersects(polygon(other)), seed
            if shapely.intersects(path, polygon(other)).any():
                assert other.cells, seed
                trays = [placed(tray, other.pose) for tray in own_trays(other)]
                assert sum(shapely.intersects(path, tray).any() for tray in trays) == 1, seed
                crossings += 1
    assert crossings


@pytest.mark.rule("ENG-2", "ENG-3")
def test_squaring_up_ends_flush_on_one_grid_and_overlaps_nothing():
    outcomes = 0
    for seed, start, template, others, stop in walks():
        body = start.at(stop.pose)
        for name in stop.collided:
            if name == MAT_EDGE or not (enemy := others[name]).cells:
                continue
            assert bool(contact_edges(body, enemy)) == bool(contact_edges(enemy, body)), seed
            rest = {key: other for key, other in others.items() if key != name}
            for pose in square_up(
                body, enemy, obstacles=rest, area=AREA, leading=template.direction
            ):
                after = body.at(pose)
                ours = [placed(tray, pose).centroid for tray in own_trays(after)]
                theirs = [placed(tray, enemy.pose).centroid for tray in own_trays(enemy)]
                assert abs(min(a.distance(b) for a in ours for b in theirs) - T) < 0.1, seed
                assert aligned(after, enemy), seed
                shapes = [FLOOR, *map(polygon, others.values())]
                assert not entered(polygon(after), shapes, DEEP).any(), seed
                outcomes += 1
    assert outcomes > SCENES / 4


@pytest.mark.slow
@pytest.mark.rule("LOS-1", "LOS-2", "LOS-3")
def test_a_sight_line_is_valid_and_no_sampled_line_is_shorter():
    seen = Counter()
    for seed in range(SCENES * 2):
        rng = random.Random(seed)
        body = random_unit(rng, 0, 0)
        for target in scatter(rng, body.pose.point(0, 450), 1, 200, [body]):
            blockers = scatter(rng, body.pose.point(0, 200), rng.randint(1, 4), 200, [body, target])
            if blockers and seed % 3 == 0:  # one of them touches the attacker
                pose = snap_to(body, blockers[0], rng.choice(["front", "left"]))
                if any(touches(body.at(pose), other) for other in (target, *blockers[1:])):
                    continue
                body = body.at(pose)
            found = line_of_sight(body, target, blockers=blockers, measures=MEASURES)
            sampled = sampled_sight(body, target, blockers, margin=0.001)
            if found is None:
                assert sampled is None, seed
                seen["hidden"] += 1
                continue
            assert sampled is None or found.length <= sampled + 0.002, seed
            line = shapely.LineString([found.start, found.end])
            assert not entered([polygon(other) for other in blockers], line, SHALLOW).any(), seed
            assert polygon(target).distance(shapely.Point(found.end)) < 0.001, seed
            half = body.width * T / 2
            (right, ahead), (across, out) = map(body.pose.local, (found.start, found.end))
            assert max(abs(ahead), abs(right) - half, abs(across) - half - out) < 0.003, seed
            direct = line_of_sight(body, target, blockers=[], measures=MEASURES)
            seen["direct" if direct.length == found.length else "round a corner"] += 1
    assert len(seen) == 3
    assert min(seen.values()) > SCENES / 10


@pytest.mark.rule("TER-11")
def test_a_snapped_unit_touches_by_its_edge_without_overlapping():
    for seed in range(SCENES):
        rng = random.Random(seed)
        body, edge = random_unit(rng, 0, 0), rng.choice(["front", "rear", "left", "right"])
        (target,) = scatter(rng, (0, 0), 1, 200)
        snapped = body.at(snap_to(body, target, edge))
        assert polygon(snapped).distance(polygon(target)) <= 0.1, seed
        assert not entered(polygon(snapped), polygon(target), DEEP), seed
        assert touches_by(snapped, target, edge), seed
        assert not overlaps(snapped, target), seed


def test_bodies_are_within_a_gap_exactly_when_their_polygons_are():
    rng = random.Random(0)

    def token(rng, x, y):
        return disc_body((x, y), 25.0)

    for _ in range(SCENES * 3):
        makers = rng.choices([random_unit, random_terrain, token], k=2)
        one, other = (make(rng, rng.uniform(0, 400), rng.uniform(0, 400)) for make in makers)
        apart = polygon(one).distance(polygon(other))
        for more in (0.01, 5, 60):
            assert within(one, other, apart + more)
            assert more > apart or not within(one, other, apart - more)
