"""Which of a checkpoint's inferred moves are recorded. Their legality is not judged."""

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.errors import Refused
from runewars_core.engine.inferred import InferredMoves
from runewars_core.engine.rules.frames import Referee, checked_pose
from runewars_core.engine.text import _

FASTEST = 99


def record_inferred(ref: Referee, before: Board, inferred: tuple[InferredMoves, ...]) -> None:
    """Moves lapse once either checkpoint has been mended to put their unit elsewhere."""
    for each in {each.unit: each for each in inferred}.values():
        was, now = before.units.get(each.unit), ref.board.units.get(each.unit)
        if not (was and now and was.in_play and now.in_play):
            continue
        if (was.pose, now.pose) != (each.start, each.end):
            continue
        if not is_possible(before, each):
            raise Refused("GAME-8", _("Those moves or dials do not exist."))
        for move in each.moves:
            checked_pose(before, move.pose)
        ref.emit(ev.MovesInferred(each))


def is_possible(board: Board, inferred: InferredMoves) -> bool:
    """Whether all that it names exists, so that it can be drawn and told."""
    if inferred.unit not in board.units:
        return False
    card, order = board.card(board.units[inferred.unit]), inferred.order
    on_dials = order is None or (
        order.action in (card.actions or ())
        and order.modifier in (None, *(card.modifiers or ()))
        and not order.sooner
    )
    templates = [move.template for move in inferred.moves if move.template]
    return on_dials and all(
        0 <= t.speed <= FASTEST and (t.kind == "straight" or t.side) for t in templates
    )
