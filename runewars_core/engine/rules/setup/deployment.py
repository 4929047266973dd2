"""Assembling the units and deploying them (UPG-3, UPG-6, SCO-2, Q19, D8)."""

from collections.abc import Iterator
from itertools import chain
from math import inf
from typing import ClassVar

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Decision, Option, Region
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import CONTACT_TOLERANCE, Body, Pose
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rulebook.names import card_name, order_name
from runewars_core.engine.rules import formation, space
from runewars_core.engine.rules.abilities.amounts import printed
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.combat.losses import destroy, tray_options
from runewars_core.engine.rules.frames import DECLINE, Choice, Frame, Placement, Referee
from runewars_core.engine.rules.phases.actions import action_frames
from runewars_core.engine.rules.position import overlap_fault, relocate
from runewars_core.engine.rules.setup import regions
from runewars_core.engine.rules.setup.spans import Span, extent, is_rectangle, outside, steps
from runewars_core.engine.text import _
from runewars_core.engine.unit import Figure, Order, Unit

SNAP = 30  # millimetres by which a drop may miss the mat's edge


def figure_upgrades(ref: Referee) -> list[Frame]:
    """Heavy upgrades go first, as each needs a whole tray."""
    cards = ref.board.catalogue.upgrades
    return [
        SeatFigure(unit.id, upgrade.id)
        for unit in ref.board.units.values()
        for upgrade in sorted(unit.upgrades, key=lambda upgrade: not cards[upgrade.card].heavy)
        if cards[upgrade.card].figure
    ]


class SeatFigure(Choice, frozen=True):
    rule: ClassVar[str] = "UPG-3"
    unit: str
    upgrade: str

    def options(self, ref: Referee) -> list[Option]:
        unit = ref.unit(self.unit)
        card = ref.board.catalogue.upgrades[self.upgrade.partition("#")[0]]
        rank = unit.ranks - 1 if card.figure and card.figure.back_rank else 0
        has_room = all if card.heavy else any
        trays = [t for t in unit.trays if has_room(not figure.upgrade for figure in t.figures)]
        in_rank = [tray for tray in trays if tray.rank == rank] or trays
        return tray_options(unit, sorted(in_rank, key=lambda t: abs(2 * t.file + 1 - unit.width)))

    def ask(self, ref: Referee) -> Decision:
        names = {"card": card_name(ref.board, self.upgrade), "unit": ref.name(self.unit)}
        prompt = _("Where in %(unit)s does %(card)s stand?") % names
        return self.decision(ref, "seat-figure", prompt, propose=True)

    def skip(self, ref: Referee) -> None:
        if options := self.options(ref):
            self.chosen(ref, options[0])

    def chosen(self, ref: Referee, option: Option) -> None:
        unit, figure = ref.unit(self.unit), Figure(self.upgrade)
        tray = next(tray for tray in unit.trays if tray.cell == option.tray)
        figures = [figure]
        if not formation.is_heavy(ref.board, figure):
            figures += formation.without_figure(tray, tray.figures.index(Figure())).figures
        trays = formation.with_tray(unit.trays, formation.with_figures(tray, figures))
        change = len(figures) - len(tray.figures)
        ref.emit(ev.FormationChanged(unit.id, trays, unit.pose, self.rule, figures_change=change))


def armies(ref: Referee) -> list[Frame]:
    return [ChooseDeployment(ref.board.first_player)]


def scouts(ref: Referee) -> list[Frame]:
    return [ChooseDeployment(ref.board.first_player, scouts=True)]


class ChooseDeployment(Choice, frozen=True):
    """The players alternate for as long as both have units to place."""

    rule: ClassVar[str] = "SCO-2"
    player: int
    scouts: bool = False

    def _units(self, board: Board) -> list[Unit]:
        waiting = [
            unit
            for unit in board.units.values()
            if unit.pose is None
            and not unit.destroyed
            and not (board.terrain and stat(board, unit, "arrives-late"))
            and bool(stat(board, unit, "scout")) == self.scouts
        ]
        return [unit for unit in waiting if unit.seat == self.player] or waiting

    def seat(self, ref: Referee) -> int:
        return self._units(ref.board)[0].seat

    def options(self, ref: Referee) -> list[Option]:
        return [Option(unit.id, ref.name(unit.id), unit=unit.id) for unit in self._units(ref.board)]

    def ask(self, ref: Referee) -> Decision:
        return self.decision(ref, "deploy-unit", _("Which unit do you deploy next?"))

    def chosen(self, ref: Referee, option: Option) -> None:
        ref.push(ChooseDeployment(1 - ref.unit(option.unit).seat, self.scouts))
        ref.push(Deploy(option.unit), *([ScoutAhead(option.unit)] if self.scouts else []))


