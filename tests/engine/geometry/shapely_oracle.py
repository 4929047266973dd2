"""Moves and sight lines found by sampling with Shapely: the oracle, and the benchmarks' peer.

It reads only what a body was built from (pose, cells, points), and calls none of the geometry.
"""

import math

import numpy as np
import shapely
from shapely import affinity

from runewars_core.engine.geometry import Pose, Template, outline_body
from tests.engine.geometry.bodies import MEASURES, T, unit

TURNED = {"front": 0, "left": 90, "rear": 180, "right": 270}


def placed(shape, pose):
    return affinity.translate(affinity.rotate(shape, pose.facing - 90, (0, 0)), pose.x, pose.y)


def own_trays(body):
    half = sum(rank == 0 for _, rank in body.cells) * T / 2
    return [
        shapely.box(f * T - half, -(r + 1) * T, (f + 1) * T - half, -r * T) for f, r in body.cells
    ]


def own_shape(body):
    if body.cells:
        return shapely.union_all(own_trays(body)).simplify(0)
    return shapely.Polygon(body.shape.outline)


def polygon(body):
    return placed(own_shape(body), body.pose)


def along(body, template, fractions):
    """The unit's polygon at each fraction of the template."""
    upright = affinity.rotate(own_shape(body), -TURNED[template.direction], (0, 0))
    left, _, right, top = upright.bounds
    points = shapely.get_coordinates(upright) @ [1, 1j]
    fractions = np.asarray(fractions)[:, None]
    if template.kind == "straight":
        moved = points + 1j * fractions * MEASURES.straight[template.speed - 1]
    else:
        radius = getattr(MEASURES, f"{template.kind}_radii")[template.speed - 1]
        angle = math.radians(getattr(MEASURES, f"{template.kind}_angle"))
        x, angle = (left - radius, angle) if template.side == "left" else (right + radius, -angle)
        moved = (points - complex(x, top)) * np.exp(1j * angle * fractions) + complex(x, top)
    turn = math.radians(body.pose.facing - 90 + TURNED[template.direction])
    moved = moved * np.exp(1j * turn) + complex(body.pose.x, body.pose.y)
    return shapely.polygons(np.stack([moved.real, moved.imag], axis=-1))


def sampled_sight(body, target, blockers, samples=25, margin=0.0):
    """The shortest of a grid of lines that stay `margin` from every blocker, or None."""
    half = own_shape(body).bounds[2]
    far = 5000
    arc = shapely.Polygon([(-half, 0), (half, 0), (half + far, far), (-half - far, far)])
    seen = polygon(target).boundary.intersection(placed(arc, body.pose))
    if seen.is_empty:
        return None
    front = placed(shapely.LineString([(-half, 0), (half, 0)]), body.pose)
    starts = shapely.get_coordinates(front.segmentize(front.length / samples))
    ends = shapely.get_coordinates(seen.segmentize(max(seen.length / samples / 3, 0.01)))
    lines = shapely.linestrings(
        np.stack([np.repeat(starts, len(ends), 0), np.tile(ends, (len(starts), 1))], axis=1)
    )
    for blocker in blockers:
        shape = polygon(blocker).buffer(margin, join_style="mitre")
        shapely.prepare(shape)
        lines = lines[~shapely.intersects(shape, lines)]
    return float(shapely.length(lines).min()) if len(lines) else None


def random_unit(rng, x, y):
    wide = rng.randint(1, 4)
    partial = rng.sample(range(wide), rng.randrange(wide)) if rng.random() < 0.5 else ()
    facing = rng.choice([rng.randrange(0, 360, 45), round(rng.uniform(0, 360), 3)])
    return unit(round(x, 3), round(y, 3), facing, wide, rng.randint(1, 2), sorted(partial))


def random_terrain(rng, x, y):
    """A star, which is nearly always concave."""
    corners = rng.randint(5, 9)
    spokes = [(rng.uniform(20, 110), math.tau * i / corners) for i in range(corners)]
    points = tuple((radius * math.cos(angle), radius * math.sin(angle)) for radius, angle in spokes)
    return outline_body(points, Pose(x, y, rng.uniform(0, 360)))


def scatter(rng, around, count, spread, avoiding=()):
    """Units and terrain near a point, clear of each other and of `avoiding`."""
    bodies, taken = [], [polygon(body) for body in avoiding]
    for _ in range(count * 4):
        make = random_unit if rng.random() < 0.6 else random_terrain
        body = make(rng, *(middle + rng.uniform(-spread, spread) for middle in around))
        if len(bodies) < count and not shapely.dwithin(polygon(body), taken, 1).any():
            bodies.append(body)
            taken.append(polygon(body))
    return bodies


def random_template(rng):
    kind, top = rng.choice([("straight", 4), ("turn", 3), ("wheel", 2)])
    side = None if kind == "straight" else rng.choice(["left", "right"])
    return Template(kind, rng.randint(1, top), rng.choice(["front", *TURNED]), side)
