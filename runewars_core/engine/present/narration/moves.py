"""Moving, colliding and engagement."""

from runewars_core.engine import events as ev
from runewars_core.engine.geometry import Template
from runewars_core.engine.inferred import InferredMove
from runewars_core.engine.present.narration.narrator import Line, Teller, Weight, tells
from runewars_core.engine.text import _, gettext_noop

_TEMPLATES = {
    ("straight", None): gettext_noop("straight %(speed)d"),
    ("turn", "left"): gettext_noop("turn %(speed)d to the left"),
    ("turn", "right"): gettext_noop("turn %(speed)d to the right"),
    ("wheel", "left"): gettext_noop("wheel %(speed)d to the left"),
    ("wheel", "right"): gettext_noop("wheel %(speed)d to the right"),
}
_SHIFTS = {
    "front": gettext_noop("shift forward"),
    "rear": gettext_noop("shift backward"),
    "left": gettext_noop("shift to the left"),
    "right": gettext_noop("shift to the right"),
}
_RULES = {"march": "MOVE-1", "shift": "MOVE-2", "reform": "REF-1"}
_WITHOUT_TEMPLATE: dict[str, tuple[str, Weight, str]] = {
    "deploy": (gettext_noop("deployment"), "plain", ""),
    "close-in": (gettext_noop("closing in on the enemy"), "plain", "ENG-9"),
    "square-up": (gettext_noop("squaring up"), "minor", "ENG-2"),
    "enter": (gettext_noop("into terrain: %(piece)s"), "plain", ""),
    "leave": (gettext_noop("out of the terrain"), "plain", ""),
    "place": (gettext_noop("new position on the table"), "plain", ""),
}


def _template_words(template: Template) -> str:
    side = None if template.kind == "straight" else template.side or "left"
    return _(_TEMPLATES[template.kind, side]) % {"speed": template.speed}


def placed_together(tell: Teller, moves: list[ev.UnitMoved]) -> Line:
    """A checkpoint moves most of the mat, which is one piece of news."""
    units = tuple(dict.fromkeys([move.unit for move in moves]))
    text = _("New positions for %(units)s.") % {"units": ", ".join(map(tell.name, units))}
    return Line(text, "plain", units=units)


def move_words(tell: Teller, move: ev.UnitMoved | InferredMove, facing: float) -> str:
    """`facing` is the unit's before the move."""
    template = move.template
    if move.how == "reform":
        turn = round((move.pose.facing - facing + 180) % 360 - 180)
        if turn == 0:
            return _("reform, with no change of facing")
        if turn > 0:
            return _("reform, %(degrees)d° to the left") % {"degrees": turn}
        return _("reform, %(degrees)d° to the right") % {"degrees": -turn}
    if move.how in _WITHOUT_TEMPLATE:
        piece = tell.board.terrain.get(move.terrain)
        return _(_WITHOUT_TEMPLATE[move.how][0]) % {"piece": tell.card(piece.card) if piece else ""}
    if move.how == "shift":
        text = _(_SHIFTS[template.direction if template else "front"])
    else:
        text = _("charge") if move.charge else _("march")
    if template:
        text += f", {_template_words(template)}"
    if move.fraction < 0.995:
        short = _("stopping after %(percent)d%% of the template")
        text += f", {short % {'percent': round(move.fraction * 100)}}"
    return text


@tells(ev.UnitMoved)
def _moved(tell: Teller, event: ev.UnitMoved) -> Line:
    text = move_words(tell, event, (tell.board.units[event.unit].pose or event.pose).facing)
    if event.how in _WITHOUT_TEMPLATE:
        _words, weight, rule = _WITHOUT_TEMPLATE[event.how]
        return tell.unit_line(event.unit, text, weight, cause=rule)
    return tell.unit_line(event.unit, text, cause=_RULES[event.how])


@tells(ev.Collided)
def _collided(tell: Teller, event: ev.Collided) -> Line:
    board, obstacle = tell.board, event.obstacle
    if obstacle in board.units:
        name = tell.name(obstacle)
        if event.charge and board.units[obstacle].seat != board.units[event.unit].seat:
            text = _("the charge strikes %(enemy)s") % {"enemy": name}
            return tell.unit_line(event.unit, text, "major", cause="MOVE-9", other=obstacle)
    elif obstacle in board.terrain:
        name = tell.card(board.terrain[obstacle].card)
    else:
        name = _("the edge of the table")
    text = _("collision with %(obstacle)s") % {"obstacle": name}
    return tell.unit_line(event.unit, text, cause="MOVE-6", other=obstacle)


@tells(ev.SquaringUpFailed)
def _not_squared(tell: Teller, event: ev.SquaringUpFailed) -> Line:
    text = _("no room to square up with %(enemy)s") % {"enemy": tell.name(event.enemy)}
    return tell.unit_line(event.unit, text, cause="ENG-5", other=event.enemy)


@tells(ev.EngagementChanged)
def _engagement(tell: Teller, event: ev.EngagementChanged) -> Line | None:
    had = tell.board.units[event.unit].contacts
    parts = []
    for contact in event.contacts:
        if contact.enemy not in had:
            flank = "front" in contact.edges and set(contact.enemy_edges) - {"front"}
            text = _("on the flank of %(enemy)s") if flank else _("in combat with %(enemy)s")
            parts.append(text % {"enemy": tell.name(contact.enemy)})
    now = [contact.enemy for contact in event.contacts]
    for enemy in had:
        if enemy not in now:
            parts.append(_("out of contact with %(enemy)s") % {"enemy": tell.name(enemy)})
    return tell.unit_line(event.unit, "; ".join(parts), "minor", cause="ENG-1") if parts else None
