"""What just happened, drawn over a scene: moves to animate, and marks that explain.

Marks gather through an activation, so the path of a charge is still there when its dice land.
"""

from collections.abc import Iterator, Sequence
from math import atan2, degrees, dist

import shapely

from runewars_core.engine import events as ev
from runewars_core.engine.board import Attack, Board
from runewars_core.engine.geometry import Body, Point, Pose, path_poses
from runewars_core.engine.geometry.pose import pose_placing
from runewars_core.engine.history import log
from runewars_core.engine.history.apply import apply
from runewars_core.engine.inferred import InferredMoves
from runewars_core.engine.present.drawing.palette import BLOOD, GOLD, INK, PAPER, SIDES
from runewars_core.engine.present.drawing.shapes import (
    ORIGIN,
    Box,
    Disc,
    Glyph,
    Item,
    Pin,
    Polygon,
    Polyline,
    Shape,
    Text,
    text_width,
    tidy,
)
from runewars_core.engine.present.drawing.units import outline_of
from runewars_core.engine.rules import space
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit
from runewars_core.engine.value import Value

_STEPS = 8
_INFERRED_SLACK = 60  # a unit placed by eye or from a photo is not quite at a template's end
_INFERRED_DASH = 9
# Not the start of a round, which can share an entry with the last activation of the one before.
_FRESH_STARTS = (ev.ActivationStarted, ev.OrdersSet, ev.EnergyCast, ev.Retracted)


class MovePath(Value, frozen=True):
    unit: str
    poses: tuple[Pose, ...]  # evenly spaced, from where it stood


class RecentAction(Value, frozen=True):
    motions: tuple[MovePath, ...]
    marks: dict[str, Item]


def action_of(entries: Sequence[log.Logged], since: int) -> RecentAction:
    """What the entries after sequence `since` did. `entries` start from the first."""
    start = min(since, len(entries) - 1)
    while start > 0 and not any(isinstance(e, _FRESH_STARTS) for e in entries[start].events):
        start -= 1
    motions: list[MovePath] = []
    marks: dict[str, Item] = {}
    for entry, action in zip(entries[start:], actions(entries, start), strict=True):
        marks = action.marks
        if log.retraction(entry) is not None:
            motions = []
        elif entry.sequence > since:
            motions += action.motions
    return RecentAction(tuple(motions), marks)


def actions(entries: Sequence[log.Logged], since: int = 0) -> Iterator[RecentAction]:
    """The action of each entry after sequence `since`, in turn."""
    history = [log.opening(entries), *log.boards(entries)]
    marks: dict[str, Item] = {}
    wounds: dict[str, int] = {}
    for entry, board in zip(entries[since:], history[since:], strict=False):
        motions: list[MovePath] = []
        marks = dict(marks) if board.phase == "activation" else {}
        if any(isinstance(event, ev.CheckpointRecorded) for event in entry.events):
            marks, wounds = {}, {}
        inferred = {
            e.inferred.unit: inferred_action(board, e.inferred, _("inferred"))
            for e in entry.events
            if isinstance(e, ev.MovesInferred) and e.inferred.moves
        }
        for event in entry.events:
            if isinstance(event, _FRESH_STARTS):
                marks, wounds = {}, {}
            elif isinstance(event, ev.MovesInferred) and event.inferred.unit in inferred:
                motions += inferred[event.inferred.unit].motions
                marks.update(inferred[event.inferred.unit].marks)
            elif isinstance(event, ev.UnitMoved) and event.unit in inferred:
                pass  # its inferred moves take it there
            elif isinstance(event, ev.UnitMoved) and (motion := _motion(board, event)):
                motions.append(motion)
                if event.how not in ("square-up", "close-in"):
                    marks[f"path:{event.unit}:{len(marks)}"] = _path(board, event, motion)
            elif isinstance(event, ev.AttackDeclared):
                marks.update(_attack(board, event.attack))
            elif isinstance(event, ev.FiguresWounded) and _stands(board.units[event.unit]):
                wounds[event.unit] = wounds.get(event.unit, 0) + event.wounds
                marks[f"loss:{event.unit}"] = _loss(board, event.unit, wounds[event.unit])
            elif isinstance(event, ev.FormationChanged) and not event.trays:
                marks.update(_remains(board, board.units[event.unit]))
            board = apply(board, event)
        yield RecentAction(tuple(motions), marks)


def inferred_action(board: Board, inferred: InferredMoves, word: str) -> RecentAction:
    """In dashes, and tagged with `word`, so that no picture shows it as recorded."""
    motions: list[MovePath] = []
    art: list[Shape] = []
    unit = board.units[inferred.unit]
    for move in inferred.moves:
        event = ev.UnitMoved(unit.id, move.pose, move.how, move.template, move.fraction)
        if motion := _motion(board, event, _INFERRED_SLACK):
            art += _path(board, event, motion, _INFERRED_DASH, start=not motions).art
            motions.append(motion)
        board = apply(board, event)
    if not motions:
        return RecentAction((), {})
    # Behind where it stood, which a unit that went forward or only turned leaves clear.
    behind = motions[0].poses[0].point(0, -unit.ranks * board.catalogue.measures.tray)
    art.append(tag(tidy([behind])[0], word, INK, PAPER, 12))
    trace = Item("trace", ORIGIN, tuple(art), seat=unit.seat)
    return RecentAction(tuple(motions), {f"path:{unit.id}:inferred": trace})


