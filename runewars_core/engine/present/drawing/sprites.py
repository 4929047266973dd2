"""Small drawings that are used many times: figures from above, facing +y, and scenery."""

from runewars_core.engine.geometry import Point
from runewars_core.engine.present.drawing.palette import GOLD, INK, SIDES
from runewars_core.engine.present.drawing.shapes import Disc, Polygon, Polyline, Shape, ring, star


def _figures(seat: int) -> dict[str, tuple[Shape, ...]]:
    side = SIDES[seat]

    def body(at: Point, across: float, along: float, fill: str = side.figure) -> Shape:
        if seat:
            return Polygon(ring(at, across * 1.2, along * 1.2, 4), fill)
        return (
            Disc(at, across, fill)
            if across == along
            else Polygon(ring(at, across, along, 16), fill)
        )

    def limb(*points: Point, width: float = 2) -> Polyline:
        return Polyline(points, side.figure, width)

    soldier = (body((0, -2), 9.5, 8), body((0, -1.5), 4, 4, side.trim))
    return {
        "foot": (limb((9, -7), (9, 12)), *soldier),
        "archer": (limb((-9, 6), (-5, 10), (0, 11.5), (5, 10), (9, 6), width=1.8), *soldier),
        "rider": (
            limb((10, -10), (10, 23)),
            body((0, -4), 8.5, 20),
            body((0, 16), 4.5, 7),
            body((0, -4), 5.5, 5.5, side.trim),
        ),
        "beast": (
            limb((-20, -6), (-23, 8), (-15, 20), width=6),
            limb((20, -6), (23, 8), (15, 20), width=6),
            body((0, -7), 21, 13),
            body((0, 6), 8, 11),
            body((0, -7), 10, 6, side.trim),
        ),
        "hero": (
            body((0, 0), 21, 21),
            body((0, 0), 16.5, 16.5, side.edge),
            Polygon(star((0, 0), 14, 6), GOLD),
        ),
        "upgrade": (body((0, 0), 12.5, 12.5, GOLD), Polygon(star((0, 0), 9, 3.8), INK)),
        "fallen": (
            Polyline(((-4, -4), (4, 4)), side.edge + "99", 2),
            Polyline(((-4, 4), (4, -4)), side.edge + "99", 2),
        ),
    }


STAMPS: dict[str, tuple[Shape, ...]] = {
    **{f"{name}-{seat}": art for seat in (0, 1) for name, art in _figures(seat).items()},
    "tree": (
        Disc((2, -3), 17, "#00000038"),
        Polygon(star((0, 0), 18, 14.5, 9), "#2f6b38"),
        Disc((-3, 3), 9, "#468a47"),
    ),
    "rock": (
        Polygon(((-14, -7), (-9, 10), (5, 13), (15, 2), (8, -11)), "#6f7077"),
        Polygon(((-9, 10), (5, 13), (9, 3), (-4, -1)), "#b4b5ba"),
    ),
    "stone": (Polygon(((-14, -8), (14, -8), (14, 8), (-14, 8)), "#b3ab98", "#6c6555", 1.5),),
    "stake": (
        Polygon(((-11, -9), (-6, 12), (-1, -9)), "#e3d2a8"),
        Polygon(((1, -11), (7, 9), (11, -11)), "#bfa878"),
    ),
    "reeds": (
        Polygon(ring((0, -4), 16, 7, 12), "#6fa39a80"),
        Polyline(((-6, 9), (-1, -4), (0, 12), (1, -4), (7, 8)), "#b9c878", 1.6),
    ),
    "grass": (Polyline(((-5, 4), (-2, -2), (0, 6), (2, -2), (5, 4)), "#6d8a5c", 1.4),),
}
