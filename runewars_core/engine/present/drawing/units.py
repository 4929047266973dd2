"""A unit from above: its trays, its figures, and the bar that marks its front."""

from functools import lru_cache

from runewars_core.engine.board import Board
from runewars_core.engine.catalogue.model import UnitCard
from runewars_core.engine.geometry import Cell, Point, Pose, unit_body
from runewars_core.engine.present.drawing.palette import BLOOD, GOLD, PAPER, SHADOW, SIDES
from runewars_core.engine.present.drawing.shapes import (
    Disc,
    Item,
    Polygon,
    Polyline,
    Shape,
    Stamp,
    rectangle,
    tidy,
)
from runewars_core.engine.unit import Tray, Unit

_DRAWN_FOR = 63.5  # the tray that stamps fit at their own size
_PLACES: dict[int, tuple[Point, ...]] = {
    1: ((0, -2),),
    2: ((-15, -2), (14, -2)),
    4: ((-15, 12), (14, 12), (-15, -16), (14, -16)),
}
_MOST_PIPS = 6


@lru_cache(maxsize=512)
def outline_of(cells: tuple[Cell, ...], tray: float) -> tuple[Point, ...]:
    return tidy(unit_body(Pose(0, 0, 90), cells, tray).shape.outline)


def unit_item(board: Board, unit: Unit, pose: Pose, title: str) -> Item:
    card, size = board.card(unit), board.catalogue.measures.tray
    active = board.active == unit.id
    art = _art(unit.trays, unit.seat, _figure(card), card.figures_per_tray, size, active)
    return Item("unit", pose, art, title, unit.seat, outline_of(unit.cells, size), unit.cells)


def _figure(card: UnitCard) -> str:
    if card.figures_per_tray == 1:
        return "hero" if card.unique_name else "beast"
    if card.figures_per_tray == 2:
        return "rider"
    return "archer" if any(attack.kind == "ranged" for attack in card.attacks) else "foot"


@lru_cache(maxsize=2048)
def _art(
    trays: tuple[Tray, ...], seat: int, figure: str, per_tray: int, size: float, active: bool
) -> tuple[Shape, ...]:
    side = SIDES[seat]
    outline = outline_of(tuple([tray.cell for tray in trays]), size)
    half = max(x for x, _y in outline)
    art: list[Shape] = [
        Polygon(outline, "", GOLD, 13) if active else Polygon(outline, "", SHADOW, 6),
        Polygon(outline, side.edge),
    ]
    figures: list[Shape] = []
    for tray in trays:
        left, front = tray.file * size - half, -tray.rank * size
        art.append(
            Polygon(
                rectangle(left + 1.5, front - size + 1.5, left + size - 1.5, front - 1.5), side.tray
            )
        )
        centre = (left + size / 2, front - size / 2)
        figures += _figures(tray, centre, seat, figure, per_tray, size / _DRAWN_FOR)
    # Trays, then figures, then wounds: the browser draws like neighbours as one path.
    art += sorted(figures, key=lambda shape: isinstance(shape, Disc))
    front_bar = Polyline(tidy([(2 - half, -2.2), (half - 2, -2.2)]), PAPER, 4.4)
    return (*art, front_bar, Polygon(((-10, -1), (0, 10), (10, -1)), PAPER))


def _figures(
    tray: Tray, centre: Point, seat: int, figure: str, per_tray: int, scale: float
) -> list[Shape]:
    # A heavy figure fills a whole tray, whatever its unit's figures are.
    alone = len(tray.figures) == 1 and bool(tray.figures[0].upgrade) and per_tray > 1
    places = _PLACES[1] if alone else _PLACES.get(max(per_tray, len(tray.figures)), _PLACES[4])
    art: list[Shape] = []
    for index, (across, along) in enumerate(places):
        x, y = round(centre[0] + across * scale, 1), round(centre[1] + along * scale, 1)
        if index >= len(tray.figures):
            art.append(Stamp((x, y), f"fallen-{seat}", scale))
            continue
        occupant = tray.figures[index]
        name = "upgrade" if occupant.upgrade else figure
        art.append(Stamp((x, y), f"{name}-{seat}", scale * (1.6 if alone else 1)))
        pips = min(occupant.wounds, _MOST_PIPS)
        below = (9 if len(places) == 4 else 20) * scale
        spots = tidy([(x + (pip - (pips - 1) / 2) * 9.5, y - below) for pip in range(pips)])
        art += [Disc(spot, 4.6, BLOOD, PAPER, 1.2) for spot in spots]
    return art
