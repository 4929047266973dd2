"""Leaving terrain (TER-11 to TER-13)."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.commands import Answer, Choose
from runewars_core.engine.decisions import Decision, Region
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Edge, Pose
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rules import space
from runewars_core.engine.rules.frames import DECLINE, Placement, Referee, way_out
from runewars_core.engine.rules.movement.collisions import (
    MARCHED_OUT,
    Manoeuvre,
    MeetEnemies,
    disengage,
)
from runewars_core.engine.rules.position import overlap_fault, relocate
from runewars_core.engine.text import _
from runewars_core.engine.unit import Boost

SNAP = 40  # millimetres by which a drop may miss the piece


class LeaveTerrain(Placement, frozen=True):
    rule: ClassVar[str] = "TER-11"
    samples: ClassVar[int] = 36
    unit: str
    manoeuvre: Manoeuvre

    @property
    def edges(self) -> tuple[Edge, ...]:
        return ("rear",) if self.manoeuvre.kind == "march" else ("front", "left", "right")

    def seat(self, ref: Referee) -> int:
        return self.manoeuvre.steerer

    def advance(self, ref: Referee) -> bool:
        return not ref.unit(self.unit).terrain or super().advance(ref)

    def candidates(self, ref: Referee) -> Iterator[Pose]:
        unit = ref.unit(self.unit)
        shape, piece = space.trays_at(ref.board, unit), space.body(ref.board, unit)
        for count in (12, 71):  # all the way round first, then finely for a tight spot
            yield from geometry.touching_poses(shape, piece, self.edges, count)

    def snapped(self, ref: Referee, pose: Pose) -> Pose:
        unit = ref.unit(self.unit)
        shape, piece = space.trays_at(ref.board, unit, pose), space.body(ref.board, unit)
        snaps = [snap for edge in self.edges if (snap := geometry.snap_to(shape, piece, edge))]
        moves = [(abs(complex(snap.x - pose.x, snap.y - pose.y)), snap) for snap in snaps]
        moved, nearest = min(moves, key=lambda move: move[0], default=(SNAP, pose))
        return nearest if moved < SNAP else pose

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        board, unit = ref.board, ref.unit(self.unit)
        shape, piece = space.trays_at(board, unit, pose), space.body(board, unit)
        if fault := overlap_fault(board, shape, self.rule, unit.id):
            return fault
        if not any(geometry.touches_by(shape, piece, edge) for edge in self.edges):
            if self.manoeuvre.kind == "march":
                return Refused(self.rule, _("Its rear edge must touch the terrain."))
            return Refused(self.rule, _("Its front or a side edge must touch the terrain."))
        others = space.obstacles(board, without=(unit.id, unit.terrain)).values()
        if any(geometry.touches(shape, other) for other in others):
            return Refused(self.rule, _("It must touch no other obstacle."))
        at_edge = geometry.borders_touched(shape, board.setup.area)
        if at_edge and not board.before(RuleChange.LEAVING_CLEAR_OF_MAT_EDGE):
            return Refused(self.rule, _("It must not touch the table's edge."))
        return None

    def ask(self, ref: Referee) -> Decision:
        options = self.options(ref)
        decision = Decision(
            seat=self.seat(ref),
            kind="leave-terrain",
            form="place",
            rule=self.rule,
            prompt=_("Place %(unit)s against the terrain.") % {"unit": ref.name(self.unit)},
            unit=self.unit,
            options=options,
            region=Region("unit", against=ref.unit(self.unit).terrain, edges=self.edges),
        )
        if options or ref.in_person:
            return decision
        return replace(decision, form="choice", options=(way_out(),), region=None)

    def answer(self, ref: Referee, command: Answer) -> None:
        if isinstance(command, Choose) and command.option == DECLINE and not any(self.legal(ref)):
            return self.skip(ref)
        return super().answer(ref, command)

    def placed(self, ref: Referee, pose: Pose) -> None:
        engaged = ref.unit(self.unit).engaged
        relocate(ref, ev.UnitMoved(self.unit, pose, "leave", charge=self.manoeuvre.charge))
        self._note_march(ref)
        ref.push(MeetEnemies(self.unit, self.manoeuvre.charge, ()))
        if engaged:
            disengage(ref, self.unit, "TER-13")

    def _note_march(self, ref: Referee) -> None:
        """For the cards that work only on a unit's first march."""
        board = ref.board
        asked_about = board.active == self.unit and "move.declare" in board.setup.windows
        counts = not board.before(RuleChange.ABILITIES_IN_EVERY_MOVE)
        if self.manoeuvre.kind == "march" and asked_about and counts:
            ref.emit(ev.BoostGained(self.unit, Boost(MARCHED_OUT, 1, "activation"), self.rule))

    def skip(self, ref: Referee) -> None:
        ref.cancel(self.unit, self.manoeuvre.kind, "TER-12")
