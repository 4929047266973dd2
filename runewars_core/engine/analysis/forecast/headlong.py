"""How well a plan suits a player who looks no further than their own unit's next blow.

The weights come from a conditional logit on the orders of `tactical` and of a script that rushes.
"""

from math import hypot

from runewars_core.engine.analysis.forecast import prospects
from runewars_core.engine.analysis.forecast.field import Position
from runewars_core.engine.analysis.forecast.fighters import Fighter


def appeal(start: Position, end: Position, fighter: Fighter) -> float:
    """On the scale of points. In `end` this unit alone has acted."""
    box, enemies = end.boxes.get(fighter.index), end.field.armies[1 - fighter.seat]
    if box is None:
        return -100.0
    kinds = {each.kind for each in end.happenings}
    harm = sum([e.wound_worth * (start.health[e.index] - end.health[e.index]) for e in enemies])
    fight = prospects.best_fight(end, fighter, box, end.turns) if end.rounds else None
    boxes = [other for enemy in enemies if (other := start.boxes.get(enemy.index))]
    nearest = min([hypot(other.x - box.x, other.y - box.y) for other in boxes], default=0.0)
    return (
        5.0 * bool(kinds & {"melee", "ranged"})
        - 2.0 * ("idle" in kinds)
        - 1.0 * (box is not start.boxes[fighter.index])
        + 0.3 * (harm + end.scored[fighter.seat])
        + 0.2 * (fight.gain if fight else 0.0)
        - 0.5 * end.burden[fighter.index]
        - 1.2 * nearest / 100
    )
