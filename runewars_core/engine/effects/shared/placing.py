"""Effects that lift a unit and put it down elsewhere."""

from collections.abc import Iterator
from typing import ClassVar

import shapely
from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import PlayedCard
from runewars_core.engine.decisions import Decision, Option, Region
from runewars_core.engine.effects.shared.choices import EffectChoice, prompt_for
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose
from runewars_core.engine.rulebook.names import unit_name, word
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.clauses import (
    Clauses,
    Effect,
    Perform,
    can_start,
    effects_words,
)
from runewars_core.engine.rules.abilities.scope import Role, Use, role_name
from runewars_core.engine.rules.abilities.targets import targets
from runewars_core.engine.rules.frames import Placement, Referee
from runewars_core.engine.rules.movement.leaving_terrain import SNAP
from runewars_core.engine.rules.position import contacts_of, overlap_fault, relocate
from runewars_core.engine.rules.setup import regions
from runewars_core.engine.rules.setup.deployment import Deploy
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit


def _is_clear(board: Board, unit: Unit, pose: Pose) -> bool:
    return not space.clash(board, space.trays_at(board, unit, pose), without=(unit.id,))


def _places_behind(board: Board, unit_id: str) -> list[tuple[str, Pose]]:
    unit = board.units[unit_id]
    enemies = [board.units[key] for key in unit.contacts if not board.units[key].terrain]
    return [
        (enemy.id, pose)
        for enemy in enemies
        for pose in geometry.aligned_poses(
            space.trays_at(board, unit), space.trays_at(board, enemy), "rear"
        )
        if _is_clear(board, unit, pose)
    ]


class StepBehind(Effect, frozen=True):
    def possible(self, board: Board, use: Use) -> bool:
        return bool(_places_behind(board, use.unit))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickPlaceBehind(use))

    def words(self, card: PlayedCard | None) -> str:
        return _("place this unit squared up against the rear of an enemy that it is engaged with")


class PickPlaceBehind(EffectChoice, frozen=True):
    def options(self, ref: Referee) -> list[Option]:
        label = _("Behind %(enemy)s, position %(number)d")
        return [
            Option(
                f"place-{number}",
                label % {"enemy": unit_name(ref.board, enemy), "number": number},
                pose=pose,
            )
            for number, (enemy, pose) in enumerate(_places_behind(ref.board, self.use.unit), 1)
        ]

    def ask(self, ref: Referee) -> Decision:
        return self.question(ref, "pick-place", _("choose a position."))

    def chosen(self, ref: Referee, option: Option) -> None:
        assert option.pose is not None
        relocate(ref, ev.UnitMoved(self.use.unit, option.pose, "place"))


def _pounces(board: Board, unit: Unit, reach: int) -> Iterator[tuple[str, str, Pose]]:
    shape = space.trays_at(board, unit)
    for enemy in board.in_play(1 - unit.seat):
        if space.range_between(board, unit, enemy) > reach + 1 + unit.ranks:
            continue
        body = space.body(board, enemy)
        for edge in ("front",) if enemy.terrain else geometry.EDGES:
            if enemy.terrain:
                poses = geometry.touching_poses(shape, body, ("front",), 12)
            else:
                poses = geometry.aligned_poses(shape, body, edge)
            for pose in poses:
                near = space.range_to(board, unit, shape.at(pose)) <= reach
                if near and _is_clear(board, unit, pose):
                    there = replace(unit, pose=pose, terrain="")
                    if space.sight(board, unit, there):
                        yield enemy.id, edge, pose


class Pounce(Effect, frozen=True):
    """Usable only if the first effect of `after` is possible."""

    worth: ClassVar[float] = 6.0
    range: int
    after: Clauses

    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.unit]
        ready = unit.in_play and can_start(board, self.after, use)
        return ready and any(_pounces(board, unit, self.range))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickPounce(use, self.range), Perform(self.after, use))

    def words(self, card: PlayedCard | None) -> str:
        return _(
            "place this unit squared up against an enemy, within range %(range)d and in line of "
            "sight of where it stands; then %(then)s"
        ) % {"range": self.range, "then": effects_words(self.after, card)}


class PickPounce(PickPlaceBehind, frozen=True):
    range: int

    def options(self, ref: Referee) -> list[Option]:
        label = _("%(enemy)s, %(edge)s edge, position %(number)d")
        places = _pounces(ref.board, ref.unit(self.use.unit), self.range)
        return [
            Option(
                f"place-{number}",
                label % {"enemy": ref.name(enemy), "edge": word(edge), "number": number},
                pose=pose,
            )
            for number, (enemy, edge, pose) in enumerate(places, 1)
        ]


class PlaceByCard(Placement, frozen=True):
    rule: ClassVar[str] = "MOD-6"
    unit: str
    use: Use

    def region(self, ref: Referee) -> Region:
        return Region("unit")

    def ask(self, ref: Referee) -> Decision:
        return Decision(
            seat=self.use.seat,
            kind="place-unit",
            form="place",
            rule=self.rule,
            prompt=prompt_for(ref, self.use, _("place %(unit)s.") % {"unit": ref.name(self.unit)}),
            unit=self.unit,
            options=self.options(ref),
            region=self.region(ref),
        )

    def placed(self, ref: Referee, pose: Pose) -> None:
        relocate(ref, ev.UnitMoved(self.unit, pose, "place"))


