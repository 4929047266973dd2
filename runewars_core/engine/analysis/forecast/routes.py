"""Where a move along a template ends, and what stops it (MOVE-5 to MOVE-7)."""

from collections.abc import Callable
from math import ceil, degrees, hypot, inf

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

_STRIDE = 50  # millimetres between the places at which a curve is tried
_HALVINGS = 4


class Route:
    """One template from one place. It remembers each box that has stood in its way."""

    def __init__(self, field: Field, fighter: Fighter, start: Box, template: Template) -> None:
        self.fighter, self.start, self.template = fighter, start, template
        self._body = body = fighter.body(start)
        self._ragged = field.ragged
        self.motion = motion = motion_of(body, template, field.board.catalogue.measures)
        (x, y), (u, v), reach = wake((start.x, start.y), start.radius, motion, 1.0)
        self._middle = (x + u) / 2, (y + v) / 2
        self._reach = reach + hypot(u - x, v - y) / 2
        self._meetings: dict[Box, float] = {}
        self._places: dict[float, Box] = {0.0: start}
        self._checks = [1.0]  # the shares at which it is tried
        if isinstance(motion, Swing):
            arc = (hypot(x - motion.x, y - motion.y) + start.radius) * abs(motion.radians)
            steps = max(2, ceil(arc / _STRIDE))
            # Its rear corner swings out at once, into whatever stands close beside it.
            self._checks = [0.2 / steps, *(step / steps for step in range(1, steps + 1))]

        self.share, self.piece = 1.0, ""  # how far the ground lets it go, and what stops it
        if not on_mat(Box(self._middle, 0, self._reach, self._reach), field.area):
            self.share = min(1.0, self._until(lambda box: not on_mat(box, field.area)))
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
            self._places[share] = self.fighter.box(centre, start.facing + turn, start.half_depth)
        return self._places[share]

    def meets(self, other: Box) -> float:
        """The share of the template at which it meets the other; infinity if it does not."""
        met = self._meetings.get(other)
        if met is None:
            x, y = self._middle
            if hypot(other.x - x, other.y - y) > self._reach + other.radius:
                met = inf
            elif ragged := self._ragged.get(other):
                share = first_contact(self._body, self.motion, ragged.body(other).pieces, 1.0)
                met = inf if share is None else share
            elif isinstance(self.motion, Slide):
                met = slide_until(self.start, self.motion.dx, self.motion.dy, other)
                if met > 1 and abut(self.at(1.0), other) and not abut(self.start, other):
                    met = 1.0  # to end flush with something is a collision too
            else:
                met = self._until(lambda box: overlap(box, other))
            self._meetings[other] = met
        return met

    def _until(self, is_stuck: Callable[[Box], bool]) -> float:
        clear = 0.0
        for stuck in self._checks:
            if is_stuck(self.at(stuck)):
                for _halving in range(_HALVINGS):
                    middle = (clear + stuck) / 2
                    clear, stuck = (clear, middle) if is_stuck(self.at(middle)) else (middle, stuck)
                return clear
            clear = stuck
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
