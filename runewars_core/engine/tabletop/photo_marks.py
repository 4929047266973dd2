"""The four points that tie a photo to the mat, and the photo straightened by them."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
import numpy as np
from PIL import Image

from runewars_core.engine import homography
from runewars_core.engine.board import SEATS, Board
from runewars_core.engine.geometry import Area, Point
from runewars_core.engine.rulebook.names import unit_name
from runewars_core.engine.text import _

# A corner may be just outside the picture.
Fraction = Annotated[float, msgspec.Meta(ge=-0.5, le=1.5)]
Length = Annotated[float, msgspec.Meta(ge=-5000, le=5000)]
# Where a point is across and down the photo, and then where it is on the mat.
Mark = tuple[Fraction, Fraction, Length, Length]
Marks = Annotated[list[Mark], msgspec.Meta(min_length=4, max_length=4)]
Corners = Annotated[list[tuple[Fraction, Fraction]], msgspec.Meta(min_length=4, max_length=4)]

LONG_SIDE = 2200  # pixels of a straightened photo
COMPARED_SIDE = 96
# How much more alike two photos must be one way round than another for that to settle it.
CLEARLY_ALIKE = 0.1


class Landmark(msgspec.Struct):
    name: str
    point: Point


def require_view(marks: Sequence[Mark]) -> None:
    homography.require_view([mark[:2] for mark in marks], [mark[2:] for mark in marks])


def corner_marks(
    corners: Sequence[Point], size: tuple[int, int], area: Area, near: int
) -> list[Mark]:
    """From the mat's corners in any order, with seat `near` on the side nearest the camera."""
    width, height = size
    pixels = homography.as_rectangle([(u * width, v * height) for u, v in corners], size, area)
    marks = [
        (x / width, y / height, *known)
        for (x, y), known in zip(pixels, homography.rectangle(area), strict=True)
    ]
    return _about(marks, area) if near else marks


def _about(marks: Sequence[Mark], area: Area) -> list[Mark]:
    return [(u, v, area[0] - x, area[1] - y) for u, v, x, y in marks]


def turned(marks: Sequence[Mark], area: Area) -> list[Mark]:
    """The next way round that the photo could lie: a square mat has four, and another two."""
    if area[0] != area[1]:
        return _about(marks, area)
    return [(u, v, area[0] - y, x) for u, v, x, y in marks]


def straightened(
    photo: Image.Image, marks: Sequence[Mark], area: Area, long_side: int = LONG_SIDE
) -> Image.Image:
    seen = [(u * photo.width, v * photo.height) for u, v, _x, _y in marks]
    known = [mark[2:] for mark in marks]
    return homography.straighten(photo, seen, known, area, long_side / max(area))


def turned_to_match(
    photo: Image.Image,
    marks: Sequence[Mark],
    area: Area,
    earlier: Image.Image,
    earlier_marks: Sequence[Mark],
) -> list[Mark]:
    """The way round that looks most like an earlier photo, as terrain never moves."""
    ways = [list(marks)]
    for _way in range(3 if area[0] == area[1] else 1):
        ways.append(turned(ways[-1], area))
    side = 4 * COMPARED_SIDE
    known = straightened(earlier, earlier_marks, area, side)
    likeness = [_likeness(straightened(photo, way, area, side), known) for way in ways]
    best = max(likeness)
    return ways[likeness.index(best) if best > likeness[0] + CLEARLY_ALIKE else 0]


def _likeness(one: Image.Image, other: Image.Image) -> float:
    """The correlation of their colours where both show the mat. Light and shade are left out."""
    size = COMPARED_SIDE, round(COMPARED_SIDE * one.height / one.width)
    both = [np.asarray(each.resize(size, Image.Resampling.BOX), float) for each in (one, other)]
    shown = (both[0][..., 3] == 255) & (both[1][..., 3] == 255)
    if not shown.any():
        return 0.0
    hues = [each[shown][:, :3] / (30 + each[shown][:, :3].sum(1, keepdims=True)) for each in both]
    a, b = (hue - hue.mean(0) for hue in hues)
    return float((a * b).sum() / (np.linalg.norm(a) * np.linalg.norm(b) or 1))


def landmarks(board: Board, names: tuple[str, str]) -> list[Landmark]:
    """Points whose place is known, for a photo that does not show all four corners."""
    width, depth = board.setup.area
    found = []
    for seat in SEATS:
        for x, name in (
            (0.0, _("%(name)s’s left corner")),
            (width / 2, _("The middle of %(name)s’s edge")),
            (width, _("%(name)s’s right corner")),
        ):
            point = (width - x, depth) if seat else (x, 0.0)
            found.append(Landmark(name % {"name": names[seat]}, point))
    found.append(Landmark(_("The centre of the table"), (width / 2, depth / 2)))
    for unit in board.in_play():
        if unit.pose and not unit.terrain:
            half = unit.width * board.catalogue.measures.tray / 2
            values = {"unit": unit_name(board, unit.id), "name": names[unit.seat]}
            name = _("%(unit)s (%(name)s), if unmoved: front left corner") % values
            found.append(Landmark(name, unit.pose.point(-half, 0)))
    return found
