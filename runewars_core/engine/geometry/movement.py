"""Where a moving unit stops, and what stopped it (MOVE-5 to MOVE-7).

An obstacle blocks only if the unit would enter it by more than the contact tolerance, so a graze
passes (D5). The unit then stops where they first met, flush rather than a tolerance deep.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from math import dist, inf

from runewars_core.engine.catalogue.model import Measures
from runewars_core.engine.geometry.body import Body
from runewars_core.engine.geometry.contact import in_contact
from runewars_core.engine.geometry.convex import (
    HalfPlane,
    Motion,
    Piece,
    depth,
    first_overlap,
    lowest,
    nearest_on,
    wake,
)
from runewars_core.engine.geometry.pose import CONTACT_TOLERANCE, Area, Point, Pose
from runewars_core.engine.geometry.proximity import clear_of, overlaps, surely_beyond, touches
from runewars_core.engine.geometry.templates import Template, motion_of, pose_along
from runewars_core.engine.value import Value

MAT_EDGE = "table-edge"

# A little under the tolerance, so that the final pose is still legal once it is rounded.
_BLOCKING = CONTACT_TOLERANCE - 1e-3
_HAIR = 1e-7


class Stop(Value, frozen=True):
    """The end of a move. A bare corner on another unit's counts only if it stopped the move."""

    pose: Pose
    fraction: float  # of the template
    blocked: bool
    touching: tuple[str, ...]  # whatever stopped it comes first
    collided: tuple[str, ...]  # those of them that it did not touch at the start


def move(
    body: Body,
    template: Template,
    *,
    obstacles: Mapping[str, Body],
    allies: Collection[str],
    area: Area,
    measures: Measures,
    limit: float = 1.0,
) -> Stop:
    """Move a unit along a template, or `limit` of it. `allies` are keys of `obstacles`."""
    motion = motion_of(body, template, measures)
    near = _near_path(body, motion, limit, obstacles)
    return stop_among(
        body, motion, limit, tuple(near.items()), frozenset(near.keys() & allies), area
    )


@lru_cache(maxsize=1024)  # a path is wanted to offer it, to take it, and in each line of a search
def stop_among(
    body: Body,
    motion: Motion,
    limit: float,
    obstacles: tuple[tuple[str, Body], ...],
    allies: frozenset[str],
    area: Area,
) -> Stop:
    near = dict(obstacles)
    start, end_of_wake, reach = wake(body.centre, body.radius, motion, limit)
    borders = _borders_near(start, end_of_wake, reach, area)

    if not near and not borders and limit > 0:  # open ground
        return Stop(pose_along(body.pose, motion, limit), round(limit, 6) + 0.0, False, (), ())

    fraction, blocker = limit, None
    if (leaving := _leaving_mat(body, motion, borders, limit)) is not None:
        fraction, blocker = leaving, MAT_EDGE
    for name, other in near.items():
        if name not in allies:
            met = first_contact(body, motion, other.pieces, fraction, limit)
            if met is not None:
                fraction, blocker = met, name
    friends = {name: other for name, other in near.items() if name in allies}
    while ally := _ally_in_the_way(body, motion, friends, fraction, limit):
        fraction, blocker = ally
        del friends[blocker]

    end = body.at(pose_along(body.pose, motion, fraction) if fraction > 0 else body.pose)
    touching = [name for name, other in near.items() if name == blocker or in_contact(end, other)]
    collided = [name for name in touching if _newly_met(body, end, near[name])]
    if at_borders := [line for line in borders if _gap(end, line) <= CONTACT_TOLERANCE]:
        touching.append(MAT_EDGE)
        if any(_gap(body, line) > CONTACT_TOLERANCE for line in at_borders):
            collided.append(MAT_EDGE)
    return Stop(
        end.pose,
        round(fraction, 6) + 0.0,
        blocker is not None,
        tuple(sorted(touching, key=lambda name: name != blocker)),
        tuple(sorted(collided, key=lambda name: name != blocker)),
    )


def first_contact(
    body: Body, motion: Motion, pieces: Sequence[Piece], before: float = 1.0, limit: float = 1.0
) -> float | None:
    """When, earlier than `before`, the body first meets a piece that would block it by `limit`."""
    first = None
    for ours in body.pieces:
        start, end, reach = wake(ours.centre, ours.radius, motion, before)
        for theirs in pieces:
            if dist(theirs.centre, nearest_on(theirs.centre, start, end)) > reach + theirs.radius:
                continue
            slack = _HAIR
            met = first_overlap(ours, motion, theirs, slack, 0.0, before)
            if met == 0:  # going no deeper than it already stands is always allowed
                slack += max(0.0, depth(ours, theirs))
                met = first_overlap(ours, motion, theirs, slack, 0.0, before)
            if met is None:
                continue
            if first_overlap(ours, motion, theirs, max(_BLOCKING, slack), met, limit) is not None:
                first = before = met
    return first


