"""Marching and shifting along a template (MOVE-1 to MOVE-4, ENG-6 to ENG-8)."""

from collections.abc import Iterator
from itertools import islice
from typing import ClassVar, Literal

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.abilities.stats import granting, stat
from runewars_core.engine.abilities.windows import window
from runewars_core.engine.board import Board
from runewars_core.engine.commands import Answer, Place
from runewars_core.engine.decisions import Decision, Option, Region
from runewars_core.engine.geometry import Edge, Pose, Stop, Template
from runewars_core.engine.rules import space
from runewars_core.engine.rules.collisions import Collide, Manoeuvre, disengage
from runewars_core.engine.rules.engagement import DIRECTIONS, nearest_aligned, passages, travel
from runewars_core.engine.rules.frames import Choice, Referee, Replaceable, Step, checked_pose
from runewars_core.engine.rules.position import contacts_of, relocate
from runewars_core.engine.rules.terrain import LeaveTerrain
from runewars_core.engine.text import _, gettext_noop, ngettext
from runewars_core.engine.unit import Unit

OPPOSITE: dict[Edge, Edge] = {"front": "rear", "rear": "front", "left": "right", "right": "left"}
SIDES: tuple[Literal["left", "right"], ...] = ("left", "right")
STOP_STEP = 5  # millimetres between the places offered to a unit that may stop short
NEAR_MISS = 100  # millimetres within which a table is offered "it did collide"
_CURVES = {
    ("turn", "left"): gettext_noop("Turn left"),
    ("turn", "right"): gettext_noop("Turn right"),
    ("wheel", "left"): gettext_noop("Wheel left"),
    ("wheel", "right"): gettext_noop("Wheel right"),
}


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
        elif not unit.terrain:
            ref.push(ChoosePath(unit.id, move))
        elif move.stays_put_in_terrain or (unit.engaged and move.no_disengage):
            ref.cancel(unit.id, move.kind, "TER-12")
        else:
            ref.push(LeaveTerrain(unit.id, move))


def _templates(board: Board, move: Manoeuvre) -> list[Template]:
    measures = board.catalogue.measures
    highest = {
        "straight": len(measures.straight),
        "turn": len(measures.turn_radii),
        "wheel": len(measures.wheel_radii),
    }
    kinds: list[Literal["straight", "turn", "wheel"]] = [move.curve or "straight"]
    if move.may_turn and "turn" not in kinds:
        kinds.append("turn")
    if move.may_wheel and "wheel" not in kinds:
        kinds.append("wheel")
    directions = ("front",) if move.kind == "march" else move.directions
    return [
        Template(kind, min(move.speed, highest[kind]), direction, side)
        for direction in directions
        for kind in kinds
        for side in ((None,) if kind == "straight" else SIDES)
    ]


def _engaged_shift(
    board: Board, unit: Unit, move: Manoeuvre, template: Template, stop: Stop
) -> bool:
    """Whether an engaged unit may make this shift: along the enemy, or straight away from it."""
    if template.kind != "straight" or stop.fraction == 0:
        return False
    edges = {edge for own in unit.contacts.values() for edge in own}
    after = contacts_of(board, unit, space.trays_at(board, unit, stop.pose))
    kept = {contact.enemy: contact.enemy_edges for contact in after}
    if edges == {OPPOSITE[template.direction]}:
        return not move.no_disengage and not kept.keys() & unit.contacts.keys()
    if stop.blocked or stop.collided:
        return False
    return all(
        set(kept.get(enemy, ())) & set(board.units[enemy].contacts[unit.id])
        for enemy in unit.contacts
    )


def _label(move: Manoeuvre, template: Template) -> str:
    direction = _(DIRECTIONS[template.direction])
    if template.side is None:
        return _("Straight ahead") if move.kind == "march" else direction
    curve = _(_CURVES[template.kind, template.side])
    return curve if move.kind == "march" else f"{direction}: {curve}"


def _passing_label(path: str, count: int) -> str:
    label = ngettext(
        "%(path)s, through %(count)d obstacle", "%(path)s, through %(count)d obstacles", count
    )
    return label % {"path": path, "count": count}


