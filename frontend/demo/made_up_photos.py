"""Made-up photos of a board: a hand-held camera, standing figures, uneven light and blur.

They are for the demo and the tests. No lens distorts them, and no hand or tape measure is in them.
"""

from collections.abc import Iterator, Sequence
from io import BytesIO
from math import cos, radians, sin
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.geometry import Area, Point
from runewars_core.engine.homography import rectangle
from runewars_core.engine.unit import Unit

SIZE = (1600, 1200)
LABEL = "Simulated photo · Foto simulada"
TRAY_HEIGHT = 4.0
ARMIES = ((62, 104, 190), (186, 78, 44))
TERRAIN = {"defensive": (128, 124, 112), "dangerous": (104, 72, 50)}
# By how many a tray holds: where they stand in it, and their width and height in millimetres.
FIGURES: dict[int, tuple[tuple[Point, ...], float, float]] = {
    1: (((0, 0),), 34, 62),
    2: (((-15, 0), (15, 0)), 20, 48),
    4: (((-15, 15), (15, 15), (-15, -15), (15, -15)), 15, 34),
}


class Camera:
    """Held above one player's edge, never twice in the same place, with the whole mat in view."""

    def __init__(self, area: Area, seat: int, rng: Random) -> None:
        width, depth = area
        back = rng.uniform(0.35, 0.5) * width
        y = depth + back if seat else -back
        self.place = np.array([width * rng.uniform(0.42, 0.58), y, width * rng.uniform(0.6, 0.75)])
        ahead = np.array([width / 2, depth / 2, 0]) - self.place
        ahead /= np.linalg.norm(ahead)
        right = np.cross(ahead, (0, 0, 1))
        right /= np.linalg.norm(right)
        down, roll = np.cross(ahead, right), radians(rng.uniform(-4, 4))
        self.axes = np.array(
            [right * cos(roll) + down * sin(roll), down * cos(roll) - right * sin(roll), ahead]
        )
        rays = [self.axes @ ((*corner, 0) - self.place) for corner in rectangle(area)]
        self.focal = rng.uniform(0.42, 0.46) / max(
            max(abs(ray[:2] / ray[2]) / SIZE) for ray in rays
        )

    def distance(self, point: Point) -> float:
        return float(self.axes[2] @ ((*point, 0) - self.place))

    def pixel(self, point: Point, height: float = 0) -> Point:
        x, y, z = self.axes @ ((*point, height) - self.place)
        return float(SIZE[0] / 2 + self.focal * x / z), float(SIZE[1] / 2 + self.focal * y / z)

    def fraction(self, point: Point) -> Point:
        """How far across and down the photo a point of the mat is."""
        x, y = self.pixel(point)
        return x / SIZE[0], y / SIZE[1]


def made_up_photo(board: Board, camera: Camera) -> bytes:
    """A JPEG."""
    image = Image.new("RGB", SIZE, (92, 70, 52))
    pen = ImageDraw.Draw(image)

    def slab(outline: Sequence[Point], height: float, colour: tuple[int, ...]) -> None:
        for start, end in zip(outline, (*outline[1:], outline[0]), strict=True):
            side = ((start, 0.0), (end, 0.0), (end, height), (start, height))
            pen.polygon([camera.pixel(*corner) for corner in side], _shaded(colour, 0.45))
        pen.polygon([camera.pixel(p, height) for p in outline], colour, _shaded(colour, 0.6))

    slab(rectangle(board.setup.area), 0, (88, 122, 70))
    for outline, colour in _patches(board.setup.area):
        pen.polygon([camera.pixel(point) for point in outline], colour)
    for piece in board.terrain.values():
        card = board.catalogue.terrain[piece.card]
        slab(geometry.outline_body(card.outline, piece.pose).outline, 3, TERRAIN[card.kind])
    figures = []
    for unit in board.in_play():
        for tray, standing in _trays(board, unit):
            slab(tray, TRAY_HEIGHT, (176, 170, 156))
            figures += [(spot, wide, tall, ARMIES[unit.seat]) for spot, wide, tall in standing]
    for spot, wide, tall, colour in sorted(figures, key=lambda f: -camera.distance(f[0])):
        half = wide / 2 * camera.focal / camera.distance(spot)
        (x, y), (neck_x, neck_y) = camera.pixel(spot, TRAY_HEIGHT), camera.pixel(spot, tall)
        pen.ellipse((x - half, y - half * 0.7, x + half, y + half * 0.7), (48, 46, 42))
        pen.line((x, y, neck_x, neck_y), colour, round(1.6 * half))
        pen.circle((neck_x, neck_y), half * 0.62, _shaded(colour, 1.35))
    light = Image.radial_gradient("L").point(lambda edge: 255 - edge // 3).resize(SIZE)
    image = ImageChops.multiply(image, light.convert("RGB")).filter(ImageFilter.BoxBlur(1.3))
    ImageDraw.Draw(image).text((24, SIZE[1] - 56), LABEL, "white", ImageFont.load_default(34))
    file = BytesIO()
    image.save(file, "JPEG", quality=80)
    return file.getvalue()


def _shaded(colour: tuple[int, ...], by: float) -> tuple[int, ...]:
    return tuple(min(255, round(part * by)) for part in colour)


def _patches(area: Area) -> Iterator[tuple[Sequence[Point], tuple[int, ...]]]:
    """The mat's print, which is the same in every photo."""
    rng = Random(0)
    for _patch in range(50):
        radius = rng.uniform(20, 80)
        centre = rng.uniform(radius, area[0] - radius), rng.uniform(radius, area[1] - radius)
        colour = rng.randint(82, 104), rng.randint(116, 128), rng.randint(62, 76)
        yield geometry.disc_body(centre, 2 * radius).outline[::4], colour


def _trays(
    board: Board, unit: Unit
) -> Iterator[tuple[Sequence[Point], list[tuple[Point, float, float]]]]:
    if unit.pose is None:
        return
    body = geometry.unit_body(unit.pose, unit.cells, board.catalogue.measures.tray)
    places, wide, tall = FIGURES.get(board.card(unit).figures_per_tray, FIGURES[4])
    for tray, piece in zip(unit.trays, body.tray_pieces, strict=True):
        right, ahead = body.own_tray_centre(tray.cell)
        spots = [unit.pose.point(right + x, ahead + y) for x, y in places[: len(tray.figures)]]
        yield piece.points, [(spot, wide, tall) for spot in spots]
