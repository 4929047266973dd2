"""Flat shapes as pixels. Pillow does not smooth edges, so all is drawn double size and halved."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import dist

from PIL import Image, ImageColor, ImageDraw
from svg.path import Close, Move, parse_path
from svg.path import Line as Segment

from runewars_core.engine.geometry import Point
from runewars_core.engine.present.drawing.fonts import font
from runewars_core.engine.present.drawing.icons import ICONS
from runewars_core.engine.present.drawing.palette import NIGHT
from runewars_core.engine.present.drawing.shapes import (
    Box,
    Disc,
    Glyph,
    Polygon,
    Polyline,
    Shape,
    Text,
)
from runewars_core.engine.present.drawing.vector import ICON_STROKE, plain

FINE = 2
_MOST_DASHES = 400  # along one side, however far off the picture a damaged game puts its end


@lru_cache(maxsize=512)
def _rgba(colour: str) -> tuple[int, ...] | None:
    return ImageColor.getrgb(colour) if colour else None


class Canvas:
    def __init__(self, size: tuple[int, int], start: "Canvas | None" = None) -> None:
        fine = (size[0] * FINE, size[1] * FINE)
        self.image: Image.Image = start.image.copy() if start else Image.new("RGB", fine, NIGHT)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def finished(self) -> Image.Image:
        return self.image.reduce(FINE)

    def paint(self, shapes: Iterable[Shape]) -> "Canvas":
        pen = self.pen
        for shape in shapes:
            match shape:
                case Polygon(points, fill, stroke, width, dash) if len(points) > 2:
                    fine = [(x * FINE, y * FINE) for x, y in points]
                    if fill:
                        pen.polygon(fine, _rgba(fill))
                    if stroke:
                        self._stroke([*fine, fine[0]], stroke, width, dash, closed=True)
                case Polyline(points, stroke, width, dash):
                    self._stroke([(x * FINE, y * FINE) for x, y in points], stroke, width, dash)
                case Disc(at, radius, fill, stroke, width):
                    box = _box(at, 2 * radius + width, 2 * radius + width)
                    pen.ellipse(box, _rgba(fill), _rgba(stroke), _thickness(width))
                case Box(at, (across, down), radius, fill, stroke, width):
                    box = _box(at, across + width, down + width)
                    paint = (_rgba(fill), _rgba(stroke), _thickness(width))
                    pen.rounded_rectangle(box, min(radius * FINE, down * FINE / 2 - 1), *paint)
                case Glyph((x, y), name, size, stroke):
                    mask = _icon(name, max(1, round(size * FINE)))
                    corner = (round(x * FINE - mask.width / 2), round(y * FINE - mask.height / 2))
                    self.image.paste(stroke[:7], corner, mask)
                case Text((x, y), text, size, fill, bold, anchor, length):
                    room = round(length * FINE)
                    mask = _lettering(plain(text), max(1, round(size * FINE)), bold, room)
                    shift = {"start": 0, "middle": 0.5, "end": 1}[anchor] * mask.width
                    corner = (round(x * FINE - shift), round(y * FINE - mask.height / 2))
                    self.image.paste(fill[:7], corner, mask)
        return self

    def _stroke(
        self, points: list[Point], colour: str, width: float, dash: float, closed: bool = False
    ) -> None:
        ink, thickness = _rgba(colour), _thickness(width)
        if dash:
            for piece in _dashes(points, max(2, dash * FINE)):
                self.pen.line(piece, ink, thickness)
            return
        self.pen.line(points, ink, thickness)
        if thickness > 4 and len(colour) == 7:
            for joint in points if closed else points[1:-1]:
                self.pen.circle(joint, thickness / 2 - 0.5, ink)


def _thickness(width: float) -> int:
    return max(1, round(width * FINE))


def _box(at: Point, across: float, down: float) -> tuple[int, int, int, int]:
    left, top = round((at[0] - across / 2) * FINE), round((at[1] - down / 2) * FINE)
    return left, top, left + max(0, round(across * FINE) - 1), top + max(0, round(down * FINE) - 1)


def _dashes(points: Sequence[Point], dash: float) -> Iterator[tuple[Point, Point]]:
    for (x, y), (to_x, to_y) in pairwise(points):
        count = min(_MOST_DASHES, max(1, round(dist((x, y), (to_x, to_y)) / dash / 2)))
        dx, dy = (to_x - x) / count, (to_y - y) / count
        for step in range(count):
            start, end = step + 0.25, step + 0.75
            yield (x + dx * start, y + dy * start), (x + dx * end, y + dy * end)


@cache
def _strokes(name: str) -> list[list[complex]]:
    strokes: list[list[complex]] = []
    for part in parse_path(ICONS[name]):
        if isinstance(part, Move):
            strokes.append([part.end])
        elif isinstance(part, Segment | Close):
            strokes[-1].append(part.end)
        else:
            strokes[-1] += [part.point(step / 12) for step in range(1, 13)]
    return strokes


@lru_cache(maxsize=256)
def _icon(name: str, size: int) -> Image.Image:
    mask = Image.new("L", (size * 2, size * 2))
    pen, scale = ImageDraw.Draw(mask), size / 12
    for stroke in _strokes(name):
        points = [(point.real * scale, point.imag * scale) for point in stroke]
        pen.line(points, 255, max(1, round(ICON_STROKE * scale)))
        for point in points:
            pen.circle(point, max(0, ICON_STROKE * scale / 2 - 0.5), 255)
    return mask.reduce(2)


@lru_cache(maxsize=256)
def _lettering(text: str, size: int, bold: bool, room: int) -> Image.Image:
    """The letters, with the middle of a capital half-way down, squeezed to `room` if it is set."""
    face = font(size, bold, text)
    mask = Image.new("L", (round(face.getlength(text)) + 2, 2 * size))
    ImageDraw.Draw(mask).text((1, size * 1.35), text, 255, face, anchor="ls")
    return mask.resize((room, mask.height)) if 0 < room < mask.width - 2 else mask
