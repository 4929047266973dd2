"""Where a move along a template ends, and what stops it (MOVE-5 to MOVE-7)."""

from math import ceil, degrees, hypot, inf, radians

from runewars_core.engine import geometry
from runewars_core.engine.analysis.forecast.boxes import (
    GRAZE,
    Box,
    abut,
    on_mat,
    overlap,
    slide_until,
)
from runewars_core.engine.analysis.forecast.field import Field, Position
from runewars_core.engine.analysis.forecast.fighters import Fighter
from runewars_core.engine.geometry import Template
from runewars_core.engine.geometry.convex import Slide, Swing, wake
from runewars_core.engine.geometry.movement import first_contact
from runewars_core.engine.geometry.templates import motion_of

_STRIDE = 35  # millimetres between the places at which a curve is tried
_HALVINGS = 3


class Route:
    """One template from one place. It remembers each box that has stood in its way."""

    def __init__(self, field: Field, fighter: Fighter, start: Box, template: Template) -> None:
        self.fighter, self.start, self.template = fighter, start, template
        body = fighter.body(start)
        self.motion = motion = motion_of(body, template, field.board.catalogue.measures)
        (x, y), (u, v), reach = wake((start.x, start.y), start.radius, motion, 1.0)
        self._middle = (x + u) / 2, (y + v) / 2
        self._reach = reach + hypot(u - x, v - y) / 2
        self._meetings: dict[Box, float] = {}
        self._places: dict[float, Box] = {0.0: start}
        self._steps = 1
        if isinstance(motion, Swing):
            radius = hypot(x - motion.x, y - motion.y) + start.radius
            self._steps = max(
                2, ceil(radius * min(abs(motion.radians), radians(90)) / _STRIDE / 1.5)
            )

        self.share, self.piece = 1.0, ""  # how far the ground lets it go, and what stops it
        if not on_mat(self.at(1.0), field.area):
            inside, outside = 0.0, 1.0
            for _halving in range(5):
                middle = (inside + outside) / 2
                inside, outside = (
                    (middle, outside) if on_mat(self.at(middle), field.area) else (inside, middle)
                )
            self.share = inside
        for key, piece in field.pieces.items():
            if self.meets(piece) <= self.share:
                met = first_contact(body, motion, field.bodies[key].pieces, self.share)
                if met is not None:
                    self.share, self.piece = met, key

    def at(self, share: float) -> Box:
        if share not in self._places:
            start, motion = self.start, self.motion
            turn = degrees(motion.radians) * share if isinstance(motion, Swing) else 0.0
            centre = motion.carry((start.x, start.y), share)
            self._places[share] = self.fighter.box(centre, start.facing + turn)
        return self._places[share]

    def meets(self, other: Box) -> float:
        """The share of the template at which it meets the other; infinity if it does not."""
        met = self._meetings.get(other)
        if met is None:
            x, y = self._middle
            if hypot(other.x - x, other.y - y) > self._reach + other.radius:
                met = inf
            elif isinstance(self.motion, Slide):
                met = slide_until(self.start, self.motion.dx, self.motion.dy, other)
                if met > 1 and abut(self.at(1.0), other) and not abut(self.start, other):
                    met = 1.0  # to end flush with something is a collision too
            else:
                met = self._swing_until(other)
            self._meetings[other] = met
        return met

    def _swing_until(self, other: Box) -> float:
        for step in range(1, self._steps + 1):
            if overlap(self.at(step / self._steps), other):
                clear, stuck = (step - 1) / self._steps, step / self._steps
                for _halving in range(_HALVINGS):
                    middle = (clear + stuck) / 2
                    clear, stuck = (
                        (clear, middle) if overlap(self.at(middle), other) else (middle, stuck)
                    )
                return clear
        return inf

    def end(self, position: Position) -> tuple[Box, int | None, str]:
        """Where it stops, and the unit or the piece of terrain that stops it."""
        share, piece, fighter = self.share, self.piece, self.fighter
        stopper: int | None = None
        passable = []
        for index, other in position.boxes.items():
            if other.piece or index == fighter.index:
                continue
            met = self.meets(other)
            if met <= share:
                if (
                    position.field.fighters[index].seat == fighter.seat
                    and other.radius < fighter.tray
                ):
                    passable.append((met, index))
                else:
                    share, stopper, piece = met, index, ""
        # It passes an ally of one tray, unless it would end on it.
        for met, index in sorted(passable, reverse=True):
            if met <= share and overlap(self.at(share), position.boxes[index], -GRAZE):
                share, stopper, piece = met, index, ""
        return self.at(share), stopper, piece


def exits(fighter: Fighter, piece: geometry.Body, marching: bool) -> list[Box]:
    """Some places at which a unit can leave terrain (TER-11)."""
    trays = geometry.unit_body(piece.pose, fighter.unit.cells, fighter.tray)
    poses = geometry.touching_poses(
        trays, piece, ("rear",) if marching else ("left", "right"), 12 if marching else 6
    )
    return [fighter.box_at(pose) for pose in poses]
