"""Where two bodies meet, and which edges that counts as (ENG-1, ENG-4, ENG-11, ATK-8)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import dist
from typing import Literal, NamedTuple

import shapely

from runewars_core.engine.geometry.body import Body, EdgePart
from runewars_core.engine.geometry.convex import (
    between,
    from_outline,
    line_through,
    nearest_on,
    sides_of,
)
from runewars_core.engine.geometry.pose import CONTACT_TOLERANCE, EDGES, Edge, Point
from runewars_core.engine.geometry.proximity import clear_of, overlaps, touches

# A touch this near the end of a side is at its corner.
_CORNER = 3 * CONTACT_TOLERANCE
_PARALLEL = 1 - 1e-5  # the cosine of a quarter of a degree


class Meeting(NamedTuple):
    """One place where a unit meets another body, with the sides of each that are there.

    The kinds: side along side; the unit's corner on their side; their corner on the unit's side;
    corner to corner. A corner brings both its sides, in the order of the outline.
    """

    kind: Literal["flush", "our-corner", "their-corner", "corners"]
    ours: tuple[EdgePart, ...]
    theirs: tuple[EdgePart, ...]
    start: Point
    end: Point


@lru_cache(maxsize=1024)
def meetings(body: Body, other: Body) -> tuple[Meeting, ...]:
    """Everywhere that unit `body` meets `other`. Terrain's sides all count as its front (TER-9)."""
    if not touches(body, other):
        return ()
    ours: Sequence[EdgePart] = body.sides
    theirs = (
        other.sides if other.cells else [EdgePart("front", *s) for s in sides_of(other.outline)]
    )
    our_corners, their_corners = _corners(ours), _corners(theirs)
    ours, theirs = _sides_near(ours, other), _sides_near(theirs, body)
    found = [m for one in ours for another in theirs if (m := _flush(one, another))]
    flush = list(found)

    def is_new(point: Point) -> bool:
        return all(dist(point, nearest_on(point, m.start, m.end)) > 2 * _CORNER for m in flush)

    for corner in our_corners:
        point = corner[1].start
        if (side := _side_at(point, theirs)) and is_new(point):
            if facing := _corner_at(point, their_corners):
                found.append(Meeting("corners", corner, facing, point, point))
            else:
                found.append(Meeting("our-corner", corner, (side,), point, point))
    for corner in their_corners:
        point = corner[1].start
        if (side := _side_at(point, ours)) and is_new(point):
            if not (facing := _corner_at(point, our_corners)):
                found.append(Meeting("their-corner", (side,), corner, point, point))
            elif not any(m.ours == facing for m in found):
                found.append(Meeting("corners", facing, corner, point, point))
    return tuple(found)


def in_contact(a: Body, b: Body) -> bool:
    """Whether they touch, other than two units only corner to corner (Q11)."""
    if not touches(a, b):
        return False
    if not (a.cells and b.cells):
        return True
    return any(meeting.kind != "corners" for meeting in meetings(a, b)) or overlaps(a, b)


def touches_by(body: Body, other: Body, edge: Edge) -> bool:
    """Whether any part of that edge of the unit touches `other`, if only its corner (TER-11)."""
    sides = [(s.start, s.end) for s in body.sides if s.edge == edge]
    if all(clear_of(side, other, 2 * CONTACT_TOLERANCE) for side in sides):
        return False
    # Most that touch have a corner of one on a side of the other, which is quicker to see.
    for side in sides:
        gaps = chain(
            (dist(corner, nearest_on(corner, *side)) for corner in other.outline),
            (from_outline(end, other.outline) for end in side),
        )
        if any(gap < CONTACT_TOLERANCE / 2 for gap in gaps):
            return True
    return bool(shapely.dwithin(shapely.linestrings(sides), other.polygon, CONTACT_TOLERANCE).any())


def contact_edges(body: Body, other: Body) -> tuple[Edge, ...]:
    """The edges of unit `body` that `other` meets, the front first. A bare corner counts as one."""
    met = {edge for edge, _, _ in _stretches(body, other)}
    return tuple(edge for edge in EDGES if edge in met)


def edge_threat(body: Body, other: Body) -> int:
    """The unit's melee threat against `other`, by its best edge; 0 when not in contact (ATK-8)."""
    partial = [cell for cell in body.cells if cell[1] == body.ranks - 1]
    if len(partial) == body.width:
        partial = []
    step = -(body.ranks - 1) * body.tray  # where the last rank begins
    threat = 0
    for edge, start, end in _stretches(body, other):
        rearmost = min(body.pose.local(start)[1], body.pose.local(end)[1])
        at_partial = bool(partial) and rearmost < step - _CORNER
        if edge == "front":
            trays = body.width
        elif edge == "rear":
            trays = len(partial) if at_partial else body.width
        else:
            trays = body.ranks - 1 if partial and not at_partial else body.ranks
        threat = max(threat, trays)
    return threat


