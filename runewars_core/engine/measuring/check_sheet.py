"""The components at full size, cut into printed pages, to lay the real pieces on.

Lengths are millimetres on the page, and y grows downward.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import atan2, ceil, cos, radians, sin
from typing import NamedTuple

from runewars_core.engine.catalogue.model import Catalogue, Measures
from runewars_core.engine.catalogue.names import DOUBTFUL, display_name
from runewars_core.engine.homography import Point
from runewars_core.engine.rules.space import LONGEST_RANGE
from runewars_core.engine.text import _

PAGE = (186.0, 228.0)  # what A4 and Letter both have room for, beside a heading and a scale
MARGIN = 6.0
TICK = 5.0
MOST_PAGES = 6  # for one figure


class Figure(NamedTuple):
    lines: Sequence[Sequence[Point]]
    labels: Sequence[tuple[Point, str]] = ()


class Page(NamedTuple):
    title: str
    stand_in: bool
    figure: Figure
    corner: Point  # of the part of the figure that it shows
    part: tuple[int, int]  # which of how many, to be laid edge to edge


def check_sheet(cards: Catalogue) -> list[Page]:
    m = cards.measures
    ruler = [m.range_segment * band for band in range(1, LONGEST_RANGE + 1)]
    figures = [
        (_("Straight templates"), ("straight",), _marked_line(m.straight)),
        (_("Turn templates"), ("turn_angle", "turn_radii"), _arcs(m.turn_radii, m.turn_angle)),
        (_("Wheel templates"), ("wheel_angle", "wheel_radii"), _arcs(m.wheel_radii, m.wheel_angle)),
        (_("The range ruler"), ("range_segment",), _marked_line(ruler[:2])),
        (_("A tray and a token"), ("tray", "arc_angle", "token_diameter"), _tray(m)),
    ]
    pages = [
        page
        for title, names, figure in figures
        for page in _pages(title, any(m.sure.get(name) in DOUBTFUL for name in names), figure)
    ]
    for piece in cards.terrain.values():
        ring = [(x, -y) for x, y in (*piece.outline, piece.outline[0])]
        pages += _pages(display_name(piece), piece.sure.get("outline") in DOUBTFUL, Figure([ring]))
    return pages


def _marked_line(lengths: Sequence[float]) -> Figure:
    ticks = [[(x, -TICK), (x, TICK)] for x in (0, *lengths)]
    labels = [((x - TICK, TICK), str(number)) for number, x in enumerate(lengths, 1)]
    return Figure([[(0, 0), (max(lengths), 0)], *ticks], labels)


def _arcs(radii: Sequence[float], angle: float) -> Figure:
    """Each is the edge that the tray runs along, with a tick at either guide."""
    lines, labels, top = [], [], 0.0
    bearings = [radians(angle) * (step / 48 - 0.5) for step in range(49)]
    for speed, radius in enumerate(radii, 1):
        centre = top + radius
        lines.append([(radius * sin(b), centre - radius * cos(b)) for b in bearings])
        for b in (bearings[0], bearings[-1]):
            lines.append([(r * sin(b), centre - r * cos(b)) for r in (radius + 2, radius - TICK)])
        labels.append(((0.0, top + TICK), str(speed)))
        top += radius * (1 - cos(bearings[0])) + 4 * TICK
    return Figure(lines, labels)


def _tray(m: Measures) -> Figure:
    side, radius = m.tray, m.token_diameter / 2
    out, ahead = 40 * sin(radians(m.arc_angle)), 40 * cos(radians(m.arc_angle))
    turns = [radians(5 * step) for step in range(73)]
    return Figure(
        [
            [(0, 0), (side, 0), (side, side), (0, side), (0, 0)],
            [(0, 0), (-out, -ahead)],
            [(side, 0), (side + out, -ahead)],
            [(side / 2 + radius * cos(t), side + 15 + radius * (1 + sin(t))) for t in turns],
        ]
    )


def _turned(figure: Figure, angle: float) -> Figure:
    def turn(point: Point) -> Point:
        x, y = point
        return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)

    lines = [[turn(point) for point in line] for line in figure.lines]
    return Figure(lines, [(turn(point), text) for point, text in figure.labels])


def _corners(figure: Figure) -> list[Point]:
    """The top left corner of each page needed, with the figure in the middle of them all."""
    starts = []
    for axis, side in enumerate(PAGE):
        values = [point[axis] for line in figure.lines for point in line]
        count = ceil((max(values) - min(values) + MARGIN) / side)
        first = (min(values) + max(values) - count * side) / 2
        starts.append([first + index * side for index in range(min(count, MOST_PAGES))])
    return [(x, y) for y, x in product(starts[1], starts[0])]


def _pages(title: str, stand_in: bool, figure: Figure) -> Iterator[Page]:
    ways = [_turned(figure, angle) for angle in (0, radians(90), atan2(PAGE[1], PAGE[0]))]
    best = min(ways, key=lambda way: len(_corners(way)))
    corners = _corners(best)[:MOST_PAGES]
    for number, corner in enumerate(corners, 1):
        yield Page(title, stand_in, best, corner, (number, len(corners)))
