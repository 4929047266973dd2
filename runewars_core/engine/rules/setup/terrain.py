"""Drawing, choosing and placing terrain (SCO-2, TER-14)."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

import shapely
from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import SEATS, Board, TerrainPiece
from runewars_core.engine.decisions import Chance, Decision, Option, Region, Source
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Pose
from runewars_core.engine.rulebook.names import card_name, word
from runewars_core.engine.rules import space
from runewars_core.engine.rules.abilities.stats import stat
from runewars_core.engine.rules.frames import DECLINE, Choice, Frame, Placement, Referee, Roll
from runewars_core.engine.rules.setup import regions
from runewars_core.engine.rules.setup.listed_terrain import listed_decks, listed_sides
from runewars_core.engine.rules.setup.scenario import chooser
from runewars_core.engine.rules.setup.spans import extent
from runewars_core.engine.text import _

CLEARANCE = 2  # range segments from the mat's edge and from other pieces


def terrain(ref: Referee) -> list[Frame]:
    board = ref.board
    card = board.catalogue.deployments.get(board.deployment)
    if card is None:
        return []
    starter = 1 - chooser(board, "deployment")
    if own := board.setup.settings.terrain:
        return [PlaceTerrain((starter + turn) % 2, key) for turn, key in enumerate(own)]
    return [DrawTerrain(starter, ("defensive",) * card.defensive + ("dangerous",) * card.dangerous)]


class DrawTerrain(Roll, frozen=True):
    """In person the pieces are already out, so any may be named."""

    rule: ClassVar[str] = "SCO-2"
    player: int
    needed: tuple[str, ...]

    def seat(self, ref: Referee) -> int:
        return self.player

    def chance(self, ref: Referee) -> Chance:
        if listed_sides(ref.board):
            return Chance(listed_decks(ref.board, self.needed))
        deck = tuple("/".join(sides) for sides in ref.board.catalogue.terrain_deck)
        return Chance((Source("terrain", deck, min(len(self.needed), len(deck))),))

    def advance(self, ref: Referee) -> bool:
        if not ref.in_person:
            return super().advance(ref)
        every_piece = "/".join(ref.board.catalogue.terrain)
        ref.push(ChooseTerrain(self.player, self.needed, (every_piece,) * len(self.needed)))
        return True

    def ask(self, ref: Referee) -> Decision:
        return self.decision(ref, "draw-terrain", _("Draw the terrain cards."))

    def drawn(self, ref: Referee, values: tuple[str, ...]) -> None:
        ref.emit(ev.CardsDrawn("terrain", values))
        ref.push(ChooseTerrain(self.player, self.needed, values))


def _without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


class ChooseTerrain(Choice, frozen=True):
    rule: ClassVar[str] = "SCO-2"
    player: int
    needed: tuple[str, ...]  # the kinds still to place
    cards: tuple[str, ...]

    def seat(self, ref: Referee) -> int:
        return self.player

    def options(self, ref: Referee) -> list[Option]:
        pieces = ref.board.catalogue.terrain
        sides = {side: card for card in self.cards for side in card.split("/")}
        listed = listed_sides(ref.board) if ref.in_person else []
        brought = {side for side in listed if pieces[side].kind in self.needed}
        options = [
            Option(
                side,
                f"{card_name(ref.board, side)} ({word(pieces[side].kind)})",
                card=side,
                detail=card,
                minor=bool(brought) and side not in brought,
            )
            for side, card in sides.items()
            if pieces[side].kind in self.needed
        ]
        if options and ref.in_person:
            options.append(Option(DECLINE, _("No more terrain"), minor=True, overrules=self.rule))
        return options

    def ask(self, ref: Referee) -> Decision:
        decision = self.decision(ref, "terrain-card", _("Choose a piece of terrain to place."))
        return replace(decision, default=None)

    def chosen(self, ref: Referee, option: Option) -> None:
        if option.id == DECLINE:
            return ref.emit(ev.Overruled(self.rule, "skip"))
        needed = _without(self.needed, ref.board.catalogue.terrain[option.card].kind)
        rest = ChooseTerrain(1 - self.player, needed, _without(self.cards, option.detail))
        return ref.push(PlaceTerrain(self.player, option.card), rest)


def new_piece(board: Board, card: str, pose: Pose) -> TerrainPiece:
    return TerrainPiece(f"t{len(board.terrain) + 1}", card, pose)


class PlaceTerrain(Placement, frozen=True):
    rule: ClassVar[str] = "SCO-2"
    samples: ClassVar[int] = 12
    player: int
    card: str

    def seat(self, ref: Referee) -> int:
        return self.player

    def _field(self, board: Board) -> tuple[float, float, float, float]:
        width, depth = board.setup.area
        margin = CLEARANCE * board.catalogue.measures.range_segment
        return margin, margin, width - margin, depth - margin

    def candidates(self, ref: Referee) -> Iterator[Pose]:
        """The spots that are not plainly at fault, by the piece's bounds or by its middle."""
        board = ref.board
        left, near, right, far = field = self._field(board)
        shunned = [(space.piece_body(board, piece), left) for piece in board.terrain.values()]
        shunned += [(zone, 0.0) for zone in regions.zone_bodies(board, *SEATS)]
        for facing in (90, 0):
            body = space.piece_body(board, new_piece(board, self.card, Pose(0.0, 0.0, facing)))
            (west, east), (south, north) = extent(body, 0), extent(body, 1)
            first_x, last_x = left - west - 1, right - east + 1
            first_y, last_y = near - south - 1, far - north + 1
            for x, y in regions.spots(*field):
                if first_x < x < last_x and first_y < y < last_y:
                    middle, core = (x + body.centre[0], y + body.centre[1]), body.shape.core
                    if not any(geometry.surely_within(middle, b, core + gap) for b, gap in shunned):
                        yield regions.pose_on(x, y, facing)

    def fault(self, ref: Referee, pose: Pose) -> Refused | None:
        board = ref.board
        shape = space.piece_body(board, new_piece(board, self.card, pose))
        left, near, right, far = self._field(board)
        if not all(left < x < right and near < y < far for x, y in shape.outline):
            return Refused(self.rule, _("Terrain must be beyond range 2 of the table's edges."))
        if any(geometry.touches(shape, zone) for zone in regions.zone_bodies(board, *SEATS)):
            return Refused(self.rule, _("Terrain must not touch a deployment zone."))
        others = [space.piece_body(board, piece) for piece in board.terrain.values()]
        if any(geometry.within(shape, other, left) for other in others):
            return Refused(self.rule, _("Terrain must be beyond range 2 of other terrain."))
        return None

    def ask(self, ref: Referee) -> Decision:
        board, field = ref.board, self._field(ref.board)
        pieces = [space.piece_body(board, piece) for piece in board.terrain.values()]
        area = regions.cleared(shapely.box(*field), pieces, field[0])
        area = regions.cleared(area, regions.zone_bodies(board, *SEATS), 0)
        return Decision(
            seat=self.player,
            kind="place-terrain",
            form="place",
            rule=self.rule,
            prompt=_("Place %(terrain)s.") % {"terrain": card_name(board, self.card)},
            options=self.options(ref),
            region=Region("terrain", self.card, regions.outlines(area)),
        )

    def placed(self, ref: Referee, pose: Pose) -> None:
        ref.emit(ev.TerrainPlaced(new_piece(ref.board, self.card, pose)))


def overgrowth(ref: Referee) -> list[Frame]:
    """The keyword Overgrow, with the first player's units first."""
    board = ref.board
    units = sorted(board.units.values(), key=lambda unit: unit.seat != board.first_player)
    return [Overgrow(unit.id) for unit in units for _piece in range(stat(board, unit, "overgrow"))]


def piece_options(board: Board, pieces: Iterable[TerrainPiece]) -> list[Option]:
    return [Option(piece.id, card_name(board, piece.card), terrain=piece.id) for piece in pieces]


class Overgrow(Choice, frozen=True):
    rule: ClassVar[str] = "SCO-2"
    unit: str

    def options(self, ref: Referee) -> list[Option]:
        return piece_options(ref.board, (p for p in ref.board.terrain.values() if not p.overgrown))

    def ask(self, ref: Referee) -> Decision:
        prompt = _("Which piece of terrain does %(unit)s overgrow?") % {"unit": ref.name(self.unit)}
        return self.decision(ref, "pick-terrain", prompt)

    def chosen(self, ref: Referee, option: Option) -> None:
        piece = replace(ref.board.terrain[option.terrain], overgrown=True)
        ref.emit(ev.TerrainMarked(self.unit, piece))