def aligned(body: Body, other: Body) -> bool:
    """Whether two units stand edge to edge with their tray seams on one grid (ENG-3)."""
    if not other.cells or not any(meeting.kind == "flush" for meeting in meetings(body, other)):
        return False
    half_width = other.width * other.tray / 2
    return all(
        abs(offset - round(offset / other.tray) * other.tray) <= CONTACT_TOLERANCE
        for right, ahead in map(other.pose.local, body.outline)
        for offset in (right + half_width, ahead)
    )


def sides_swung_to(body: Body, corner: tuple[EdgePart, ...]) -> tuple[EdgePart, ...]:
    """The side of an enemy's corner that the unit must square up on, or both on a tie (ENG-4)."""
    before, after = corner
    x, y = after.start
    # Along the corner's diagonal the two sides' normals weigh the same.
    (ax, ay), (bx, by) = normal(after), normal(before)
    lead = 0
    for tray in body.tray_pieces:
        across = [(ax - bx) * (px - x) + (ay - by) * (py - y) for px, py in tray.points]
        lead += (min(across) > -CONTACT_TOLERANCE) - (max(across) < CONTACT_TOLERANCE)
    return corner if lead == 0 else (after,) if lead > 0 else (before,)


def normal(side: EdgePart) -> Point:
    return line_through(side.start, side.end)[:2]


def squareness(one: EdgePart, another: EdgePart) -> float:
    """1 when the sides face each other squarely, 0 at a right angle."""
    (ax, ay), (bx, by) = normal(one), normal(another)
    return -(ax * bx + ay * by)


def _stretches(body: Body, other: Body) -> list[tuple[Edge, Point, Point]]:
    found = [
        (_edge_met(meeting, other), meeting.start, meeting.end)
        for meeting in meetings(body, other)
        if meeting.kind != "corners" or not other.cells
    ]
    if not found and overlaps(body, other):  # dragged there by a recorder
        side = min(body.sides, key=lambda s: dist(other.centre, between(s.start, s.end, 0.5)))
        return [side]
    return found


def _edge_met(meeting: Meeting, other: Body) -> Edge:
    if len(meeting.ours) == 1:
        return meeting.ours[0].edge
    theirs = meeting.theirs[0]
    squarest = max(meeting.ours, key=lambda side: round(squareness(side, theirs), 6))
    if other.cells and theirs.edge == "front" and squarest.edge != "front":
        struck = sides_swung_to(other, meeting.ours)
        if len(struck) == 1:
            return struck[0].edge
        return squarest.edge
    return "front" if any(side.edge == "front" for side in meeting.ours) else squarest.edge


def _sides_near(sides: Sequence[EdgePart], body: Body) -> list[EdgePart]:
    reach = body.radius + CONTACT_TOLERANCE
    return [s for s in sides if dist(body.centre, nearest_on(body.centre, s.start, s.end)) <= reach]


def _flush(ours: EdgePart, theirs: EdgePart) -> Meeting | None:
    (x0, y0), (x1, y1) = ours.start, ours.end
    (x2, y2), (x3, y3) = theirs.start, theirs.end
    length = dist(ours.start, ours.end)
    ux, uy = (x1 - x0) / length, (y1 - y0) / length
    if ux * (x2 - x3) + uy * (y2 - y3) < _PARALLEL * dist(theirs.start, theirs.end):
        return None
    low = max(0.0, ux * (x3 - x0) + uy * (y3 - y0))
    high = min(length, ux * (x2 - x0) + uy * (y2 - y0))
    if high - low <= _CORNER:
        return None
    ends = (x0 + ux * low, y0 + uy * low), (x0 + ux * high, y0 + uy * high)
    if all(_side_at(end, (theirs,)) for end in ends):
        return Meeting("flush", (ours,), (theirs,), *ends)
    return None


def _corners(sides: Sequence[EdgePart]) -> list[tuple[EdgePart, EdgePart]]:
    """The pairs of sides that meet at an outward corner."""
    return [
        (before, after)
        for before, after in zip((sides[-1], *sides[:-1]), sides, strict=True)
        if (before.end[0] - before.start[0]) * (after.end[1] - after.start[1])
        >= (before.end[1] - before.start[1]) * (after.end[0] - after.start[0])
    ]


def _side_at(point: Point, sides: Sequence[EdgePart]) -> EdgePart | None:
    for side in sides:
        if dist(point, nearest_on(point, side.start, side.end)) <= CONTACT_TOLERANCE + 1e-9:
            return side
    return None


def _corner_at(
    point: Point, corners: list[tuple[EdgePart, EdgePart]]
) -> tuple[EdgePart, EdgePart] | None:
    return next((pair for pair in corners if dist(point, pair[1].start) <= _CORNER), None)
