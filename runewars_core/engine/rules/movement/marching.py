"""Marching and shifting along a template (MOVE-1 to MOVE-4, ENG-6 to ENG-8)."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.commands import Answer, Place
from runewars_core.engine.decisions import Decision, Option, Region
from runewars_core.engine.geometry import Edge, Pose, Stop, Template
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rules import paths, space
from runewars_core.engine.rules.abilities.stats import granting, stat
from runewars_core.engine.rules.abilities.windows import window
from runewars_core.engine.rules.engagement import nearest_aligned
from runewars_core.engine.rules.frames import (
    DECLINE,
    Choice,
    Frame,
    Referee,
    Replaceable,
    Step,
    checked_pose,
)
from runewars_core.engine.rules.movement.collisions import Collide, Manoeuvre, disengage
from runewars_core.engine.rules.movement.leaving_terrain import LeaveTerrain
from runewars_core.engine.rules.paths import Path
from runewars_core.engine.rules.position import contacts_of, keeps_edges, relocate
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit

OPPOSITE: dict[Edge, Edge] = {"front": "rear", "rear": "front", "left": "right", "right": "left"}
NEAR_MISS = 100  # millimetres within which a recorder is offered "it did collide"
# Filled by one-offs: what is left of a path that cannot be taken whole, and where a move stops.
SHORTER_PATH_HOOKS: list[Callable[[Referee, Unit, Manoeuvre, Path], Iterator[Path]]] = []
STOP_HOOKS: list[Callable[[Board, Unit, Manoeuvre, Path], Iterator[Frame]]] = []


class Move(Step, frozen=True):
    unit: str
    manoeuvre: Manoeuvre

    def run(self, ref: Referee) -> None:
        unit, move = ref.unit(self.unit), self.manoeuvre
        if not unit.in_play:
            return
        if move.kind == "march" and unit.engaged and not (unit.terrain or move.while_engaged):
            ref.cancel(unit.id, move.kind, "ENG-6")
        elif move.kind == "shift" and (cause := granting(ref.board, unit, "cannot-shift")):
            ref.cancel(unit.id, move.kind, cause)
        else:
            declared = window(
                ref, "move.declare", unit.id, move.granted_by, amount=move.speed, detail=move.kind
            )
            ref.push(*declared, SetOff(unit.id, move))


class SetOff(Replaceable, frozen=True):
    """Settles the speed once abilities have had their say."""

    unit: str
    manoeuvre: Manoeuvre

    def run(self, ref: Referee) -> None:
        board, unit, move = ref.board, ref.unit(self.unit), self.manoeuvre
        change = move.speed_change
        if move.curve and stat(board, unit, "curves-keep-speed"):
            change = max(0, change)
        move = replace(
            move,
            speed=move.speed + change + stat(board, unit, "speed"),
            speed_change=0,
            charge=move.charge or stat(board, unit, f"{move.kind}-charges") > 0,
            may_turn=move.may_turn or stat(board, unit, f"{move.kind}-may-turn") > 0,
            may_wheel=stat(board, unit, f"{move.kind}-may-wheel") > 0,
            no_disengage=move.no_disengage or stat(board, unit, "cannot-disengage") > 0,
        )
        if move.speed <= 0:
            ref.cancel(unit.id, move.kind, "MOVE-4")
            _lose_bonus_move(ref, unit)
        elif not unit.terrain:
            ref.push(ChoosePath(unit.id, move))
        elif move.stays_put_in_terrain or (unit.engaged and move.no_disengage):
            ref.cancel(unit.id, move.kind, "TER-12")
        else:
            ref.push(LeaveTerrain(unit.id, move))


def _lose_bonus_move(ref: Referee, unit: Unit) -> None:
    """D11."""
    modifier = unit.order.modifier if unit.order and unit.revealed else None
    if modifier is None or modifier.action not in ("march", "shift") or unit.modifier_cancelled:
        return
    to_come = ref.board.active == unit.id and any(
        "bonus action" in frame.steps_ahead for frame in ref.stack
    )
    if to_come and not ref.board.before(RuleChange.NO_BONUS_MOVE_AFTER_SPEED_0):
        ref.emit(ev.ModifierCancelled(unit.id, "D11"))


def _templates(board: Board, move: Manoeuvre) -> list[Template]:
    kinds: list[paths.TemplateKind] = [move.curve or "straight"]
    if move.may_turn:
        kinds.append("turn")
    if move.may_wheel:
        kinds.append("wheel")
    directions = ("front",) if move.kind == "march" else move.directions
    return paths.templates(board, move.speed, kinds, directions)


def is_bound(unit: Unit, move: Manoeuvre) -> bool:
    return unit.engaged and move.kind == "shift"


def may_end(board: Board, unit: Unit, move: Manoeuvre, template: Template, stop: Stop) -> bool:
    """An engaged unit shifts only along the enemy, or straight away from it."""
    if not is_bound(unit, move):
        return True
    if template.kind != "straight" or stop.fraction == 0:
        return False
    edges = {edge for own in unit.contacts.values() for edge in own}
    after = contacts_of(board, unit, space.trays_at(board, unit, stop.pose))
    if edges == {OPPOSITE[template.direction]}:
        return not move.no_disengage and not any(c.enemy in unit.contacts for c in after)
    return not (stop.blocked or stop.collided) and keeps_edges(board, unit, after)


class ChoosePath(Choice, frozen=True):
    """In person this always asks, so that the players can overrule where the unit ends."""

    rule: ClassVar[str] = "MOVE-1"
    unit: str
    manoeuvre: Manoeuvre

    def seat(self, ref: Referee) -> int:
        return self.manoeuvre.steerer

    def _paths(self, ref: Referee, templates: list[Template]) -> Iterator[Path]:
        board, unit, move = ref.board, ref.unit(self.unit), self.manoeuvre
        passing = stat(board, unit, "passes-through") > 0
        if is_bound(unit, move) and board.before(RuleChange.ABILITIES_IN_EVERY_MOVE):
            passing = False
        for template in templates:
            for path in paths.along(board, unit, template, passing=passing):
                if may_end(board, unit, move, template, path.stop):
                    yield path
                else:
                    for hook in SHORTER_PATH_HOOKS:
                        yield from hook(ref, unit, move, path)

    def _may_stay(self, ref: Referee) -> bool:
        bound = is_bound(ref.unit(self.unit), self.manoeuvre)
        return bound and not ref.board.before(RuleChange.ENGAGED_SHIFT_MAY_STAY)

    def options(self, ref: Referee) -> list[Option]:
        board, move = ref.board, self.manoeuvre
        ways = [path.option(board, move.kind) for path in self._paths(ref, _templates(board, move))]
        stay = [Option(DECLINE, _("Stay where it is"))] if self._may_stay(ref) else []
        return [*ways, *stay, *(self._near_misses(ref, ways) if ref.in_person else ())]

    def _near_misses(self, ref: Referee, ways: list[Option]) -> list[Option]:
        board, unit = ref.board, ref.unit(self.unit)
        misses: dict[str, Option] = {}
        for path in ways:
            shape = space.trays_at(board, unit, path.pose)
            for enemy in board.in_play(1 - unit.seat):
                if enemy.id in (path.unit, *unit.contacts, *misses) or path.pose is None:
                    continue
                if geometry.distance(shape, space.body(board, enemy)) < NEAR_MISS:
                    misses[enemy.id] = Option(
                        f"collide {enemy.id}",
                        _("It did collide with %(enemy)s") % {"enemy": ref.name(enemy.id)},
                        unit=enemy.id,
                        pose=nearest_aligned(board, unit, path.pose, enemy),
                        minor=True,
                        overrules="MOVE-6",
                    )
        return [option for option in misses.values() if option.pose]

    def advance(self, ref: Referee) -> bool:
        templates = _templates(ref.board, self.manoeuvre)
        bound = is_bound(ref.unit(self.unit), self.manoeuvre)
        if not bound and (ref.in_person or len(templates) > 1):
            return False
        ways = list(islice(self._paths(ref, templates), 2))
        if not ways:
            ref.cancel(self.unit, self.manoeuvre.kind, "ENG-7")
        elif len(ways) > 1 or ref.in_person or self._may_stay(ref):
            return False
        else:
            self._go(ref, ways[0])
        return True

    def ask(self, ref: Referee) -> Decision:
        move = self.manoeuvre
        prompt = _("%(unit)s marches at speed %(speed)d.")
        if move.kind == "shift":
            prompt = _("%(unit)s shifts at speed %(speed)d.")
        values = {"unit": ref.name(self.unit), "speed": move.speed}
        decision = self.decision(ref, "path", prompt % values)
        legal = [option.id for option in decision.options if not option.overrules]
        return replace(
            decision,
            rule="MOVE-2" if move.kind == "shift" else "MOVE-1",
            default=(legal[0],) if len(legal) == 1 else None,
            region=Region("unit") if ref.in_person else None,
        )

    def answer(self, ref: Referee, command: Answer) -> None:
        if isinstance(command, Place) and command.overrule and ref.in_person:
            ref.emit(ev.Overruled("MOVE-6", "placement", self.unit))
            return self._stand(ref, checked_pose(ref.board, command.pose))
        wanted = getattr(command, "option", None)
        plain = str(wanted).partition(paths.THROUGH)[0]
        named = [t for t in _templates(ref.board, self.manoeuvre) if paths.template_id(t) == plain]
        for path in self._paths(ref, named):
            if path.id == wanted:
                return self._go(ref, path)
        return super().answer(ref, command)

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.pose is None:
            return ref.cancel(self.unit, self.manoeuvre.kind, "D14")
        ref.emit(ev.Overruled(option.overrules, "collision", self.unit))
        return self._stand(ref, option.pose)

    def _stand(self, ref: Referee, pose: Pose) -> None:
        """End the move where the recorder says, colliding with whatever it newly touches there."""
        board, unit = ref.board, ref.unit(self.unit)
        before, after = space.trays_at(board, unit), space.trays_at(board, unit, pose)
        collided = tuple(
            key
            for key, other in space.obstacles(board, without=(unit.id,)).items()
            if geometry.in_contact(after, other) and not geometry.in_contact(before, other)
        )
        arrive(ref, self.unit, self.manoeuvre, None, Stop(pose, 1.0, False, collided, collided))

    def _go(self, ref: Referee, path: Path) -> None:
        unit, move = ref.unit(self.unit), self.manoeuvre
        if frames := [frame for hook in STOP_HOOKS for frame in hook(ref.board, unit, move, path)]:
            ref.push(*frames)
        else:
            arrive(ref, self.unit, self.manoeuvre, path.template, path.stop)


def arrive(
    ref: Referee, unit_id: str, move: Manoeuvre, template: Template | None, stop: Stop
) -> None:
    engaged_with = set(ref.unit(unit_id).contacts)
    fraction = round(stop.fraction, 6)
    relocate(ref, ev.UnitMoved(unit_id, stop.pose, move.kind, template, fraction, move.charge))
    ref.push(Collide(unit_id, move, stop.collided, template.direction if template else "front"))
    if move.kind == "shift" and engaged_with - ref.unit(unit_id).contacts.keys():
        disengage(ref, unit_id, "ENG-8")
