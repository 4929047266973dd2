"""Where a unit ends when a recorder's account of its move differs from the engine's measurement."""

from typing import Literal

from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Option
from runewars_core.engine.geometry import Edge, Pose, Template
from runewars_core.engine.rules import space
from runewars_core.engine.rules.paths import travel
from runewars_core.engine.unit import Unit

TurnSide = Literal["", "left", "right"]
CLEARANCE = 10  # millimetres left between a charge that fell short and the enemy
STEPS_BACK = 40


def meets_enemy(board: Board, unit: Unit, path: Option) -> bool:
    shape = space.trays_at(board, unit, path.pose)
    strangers = [enemy for enemy in board.in_play(1 - unit.seat) if enemy.id not in unit.contacts]
    return any(geometry.touches(shape, space.body(board, enemy)) for enemy in strangers)


def short_of_enemies(board: Board, unit: Unit, path: Option) -> Pose:
    """The furthest place along the path that is clear of every enemy, or else its start."""
    assert path.template is not None
    shape, measures = space.trays_at(board, unit), board.catalogue.measures
    poses = geometry.path_poses(shape, path.template, measures, path.fraction, steps=STEPS_BACK)
    enemies = [space.body(board, enemy) for enemy in board.in_play(1 - unit.seat)]
    for pose in reversed(poses):
        if all(geometry.distance(shape.at(pose), enemy) >= CLEARANCE for enemy in enemies):
            return pose
    return poses[0]


def template_end(
    board: Board, unit: Unit, speed: int, direction: Edge, side: TurnSide, *, wheel: bool
) -> Pose:
    """The end of a move that the engine would not allow, and that the players made."""
    measures = board.catalogue.measures
    kind: Literal["straight", "turn", "wheel"] = "straight"
    highest = len(measures.straight)
    if side:
        kind = "wheel" if wheel else "turn"
        highest = len(measures.wheel_radii if wheel else measures.turn_radii)
    template = Template(kind, max(1, min(speed, highest)), direction, side or None)
    stop = travel(board, unit, template)
    if stop.fraction:
        return stop.pose
    return geometry.path_poses(space.trays_at(board, unit), template, measures, steps=1)[-1]
