"""Moves that were worked out and not recorded. Each line says so before it says anything else."""

from msgspec.structs import replace

from runewars_core.engine import events as ev
from runewars_core.engine.inferred import InferredMoves
from runewars_core.engine.present.narration.moves import move_words
from runewars_core.engine.present.narration.narrator import Line, Teller, tells
from runewars_core.engine.present.narration.rounds import order_chips
from runewars_core.engine.text import _


def inferred_words(tell: Teller, inferred: InferredMoves) -> str:
    phrases, facing = [], inferred.start.facing
    for move in inferred.moves:
        if move.how != "square-up":
            phrases.append(move_words(tell, move, facing))
        facing = move.pose.facing
    return "; ".join(phrases) or _("how it moved is not known")


@tells(ev.MovesInferred)
def _inferred(tell: Teller, event: ev.MovesInferred) -> Line | None:
    inferred = event.inferred
    if not inferred.moves:
        return None
    chips = order_chips(inferred.order) if inferred.order else ()
    words = {"unit": tell.name(inferred.unit), "moves": inferred_words(tell, inferred)}
    line = tell.unit_line(inferred.unit, "", "inferred", chips=chips)
    return replace(line, text=_("%(unit)s (inferred): %(moves)s.") % words)
