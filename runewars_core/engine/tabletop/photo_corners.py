"""Finding the mat's corners in a photo, from an earlier photo of it in which they were marked.

That one shows which colours are the mat's and which lie around it. Its outline is then moved,
a corner at a time, until it holds the most of the first and the least of the second. Last,
each side is laid where the colour changes fastest.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from runewars_core.engine import homography
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.geometry import Area, Point
from runewars_core.engine.tabletop import photo_marks

Array = NDArray[Any]
LONG_SIDE = 800  # pixels, at which the photos are compared
HUES = 24  # steps in the share of red, and in that of green
STEPS = (32, 16, 8, 4, 2, 1)  # pixels by which a corner is moved
MOST_PASSES = 20  # at each step
EDGE = 4  # pixels to each side of an edge, at which it must be seen to be one
CLEAR_EDGE = 0.5  # of the greatest difference that its two sides could show


def found_corners(
    photo: Image.Image, area: Area, earlier: Image.Image, marks: Sequence[photo_marks.Mark]
) -> list[Point] | None:
    """As fractions of the photo. None unless all four sides of the mat stand out clearly."""
    if {tuple(mark[2:]) for mark in marks} != set(homography.rectangle(area)):
        return None
    outline = np.array([mark[:2] for mark in marks])
    around = outline - outline.mean(axis=0)
    outline = outline[np.argsort(np.arctan2(around[:, 1], around[:, 0]))]
    matness = _matness(_colours(earlier), outline)[_colours(photo)]
    size = np.array(matness.shape[::-1])
    corners = _best_outline(matness, outline * size)
    in_view = ((corners > 0) & (corners < size)).all()
    if not in_view or _faintest_edge(matness, corners) < CLEAR_EDGE:
        return None
    exact = _on_edges(np.asarray(photo.convert("RGB")), corners / size * photo.size)
    found = [(float(u), float(v)) for u, v in exact / photo.size]
    try:
        homography.require_view(found, [(u, -v) for u, v in outline])
    except Unreadable:
        return None
    return found


def _colours(photo: Image.Image) -> Array:
    """A number for each pixel's colour. It leaves brightness out, which no two photos share."""
    small = photo.convert("RGB")
    small.thumbnail((LONG_SIDE, LONG_SIDE))
    pixels = np.asarray(small, np.float32) + 1
    shares = (HUES * pixels[..., :2] / pixels.sum(axis=2, keepdims=True)).astype(int)
    return np.asarray(shares[..., 0] * HUES + shares[..., 1])


def _matness(colours: Array, outline: Array) -> Array:
    """For each colour, from 0.5 if it is only on the mat to -0.5 if it is only around it."""
    mask = Image.new("1", colours.shape[::-1])
    ImageDraw.Draw(mask).polygon((outline * mask.size).ravel().tolist(), 1)
    inside = np.asarray(mask)
    on, off = (np.bincount(colours[part], minlength=HUES**2) + 1 for part in (inside, ~inside))
    return np.asarray(on / (on + off) - 0.5)


def _best_outline(matness: Array, corners: Array) -> Array:
    sums = np.pad(matness.cumsum(axis=0), ((1, 1), (0, 0)), "edge") * 1.0
    sums[0] = 0
    ways = np.array(list(product((0, -1, 1), repeat=2)))
    for step in STEPS:
        for _pass in range(MOST_PASSES):
            start = corners.copy()
            for index in range(4):
                before, after = corners[index - 1], corners[(index + 1) % 4]
                tried = corners[index] + step * ways
                held = _above(sums, tried, before[None]) + _above(sums, after[None], tried)
                corners[index] = tried[held.argmax()]
            if (corners == start).all():
                break
    return corners


def _above(sums: Array, starts: Array, ends: Array) -> Array:
    """What lies above each line, negative if it runs leftward. Four give what an outline holds."""
    height, width = sums.shape[0] - 2, sums.shape[1]
    (x, y), (to_x, to_y) = starts.T[..., None], ends.T[..., None]
    columns = np.arange(width)
    crossed = (to_x - columns).clip(0, 1) - (x - columns).clip(0, 1)
    along = ((columns + 0.5 - x) / (to_x - x + 1e-9)).clip(0, 1)
    rows, part = np.divmod((y + along * (to_y - y)).clip(0, height), 1)
    upper, lower = sums[rows.astype(int), columns], sums[rows.astype(int) + 1, columns]
    return np.asarray((crossed * (upper + part * (lower - upper))).sum(axis=1))


def _faintest_edge(matness: Array, corners: Array) -> float:
    """Each half of a side counts alone, so that a corner which went astray shows."""
    contrasts = [
        (_at(matness, half + EDGE * inward) - _at(matness, half - EDGE * inward)).mean()
        for halves, inward in _sides(corners)
        for half in halves
    ]
    return float(min(contrasts))


def _on_edges(pixels: Array, corners: Array) -> Array:
    """Medians along each half of a side pass over the figures that stand in front of it."""
    reach = round(EDGE * max(*pixels.shape, LONG_SIDE) / LONG_SIDE)
    offsets = np.arange(-reach, reach + 1)
    lines = []
    for halves, inward in _sides(corners):
        ends = []
        for half in halves:
            across = _at(pixels, half[:, None] + offsets[:, None] * inward).astype(float)
            change = (np.diff(across, axis=1) ** 2).sum(axis=2) + 1e-9
            middles = change @ (offsets[1:] - 0.5) / change.sum(axis=1)
            ends.append([*(half.mean(axis=0) + np.median(middles) * inward), 1])
        lines.append(np.cross(ends[0], ends[1]))
    crossings = np.cross(np.roll(lines, 1, axis=0), lines)
    return np.asarray(crossings[:, :2] / crossings[:, 2:])


def _sides(corners: Array) -> Iterator[tuple[Array, Array]]:
    """Points along the two halves of each side, and the way in from it."""
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        right, down = end - start
        inward = np.array([-down, right]) / (np.hypot(right, down) or 1)
        yield np.linspace(start, end, 100).reshape(2, -1, 2), inward


def _at(picture: Array, points: Array) -> Array:
    inside = points.clip(0, (picture.shape[1] - 1, picture.shape[0] - 1)).astype(int)
    return np.asarray(picture[inside[..., 1], inside[..., 0]])
