"""How many rounds a unit needs before it can strike something, or stand on it."""

from math import atan2, degrees, hypot, inf
from typing import NamedTuple

from runewars_core.engine.analysis.forecast.boxes import Box
from runewars_core.engine.analysis.forecast.fighters import Fighter

DISCOUNT = 0.68  # the share of a gain that is left for each round's wait
_ELBOW_ROOM = 12  # millimetres to leave when passing something


class Approach(NamedTuple):
    """A delay of 0 is a blow that is certain next round."""

    delay: float
    bearing: float  # the way to head
    shot_delay: float
    flank: bool  # it lies off the target's side or rear
    lane: tuple[float, float, float]  # the unit vector along which it would go, and how far


def attacks_left(delay: float, turns: int) -> float:
    """The rounds from `delay` to the end, each discounted. The enemy may come sooner than that."""
    soon: float = DISCOUNT**delay
    return max(soon - DISCOUNT**turns, 0.08 * soon) / (1 - DISCOUNT)


def approach(fighter: Fighter, box: Box, target: Box, reach: float) -> Approach:
    """Across open ground. `reach` is how far its last move may take it."""
    x, y = target.x - box.x, target.y - box.y
    length = hypot(x, y) or 1.0
    dx, dy = x / length, y / length
    bearing = degrees(atan2(y, x))
    gap = max(0.0, length - box.extent(dx, dy) - target.extent(dx, dy))
    behind_right, behind_ahead = target.local(box)
    flank = not target.piece and behind_ahead - target.half_depth < 0.6 * (
        abs(behind_right) - target.half_width - box.half_width
    )
    out_of_range = max(0.0, gap - fighter.range + 20) / fighter.pace
    if box.piece:  # it leaves by any side, which takes a round
        delay = 1.25 + max(0.0, gap - 2 * fighter.half_depth - 0.7 * reach) / fighter.pace
        shot_delay = 0.1 + out_of_range + 0.7 * (out_of_range > 0)
        return Approach(delay, bearing, shot_delay if fighter.range else inf, flank, (dx, dy, gap))

    right, ahead = box.local(target)
    off = abs((bearing - box.facing + 180) % 360 - 180)
    wide, deep = target.extent(box.sin, -box.cos), target.extent(box.cos, box.sin)
    astray = abs(right) - wide - box.half_width  # below zero, the target is in its lane
    if ahead > box.half_depth and astray < -5:
        dx, dy, gap = box.cos, box.sin, max(0.0, ahead - deep - box.half_depth)
        turning = 0.2 * max(0.0, 1 + astray / 60) + 0.002 * off
    elif off < 50 and 0 < gap < fighter.turning_reach and astray < 0.4 * (gap + fighter.tray):
        turning = 0.3
    else:
        turning = _turning(fighter, off, gap > reach)
    delay = _travelling(fighter, gap, reach) + turning
    shot_delay = inf
    if fighter.range:
        out_of_arc = ahead + deep < box.half_depth or astray > ahead + deep - box.half_depth
        shot_delay = 0.1 + out_of_range + 0.5 * (out_of_range > 0) + 0.7 * out_of_arc + 0.003 * off
    return Approach(delay, bearing, shot_delay, flank, (dx, dy, gap))


def _travelling(fighter: Fighter, gap: float, reach: float) -> float:
    if gap < reach:
        return 0.2 + 0.25 * gap / reach  # the target may move first
    return 0.85 + 0.6 * (not reach) + (gap - reach) / fighter.pace


def _turning(fighter: Fighter, off: float, far: bool) -> float:
    """A unit with far to go can turn on the way."""
    if far:
        return 0.2 + min(0.5 if fighter.nimble else 0.9, off / 100) + 0.001 * off
    return 0.85 + 0.002 * off


def in_lane(box: Box, lane: tuple[float, float, float], other: Box, half_width: float) -> bool:
    """Whether the other stands in a lane of that half width, short of its end."""
    dx, dy, gap = lane
    x, y = other.x - box.x, other.y - box.y
    along, across = x * dx + y * dy, abs(y * dx - x * dy) - half_width
    return (
        along > 0
        and across < other.radius
        and across < other.extent(-dy, dx) - 2
        and along - other.extent(dx, dy) < gap + box.extent(dx, dy) - 10
    )


def detour(
    fighter: Fighter, box: Box, target: Box, reach: float, blocker: Box, area: tuple[float, float]
) -> tuple[float, float]:
    """The delay by the better side of something in the way, and the bearing to set off on."""
    x, y = blocker.x - box.x, blocker.y - box.y
    length = hypot(x, y) or 1.0
    dx, dy = x / length, y / length
    clear = blocker.extent(-dy, dx) + fighter.half_width + _ELBOW_ROOM
    beside, before = box.gaps(blocker)
    walled_in = beside < -2 and before < fighter.tray and x * box.cos + y * box.sin > 0
    ways = []
    for aside in (clear, -clear):
        way_x, way_y = blocker.x - dy * aside, blocker.y + dx * aside
        bearing = degrees(atan2(way_y - box.y, way_x - box.x))
        off = abs((bearing - box.facing + 180) % 360 - 180)
        onward = degrees(atan2(target.y - way_y, target.x - way_x))
        corner = abs((onward - bearing + 180) % 360 - 180)
        gap = hypot(target.x - way_x, target.y - way_y) - fighter.half_depth - 0.7 * target.radius
        delay = _turning(fighter, off, True) + hypot(length, clear) / fighter.pace
        delay += min(0.7, corner / 130) + _travelling(fighter, max(0.0, gap), reach)
        room = min(way_x, way_y, area[0] - way_x, area[1] - way_y) > fighter.half_width
        ways.append((delay + 0.5 * walled_in + 2 * (not room), bearing))
    return min(ways)
