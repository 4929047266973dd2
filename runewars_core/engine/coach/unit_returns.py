"""How each unit earned its points: what it destroyed of the enemy, and what it lost."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from runewars_core.engine import events as ev
from runewars_core.engine.board import Board
from runewars_core.engine.coach.findings import UnitReturn
from runewars_core.engine.history import log
from runewars_core.engine.rules.score import unit_value
from runewars_core.engine.unit import Unit


def unit_returns(entries: Sequence[log.Logged]) -> tuple[UnitReturn, ...]:
    start, end = log.opening(entries), log.fold(entries)
    wounds: dict[str, Counter[str]] = defaultdict(Counter)  # by the unit hurt, then by whom
    for entry in log.not_undone(entries):
        for event in entry.events:
            if isinstance(event, ev.FiguresWounded):
                wounds[event.unit][event.by] += event.wounds
    cost = {key: _cost(start, unit) for key, unit in start.units.items()}
    lost = {key: max(0, cost[key] - _points_left(end, end.units[key])) for key in start.units}

    def destroyed(unit: Unit) -> float:
        return sum(
            lost[key] * dealt[unit.id] / dealt.total()
            for key, dealt in wounds.items()
            if dealt[unit.id] and start.units[key].seat != unit.seat
        )

    return tuple(
        UnitReturn(
            key,
            unit.seat,
            unit.card,
            start.card(unit).name,
            start.card(unit).name_es,
            cost[key],
            round(destroyed(unit), 1),
            lost[key],
        )
        for key, unit in start.units.items()
    )


def _cost(board: Board, unit: Unit) -> int:
    upgrades = [board.catalogue.upgrades[upgrade.card].cost or 0 for upgrade in unit.upgrades]
    return unit_value(board.card(unit), unit.trays_bought, unit.trays_bought) + sum(upgrades)


def _points_left(board: Board, unit: Unit) -> int:
    """As SCO-6 counts them, even in the introductory battle, so that games can be compared."""
    if not unit.trays:
        return 0
    card = board.catalogue.units[unit.bought_as or unit.card]
    kept = [upgrade.card for upgrade in unit.upgrades if upgrade.state != "discarded"]
    upgrades = [board.catalogue.upgrades[key].cost or 0 for key in kept]
    return unit_value(card, len(unit.trays), unit.trays_bought) + sum(upgrades)
