"""How a round goes in one of the search's samples, by the units' ids, for the coach to explain."""

from typing import NamedTuple

from runewars_core.engine.analysis import evaluation
from runewars_core.engine.analysis.forecast.field import Happening, Position
from runewars_core.engine.analysis.forecast.prospects import best_fight
from runewars_core.engine.commands import Dials
from runewars_core.engine.geometry import Pose


class Opening(NamedTuple):
    """A unit's best fight in the rounds that follow."""

    target: str
    points: float
    flank: bool


class Foresight(NamedTuple):
    """A destroyed unit has no pose."""

    chance: float
    orders: dict[str, Dials]  # of both seats
    poses: dict[str, Pose]
    terrain: dict[str, str]
    happenings: tuple[Happening, ...]
    openings: dict[str, Opening]
    burdens: dict[str, float]  # banes less boons, in points
    token_race: float  # the seat's hopes of objective tokens less its enemy's, in points


def foresight_of(end: Position, seat: int, orders: dict[str, Dials]) -> Foresight:
    fighters, sides = end.field.fighters, evaluation.features(end)
    ids = [fighter.unit.id for fighter in fighters]
    return Foresight(
        evaluation.chance_at(end, seat),
        orders,
        {ids[index]: box.pose for index, box in end.boxes.items()},
        {ids[index]: box.piece for index, box in end.boxes.items() if box.piece},
        tuple(end.happenings),
        {
            ids[index]: Opening(ids[fight.target], fight.expected, fight.flank)
            for index, box in end.boxes.items()
            if end.rounds and (fight := best_fight(end, fighters[index], box, end.rounds))
        },
        dict(zip(ids, end.burden, strict=True)),
        sides[seat][evaluation.TOKENS] - sides[1 - seat][evaluation.TOKENS],
    )
