"""The few shapes that a scene is made of. `static/board/sketch.js` draws the same ones.

An item's art is in its own millimetres, as (right, ahead) of its pose. Inside a `Pin` the axes are
the screen's, with y downward, so that words stay upright however the mat is turned.
Colours are `#rrggbb` or `#rrggbbaa`; an empty one paints nothing.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal
from unicodedata import east_asian_width

from runewars_core.engine.geometry import Cell, Point, Pose, heading
from runewars_core.engine.value import Value, tag_of


class Shape(Value, frozen=True, tag_field="shape", tag=tag_of):
    pass


class Polygon(Shape, frozen=True):
    points: tuple[Point, ...]
    fill: str = ""
    stroke: str = ""
    width: float = 0
    dash: float = 0


class Polyline(Shape, frozen=True, tag="line"):
    points: tuple[Point, ...]
    stroke: str
    width: float
    dash: float = 0


class Disc(Shape, frozen=True):
    at: Point
    radius: float
    fill: str = ""
    stroke: str = ""
    width: float = 0


class Box(Shape, frozen=True):
    """A rectangle around `at` with rounded corners. Only for use in a pin."""

    at: Point
    size: tuple[float, float]
    radius: float
    fill: str = ""
    stroke: str = ""
    width: float = 0


class Text(Shape, frozen=True):
    """Centred on `at` from top to bottom. With `length`, it is set to exactly that width."""

    at: Point
    text: str
    size: float
    fill: str
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"
    length: float = 0


class Glyph(Shape, frozen=True, tag="icon"):
    at: Point
    name: str
    size: float
    stroke: str


class Stamp(Shape, frozen=True):
    """One of the drawings in `stamps`, which are repeated too often to spell out."""

    at: Point
    name: str
    scale: float = 1


class Pin(Shape, frozen=True):
    """Upright shapes, which keep a readable size. Some show only from near, or only from far."""

    at: Point
    art: tuple[Shape, ...]
    seen: Literal["always", "near", "far"] = "always"
    lean: Point = (0, 0)  # from `at`, along the item's axes, and growing as the shapes do


Kind = Literal["ground", "zone", "terrain", "sign", "trace", "unit", "marker", "mark", "label"]
ORIGIN = Pose(0, 0, 90)  # an item here is drawn in the mat's own coordinates


class Item(Value, frozen=True):
    """One thing on the mat. Kinds are painted in the order that `Kind` lists them."""

    kind: Kind
    pose: Pose
    art: tuple[Shape, ...]
    title: str = ""  # for tooltips and screen readers
    seat: int | None = None
    outline: tuple[Point, ...] = ()
    trays: tuple[Cell, ...] = ()
    of: str = ""  # the unit or piece that a label names, and moves with


def tidy(points: Iterable[Point]) -> tuple[Point, ...]:
    """To a tenth of a millimetre, which no screen can tell from exact."""
    return tuple([(round(x, 1), round(y, 1)) for x, y in points])


def rectangle(left: float, low: float, right: float, high: float) -> tuple[Point, ...]:
    return tidy([(left, low), (right, low), (right, high), (left, high)])


def ring(at: Point, across: float, along: float, corners: int) -> tuple[Point, ...]:
    """Evenly spaced points of an ellipse, the first of them straight ahead."""
    spokes = [heading(90 + 360 * corner / corners) for corner in range(corners)]
    return tidy([(at[0] + x * across, at[1] + y * along) for x, y in spokes])


def star(at: Point, outer: float, inner: float, tips: int = 5) -> tuple[Point, ...]:
    long, short = ring(at, outer, outer, 2 * tips), ring(at, inner, inner, 2 * tips)
    return tuple([(short if corner % 2 else long)[corner] for corner in range(2 * tips)])


@lru_cache(maxsize=2048)
def text_width(text: str, size: float) -> float:
    """Near enough to lay out a label, whichever font draws it."""
    return round(size * sum(map(_letter_width, text)), 1)


def _letter_width(letter: str) -> float:
    if letter in " iIljtfr.,'’·:*í":
        return 0.34
    if letter in "mwMW…" or east_asian_width(letter) in "WF":
        return 0.95
    return 0.66 if letter.isupper() else 0.57
