"""Where a deployment's zones lie on a mat. A card gives them in range segments."""

from typing import NamedTuple

from runewars_core.engine.catalogue.model import Zone


class Box(NamedTuple):
    """Millimetres, from the near left corner of the player whose zone it is."""

    left: float
    near: float
    right: float
    far: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def depth(self) -> float:
        return self.far - self.near

    def from_opposite(self, area: tuple[float, float]) -> "Box":
        length, depth = area
        return Box(length - self.right, depth - self.far, length - self.left, depth - self.near)


def zone_box(zone: Zone, area: tuple[float, float], segment: float) -> Box:
    """Cut down to the mat, if it is larger.

    >>> zone_box(Zone(2, "right", width=3, offset=1, gap=0.5), (1800, 900), 100)
    Box(left=1400, near=50.0, right=1700, far=250.0)
    """
    length, depth = area
    wide = length - 2 * zone.inset * segment if zone.width is None else zone.width * segment
    wide, deep = min(wide, length), min(zone.depth * segment, depth)
    spare = length - wide
    offset, near = min(zone.offset * segment, spare), min(zone.gap * segment, depth - deep)
    left = {"left": offset, "centre": spare / 2, "right": spare - offset}[zone.anchor]
    return Box(left, near, left + wide, near + deep)
