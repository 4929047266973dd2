"""A mistake on the board: where each order tends to leave the unit, and whom it meets."""

from math import dist

from msgspec.structs import replace

from runewars_core.engine.board import Board
from runewars_core.engine.coach.findings import Mistake, Prospect
from runewars_core.engine.geometry import Body, Point
from runewars_core.engine.present.drawing.action_marks import arrow, facing_points, tag
from runewars_core.engine.present.drawing.palette import INK, PAPER, SIDES
from runewars_core.engine.present.drawing.shapes import (
    ORIGIN,
    Item,
    Pin,
    Polygon,
    Polyline,
    Shape,
    tidy,
)
from runewars_core.engine.rules import space
from runewars_core.engine.text import _
from runewars_core.engine.value import Value

# The dialled order is also dashed, and the better one solid, for eyes that mix these up.
DIALLED, BETTER = "#ff8d7e", "#7dffc0"
_THREATS = (
    "flank-charged", "flanked", "charged", "shot", "struck-first", "destroyed", "exposed",
    "flank-exposed",
)  # fmt: skip
_LINE = 11  # half a label's height
_STEPS = 10
_STILL = 15  # millimetres


class MistakeDrawing(Value, frozen=True):
    played: Item
    both: Item  # with the better order, and the threat that it avoids
    extent: tuple[Point, ...]  # what must be in view


def drawing_of(board: Board, mistake: Mistake) -> MistakeDrawing:
    """`board` is the one after the mistake's entry."""
    unit = board.units[mistake.unit]
    start = space.trays_at(board, unit)
    played, better = (space.trays_at(board, unit, p.pose) for p in (mistake.played, mistake.better))
    wrong = _prospect(board, mistake.played, start, played, DIALLED, 8)
    right = _prospect(board, mistake.better, start, better, BETTER, 0)
    avoided = mistake.gain_unit if mistake.gain in ("safer", "out-of-reach") else ""
    if threat := mistake.fault_unit if mistake.fault in _THREATS else avoided:
        enemy, coming = _expected(board, mistake.played, threat)
        right += coming or _pointing(enemy, played, DIALLED, 8)
    tags = (
        _label(played, _("dialled"), DIALLED, _LINE),
        _label(better, _("better"), BETTER, -_LINE),
    )
    met = (mistake.fault_unit, mistake.gain_unit, mistake.played.target, mistake.better.target)
    others = [space.body(board, board.units[key]) for key in (*met, mistake.played.threat) if key]
    return MistakeDrawing(
        Item("mark", ORIGIN, (*wrong, tags[0])),
        Item("mark", ORIGIN, (*wrong, *right, *tags)),
        tidy(point for body in (start, played, better, *others) for point in body.outline),
    )


def _label(body: Body, text: str, colour: str, down: float) -> Pin:
    """Off its middle, since the two orders often end in one place."""
    pin = tag(tidy([body.centre])[0], text, colour, INK, 14)
    return replace(pin, art=tuple(replace(shape, at=(0, down)) for shape in pin.art))


def _prospect(
    board: Board, prospect: Prospect, start: Body, end: Body, colour: str, dash: float
) -> list[Shape]:
    art: list[Shape] = [
        Polygon(tidy(end.outline), colour + "33", colour, 3, dash),
        Polyline(tidy(end.whole_edge("front")), PAPER, 5),
    ]
    if dist(start.centre, end.centre) > _STILL:
        art += arrow(
            _way(start, end, marching=prospect.order.action.kind == "march"), colour, 5, dash
        )
    if prospect.target:
        target, coming = _expected(board, prospect, prospect.target)
        art += [*coming, Polygon(tidy(target.outline), "", colour, 4, dash)]
        if prospect.order.action.kind == "ranged":
            art += _pointing(end, target, colour, dash)
    return art


def _expected(board: Board, prospect: Prospect, key: str) -> tuple[Body, list[Shape]]:
    """Where an enemy is likely to be, and its way there if it moves."""
    unit = board.units[key]
    now = space.body(board, unit)
    pose = prospect.enemies.get(key)
    then = space.trays_at(board, unit, pose) if pose else now
    if max(map(dist, now.outline, then.outline)) < 3 * _STILL:
        return now, []
    shadow = Polygon(
        tidy(then.outline), SIDES[unit.seat].tray + "66", SIDES[unit.seat].bright, 2, 5
    )
    if dist(now.centre, then.centre) < 3 * _STILL:  # It only turns.
        return then, [shadow, Polyline(tidy(then.whole_edge("front")), PAPER, 3)]
    return then, [shadow, *arrow((now.centre, then.centre), SIDES[unit.seat].bright, 4, 5)]


def _way(start: Body, end: Body, *, marching: bool) -> list[Point]:
    """A march sets off straight ahead, and curves to where it ends."""
    (x, y), (to_x, to_y) = start.centre, end.centre
    across, ahead = start.shape.centre
    reach = dist(start.centre, end.centre) / 2 if marching else 0
    via_x, via_y = start.pose.point(across, ahead + reach)
    return [
        (
            (1 - t) ** 2 * x + 2 * t * (1 - t) * via_x + t * t * to_x,
            (1 - t) ** 2 * y + 2 * t * (1 - t) * via_y + t * t * to_y,
        )
        for t in (step / _STEPS for step in range(_STEPS + 1))
    ]


def _pointing(source: Body, target: Body, colour: str, dash: float) -> list[Shape]:
    ends = facing_points(source, target)
    return arrow(
        ends if dist(*ends) > 2 * _STILL else (source.centre, target.centre), colour, 3, dash
    )