class Deploy(Placement, frozen=True):
    rule: ClassVar[str] = "SCO-2"
    samples: ClassVar[int] = 30
    unit: str

    def _size(self, board: Board) -> tuple[float, float]:
        unit, tray = board.units[self.unit], board.catalogue.measures.tray
        return unit.width * tray, unit.ranks * tray

    def _on_edge(self, board: Board, x: float, depth: float) -> Pose:
        """Facing the enemy, with the front edge this far from the unit's own mat edge."""
        if board.units[self.unit].seat:
            return regions.pose_on(x, board.setup.area[1] - depth, 270)
        return regions.pose_on(x, depth, 90)

    def _zones(self, board: Board) -> list[Body]:
        return regions.zones_or_half(board, board.units[self.unit].seat)

    def _rear(self, board: Board, zone: Body) -> float:
        """How far the zone lies from the unit's own mat edge."""
        near, far = extent(zone, 1)
        return round(board.setup.area[1] - far if board.units[self.unit].seat else near, 3)

    def _backed(self, board: Board, x: float, zone: Body) -> Pose:
        """With the unit's rear on the zone's."""
        return self._on_edge(board, x, self._rear(board, zone) + self._size(board)[1])

    def _too_deep_for(self, board: Board) -> list[Body]:
        zones = self._zones(board)
        deep = self._size(board)[1]
        return [zone for zone in zones if extent(zone, 1)[1] - extent(zone, 1)[0] < deep]

    def legal(self, ref: Referee) -> Iterator[Pose]:
        ahead = self._legal_ahead(ref)
        if ref.board.before(RuleChange.DEPLOY_SIDEWAYS):
            return ahead
        sideways = (pose for pose in self._sideways(ref.board) if self.fault(ref, pose) is None)
        return chain(sideways, ahead) if _side_by_side(ref.board) else chain(ahead, sideways)

    def _rows(self, board: Board) -> Iterator[tuple[Body, float, list[float]]]:
        """A spread along the zones' front first; then a fine grid, and flush to neighbours."""
        wide, deep = self._size(board)
        for step in (64.0, regions.GRID):
            for zone in self._zones(board):
                (left, right), (near, far) = extent(zone, 0), extent(zone, 1)
                first, last, front = left + wide / 2, right - wide / 2, max(deep, far - near)
                files, rows = steps(first, last, step), [front]
                if step == regions.GRID:
                    sides = [extent(body, 0) for body in space.obstacles(board).values()]
                    files += [last, *(x for a, b in sides for x in (a - wide / 2, b + wide / 2))]
                    rows = steps(deep, front, step)
                yield from ((zone, self._rear(board, zone) + row, files) for row in rows)

    def _legal_ahead(self, ref: Referee) -> Iterator[Pose]:
        """Lengths along the row settle most places. Only the rest need the unit's shape."""
        board = ref.board
        for zone, row, files in self._rows(board):
            taken, doubtful = self._stretches(board, zone, row)
            possible = outside(files, taken)
            sure = set(outside(possible, doubtful))
            for x in possible:
                pose = self._on_edge(board, x, row)
                if x in sure or self.fault(ref, pose) is None:
                    yield pose

    def _stretches(self, board: Board, zone: Body, row: float) -> tuple[list[Span], list[Span]]:
        """Where along a row the unit is surely at fault, and where it may be."""
        unit, (wide, deep) = board.units[self.unit], self._size(board)
        low, high = sorted(self._on_edge(board, 0, y).y for y in (row - deep, row))
        ends = [x for each in self._zones(board) for x in extent(each, 0)]
        taken = [(-inf, min(ends) + wide / 2 - 1), (max(ends) - wide / 2 + 1, inf)]
        left, right = extent(zone, 0)
        doubtful = [(-inf, left + wide / 2), (right - wide / 2, inf)]
        if not (is_rectangle(zone) and row <= board.setup.area[1]):
            doubtful.append((-inf, inf))
        whole = unit.full_ranks == unit.ranks
        for other in space.obstacles(board, without=(self.unit,)).values():
            (left, right), (near, far) = extent(other, 0), extent(other, 1)
            if near < high and low < far:
                doubtful.append((left - wide / 2, right + wide / 2))
                if near + 1 < high and low + 1 < far and whole and is_rectangle(other):
                    taken.append((left - wide / 2 + 1, right + wide / 2 - 1))
        return taken, doubtful

    def _sideways(self, board: Board) -> Iterator[Pose]:
        """Facing along the mat, toward its middle."""
        wide, deep = self._size(board)
        for zone in self._zones(board):
            (left, right), (near, far) = extent(zone, 0), extent(zone, 1)
            rightward = left + right < board.setup.area[0]
            for back in steps(0, right - left - deep, regions.GRID):
                x, facing = (right - back, 0) if rightward else (left + back, 180)
                for y in steps(near + wide / 2, far - wide / 2, regions.GRID):
                    yield regions.pose_on(x, y, facing)

    def snapped(self, ref: Referee, pose: Pose) -> Pose:
        for zone in self._zones(ref.board):
            exact = self._backed(ref.board, pose.x, zone)
            turn = abs((pose.facing - exact.facing + 180) % 360 - 180)
            if abs(exact.y - pose.y) < SNAP and turn < 5:
                return exact
        return pose

    def _sticks_out_fairly(self, board: Board, pose: Pose, zone: Body) -> bool:
        exact, (left, right) = self._backed(board, pose.x, zone), extent(zone, 0)
        flush = abs(exact.y - pose.y) <= CONTACT_TOLERANCE and exact.facing == pose.facing
        half = self._size(board)[0] / 2 - CONTACT_TOLERANCE
        return flush and left + half <= pose.x <= right - half

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        board, unit = ref.board, ref.unit(self.unit)
        shape = space.trays_at(board, unit, pose)
        if not geometry.inside(shape, self._zones(board)):
            shallow = self._too_deep_for(board)
            if not shallow:
                return Refused(self.rule, _("The unit must be wholly inside your zone."))
            if not any(self._sticks_out_fairly(board, pose, zone) for zone in shallow):
                message = _("A unit too deep for your zone goes with its rear on your table edge.")
                if all(self._rear(board, zone) for zone in shallow):
                    message = _("A unit too deep for your zone goes with its rear on the zone's.")
                return Refused(self.rule, message)
        return overlap_fault(board, shape, self.rule, self.unit)

    def ask(self, ref: Referee) -> Decision:
        board, seat = ref.board, ref.unit(self.unit).seat
        zones, boxes = tuple(self._zones(board)), []
        for zone in self._too_deep_for(board):
            left, right = extent(zone, 0)
            edge = self._on_edge(board, 0, self._rear(board, zone)).y
            front = self._backed(board, 0, zone).y
            boxes.append((left, min(edge, front), right, max(edge, front)))
        return Decision(
            seat=seat,
            kind="deploy",
            form="place",
            rule=self.rule,
            prompt=_("Deploy %(unit)s.") % {"unit": ref.name(self.unit)},
            unit=self.unit,
            options=self.options(ref),
            region=Region("unit", within=regions.outlines_of(zones, tuple(boxes))),
        )

    def placed(self, ref: Referee, pose: Pose) -> None:
        relocate(ref, ev.UnitMoved(self.unit, pose, "deploy"))

    def skip(self, ref: Referee) -> None:
        """A unit with no room is destroyed. One that a recorder passes over stands at its edge."""
        if ref.in_person:
            place_anywhere(ref, self.unit)
        else:
            destroy(ref, self.unit)


