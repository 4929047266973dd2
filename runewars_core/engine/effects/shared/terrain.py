"""Effects that mark the ground: overgrowth tokens and traps."""

from collections.abc import Iterator
from typing import ClassVar, cast

import shapely
from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import Amount, PlayedCard
from runewars_core.engine.decisions import Decision, Option, Region
from runewars_core.engine.effects.shared.choices import EffectChoice, prompt_for
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose, rounded_pose
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.amounts import amount, range_words
from runewars_core.engine.rules.abilities.clauses import Effect
from runewars_core.engine.rules.abilities.scope import Use
from runewars_core.engine.rules.combat import tokens
from runewars_core.engine.rules.frames import Placement, Referee
from runewars_core.engine.rules.setup import regions
from runewars_core.engine.rules.setup.terrain import piece_options
from runewars_core.engine.text import _
from runewars_core.engine.unit import Token


class PlaceOvergrowth(Effect, frozen=True):
    nearest: int
    farthest: int

    def possible(self, board: Board, use: Use) -> bool:
        return board.units[use.unit].in_play

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PlaceOvergrowthToken(use.unit, use, self.nearest, self.farthest))

    def words(self, card: PlayedCard | None) -> str:
        text = _(
            "place a token at range %(nearest)d–%(farthest)d, which counts as overgrown terrain"
        )
        return text % {"nearest": self.nearest, "farthest": self.farthest}


class PlaceOvergrowthToken(Placement, frozen=True):
    rule: ClassVar[str] = "MOD-6"
    samples: ClassVar[int] = 12
    unit: str
    use: Use
    nearest: int
    farthest: int

    def candidates(self, ref: Referee) -> Iterator[Pose]:
        return (rounded_pose(x, y, 90) for x, y in regions.spots(0, 0, *ref.board.setup.area))

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        board = ref.board
        disc = geometry.disc_body((pose.x, pose.y), board.catalogue.measures.token_diameter)
        ranged = self.nearest <= space.range_to(board, ref.unit(self.unit), disc) <= self.farthest
        if ranged and geometry.on_mat(disc, board.setup.area):
            return None
        message = _("The token goes on the table, at range %(nearest)d–%(farthest)d of the unit.")
        return Refused(self.rule, message % {"nearest": self.nearest, "farthest": self.farthest})

    def ask(self, ref: Referee) -> Decision:
        board, measures = ref.board, ref.board.catalogue.measures
        shape, segment = space.body(board, ref.unit(self.unit)), measures.range_segment
        reach = shape.polygon.buffer(self.farthest * segment + measures.token_diameter, 8)
        area = regions.cleared(reach, [shape], (self.nearest - 1) * segment)
        area = area.intersection(shapely.box(0, 0, *board.setup.area))
        return Decision(
            seat=self.use.seat,
            kind="place-overgrowth",
            form="place",
            rule=self.rule,
            prompt=prompt_for(ref, self.use, _("place an overgrowth token.")),
            options=self.options(ref),
            region=Region("token", within=regions.outlines(area)),
        )

    def placed(self, ref: Referee, pose: Pose) -> None:
        ref.emit(ev.OvergrowthPlaced(self.unit, (pose.x, pose.y)))


class LayTrap(Effect, frozen=True):
    """With the bane last picked."""

    def possible(self, board: Board, use: Use) -> bool:
        return bool(board.terrain and use.token)

    def resolve(self, ref: Referee, use: Use) -> None:
        ref.push(PickTrapSite(use))

    def words(self, card: PlayedCard | None) -> str:
        return _("put 1 bane of that kind on a piece of terrain")


class PickTrapSite(EffectChoice, frozen=True):
    def options(self, ref: Referee) -> list[Option]:
        return piece_options(ref.board, ref.board.terrain.values())

    def ask(self, ref: Referee) -> Decision:
        return self.question(ref, "pick-terrain", _("choose a piece of terrain."))

    def chosen(self, ref: Referee, option: Option) -> None:
        piece, use = ref.board.terrain[option.terrain], self.use
        traps = {**piece.traps, use.unit: cast(Token, use.token)}
        ref.emit(ev.TerrainMarked(use.unit, replace(piece, traps=traps)))


class SpringTrap(Effect, frozen=True):
    """On "it"."""

    worth: ClassVar[float] = -2.0
    range: Amount

    def possible(self, board: Board, use: Use) -> bool:
        unit, reach = use.who(board, "it"), amount(board, self.range, use)
        pieces = [space.piece_body(board, p) for p in board.terrain.values() if use.unit in p.traps]
        if unit is None or not unit.in_play:
            return False
        return any(space.range_to(board, unit, piece) <= reach for piece in pieces)

    def resolve(self, ref: Referee, use: Use) -> None:
        piece = next(piece for piece in ref.board.terrain.values() if use.unit in piece.traps)
        others = {key: bane for key, bane in piece.traps.items() if key != use.unit}
        ref.emit(ev.TerrainMarked(use.unit, replace(piece, traps=others)))
        tokens.give(ref, use.it, piece.traps[use.unit], 1, use.card)

    def words(self, card: PlayedCard | None) -> str:
        text = _("move that bane to the chosen unit, which must have that terrain %(within)s")
        return text % {"within": range_words(self.range, card)}
