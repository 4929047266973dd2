"""Objective tokens during play: picking up, dropping and scoring them (SCO-3, SCO-4)."""

from runewars_core.engine import events as ev
from runewars_core.engine import geometry
from runewars_core.engine.board import SEATS, Board, Marker
from runewars_core.engine.catalogue.model import ObjectiveCard
from runewars_core.engine.rules import space
from runewars_core.engine.rules.frames import Referee

_NO_OBJECTIVE = ObjectiveCard(id="", name="", value=0, scoring="none")


def objective(board: Board) -> ObjectiveCard:
    return board.catalogue.objectives.get(board.objective, _NO_OBJECTIVE)


def reach(ref: Referee, unit_id: str) -> None:
    """A unit has stopped, perhaps on a token."""
    card, unit = objective(ref.board), ref.unit(unit_id)
    shape = space.body(ref.board, unit)
    for marker in ref.board.markers.values():
        disc = space.marker_body(ref.board, marker)
        if disc is None or not geometry.overlaps(shape, disc):
            continue
        if card.carried:
            ref.emit(ev.MarkerPlaced(Marker(marker.id, marker.seat, unit=unit_id), "picked-up"))
        elif card.scoring == "enemy-token-reached" and marker.seat != unit.seat:
            ref.emit(ev.MarkerRemoved(marker.id))
            ref.emit(ev.ObjectiveScored(unit.seat, 1))


def release(ref: Referee, unit_id: str) -> None:
    """A unit is about to lose its last tray."""
    card, unit = objective(ref.board), ref.unit(unit_id)
    for marker in ref.board.markers.values():
        if marker.unit != unit_id:
            continue
        if card.carried and unit.pose:
            x, y = space.trays_at(ref.board, unit).tray_centre(unit.trays[0].cell)
            point = (round(x, 2), round(y, 2))
            ref.emit(ev.MarkerPlaced(Marker(marker.id, marker.seat, point), "dropped"))
        else:
            ref.emit(ev.MarkerRemoved(marker.id))
            if card.scoring == "enemy-destroyed":
                ref.emit(ev.ObjectiveScored(1 - unit.seat, 1))


def give_up(ref: Referee, seat: int) -> None:
    """A conceder's army counts as destroyed (OP-7), so the bounty on it is paid."""
    if objective(ref.board).scoring == "enemy-destroyed":
        for unit in ref.board.in_play(seat):
            release(ref, unit.id)


def score_round(ref: Referee) -> None:
    if objective(ref.board).scoring != "flanking":
        return
    for seat in SEATS:
        units = ref.board.in_play(seat)
        if any(space.flanks(unit, ref.unit(enemy)) for unit in units for enemy in unit.contacts):
            ref.emit(ev.ObjectiveScored(seat, 1))


def held_tokens(board: Board, seat: int) -> int:
    """The tokens that the seat would score if the game ended now."""
    if objective(board).scoring not in ("carried", "own-survives"):
        return 0
    return len([m for m in board.markers.values() if m.unit and board.units[m.unit].seat == seat])