def place_anywhere(ref: Referee, unit_id: str) -> None:
    """Stand a unit in for a deployment that was not recorded."""
    deploy, board = Deploy(unit_id), ref.board
    wide, deep = deploy._size(board)
    along_edge = [
        deploy._on_edge(board, x, deep) for x in range(int(wide), int(board.setup.area[0]), 20)
    ]
    unit = ref.unit(unit_id)
    # Spread the army along its zone, so that a recorder can take hold of each unit.
    army = [other.id for other in board.units.values() if other.seat == unit.seat]
    left, right = extent(deploy._zones(board)[0], 0)
    own_x = left + (right - left) * (army.index(unit_id) + 0.5) / len(army)
    along_edge.sort(key=lambda pose: abs(pose.x - own_x))
    legal = chain((pose for pose in along_edge if not deploy.fault(ref, pose)), deploy.legal(ref))
    free = (p for p in along_edge if not space.clash(board, space.trays_at(board, unit, p)))
    middle = deploy._on_edge(board, board.setup.area[0] / 2, deep)
    deploy.placed(ref, next(legal, None) or next(free, middle))


def _side_by_side(board: Board) -> bool:
    """Whether the armies start at the mat's two ends, and not across it."""
    spans = [sorted(y for zone in zones for _x, y in zone) for zones in board.zones]
    return all(spans) and spans[0][-1] - spans[1][0] > board.setup.area[1] / 2


class ScoutAhead(Choice, frozen=True):
    rule: ClassVar[str] = "SCO-2"
    unit: str

    def _orders(self, ref: Referee) -> dict[str, Order]:
        card = ref.board.card(ref.unit(self.unit))
        orders = {
            f"{a} {m}": Order(action, modifier)
            for a, action in enumerate(card.actions or ())
            for m, modifier in enumerate((None, *(card.modifiers or ())))
            if action.colour == "blue"
        }
        return {key: o for key, o in orders.items() if o.matches or o.modifier is None}

    def options(self, ref: Referee) -> list[Option]:
        orders = [Option(key, order_name(order)) for key, order in self._orders(ref).items()]
        return [*orders, Option(DECLINE, _("Stay where it is"))]

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Does %(unit)s scout ahead?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "scout", prompt, topic="scout")

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.id == DECLINE:
            return
        order, board = self._orders(ref)[option.id], ref.board
        action, modifier = order.action, order.modifier
        if modifier and modifier.action:
            ref.push(
                *action_frames(ref, self.unit, modifier.action, printed(board, modifier.speed))
            )
        ref.push(
            *action_frames(ref, self.unit, action.kind, printed(board, action.speed), modifier)
        )
