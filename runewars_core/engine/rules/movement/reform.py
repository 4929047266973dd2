"""Reforming (REF-1 to REF-3)."""

from collections.abc import Iterator
from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Decision, Option, Region
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.stats import granting
from runewars_core.engine.rules.frames import Choice, Placement, Referee, Step
from runewars_core.engine.rules.position import (
    contacts_of,
    keeps_edges,
    newly_touched,
    obstacle_name,
    overlap_fault,
    relocate,
)
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit

OFF_CENTRE = 0.01  # millimetres; no more than rounding a pose explains
SAMPLE_TURNS = (0, *(sign * angle for angle in range(15, 180, 15) for sign in (1, -1)), 180)


class Reform(Step, frozen=True):
    unit: str
    steerer: int

    def run(self, ref: Referee) -> None:
        unit = ref.unit(self.unit)
        if unit.terrain or not unit.in_play:  # an occupant already faces every way (TER-9)
            ref.cancel(self.unit, "reform", "TER-9")
        elif cause := granting(ref.board, unit, "cannot-reform"):
            ref.cancel(self.unit, "reform", cause)
        elif unit.engaged:
            ref.push(EngagedReform(self.unit, self.steerer))
        else:
            ref.push(FreeReform(self.unit, self.steerer))


def turn_label(turn: float) -> str:
    degrees = round((turn + 180) % 360 - 180)
    if degrees == 0:
        return _("Keep its facing")
    if abs(degrees) == 180:
        return _("About face")
    label = _("%(degrees)d° to its left") if degrees > 0 else _("%(degrees)d° to its right")
    return label % {"degrees": abs(degrees)}


def _touch_fault(board: Board, unit: Unit, pose: Pose) -> Refused | None:
    if board.before(RuleChange.REFORM_TOUCHES_NOTHING_NEW):
        return None
    key = newly_touched(board, unit, pose)
    if key == geometry.MAT_EDGE:
        return Refused("REF-2", _("It must not touch the table's edge."))
    message = _("It would touch %(name)s, which it does not touch now.")
    return Refused("REF-2", message % {"name": obstacle_name(board, key)}) if key else None


class FreeReform(Placement, frozen=True):
    rule: ClassVar[str] = "REF-1"
    unit: str
    steerer: int

    def seat(self, ref: Referee) -> int:
        return self.steerer

    def candidates(self, ref: Referee) -> Iterator[Pose]:
        unit = ref.unit(self.unit)
        assert unit.pose is not None
        yield unit.pose
        shape = space.trays_at(ref.board, unit)
        for turn in SAMPLE_TURNS[1:]:
            yield geometry.reformed(shape, unit.pose.facing + turn)

    def legal(self, ref: Referee) -> Iterator[Pose]:
        """Only a facing at which it touches something needs the whole of the rule."""
        board, area = ref.board, ref.board.setup.area
        shape = space.trays_at(board, ref.unit(self.unit))
        others = space.obstacles(board, without=(self.unit,)).values()
        near = geometry.in_turning_circle(shape, others)
        if not near and not geometry.near_border(shape, area):
            yield from self.candidates(ref)
            return
        for pose in self.candidates(ref):
            turned = shape.at(pose)
            if geometry.borders_touched(turned, area):
                if geometry.on_mat(turned, area) and self.fault(ref, pose) is None:
                    yield pose
            elif not any(geometry.overlaps(turned, other) for other in near):
                touching = any(geometry.touches(turned, other) for other in near)
                if not touching or self.fault(ref, pose) is None:
                    yield pose

    def snapped(self, ref: Referee, pose: Pose) -> Pose:
        """A client's own arithmetic may leave the centre a hair off."""
        exact = geometry.reformed(space.trays_at(ref.board, ref.unit(self.unit)), pose.facing)
        return exact if abs(complex(exact.x - pose.x, exact.y - pose.y)) < 2 else pose

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        before = space.trays_at(ref.board, ref.unit(self.unit))
        after = before.at(pose)
        if abs(complex(*after.centre) - complex(*before.centre)) > OFF_CENTRE:
            exact = self.snapped(ref, pose)
            blocked = exact != pose and self.fault(ref, exact)
            return blocked or Refused(self.rule, _("A reform turns the unit on its centre."))
        overlap = overlap_fault(ref.board, after, "REF-2", self.unit)
        return overlap or _touch_fault(ref.board, ref.unit(self.unit), pose)

    def ask(self, ref: Referee) -> Decision:
        shape = space.trays_at(ref.board, unit := ref.unit(self.unit))
        assert unit.pose is not None
        options = [
            Option(f"turn-{number}", turn_label(pose.facing - unit.pose.facing), pose=pose)
            for number, pose in enumerate(self.legal(ref))
        ]
        return Decision(
            seat=self.steerer,
            kind="reform",
            form="place",
            rule=self.rule,
            prompt=_("Turn %(unit)s to any facing.") % {"unit": ref.name(self.unit)},
            unit=self.unit,
            options=tuple(options),
            region=Region("unit", pivot=shape.centre),
        )

    def placed(self, ref: Referee, pose: Pose) -> None:
        relocate(ref, ev.UnitMoved(self.unit, pose, "reform"))


