"""Movement templates, and the path that each gives a unit (MOVE-1 to MOVE-3).

On a curved template the leading edge stays square to it, so the unit turns rigidly about a point
on the line of that edge, one radius beyond its inner corner.
"""

from math import degrees, radians
from typing import Literal

from runewars_core.engine.catalogue.model import Measures
from runewars_core.engine.geometry.body import Body
from runewars_core.engine.geometry.convex import Motion, Slide, Swing
from runewars_core.engine.geometry.pose import BEARING, Edge, Pose, heading, rounded_pose
from runewars_core.engine.value import Value


class Template(Value, frozen=True):
    kind: Literal["straight", "turn", "wheel"]
    speed: int
    direction: Edge = "front"  # the leading edge
    side: Literal["left", "right"] | None = None  # of a curve, looking along the direction


def motion_of(body: Body, template: Template, measures: Measures) -> Motion:
    """The whole path. A speed with no template of its kind uses the highest (Q1)."""
    if template.speed < 1:
        return Slide(0.0, 0.0)
    dx, dy = heading(body.pose.facing + BEARING[template.direction])
    if template.kind == "straight":
        length = measures.straight[: template.speed][-1]
        return Slide(dx * length, dy * length)
    if template.side is None:
        raise ValueError(f"A {template.kind} template needs a side.")
    if template.kind == "turn":
        angle, radius = measures.turn_angle, measures.turn_radii[: template.speed][-1]
    else:
        angle, radius = measures.wheel_angle, measures.wheel_radii[: template.speed][-1]
    right, left = body.whole_edge(template.direction)
    if template.side == "left":
        return Swing(left[0] - dy * radius, left[1] + dx * radius, radians(angle))
    return Swing(right[0] + dy * radius, right[1] - dx * radius, -radians(angle))


def pose_along(pose: Pose, motion: Motion, fraction: float) -> Pose:
    turned = degrees(motion.radians) * fraction if isinstance(motion, Swing) else 0.0
    return rounded_pose(*motion.carry((pose.x, pose.y), fraction), pose.facing + turned)


def path_poses(
    body: Body, template: Template, measures: Measures, fraction: float = 1.0, steps: int = 12
) -> list[Pose]:
    """`steps` + 1 evenly spaced poses, from the start to that fraction of the template."""
    motion = motion_of(body, template, measures)
    return [pose_along(body.pose, motion, fraction * step / steps) for step in range(steps + 1)]
