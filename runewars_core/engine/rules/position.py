"""What follows whenever a unit comes to stand somewhere: its engagements, and tokens under it."""

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import Board
from runewars_core.engine.errors import Refused
from runewars_core.engine.geometry import Body, Edge, Pose
from runewars_core.engine.rule_changes import RuleChange
from runewars_core.engine.rulebook.names import card_name, unit_name
from runewars_core.engine.rules import objective_tokens, space, threat
from runewars_core.engine.rules.frames import Referee
from runewars_core.engine.text import _
from runewars_core.engine.unit import Unit


def contacts_of(board: Board, unit: Unit, shape: Body) -> tuple[ev.Contact, ...]:
    """The enemies that the unit would be engaged with if it had this shape (ENG-1, TER-9)."""
    found = []
    for enemy in board.in_play(1 - unit.seat):
        theirs = space.body(board, enemy)
        if geometry.in_contact(shape, theirs):
            own, their = _edges(unit, shape, theirs), _edges(enemy, theirs, shape)
            if own and their:
                found.append(ev.Contact(enemy.id, own, their))
    return tuple(found)


def _edges(unit: Unit, shape: Body, other: Body) -> tuple[Edge, ...]:
    return ("front",) if unit.terrain else geometry.contact_edges(shape, other)


def keeps_edges(board: Board, unit: Unit, contacts: tuple[ev.Contact, ...]) -> bool:
    """Whether those contacts hold every enemy edge that the unit touches now (ENG-7, REF-3)."""
    kept = {contact.enemy: contact.enemy_edges for contact in contacts}
    enough = any if board.before(RuleChange.EVERY_EDGE_KEPT) else all
    return all(
        enough(edge in kept.get(enemy, ()) for edge in board.units[enemy].contacts[unit.id])
        for enemy in unit.contacts
    )


def update_contacts(ref: Referee, unit_id: str) -> None:
    board, unit = ref.board, ref.unit(unit_id)
    on_mat = unit.in_play and unit.trays
    contacts = contacts_of(board, unit, space.body(board, unit)) if on_mat else ()
    known = {key: (own, ref.unit(key).contacts[unit_id]) for key, own in unit.contacts.items()}
    if {c.enemy: (c.edges, c.enemy_edges) for c in contacts} != known:
        ref.emit(ev.EngagementChanged(unit_id, contacts))
    threat.measure_again(ref)


def relocate(ref: Referee, moved: ev.UnitMoved) -> None:
    ref.emit(moved)
    update_contacts(ref, moved.unit)
    if ref.board.markers and moved.how != "deploy":
        objective_tokens.reach(ref, moved.unit)


def overlap_fault(board: Board, shape: Body, rule: str, *without: str) -> Refused | None:
    """A refusal that names what the shape would overlap, if anything."""
    key = space.clash(board, shape, without=without)
    if not key:
        return None
    if key == geometry.MAT_EDGE:
        return Refused(rule, _("It would not be wholly on the table."))
    return Refused(rule, _("It would overlap %(name)s.") % {"name": obstacle_name(board, key)})


def newly_touched(board: Board, unit: Unit, pose: Pose) -> str:
    """An obstacle that the unit would touch there and does not touch now, if any (REF-2)."""
    before, after = space.trays_at(board, unit), space.trays_at(board, unit, pose)
    area = board.setup.area
    borders = geometry.borders_touched(after, area)
    if borders and borders - geometry.borders_touched(before, area):
        return geometry.MAT_EDGE
    others = geometry.near(after, space.obstacles(board, without=(unit.id,)))
    return next((key for key, o in others.items() if geometry.newly_touches(before, after, o)), "")


def obstacle_name(board: Board, key: str) -> str:
    if key in board.units:
        return unit_name(board, key)
    return card_name(board, board.terrain[key].card)
