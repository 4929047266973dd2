"""Where a unit's dials can take it, so that a pose traced from a photo can snap there."""

from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.geometry import Pose
from runewars_core.engine.reconstruct.plans import REFORM, dialled_plans
from runewars_core.engine.rules import space


def reachable_poses(board: Board, unit_id: str) -> tuple[Pose, ...]:
    """The ends of whole templates, alone or with a bonus move, on the mat and clear of terrain.

    Other units are ignored, since they may have moved first. Reforms, collisions and leaving
    terrain can end anywhere along a line, and so are not listed.
    """
    unit = board.units[unit_id]
    if not unit.in_play or unit.terrain:
        return ()
    pieces = [space.piece_body(board, piece) for piece in board.terrain.values()]
    poses: dict[tuple[int, int, int], Pose] = {}
    for steps in dialled_plans(board, unit):
        if REFORM in steps:
            continue
        body = space.trays_at(board, unit)
        for step in steps:
            template = step.template
            assert template is not None
            body = body.at(
                geometry.path_poses(body, template, board.catalogue.measures, steps=1)[1]
            )
        blocked = any(geometry.overlaps(body, piece) for piece in pieces)
        if geometry.on_mat(body, board.setup.area) and not blocked:
            pose = body.pose
            poses.setdefault((round(pose.x), round(pose.y), round(pose.facing)), pose)
    return tuple(poses.values())
