"""Why one order is better when this round goes much alike with both: what each leaves for later."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from runewars_core.engine.analysis.foresight import Foresight
from runewars_core.engine.board import Board
from runewars_core.engine.coach.findings import Fault
from runewars_core.engine.unit import Unit

Stakes = dict[tuple[Fault, str], float]  # by the fault of forgoing it, and the other unit concerned
WORTH_SAYING = 1.0  # points


class Shortfall(NamedTuple):
    fault: Fault
    other: str


def stakes_after(board: Board, unit: Unit, samples: Sequence[Foresight]) -> Stakes:
    """What the unit's side stands to gain after the round, in mean points. Threats are negative."""
    stakes: Stakes = defaultdict(float)
    for sample in samples:
        stakes["token-race", ""] += sample.token_race
        stakes["banes", ""] -= sample.burdens[unit.id]
        for key, (target, points, flank) in sample.openings.items():
            if key == unit.id:
                stakes["no-opening", target] += points
            elif board.units[key].seat == unit.seat:
                stakes["no-support", key] += points
            elif target != unit.id:
                stakes["enemy-free", key] -= points
            else:
                stakes["flank-exposed" if flank else "exposed", key] -= points
    return {key: points / len(samples) for key, points in stakes.items()}


def shortfall(played: Stakes, better: Stakes) -> Shortfall | None:
    """The kind of stake in which the played order falls furthest short."""
    lost = {key: better.get(key, 0.0) - played.get(key, 0.0) for key in played | better}

    def total(*faults: Fault) -> float:
        return sum(points for (fault, _other), points in lost.items() if fault in faults)

    # A threat that only moves to an ally, or from the flank to the front, is still there.
    threats: tuple[Fault, ...] = ("flank-exposed", "exposed", "enemy-free")
    kinds: list[tuple[Fault, ...]] = [
        ("no-opening",), threats, ("token-race",), ("no-support",), ("banes",),
    ]  # fmt: skip
    worst = max(kinds, key=lambda faults: total(*faults))
    if total(*worst) < WORTH_SAYING:
        return None
    return Shortfall(*max((key for key in lost if key[0] in worst), key=lost.__getitem__))