class Withdraw(Effect, frozen=True):
    range: int

    def possible(self, board: Board, use: Use) -> bool:
        frame = PlaceApart(use.unit, use, self.range)
        return board.units[use.unit].in_play and any(frame.legal(Referee(board)))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PlaceApart(use.unit, use, self.range))

    def words(self, card: PlayedCard | None) -> str:
        text = _("place this unit at range %(range)d of where it stands, engaged with no enemy")
        return text % {"range": self.range}


class PlaceApart(PlaceByCard, frozen=True):
    range: int

    def candidates(self, ref: Referee) -> Iterator[Pose]:
        board, unit = ref.board, ref.unit(self.unit)
        gap = (self.range - 0.5) * board.catalogue.measures.range_segment
        shape, start = space.trays_at(board, unit), space.body(board, unit)
        for turn in (180, 0):
            for bearing in range(0, 360, 30):
                (dx, dy), far = geometry.heading(bearing), gap + 0.8 * (start.radius + shape.radius)
                centre = start.centre[0] + dx * far, start.centre[1] + dy * far
                yield geometry.pose_at(shape, centre, bearing + turn)

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        board, unit = ref.board, ref.unit(self.unit)
        shape = space.trays_at(board, unit, pose)
        if space.range_to(board, unit, shape) != self.range:
            message = _("It must be at range %(range)d of where it stands.")
            return Refused(self.rule, message % {"range": self.range})
        if contacts_of(board, replace(unit, terrain=""), shape):
            return Refused(self.rule, _("It must touch no enemy."))
        return overlap_fault(board, shape, self.rule, self.unit)

    def region(self, ref: Referee) -> Region:
        board, unit = ref.board, ref.unit(self.unit)
        start, segment = space.body(board, unit), board.catalogue.measures.range_segment
        reach = start.polygon.buffer(
            self.range * segment + 2 * space.trays_at(board, unit).radius, 8
        )
        area = regions.cleared(reach, [start], (self.range - 1) * segment)
        return Region("unit", within=regions.outlines(area & shapely.box(0, 0, *board.setup.area)))


class Arrive(Effect, frozen=True):
    def possible(self, board: Board, use: Use) -> bool:
        unit = board.units[use.unit]
        return unit.pose is None and not unit.destroyed

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PlaceAtTerrain(use.unit, use))

    def words(self, card: PlayedCard | None) -> str:
        return _("place this unit touching any terrain, clear of units and objective tokens")


class PlaceAtTerrain(PlaceByCard, frozen=True):
    samples: ClassVar[int] = 36

    def _pieces(self, board: Board) -> list[geometry.Body]:
        return [space.piece_body(board, piece) for piece in board.terrain.values()]

    def candidates(self, ref: Referee) -> Iterator[Pose]:
        shape = space.trays_at(ref.board, ref.unit(self.unit), Pose(0, 0, 90))
        for count in (8, 37):
            for piece in self._pieces(ref.board):
                yield from geometry.touching_poses(shape, piece, ("rear",), count)

    def snapped(self, ref: Referee, pose: Pose) -> Pose:
        shape = space.trays_at(ref.board, ref.unit(self.unit), pose)
        near = [
            piece for piece in self._pieces(ref.board) if geometry.distance(shape, piece) < SNAP
        ]
        snaps = [geometry.snap_to(shape, piece, edge) for piece in near for edge in geometry.EDGES]
        moves = [(abs(complex(s.x - pose.x, s.y - pose.y)), s) for s in snaps if s]
        moved, nearest = min(moves, key=lambda move: move[0], default=(SNAP, pose))
        return nearest if moved < SNAP else pose

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        board = ref.board
        shape = space.trays_at(board, ref.unit(self.unit), pose)
        if not any(geometry.touches(shape, piece) for piece in self._pieces(board)):
            return Refused(self.rule, _("It must touch a piece of terrain."))
        discs = [space.marker_body(board, marker) for marker in board.markers.values()]
        others = [*(space.body(board, unit) for unit in board.in_play()), *filter(None, discs)]
        if any(geometry.touches(shape, other) for other in others):
            return Refused(self.rule, _("It must touch no unit and no objective token."))
        return overlap_fault(board, shape, self.rule, self.unit)

    def skip(self, ref: Referee) -> None:
        ref.push(Deploy(self.unit))


class Redeploy(Effect, frozen=True):
    unit: Role = "it"
    range: int | None = None  # of "self"

    def possible(self, board: Board, use: Use) -> bool:
        return any(unit.in_play for unit in targets(board, self.unit, use))

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(
            *(DeployAgain(u.id, use.unit, self.range) for u in targets(ref.board, self.unit, use))
        )

    def words(self, card: PlayedCard | None) -> str:
        text = _("redeploy %(unit)s")
        if self.range:
            text = _("redeploy %(unit)s within range %(range)d of this unit, in your zone")
        return text % {"unit": role_name(self.unit), "range": self.range}


class DeployAgain(Deploy, frozen=True):
    leader: str
    range: int | None

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        board, leader = ref.board, ref.unit(self.leader)
        shape = space.trays_at(board, ref.unit(self.unit), pose)
        if self.range and leader.in_play and space.range_to(board, leader, shape) > self.range:
            message = _("It must be within range %(range)d of %(unit)s.")
            return Refused(self.rule, message % {"range": self.range, "unit": ref.name(leader.id)})
        return super().fault(ref, pose)

    def skip(self, ref: Referee) -> None:
        """It stays where it is."""
