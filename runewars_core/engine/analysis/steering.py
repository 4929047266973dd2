"""What the search aims at: the evaluator's lead, bent for a seat that chooses its own position."""

from math import tanh

from runewars_core.engine.analysis import evaluation
from runewars_core.engine.analysis.evaluation import CHARGES, MELEE, TOKENS, VOLLEYS
from runewars_core.engine.analysis.forecast.field import Position

_JOSTLE = 3.5  # points against running into an ally, which costs more than one round shows
# A regression on the searching bot's own games, with each side's features apart, gave these.
_MORE_FOR_TOKENS = 0.35  # it gets the tokens that it hopes for, and most opponents do not
_LESS_FOR_VOLLEYS = 0.2  # the shots that it picks a place for come less often than the enemy's


def boldness(start: Position, seat: int) -> float:
    """A seat that is not ahead must bring on a fight in the end, or it will never win."""
    if not start.rounds:
        return 0.02
    urgency = 0.04 * (start.field.board.round - 1) - evaluation.lead(start, seat) / 200
    return min(0.25, max(0.02, urgency / 2 if any(start.contacts) else urgency))


def points(end: Position, seat: int, bold: float) -> float:
    return _lead(end, seat, bold) - _JOSTLE * _jostles(end, seat)


def worth(end: Position, seat: int, bold: float) -> float:
    """Half is the chance to win, so that a leader takes no risk. Half is points, so that a game
    which is all but decided is still played properly."""
    lead, width = _lead(end, seat, bold), 2 * evaluation.spread_at(end)
    return (width * tanh(lead / width) + lead) / 2 - _JOSTLE * _jostles(end, seat)


def _lead(end: Position, seat: int, bold: float) -> float:
    sides, field = evaluation.features(end), end.field
    ours, theirs = sides[seat], sides[1 - seat]
    # Harm done counts with the hope of it, or a bold unit would always rather aim than shoot.
    spared = sum([f.wound_worth * end.health[f.index] for f in field.armies[1 - seat]])
    attacks = 1.3 * (field.worths[1 - seat] - spared) + ours[MELEE] + ours[CHARGES] + ours[VOLLEYS]
    return (
        evaluation.weighed(ours, theirs)
        + bold * attacks
        + _MORE_FOR_TOKENS * (ours[TOKENS] + theirs[TOKENS])
        - _LESS_FOR_VOLLEYS * (ours[VOLLEYS] + theirs[VOLLEYS])
    )


def _jostles(end: Position, seat: int) -> int:
    by_id = end.field.by_id
    return sum([each.kind == "ally" and by_id[each.unit].seat == seat for each in end.happenings])
