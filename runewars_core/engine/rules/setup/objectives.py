"""An objective's set-up part: placing its tokens, or marking a unit (SCO-3)."""

from collections.abc import Iterator
from typing import ClassVar

import shapely
from shapely.geometry.base import BaseGeometry

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Board, Marker
from runewars_core.engine.decisions import Decision, Option, Region
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Body, Pose
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rulebook.names import card_name
from runewars_core.engine.rules import space
from runewars_core.engine.rules.frames import Choice, Frame, Placement, Referee
from runewars_core.engine.rules.objective_tokens import objective
from runewars_core.engine.rules.setup import regions
from runewars_core.engine.rules.setup.scenario import chooser
from runewars_core.engine.text import _


def _turns(board: Board) -> list[int]:
    starter = 1 - chooser(board, "objective")
    return [starter, 1 - starter] * objective(board).tokens


def tokens(ref: Referee) -> list[Frame]:
    if objective(ref.board).placing in ("none", "own-unit"):
        return []
    return [PlaceMarker(seat) for seat in _turns(ref.board)]


def marked_units(ref: Referee) -> list[Frame]:
    if objective(ref.board).placing != "own-unit":
        return []
    return [MarkUnit(seat) for seat in _turns(ref.board)]


def _next_id(board: Board) -> str:
    return f"m{len(board.markers) + 1}"


class PlaceMarker(Placement, frozen=True):
    rule: ClassVar[str] = "SCO-3"
    samples: ClassVar[int] = 12
    player: int

    def seat(self, ref: Referee) -> int:
        return self.player

    def _field(self, board: Board) -> tuple[float, float, float, float]:
        """The box that a token must lie in."""
        width, depth = board.setup.area
        placing, margin = objective(board).placing, board.catalogue.measures.range_segment
        if placing == "own-zone":
            return 0, 0, width, depth
        if placing == "near-enemy-zone":
            return margin, margin, width - margin, depth - margin
        near, far = (margin, depth / 2) if self.player else (depth / 2, depth - margin)
        return margin, near, width - margin, far

    def _own_zones(self, board: Board) -> list[Body]:
        if board.before(RuleChange.TOKENS_BY_OWN_HALF):
            return regions.zone_bodies(board, self.player)
        return regions.zones_or_half(board, self.player)

    def _neighbours(self, board: Board) -> list[Body]:
        discs = [space.marker_body(board, marker) for marker in board.markers.values()]
        pieces = [space.piece_body(board, piece) for piece in board.terrain.values()]
        return [*pieces, *filter(None, discs)]

    def candidates(self, ref: Referee) -> Iterator[Pose]:
        """The spots that are not plainly at fault, which a token's centre is enough to show."""
        board, measures = ref.board, ref.board.catalogue.measures
        placing, radius = objective(board).placing, measures.token_diameter / 2
        segment = measures.range_segment
        if placing == "own-zone":
            goals, reach, shunned = self._own_zones(board), radius, []
        else:
            near_zone = placing == "near-enemy-zone"
            goals = regions.zone_bodies(board, 1 - self.player) if near_zone else []
            reach, shunned = 2 * segment + radius, self._neighbours(board)
        for spot in regions.spots(*self._field(board)):
            if goals and all(geometry.surely_beyond(spot, zone, reach) for zone in goals):
                continue
            if not any(geometry.surely_within(spot, body, segment) for body in shunned):
                yield regions.pose_on(*spot, 90)

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        board, measures = ref.board, ref.board.catalogue.measures
        placing, radius = objective(board).placing, measures.token_diameter / 2
        disc = geometry.disc_body((pose.x, pose.y), measures.token_diameter)
        if placing == "own-zone":
            if geometry.inside(disc, self._own_zones(board)):
                return None
            return Refused(self.rule, _("The token goes in your own deployment zone."))
        left, near, right, far = self._field(board)
        if not (left + radius < pose.x < right - radius and near + radius < pose.y < far - radius):
            if placing == "enemy-half":
                message = _("The token goes in the enemy's half, beyond range 1 of the edges.")
                return Refused(self.rule, message)
            return Refused(self.rule, _("The token must be beyond range 1 of the table's edges."))
        if placing == "near-enemy-zone":
            zones = regions.zone_bodies(board, 1 - self.player)
            reached = [geometry.within(disc, zone, 2 * measures.range_segment) for zone in zones]
            if (zones and not any(reached)) or any(geometry.overlaps(disc, z) for z in zones):
                return Refused(self.rule, _("The token goes at range 1-2 of the enemy's zone."))
        if any(geometry.within(disc, b, measures.range_segment) for b in self._neighbours(board)):
            message = _("The token must be beyond range 1 of terrain and of other tokens.")
            return Refused(self.rule, message)
        return None

    def _area(self, board: Board) -> regions.Outlines:
        placing, measures = objective(board).placing, board.catalogue.measures
        if placing == "own-zone":
            return regions.outlines_of(tuple(self._own_zones(board)))
        area: BaseGeometry = shapely.box(*self._field(board))
        if placing == "near-enemy-zone" and (zones := regions.zone_bodies(board, 1 - self.player)):
            reach = 2 * measures.range_segment + measures.token_diameter
            area = regions.cleared(area.intersection(regions.around(tuple(zones), reach)), zones, 0)
        area = regions.cleared(area, self._neighbours(board), measures.range_segment)
        return regions.outlines(area)

    def ask(self, ref: Referee) -> Decision:
        prompt = _("%(card)s: place an objective token.")
        return Decision(
            seat=self.player,
            kind="place-token",
            form="place",
            rule=self.rule,
            prompt=prompt % {"card": card_name(ref.board, ref.board.objective)},
            options=self.options(ref),
            region=Region("token", within=self._area(ref.board)),
        )

    def placed(self, ref: Referee, pose: Pose) -> None:
        ref.emit(ev.MarkerPlaced(Marker(_next_id(ref.board), self.player, (pose.x, pose.y))))


class MarkUnit(Choice, frozen=True):
    rule: ClassVar[str] = "SCO-3"
    player: int

    def seat(self, ref: Referee) -> int:
        return self.player

    def options(self, ref: Referee) -> list[Option]:
        marked = {marker.unit for marker in ref.board.markers.values()}
        units = [unit for unit in ref.board.in_play(self.player) if unit.id not in marked]
        return [Option(unit.id, ref.name(unit.id), unit=unit.id) for unit in units]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("%(card)s: mark one of your units.")
        return self.decision(
            ref, "mark-unit", prompt % {"card": card_name(ref.board, ref.board.objective)}
        )

    def chosen(self, ref: Referee, option: Option) -> None:
        ref.emit(ev.MarkerPlaced(Marker(_next_id(ref.board), self.player, unit=option.unit)))