def _stands(unit: Unit) -> bool:
    return unit.in_play and bool(unit.trays)


def centre_of(board: Board, unit: Unit) -> Point:
    return tidy([space.trays_at(board, unit).centre])[0]


def _motion(board: Board, event: ev.UnitMoved, slack: float = 1) -> MovePath | None:
    """It follows its template if that ends within `slack` millimetres of where the unit does."""
    unit = board.units[event.unit]
    start, end = unit.pose, event.pose
    if start is None or start == end or not unit.trays:
        return None
    body = space.trays_at(board, unit)
    if event.template:
        poses = path_poses(body, event.template, board.catalogue.measures, event.fraction, _STEPS)
        if dist((poses[-1].x, poses[-1].y), (end.x, end.y)) < slack:
            return MovePath(unit.id, tuple(map(_short, poses)))
    # With no template, it glides and turns about its centre.
    (x, y), (to_x, to_y) = body.centre, body.at(end).centre
    turn = (end.facing - start.facing + 180) % 360 - 180
    poses = [
        pose_placing(
            body.shape.centre, (x + (to_x - x) * t, y + (to_y - y) * t), start.facing + turn * t
        )
        for t in (step / _STEPS for step in range(_STEPS + 1))
    ]
    return MovePath(unit.id, tuple(map(_short, poses)))


def _short(pose: Pose) -> Pose:
    return Pose(round(pose.x, 1), round(pose.y, 1), round(pose.facing, 1))


def arrow(points: Sequence[Point], colour: str, width: float, dash: float = 0) -> list[Shape]:
    (x, y), (from_x, from_y) = points[-1], points[-2]
    tip = Pose(x, y, degrees(atan2(y - from_y, x - from_x)))
    head = [
        tip.point(0, width),
        tip.point(-2 * width, -3 * width),
        tip.point(2 * width, -3 * width),
    ]
    return [Polyline(tidy(points), colour, width, dash), Polygon(tidy(head), colour)]


def _path(
    board: Board, event: ev.UnitMoved, motion: MovePath, dash: float = 0, *, start: bool = True
) -> Item:
    """Where it stood, and the lane that its leading edge swept."""
    unit = board.units[event.unit]
    colour, body = SIDES[unit.seat].bright, space.trays_at(board, unit)
    art: list[Shape] = [Polygon(tidy(body.outline), colour + "26", colour + "cc", 2, 7)] * start
    if event.template:
        edge = [body.pose.local(end) for end in body.whole_edge(event.template.direction)]
        right, left = ([pose.point(*end) for pose in motion.poses] for end in edge)
        lane = GOLD if event.charge else colour
        if not dash:
            art.append(Polygon(tidy(right + left[::-1]), lane + "40"))
        art += [Polyline(tidy(rail), lane, 3, dash) for rail in (right, left)]
    centres = [pose.point(*body.shape.centre) for pose in motion.poses]
    if dist(centres[0], centres[-1]) > 20:
        art += arrow(centres, colour, 4, dash)
    return Item("trace", ORIGIN, tuple(art), seat=unit.seat)


def facing_points(body: Body, other: Body) -> tuple[Point, Point]:
    """The point of each body that is nearest to the middle of the other."""
    first, second = (
        shapely.shortest_line(near.polygon, shapely.Point(far.centre)).coords[0]
        for near, far in ((body, other), (other, body))
    )
    return (first[0], first[1]), (second[0], second[1])


def _attack(board: Board, attack: Attack) -> dict[str, Item]:
    attacker, defender = board.units[attack.attacker], board.units[attack.defender]
    if not (_stands(attacker) and _stands(defender)):
        return {}
    struck = space.body(board, defender)
    art: list[Shape] = [Polygon(tidy(struck.outline), "", "#ff5a4d", 4)]
    if attack.sight and attack.kind == "ranged":
        start, end = attack.sight
        art += arrow((start, end), GOLD, 4, 10)
    else:
        start, end = facing_points(space.body(board, attacker), struck)
    middle = tidy([((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)])[0]
    art.append(Pin(middle, (Disc((0, 0), 12, GOLD, INK, 1.5), Glyph((0, 0), attack.kind, 16, INK))))
    return {"attack": Item("mark", ORIGIN, tuple(art))}


def tag(at: Point, text: str, fill: str, ink: str, size: float) -> Pin:
    length = text_width(text, size)
    box = Box((0, 0), (length + size * 0.8, size * 1.35), size / 3, fill, PAPER, 1.2)
    return Pin(at, (box, Text((0, 0), text, size, ink, True, length=length)))


def _loss(board: Board, unit: str, wounds: int) -> Item:
    at = centre_of(board, board.units[unit])
    return Item("mark", ORIGIN, (tag(at, f"−{wounds}", BLOOD, "#ffffff", 17),))


def _remains(board: Board, unit: Unit) -> dict[str, Item]:
    if unit.pose is None or not unit.trays:
        return {}
    outline = outline_of(unit.cells, board.catalogue.measures.tray)
    centre = tidy([space.trays_at(board, unit).shape.centre])[0]
    cross = Pin(
        centre, (Disc((0, 0), 14, BLOOD, PAPER, 1.5), Glyph((0, 0), "destroyed", 17, PAPER))
    )
    art = (Polygon(outline, INK + "66", SIDES[unit.seat].bright, 2, 7), cross)
    return {f"loss:{unit.id}": Item("mark", unit.pose, art)}
