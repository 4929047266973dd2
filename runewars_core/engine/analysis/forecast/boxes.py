"""Rectangles that stand for units and terrain: when they meet, and how they square up."""

from math import hypot, inf

from runewars_core.engine.geometry import Body, Edge, Point, Pose, heading
from runewars_core.engine.geometry.pose import BEARING

GRAZE = 0.3  # millimetres of overlap that stop nothing


class Box:
    """Compared by identity, so that it makes a quick key for whatever is worked out about it."""

    __slots__ = ("cos", "facing", "half_depth", "half_width", "piece", "radius", "sin", "x", "y")

    def __init__(
        self, centre: Point, facing: float, half_width: float, half_depth: float, piece: str = ""
    ) -> None:
        self.x, self.y = centre
        self.facing = facing
        self.cos, self.sin = heading(facing)
        self.half_width, self.half_depth = half_width, half_depth
        self.radius = hypot(half_width, half_depth)
        self.piece = piece  # the terrain that it is, or that the unit occupies

    @property
    def pose(self) -> Pose:
        ahead = self.half_depth
        return Pose(self.x + self.cos * ahead, self.y + self.sin * ahead, self.facing)

    def extent(self, nx: float, ny: float) -> float:
        """How far it reaches from its centre along a unit vector."""
        ahead, aside = self.cos * nx + self.sin * ny, self.sin * nx - self.cos * ny
        return self.half_depth * abs(ahead) + self.half_width * abs(aside)

    def local(self, other: "Box") -> Point:
        """How far to its right, and ahead of it, the other's centre lies."""
        x, y = other.x - self.x, other.y - self.y
        return x * self.sin - y * self.cos, x * self.cos + y * self.sin

    def gaps(self, other: "Box") -> Point:
        """The clear distance to the other beside it, and before or behind it."""
        right, ahead = self.local(other)
        return (
            abs(right) - self.half_width - other.extent(self.sin, -self.cos),
            abs(ahead) - self.half_depth - other.extent(self.cos, self.sin),
        )


def box_around(body: Body, piece: str = "") -> Box:
    across, along = zip(*body.shape.outline, strict=True)
    half_width, half_depth = (max(across) - min(across)) / 2, (max(along) - min(along)) / 2
    return Box(body.centre, body.pose.facing, half_width, half_depth, piece)


def overlap(a: Box, b: Box, by: float = GRAZE) -> bool:
    """Whether they overlap by more than that. Less than zero allows a gap."""
    if hypot(a.x - b.x, a.y - b.y) > a.radius + b.radius - by:
        return False
    return max(a.gaps(b)) < -by and max(b.gaps(a)) < -by


def abut(a: Box, b: Box) -> bool:
    """Whether they touch, other than corner to corner."""
    return overlap(a, b, -2 * GRAZE) and min(b.gaps(a)) < -2


def on_mat(box: Box, area: Point) -> bool:
    x, y = box.extent(1, 0) - GRAZE, box.extent(0, 1) - GRAZE
    return x <= box.x <= area[0] - x and y <= box.y <= area[1] - y


def slide_until(mover: Box, dx: float, dy: float, other: Box) -> float:
    """The share of a straight move at which it meets the other; infinity if it does not."""
    x, y = other.x - mover.x, other.y - mover.y
    enters, leaves, touches = -inf, inf, 0.0
    for box in (mover, other):
        for nx, ny in ((box.cos, box.sin), (box.sin, -box.cos)):
            reach = mover.extent(nx, ny) + other.extent(nx, ny) - GRAZE
            apart, speed = x * nx + y * ny, dx * nx + dy * ny
            if speed < 0:
                apart, speed = -apart, -speed
            if speed < 1e-6:
                if abs(apart) >= reach:
                    return inf
                continue
            if (apart - reach) / speed > enters:
                enters, touches = (apart - reach) / speed, (apart - reach - GRAZE) / speed
            leaves = min(leaves, (apart + reach) / speed)
    if enters >= leaves or touches > 1 or leaves <= 0:
        return inf
    if enters < 0 and x * dx + y * dy <= 0:  # a partial rank let them overlap; it is moving off
        return inf
    return max(0.0, touches)


def edge_toward(box: Box, other: Box) -> Edge:
    """The edge of `box` that the other touches, or would square up on (ENG-4, TER-9)."""
    if box.piece:
        return "front"
    right, ahead = box.local(other)
    beside, before = box.gaps(other)
    if max(beside, before) < -1:
        beside, before = abs(right) - box.half_width, abs(ahead) - box.half_depth
    if beside > before:
        return "right" if right > 0 else "left"
    return "front" if ahead > 0 else "rear"


def squared(mover: Box, leading: Edge, enemy: Box, tray: float) -> tuple[Point, float]:
    """The centre and facing with its leading edge flush on the enemy, seams in line (ENG-3)."""
    edge = edge_toward(enemy, mover)
    nx, ny = heading(enemy.facing + BEARING[edge])
    our_half, our_depth = _across_and_deep(mover, leading)
    their_half, their_depth = _across_and_deep(enemy, edge)
    dx, dy = heading(mover.facing + BEARING[leading])
    x, y = mover.x + dx * our_depth - enemy.x, mover.y + dy * our_depth - enemy.y
    span = our_half + their_half
    trays = min(max(round((y * nx - x * ny + span) / tray), 1), round(2 * span / tray) - 1)
    aside, out = trays * tray - span, our_depth + their_depth
    centre = enemy.x + nx * out - ny * aside, enemy.y + ny * out + nx * aside
    return centre, enemy.facing + BEARING[edge] + 180 - BEARING[leading]


def _across_and_deep(box: Box, edge: Edge) -> Point:
    if edge in ("front", "rear"):
        return box.half_width, box.half_depth
    return box.half_depth, box.half_width