class EngagedReform(Choice, frozen=True):
    """Ending aligned leaves only right angles to the enemy, so these can be listed."""

    rule: ClassVar[str] = "REF-3"
    unit: str
    steerer: int

    def seat(self, ref: Referee) -> int:
        return self.steerer

    def options(self, ref: Referee) -> list[Option]:
        return list(self.offered(ref))

    def offered(self, ref: Referee) -> Iterator[Option]:
        board, unit = ref.board, ref.unit(self.unit)
        shape = space.trays_at(board, unit)
        assert unit.pose is not None
        enemies = [board.units[key] for key in unit.contacts]
        grid = next((e.pose.facing for e in enemies if e.pose and not e.terrain), unit.pose.facing)
        yield Option("stay", turn_label(0), pose=unit.pose)
        poses = [unit.pose]
        for pivot in (None, *unit.cells):
            for quarter in range(4):
                pose = geometry.reformed(shape, grid + 90 * quarter, pivot)
                if any(_same(pose, earlier) for earlier in poses):
                    continue
                if _keeps_engagements(board, unit, pose):
                    where = "centre" if pivot is None else f"{pivot[0]},{pivot[1]}"
                    label = turn_label(pose.facing - unit.pose.facing)
                    if pivot is not None:
                        on_tray = _("%(turn)s, on tray %(file)d of rank %(rank)d")
                        label = on_tray % {
                            "turn": label,
                            "file": pivot[0] + 1,
                            "rank": pivot[1] + 1,
                        }
                    poses.append(pose)
                    yield Option(f"{where} {quarter}", label, tray=pivot, pose=pose)

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Reform %(unit)s, keeping it engaged.") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "engaged-reform", prompt)

    def chosen(self, ref: Referee, option: Option) -> None:
        assert option.pose is not None
        relocate(ref, ev.UnitMoved(self.unit, option.pose, "reform"))


def _same(pose: Pose, other: Pose) -> bool:
    turn = abs((pose.facing - other.facing + 180) % 360 - 180)
    return turn < 0.01 and abs(complex(pose.x - other.x, pose.y - other.y)) < 0.01


def _keeps_engagements(board: Board, unit: Unit, pose: Pose) -> bool:
    before, after = space.trays_at(board, unit), space.trays_at(board, unit, pose)
    if space.clash(board, after, without=(unit.id,)):
        return False
    contacts = contacts_of(board, unit, after)
    if len(contacts) != len(unit.contacts) or not keeps_edges(board, unit, contacts):
        return False
    for contact in contacts:
        enemy = board.units[contact.enemy]
        if not enemy.terrain and not geometry.aligned(after, space.trays_at(board, enemy)):
            return False
    if not board.before(RuleChange.REFORM_TOUCHES_NOTHING_NEW):
        return not newly_touched(board, unit, pose)
    return not any(
        geometry.in_contact(after, other) and not geometry.in_contact(before, other)
        for other in space.obstacles(board, without=(unit.id,)).values()
    )
