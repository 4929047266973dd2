"""Why a game went as it did: the odds of each attack, luck, damage and turning points."""

from collections.abc import Sequence

from runewars_core.engine import effects  # noqa: F401 (registers the vocabulary, which stats read)
from runewars_core.engine.analysis.attacks import AttackReport, attack_reports
from runewars_core.engine.analysis.turning_points import (
    TurningPoint,
    UnitWounds,
    damage_by_unit,
    turning_points,
)
from runewars_core.engine.history import log
from runewars_core.engine.value import Value

__all__ = ["Analysis", "AttackReport", "TurningPoint", "UnitWounds", "analyse"]


class Analysis(Value, frozen=True):
    attacks: tuple[AttackReport, ...]
    luck: tuple[float, float]  # wounds that each seat's dice gave, less those expected
    damage: tuple[UnitWounds, ...]
    turning_points: tuple[TurningPoint, ...]


def analyse(entries: Sequence[log.Logged]) -> Analysis:
    """Whatever was undone is left out."""
    start, kept = log.opening(entries), log.not_undone(entries)
    attacks = attack_reports(start, kept)
    first, second = (sum([a.luck for a in attacks if a.seat == seat]) for seat in (0, 1))
    return Analysis(
        attacks,
        (round(first, 3), round(second, 3)),
        damage_by_unit(start, kept),
        turning_points(start, kept),
    )
