"""A scene's items as flat shapes in a picture's pixels, as the browser's camera would show them."""

from collections.abc import Iterable
from typing import NamedTuple, get_args

from runewars_core.engine.geometry import Area, Point, heading
from runewars_core.engine.present.drawing.shapes import (
    Box,
    Disc,
    Glyph,
    Item,
    Kind,
    Pin,
    Polygon,
    Polyline,
    Shape,
    Stamp,
    Text,
)
from runewars_core.engine.present.drawing.sprites import STAMPS

KINDS: tuple[Kind, ...] = get_args(Kind)
MARGIN = 34.0  # these three are as on a laptop in static/board/camera.js
_FAR = 0.34
_LABEL_SCALE = 0.8


class Affine(NamedTuple):
    """Takes (x, y) to (a x + b y + dx, c x + d y + dy), and stretches lengths by `scale`."""

    a: float
    b: float
    c: float
    d: float
    dx: float
    dy: float
    scale: float

    def point(self, at: Point) -> Point:
        return self.a * at[0] + self.b * at[1] + self.dx, self.c * at[0] + self.d * at[1] + self.dy

    def points(self, points: Iterable[Point]) -> tuple[Point, ...]:
        a, b, c, d, dx, dy, _scale = self
        return tuple([(a * x + b * y + dx, c * x + d * y + dy) for x, y in points])

    def inner(self, at: Point, facing: float = 90, scale: float = 1) -> "Affine":
        """For art that is drawn in (right, ahead) of a pose."""
        cos, sin = (part * scale for part in heading(facing))
        a, b, c, d = self[:4]
        turned = (a * sin - b * cos, a * cos + b * sin, c * sin - d * cos, c * cos + d * sin)
        return Affine(*turned, *self.point(at), self.scale * scale)


def upright(at: Point, scale: float) -> Affine:
    return Affine(scale, 0, 0, scale, *at, scale)


def camera(area: Area, window: tuple[float, float, float, float], flipped: bool) -> Affine:
    """The whole mat in the middle of a window: its left, top, width and height."""
    left, top, width, height = window
    scale = min(width / (area[0] + 2 * MARGIN), height / (area[1] + 2 * MARGIN))
    signed = -scale if flipped else scale
    x, y = left + width / 2 - signed * area[0] / 2, top + height / 2 + signed * area[1] / 2
    return Affine(signed, 0, 0, -signed, x, y, scale)


def projected(items: Iterable[Item], view: Affine) -> list[Shape]:
    flat: list[Shape] = []
    for item in sorted(items, key=lambda item: KINDS.index(item.kind)):
        flat += flattened(item.art, view.inner((item.pose.x, item.pose.y), item.pose.facing))
    return flat


def flattened(art: Iterable[Shape], view: Affine) -> list[Shape]:
    flat: list[Shape] = []
    k = view.scale
    for shape in art:
        match shape:
            case Polygon(points, fill, stroke, width, dash):
                flat.append(Polygon(view.points(points), fill, stroke, width * k, dash * k))
            case Disc(at, radius, fill, stroke, width):
                flat.append(Disc(view.point(at), radius * k, fill, stroke, width * k))
            case Polyline(points, stroke, width, dash):
                flat.append(Polyline(view.points(points), stroke, width * k, dash * k))
            case Stamp(at, name, scale):
                flat += flattened(STAMPS[name], view.inner(at, scale=scale))
            case Box(at, (across, down), radius, fill, stroke, width):
                extent = (across * k, down * k)
                flat.append(Box(view.point(at), extent, radius * k, fill, stroke, width * k))
            case Text(at, text, size, fill, bold, anchor, length):
                flat.append(Text(view.point(at), text, size * k, fill, bold, anchor, length * k))
            case Glyph(at, name, size, stroke):
                flat.append(Glyph(view.point(at), name, size * k, stroke))
            case Pin((x, y), pinned, seen, lean) if seen != ("near" if k < _FAR else "far"):
                scale = max(_LABEL_SCALE, k)
                middle = view.point((x + lean[0] * scale / k, y + lean[1] * scale / k))
                flat += flattened(pinned, upright(middle, scale))
    return flat
