"""The ways along a template that a unit can take, and where each ends (MOVE-3, MOVE-5 to MOVE-7).

Marching, shifting and closing in all ask here, so that a card's permission holds in each of them.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.decisions import Option
from runewars_core.engine.geometry import Edge, Stop, Template
from runewars_core.engine.rules import space
from runewars_core.engine.text import _, gettext_noop, ngettext
from runewars_core.engine.unit import Unit

TemplateKind = Literal["straight", "turn", "wheel"]
SIDES: tuple[Literal["left", "right"], ...] = ("left", "right")
THROUGH = " through "
DIRECTIONS: dict[Edge, str] = {
    "front": gettext_noop("Forward"),
    "rear": gettext_noop("Back"),
    "left": gettext_noop("To its left"),
    "right": gettext_noop("To its right"),
}
_CURVES = {
    ("turn", "left"): gettext_noop("Turn left"),
    ("turn", "right"): gettext_noop("Turn right"),
    ("wheel", "left"): gettext_noop("Wheel left"),
    ("wheel", "right"): gettext_noop("Wheel right"),
}


class Path(NamedTuple):
    template: Template
    through: tuple[str, ...]  # the obstacles that a card lets the unit ignore
    stop: Stop

    @property
    def id(self) -> str:
        plain = template_id(self.template)
        return f"{plain}{THROUGH}{len(self.through)}" if self.through else plain

    def option(self, board: Board, kind: Literal["march", "shift"]) -> Option:
        label = _template_label(kind, self.template)
        if count := len(self.through):
            passing = ngettext(
                "%(path)s, through %(count)d obstacle",
                "%(path)s, through %(count)d obstacles",
                count,
            )
            label = passing % {"path": label, "count": count}
        return Option(
            self.id,
            label,
            unit=next((key for key in self.stop.collided if key in board.units), ""),
            terrain=next((key for key in self.stop.collided if key in board.terrain), ""),
            pose=self.stop.pose,
            template=self.template,
            fraction=self.stop.fraction,
        )


def template_id(template: Template) -> str:
    if template.side is None:
        return template.direction
    return f"{template.direction} {template.kind} {template.side}"


def _template_label(kind: str, template: Template) -> str:
    direction = _(DIRECTIONS[template.direction])
    if template.side is None:
        return _("Straight ahead") if kind == "march" else direction
    curve = _(_CURVES[template.kind, template.side])
    return curve if kind == "march" else f"{direction}: {curve}"


def templates(
    board: Board, speed: int, kinds: Iterable[TemplateKind], directions: Iterable[Edge]
) -> list[Template]:
    measures = board.catalogue.measures
    highest = {
        "straight": len(measures.straight),
        "turn": len(measures.turn_radii),
        "wheel": len(measures.wheel_radii),
    }
    distinct = dict.fromkeys(kinds)
    return [
        Template(kind, min(speed, highest[kind]), direction, side)
        for direction in directions
        for kind in distinct
        for side in ((None,) if kind == "straight" else SIDES)
    ]


def travel(
    board: Board, unit: Unit, template: Template, limit: float = 1.0, through: tuple[str, ...] = ()
) -> Stop:
    """Where a template takes the unit."""
    return geometry.move(
        space.trays_at(board, unit),
        template,
        obstacles=space.obstacles(board, without=(unit.id, *through)),
        allies=[ally.id for ally in board.in_play(unit.seat) if ally.id != unit.id],
        area=board.setup.area,
        measures=board.catalogue.measures,
        limit=limit,
    )


def along(board: Board, unit: Unit, template: Template, *, passing: bool) -> Iterator[Path]:
    """The plain path; with `passing`, then those that ignore the first obstacle, the first two,
    and so on. The unit must end clear of what it has passed through."""
    through: tuple[str, ...] = ()
    stop = travel(board, unit, template)
    yield Path(template, through, stop)
    while passing and stop.blocked and stop.touching[0] not in (geometry.MAT_EDGE, *through):
        through += stop.touching[:1]
        stop = travel(board, unit, template, through=through)
        if not space.clash(board, space.trays_at(board, unit, stop.pose), without=(unit.id,)):
            yield Path(template, through, stop)
