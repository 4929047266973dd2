"""Poses for a unit that is picked up and put down: reforms and leaving terrain (REF, TER-11)."""

from collections.abc import Iterator

import shapely

from runewars_core.engine.geometry.body import Body
from runewars_core.engine.geometry.contact import touches_by
from runewars_core.engine.geometry.convex import Slide
from runewars_core.engine.geometry.movement import first_contact
from runewars_core.engine.geometry.pose import (
    BEARING,
    Cell,
    Edge,
    Point,
    Pose,
    heading,
    pose_placing,
    rounded_pose,
)
from runewars_core.engine.geometry.proximity import overlaps
from runewars_core.engine.geometry.templates import pose_along


def pose_at(body: Body, centre: Point, facing: float) -> Pose:
    """The pose that puts the body's centre there."""
    return pose_placing(body.shape.centre, centre, facing)


def reformed(body: Body, facing: float, pivot: Cell | None = None) -> Pose:
    """The unit turned on its centre (REF-1), or on that of one tray (REF-3)."""
    if pivot is None:
        return pose_at(body, body.centre, facing)
    return pose_placing(body.own_tray_centre(pivot), body.tray_centre(pivot), facing)


def touching_poses(
    body: Body, target: Body, edges: tuple[Edge, ...], count: int = 24
) -> Iterator[Pose]:
    """Poses from `count` bearings round the target that touch it by each of those edges."""
    reach = body.radius + target.radius + 1
    for step in range(count):
        bearing = target.pose.facing + 360 * step / count
        dx, dy = heading(bearing)
        outside = target.centre[0] + dx * reach, target.centre[1] + dy * reach
        inward = Slide(-2 * dx * reach, -2 * dy * reach)
        for edge in edges:
            start = body.at(pose_at(body, outside, bearing + 180 - BEARING[edge]))
            met = first_contact(start, inward, target.pieces)
            if met is not None:
                yield pose_along(start.pose, inward, met)


def snap_to(body: Body, target: Body, edge: Edge) -> Pose | None:
    """The nearest pose, at the same facing, at which `touches_by` holds without an overlap."""
    if touches_by(body, target, edge) and not overlaps(body, target):
        return body.pose
    overlapping = _shifts_meeting([piece.points for piece in body.pieces], target)
    meeting = _shifts_meeting([(s.start, s.end) for s in body.sides if s.edge == edge], target)
    flush = overlapping.boundary.intersection(meeting.buffer(1e-4, join_style="mitre"))
    if flush.is_empty:
        return None
    dx, dy = shapely.shortest_line(flush, shapely.Point(0, 0)).coords[0]
    return rounded_pose(body.pose.x + dx, body.pose.y + dy, body.pose.facing)


def _shifts_meeting(
    parts: list[tuple[Point, ...]], target: Body
) -> shapely.geometry.base.BaseGeometry:
    """Every translation that brings one of the convex parts onto the target."""
    return shapely.union_all(
        [
            shapely.MultiPoint(
                [(x - u, y - v) for x, y in piece.points for u, v in part]
            ).convex_hull
            for part in parts
            for piece in target.pieces
        ]
    )
