"""A made-up box, whose sizes are not the built-in ones, photographed at an angle."""

from io import BytesIO
from math import cos, radians, sin

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

STRAIGHT = (66.0, 131.0, 197.0, 262.0)
CURVES = {"turn": (40.0, (92.0, 178.0, 265.0)), "wheel": (84.0, (47.0, 93.0))}
SEGMENT = 108.0
FOREST = [(0, 20), (50, 0), (150, 0), (190, 40), (170, 110), (95, 85), (20, 110)]  # 190 x 110
SIZE = (2400, 1800)
WIDE = 20  # a template


def seen(point):
    """A pinhole camera, 32 degrees off the vertical and turned by 7: shares of the photo."""
    tilt, turn = radians(32), radians(7)
    x, y = point[0] - 345, point[1] - 215
    x, y = x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn)
    scale = 1900 / (630 + y * sin(tilt))
    return 0.5 + scale * x / SIZE[0], 0.5 - scale * y * cos(tilt) / SIZE[1]


def _bar(x, y, length):
    ends = [(x, y), (x + length, y)]
    return [*ends, (x + length, y + WIDE), (x, y + WIDE)], ends


def _curve(x, y, radius, angle):
    """Its outer edge is topmost at (x, y)."""
    bearings = [radians(angle) * (step / 60 - 0.5) for step in range(61)]
    outer, inner = (
        [(x + r * sin(b), y - radius + r * cos(b)) for b in bearings]
        for r in (radius, radius - WIDE)
    )
    return outer + inner[::-1], [outer[0], outer[-1], outer[30]]


def layout(paper=(297, 210)):
    """Each piece's shape, and the points to mark on it, in millimetres."""
    sheet = [
        (200, 110),
        (200 + paper[0], 110),
        (200 + paper[0], 110 + paper[1]),
        (200, 110 + paper[1]),
    ]
    pieces = {"sheet": (sheet, sheet), "ruler": _bar(70, 5, 5 * SEGMENT)}
    for speed, spot in enumerate([(100, 110), (40, 160), (110, 60), (335, 60)], 1):
        pieces[f"straight_{speed}"] = _bar(*spot, STRAIGHT[speed - 1])
    spots = {"turn": [(130, 240), (110, 300), (120, 385)], "wheel": [(570, 160), (590, 250)]}
    for kind, (angle, radii) in CURVES.items():
        for speed, (radius, spot) in enumerate(zip(radii, spots[kind], strict=True), 1):
            pieces[f"{kind}_{speed}"] = _curve(*spot, radius, angle)
    forest = [(x + 270, y + 345) for x, y in FOREST]
    return pieces | {"forest.corners": (forest, forest)}


def _paint(picture, shape, colour):
    """Pillow rounds a polygon's corners to whole pixels, so each is drawn large and reduced."""
    corners = np.array([seen(point) for point in shape]) * SIZE
    start = np.floor(corners.min(axis=0)).astype(int)
    mask = Image.new("L", tuple(8 * (np.ceil(corners.max(axis=0)).astype(int) - start)))
    ImageDraw.Draw(mask).polygon((8 * (corners - start)).flatten().tolist(), 255)
    picture.paste(colour, tuple(start), mask.reduce(8))


def photo():
    """With blur, uneven light and grain."""
    picture = Image.new("RGB", SIZE, (74, 54, 40))
    colours = {"sheet": (240, 238, 230), "forest.corners": (110, 160, 95)}
    for key, (shape, _marks) in layout().items():
        _paint(picture, shape, colours.get(key, (196, 170, 120)))
    pixels = np.array(picture.filter(ImageFilter.GaussianBlur(1.2)), dtype=np.float32)
    pixels *= np.linspace(0.75, 1, SIZE[0], dtype=np.float32)[None, :, None]
    pixels += np.random.default_rng(1).normal(0, 3, (*pixels.shape[:2], 1))
    data = BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(data, "JPEG", quality=85)
    return data.getvalue()