class ChoosePath(Choice, frozen=True):
    """At a table this always asks, so that the players can overrule where the unit ends."""

    rule: ClassVar[str] = "MOVE-1"
    unit: str
    manoeuvre: Manoeuvre

    def seat(self, ref: Referee) -> int:
        return self.manoeuvre.steerer

    def _paths(self, ref: Referee, templates: list[Template]) -> Iterator[tuple[Option, Stop]]:
        board, unit, move = ref.board, ref.unit(self.unit), self.manoeuvre
        for template in templates:
            stop = travel(board, unit, template)
            bound = unit.engaged and move.kind == "shift"
            if bound and not _engaged_shift(board, unit, move, template, stop):
                continue
            passing = not bound and stat(board, unit, "passes-through")
            for passed, end in ((0, stop), *(passages(board, unit, template) if passing else ())):
                label = _label(move, template)
                option = Option(
                    f"{_path_id(template)} through {passed}" if passed else _path_id(template),
                    _passing_label(label, passed) if passed else label,
                    unit=next((key for key in end.collided if key in board.units), ""),
                    terrain=next((key for key in end.collided if key in board.terrain), ""),
                    pose=end.pose,
                    template=template,
                    fraction=end.fraction,
                )
                yield option, end

    def options(self, ref: Referee) -> list[Option]:
        paths = [
            option for option, _stop in self._paths(ref, _templates(ref.board, self.manoeuvre))
        ]
        return paths + self._near_misses(ref, paths) if ref.at_table else paths

    def _near_misses(self, ref: Referee, paths: list[Option]) -> list[Option]:
        board, unit = ref.board, ref.unit(self.unit)
        misses: dict[str, Option] = {}
        for path in paths:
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
        bound = ref.unit(self.unit).engaged and self.manoeuvre.kind == "shift"
        if not bound and (ref.at_table or len(templates) > 1):
            return False
        paths = list(islice(self._paths(ref, templates), 2))
        if not paths:
            ref.cancel(self.unit, self.manoeuvre.kind, "ENG-7")
        elif len(paths) > 1 or ref.at_table:
            return False
        else:
            self._go(ref, *paths[0])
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
            region=Region("unit") if ref.at_table else None,
        )

    def answer(self, ref: Referee, command: Answer) -> None:
        if isinstance(command, Place) and command.overrule and ref.at_table:
            ref.emit(ev.Overruled("MOVE-6", "placement", self.unit))
            return self._stand(ref, checked_pose(ref.board, command.pose))
        wanted = getattr(command, "option", None)
        plain = str(wanted).partition(" through ")[0]
        named = [t for t in _templates(ref.board, self.manoeuvre) if _path_id(t) == plain]
        for option, stop in self._paths(ref, named):
            if option.id == wanted:
                return self._go(ref, option, stop)
        return super().answer(ref, command)

    def chosen(self, ref: Referee, option: Option) -> None:
        assert option.pose is not None
        ref.emit(ev.Overruled(option.overrules, "collision", self.unit))
        self._stand(ref, option.pose)

    def _stand(self, ref: Referee, pose: Pose) -> None:
        """End the move where the table says, colliding with whatever it newly touches there."""
        board, unit = ref.board, ref.unit(self.unit)
        before, after = space.trays_at(board, unit), space.trays_at(board, unit, pose)
        collided = tuple(
            key
            for key, other in space.obstacles(board, without=(unit.id,)).items()
            if geometry.in_contact(after, other) and not geometry.in_contact(before, other)
        )
        _arrive(ref, self.unit, self.manoeuvre, None, Stop(pose, 1.0, False, collided, collided))

    def _go(self, ref: Referee, option: Option, stop: Stop) -> None:
        unit = ref.unit(self.unit)
        assert option.template is not None
        unhindered = option.id == _path_id(option.template) and not unit.engaged
        if unhindered and stat(ref.board, unit, "may-stop-short"):
            ref.push(StopShort(self.unit, self.manoeuvre, option.template))
        else:
            _arrive(ref, self.unit, self.manoeuvre, option.template, stop)


def _path_id(template: Template) -> str:
    if template.side is None:
        return template.direction
    return f"{template.direction} {template.kind} {template.side}"


class StopShort(Choice, frozen=True):
    """There are dozens of places to list, so deciding measures only the one that was picked."""

    rule: ClassVar[str] = "MOVE-1"
    unit: str
    manoeuvre: Manoeuvre
    template: Template

    def advance(self, ref: Referee) -> bool:
        return False

    def answer(self, ref: Referee, command: Answer) -> None:
        for option in self.options(ref, getattr(command, "option", "")):
            return self.chosen(ref, option)
        raise self.refusal()

    def options(self, ref: Referee, only: str | None = None) -> list[Option]:
        board, unit, template = ref.board, ref.unit(self.unit), self.template
        whole, measures = travel(board, unit, template), board.catalogue.measures
        all_the_way = Option(
            "all", _("All the way"), pose=whole.pose, template=template, fraction=whole.fraction
        )
        options = [all_the_way] if only in (None, "all") else []
        length = round(template.speed * measures.tray)
        shape, steps = space.trays_at(board, unit), length // STOP_STEP
        for step in range(steps - 1, -1, -1):
            key, fraction = f"stop {step}", step / steps
            if only not in (None, key) or fraction >= whole.fraction:
                continue
            pose = geometry.path_poses(shape, template, measures, fraction, steps=1)[-1]
            if not space.clash(board, shape.at(pose), without=(unit.id,)):
                travelled = round(fraction * length)
                label = _("Stop after %(millimetres)d mm") % {"millimetres": travelled}
                short = replace(all_the_way, id=key, label=label, pose=pose, fraction=fraction)
                options.append(replace(short, count=travelled, minor=True))
        return options

    def ask(self, ref: Referee) -> Decision:
        prompt = _("How far does %(unit)s go?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "stop-short", prompt, topic="stop-short", propose=True)

    def chosen(self, ref: Referee, option: Option) -> None:
        limit = 1.0 if option.id == "all" else option.fraction
        stop = travel(ref.board, ref.unit(self.unit), self.template, limit)
        _arrive(ref, self.unit, self.manoeuvre, self.template, stop)


def _arrive(
    ref: Referee, unit_id: str, move: Manoeuvre, template: Template | None, stop: Stop
) -> None:
    engaged_with = set(ref.unit(unit_id).contacts)
    fraction = round(stop.fraction, 6)
    relocate(ref, ev.UnitMoved(unit_id, stop.pose, move.kind, template, fraction, move.charge))
    ref.push(Collide(unit_id, move, stop.collided, template.direction if template else "front"))
    if move.kind == "shift" and engaged_with - ref.unit(unit_id).contacts.keys():
        disengage(ref, unit_id, "ENG-8")
