"""Squaring up: pivot on the point of contact, then slide to the first alignment (ENG-2 to ENG-5).

As in a reform, only the end position has to be clear.
"""

from collections.abc import Iterable, Iterator, Mapping
from math import ceil, dist, floor

from runewars_core.engine.geometry.body import Body, EdgePart
from runewars_core.engine.geometry.contact import (
    Meeting,
    aligned,
    meetings,
    sides_swung_to,
    squareness,
)
from runewars_core.engine.geometry.convex import between, nearest_on
from runewars_core.engine.geometry.pose import (
    BEARING,
    CONTACT_TOLERANCE,
    Area,
    Edge,
    Point,
    Pose,
    pose_placing,
)
from runewars_core.engine.geometry.proximity import on_mat, overlaps


def square_up(
    body: Body,
    enemy: Body,
    *,
    obstacles: Mapping[str, Body] | Iterable[Body],
    area: Area,
    leading: Edge = "front",
) -> tuple[Pose, ...]:
    """The outcomes that the player picks among, the shortest slide first; none if it cannot.

    `obstacles` are all other bodies but these two. `leading` is the edge that the unit moved by.
    """
    if not enemy.cells:
        return ()
    if aligned(body, enemy):
        return (body.pose,)
    others = [enemy, *(obstacles.values() if isinstance(obstacles, Mapping) else obstacles)]

    def precedence(meeting: Meeting) -> tuple[bool, bool, bool]:
        trailing = all(side.edge != leading for side in meeting.ours)
        return meeting.kind != "flush", meeting.kind == "corners", trailing

    for meeting in sorted(meetings(body, enemy), key=precedence):
        outcomes = sorted(_outcomes(body, enemy, meeting, leading), key=lambda each: each[0])
        legal = [
            pose
            for pose in dict.fromkeys(pose for _, pose in outcomes)
            if on_mat(placed := body.at(pose), area)
            and not any(overlaps(placed, other) for other in others)
        ]
        if legal:
            return tuple(legal)
    return ()


def aligned_poses(body: Body, enemy: Body, edge: Edge) -> list[Pose]:
    """Every pose with the unit's front squared against that edge of the enemy."""
    front = body.sides[0]
    poses = dict.fromkeys(
        _against(body, front, enemy, side, step)
        for side in enemy.sides
        if side.edge == edge
        for step in _steps(front, side, body.tray)
    )
    return [pose for pose in poses if not overlaps(body.at(pose), enemy)]


def _outcomes(
    body: Body, enemy: Body, meeting: Meeting, leading: Edge
) -> Iterator[tuple[float, Pose]]:
    """Each way to square up from one meeting, with the length of its slide."""
    struck = meeting.theirs
    for theirs in struck if len(struck) == 1 else sides_swung_to(body, struck):
        ours = _side_to_square(meeting.ours, theirs, leading)
        # Once pivoted, the two sides run opposite ways through the point of contact.
        trays = (_along(theirs, meeting.start) + _along(ours, meeting.start)) / body.tray
        steps = {floor(trays), ceil(trays)}
        if abs(trays - round(trays)) * body.tray <= CONTACT_TOLERANCE:
            steps = {round(trays)}
        possible = _steps(ours, theirs, body.tray)
        if meeting.kind == "corners":  # no tray is alongside yet, so slide until one is
            steps = {min(max(round(trays), possible[0]), possible[-1])}
        for step in sorted(steps):
            if step in possible:  # never off the end of the enemy's edge (D10)
                yield round(abs(step - trays), 6), _against(body, ours, enemy, theirs, step)


def _side_to_square(ours: tuple[EdgePart, ...], theirs: EdgePart, leading: Edge) -> EdgePart:
    for side in ours:
        if side.edge == leading and squareness(side, theirs) > 0:
            return side
    return max(ours, key=lambda side: squareness(side, theirs))


def _along(side: EdgePart, point: Point) -> float:
    return dist(side.start, nearest_on(point, side.start, side.end))


def _steps(ours: EdgePart, theirs: EdgePart, tray: float) -> range:
    """How many trays along their side ours may start, so that a tray of each is face to face."""
    return range(1, round((dist(ours.start, ours.end) + dist(theirs.start, theirs.end)) / tray))


def _against(body: Body, ours: EdgePart, enemy: Body, theirs: EdgePart, step: int) -> Pose:
    facing = enemy.pose.facing + BEARING[theirs.edge] + 180 - BEARING[ours.edge]
    at = between(theirs.start, theirs.end, step * body.tray / dist(theirs.start, theirs.end))
    return pose_placing(body.pose.local(ours.start), at, facing)
