"""Which side of each unit its label goes on: behind it, unless that would hide something."""

from functools import lru_cache
from typing import NamedTuple

from runewars_core.engine.drawing.shapes import tidy
from runewars_core.engine.geometry import Area, Cell, Point, Pose, unit_body

_HALF_HEIGHT = 19.0  # of a label with one row of badges
_TYPICAL_GROWTH = 1.35  # labels are larger than life when the whole table is in view
_TUCKED_IN = 3.0


class Labelled(NamedTuple):
    pose: Pose
    cells: tuple[Cell, ...]
    half_width: float


class Place(NamedTuple):
    at: Point  # on the unit's edge
    lean: Point  # from there to the middle of the label


class _Patch(NamedTuple):
    x: float
    y: float
    half_width: float
    half_height: float

    def overlap(self, others: list["_Patch"]) -> float:
        x, y, wide, high = self
        total = 0.0
        for other_x, other_y, other_wide, other_high in others:
            across = min(x + wide, other_x + other_wide) - max(x - wide, other_x - other_wide)
            if across > 0:
                down = min(y + high, other_y + other_high) - max(y - high, other_y - other_high)
                total += across * max(0, down)
        return total


@lru_cache(maxsize=256)
def label_places(units: tuple[Labelled, ...], tray: float, area: Area) -> list[Place]:
    bodies = [unit_body(unit.pose, unit.cells, tray) for unit in units]
    taken = [
        _Patch(*body.tray_centre(cell), tray / 2, tray / 2)
        for body in bodies
        for cell in body.cells
    ]
    # A unit of one tray would be lost altogether under a label, so it counts three times.
    taken += [_Patch(*b.centre, tray / 2, tray / 2) for b in bodies if len(b.cells) == 1] * 2
    table = [_Patch(area[0] / 2, area[1] / 2, area[0] / 2 + 34, area[1] / 2 + 34)]
    places = []
    for unit, body in zip(units, bodies, strict=True):
        half, deep = body.width * tray / 2, body.ranks * tray
        full = len(unit.cells) // body.width * tray
        rear = [file for file, rank in unit.cells if rank == body.ranks - 1]
        behind = (sum(rear) / len(rear) + 0.5) * tray - half
        sides = (
            ((behind, -deep), (0, -1), 0.0),
            ((-half, -full / 2), (-1, 0), 0.15),
            ((half, -full / 2), (1, 0), 0.16),
            ((0, 8), (0, 1), 0.3),
        )
        tried = []
        for at, (right, ahead), reluctance in sides:
            dx, dy = Pose(0, 0, unit.pose.facing).point(right, ahead)
            reach = abs(dx) * unit.half_width * 0.9 + abs(dy) * _HALF_HEIGHT - _TUCKED_IN
            x, y = unit.pose.point(*at)
            k = _TYPICAL_GROWTH
            patch = _Patch(
                x + dx * reach * k, y + dy * reach * k, unit.half_width * k, _HALF_HEIGHT * k
            )
            size = 4 * patch.half_width * patch.half_height
            hidden = (patch.overlap(taken) + 2 * (size - patch.overlap(table))) / size
            tried.append(
                (hidden + reluctance, patch, Place(*tidy([at, (right * reach, ahead * reach)])))
            )
        _cost, patch, place = min(tried)
        taken += [patch, patch]  # hiding words is worse than hiding figures
        places.append(place)
    return places