def _near_path(
    body: Body, motion: Motion, limit: float, obstacles: Mapping[str, Body]
) -> dict[str, Body]:
    """The obstacles that it might meet, nearest first so that one hit rules out the rest."""
    start, end, reach = wake(body.centre, body.radius + 2 * CONTACT_TOLERANCE, motion, limit)
    furthest = dist(start, end) + reach
    near = [
        (apart, name)
        for name, other in obstacles.items()
        if (apart := dist(start, other.centre) - other.radius) <= furthest
        and dist(other.centre, nearest_on(other.centre, start, end)) <= reach + other.radius
        and not clear_of((start, end), other, reach)
    ]
    return {name: obstacles[name] for _, name in sorted(near)}


def _ally_in_the_way(
    body: Body, motion: Motion, allies: Mapping[str, Body], fraction: float, limit: float
) -> tuple[float, str] | None:
    """The furthest ally that a move this long may not pass (MOVE-7), and where it is first met.

    The furthest, because falling back to it may spare a nearer one its second tray.
    """
    found = []
    for name, ally in allies.items():
        met = first_contact(body, motion, ally.pieces, fraction, limit)
        if met is None:
            continue
        moments = (first_contact(body, motion, (t,), fraction, limit) for t in ally.tray_pieces)
        crossed = (moment for moment in moments if moment is not None)
        if (
            overlaps(body.at(pose_along(body.pose, motion, fraction)), ally)
            or len(list(islice(crossed, 2))) > 1
        ):
            found.append((met, name))
    return max(found, default=None)


def _borders(area: Area) -> tuple[HalfPlane, ...]:
    """The mat's edges, as lines with the floor on their inside."""
    return (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (-1.0, 0.0, -area[0]), (0.0, -1.0, -area[1])


def _borders_near(start: Point, end: Point, reach: float, area: Area) -> list[HalfPlane]:
    (x0, y0), (x1, y1) = start, end
    reach += 2 * CONTACT_TOLERANCE
    return [
        (nx, ny, offset)
        for nx, ny, offset in _borders(area)
        if nx * x0 + ny * y0 - offset <= reach or nx * x1 + ny * y1 - offset <= reach
    ]


def in_turning_circle(body: Body, obstacles: Iterable[Body]) -> list[Body]:
    """The obstacles that the body might touch as it turns on its centre."""
    reach = body.radius + 2 * CONTACT_TOLERANCE
    return [other for other in obstacles if not surely_beyond(body.centre, other, reach)]


def near_border(body: Body, area: Area) -> bool:
    """Whether the body might touch an edge of the mat, at some facing."""
    (x, y), reach = body.centre, body.radius + 2 * CONTACT_TOLERANCE
    return not (reach < x < area[0] - reach and reach < y < area[1] - reach)


def borders_touched(body: Body, area: Area) -> set[HalfPlane]:
    """The mat's edges that the body touches. Each of the four is an obstacle of its own."""
    near = _borders(area) if near_border(body, area) else ()
    return {line for line in near if _gap(body, line) <= CONTACT_TOLERANCE}


def _gap(body: Body, line: HalfPlane) -> float:
    nx, ny, offset = line
    return lowest(nx, ny, body.outline) - offset


def _leaving_mat(
    body: Body, motion: Motion, borders: Sequence[HalfPlane], limit: float
) -> float | None:
    first = inf
    for nx, ny, offset in borders:
        slack = max(0.0, -_gap(body, (nx, ny, offset))) + _HAIR
        deep = (nx, ny, offset - max(_BLOCKING, slack))
        if motion.outside_until(deep, body.outline, 0.0) < limit:
            first = min(first, motion.outside_until((nx, ny, offset - slack), body.outline, 0.0))
    return None if first == inf else max(first, 0.0)


def newly_touches(start: Body, end: Body, other: Body) -> bool:
    return touches(end, other) and _newly_met(start, end, other)


def _newly_met(start: Body, end: Body, other: Body) -> bool:
    # From corner to corner, coming edge to edge is new: that is how a unit closes in (Q11).
    return not touches(start, other) or (in_contact(end, other) and not in_contact(start, other))
