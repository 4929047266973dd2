"""The game's geometry as pure functions, exact wherever it decides a rule.

It knows the measurements, and nothing of boards or cards. Watching a replay never calls it: the
poses and contacts that it finds are stored in the events.
"""

# ruff: noqa: F401

from runewars_core.engine.geometry.body import Body, disc_body, outline_body, unit_body
from runewars_core.engine.geometry.contact import (
    aligned,
    contact_edges,
    edge_threat,
    in_contact,
    touches_by,
)
from runewars_core.engine.geometry.movement import (
    MAT_EDGE,
    Stop,
    borders_touched,
    in_turning_circle,
    move,
    near_border,
    newly_touches,
)
from runewars_core.engine.geometry.placement import pose_at, reformed, snap_to, touching_poses
from runewars_core.engine.geometry.pose import (
    CONTACT_TOLERANCE,
    EDGES,
    Area,
    Cell,
    Edge,
    Point,
    Pose,
    heading,
    rounded_pose,
)
from runewars_core.engine.geometry.proximity import (
    distance,
    in_range,
    inside,
    near,
    on_mat,
    overlaps,
    range_band,
    surely_beyond,
    surely_within,
    touches,
    within,
)
from runewars_core.engine.geometry.sight import Sight, in_arc, line_of_sight
from runewars_core.engine.geometry.squaring import aligned_poses, square_up
from runewars_core.engine.geometry.templates import Template, path_poses
