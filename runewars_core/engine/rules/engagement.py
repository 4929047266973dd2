"""Squaring up and closing in (ENG-2 to ENG-5, ENG-9, ENG-10)."""

from typing import ClassVar

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Decision, Option
from runewars_core.engine.geometry import Edge, Pose
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rules import paths, space
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.frames import DECLINE, Choice, Referee
from runewars_core.engine.rules.position import relocate
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit


class SquareUp(Choice, frozen=True):
    rule: ClassVar[str] = "ENG-3"
    unit: str
    enemy: str
    leading: Edge = "front"

    def moot(self, board: Board) -> bool:
        pair = (board.units[self.unit], board.units[self.enemy])
        if any(not unit.in_play or unit.terrain for unit in pair):
            return True
        return not geometry.touches(*(space.trays_at(board, unit) for unit in pair))

    def options(self, ref: Referee) -> list[Option]:
        board, unit = ref.board, ref.unit(self.unit)
        poses = geometry.square_up(
            space.trays_at(board, unit),
            space.trays_at(board, ref.unit(self.enemy)),
            obstacles=space.obstacles(board, without=(self.unit, self.enemy)),
            area=board.setup.area,
            leading=self.leading,
        )
        return [
            Option(f"square-{number}", self._label(unit, pose), pose=pose)
            for number, pose in enumerate(poses, 1)
        ]

    def _label(self, unit: Unit, pose: Pose) -> str:
        right, ahead = pose.local((unit.pose.x, unit.pose.y)) if unit.pose else (0.0, 0.0)
        if self.leading in ("left", "right"):
            direction: Edge = "rear" if ahead > 0 else "front"
        else:
            direction = "left" if right > 0 else "right"
        return _(paths.DIRECTIONS[direction])

    def ask(self, ref: Referee) -> Decision:
        names = {"unit": ref.name(self.unit), "enemy": ref.name(self.enemy)}
        prompt = _("%(unit)s squares up with %(enemy)s: which way?") % names
        return self.decision(ref, "square-up", prompt, propose=True)

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.pose is not None and option.pose != ref.unit(self.unit).pose:
            relocate(ref, ev.UnitMoved(self.unit, option.pose, "square-up"))

    def skip(self, ref: Referee) -> None:
        ref.emit(ev.SquaringUpFailed(self.unit, self.enemy))


def square_up_again(ref: Referee, unit_id: str) -> None:
    """ENG-5: after revealing, a unit left askew against one enemy tries once more."""
    unit = ref.unit(unit_id)
    if len(unit.contacts) != 1:
        return
    [(enemy, edges)] = unit.contacts.items()
    if unit.terrain or ref.unit(enemy).terrain:
        return
    if not geometry.aligned(space.body(ref.board, unit), space.body(ref.board, ref.unit(enemy))):
        ref.push(SquareUp(unit_id, enemy, edges[0]))


class CloseIn(Choice, frozen=True):
    rule: ClassVar[str] = "ENG-9"
    unit: str
    enemy: str

    def options(self, ref: Referee) -> list[Option]:
        unit = ref.unit(self.unit)
        if unit.terrain or unit.engaged or not ref.unit(self.enemy).in_play:
            return []
        board = ref.board
        by_cards = not board.before(RuleChange.ABILITIES_IN_EVERY_MOVE)  # D15
        passing = by_cards and stat(board, unit, "passes-through") > 0
        turning = by_cards and stat(board, unit, "shift-may-turn") > 0
        kinds: list[paths.TemplateKind] = ["straight", "turn"] if turning else ["straight"]
        options = [
            replace(path.option(board, "shift"), unit="", terrain="")
            for template in paths.templates(board, 1, kinds, paths.DIRECTIONS)
            for path in paths.along(board, unit, template, passing=passing)
            if self.enemy in path.stop.collided and path.stop.fraction > 0
        ]
        return [*options, Option(DECLINE, _("Stay apart"))]

    def ask(self, ref: Referee) -> Decision:
        names = {"unit": ref.name(self.unit), "enemy": ref.name(self.enemy)}
        prompt = _("Does %(unit)s close in on %(enemy)s?") % names
        return self.decision(ref, "close-in", prompt, topic="close-in")

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.pose is None or option.template is None:
            return
        moved = ev.UnitMoved(self.unit, option.pose, "close-in", option.template, option.fraction)
        relocate(ref, moved)
        ref.push(SquareUp(self.unit, self.enemy, option.template.direction))


def nearest_aligned(
    board: Board, unit: Unit, pose: Pose, enemy: Unit, edge: Edge | None = None
) -> Pose | None:
    """The squared-up place against an enemy that is nearest a pose, for a recorder's override."""
    mover, target = space.trays_at(board, unit, pose), space.body(board, enemy)
    if enemy.terrain:
        return geometry.snap_to(mover, target, "front")
    edges = (edge,) if edge else geometry.EDGES
    poses = [p for side in edges for p in geometry.aligned_poses(mover, target, side)]

    def awkwardness(place: Pose) -> tuple[bool, float]:
        turn = abs((place.facing - pose.facing + 180) % 360 - 180)
        blocked = bool(space.clash(board, mover.at(place), without=(unit.id,)))
        return blocked, abs(complex(place.x - pose.x, place.y - pose.y)) + turn

    return min(poses, key=awkwardness, default=None)
