"""Suggested rounds, cut and round length (OP-21).

Runewars' own tables are not known. These follow a sister game's and are assumed, so they are
only ever offered as a suggestion.
"""

from runewars_core.engine.value import Value
from tournaments.rules.games import Stage

#: (fewest players, Swiss rounds, cut)
BASIC = ((0, 2, 0), (9, 3, 0), (33, 4, 0))
ADVANCED = ((0, 2, 0), (9, 3, 2), (29, 4, 2), (45, 4, 4), (91, 5, 4))
SMALLEST_SWISS = 4


class Structure(Value, frozen=True):
    rounds: int
    cut: int = 0
    round_robin: bool = False


def suggest_structure(players: int, *, advanced: bool = False) -> Structure:
    """
    >>> suggest_structure(48, advanced=True)
    Structure(rounds=4, cut=4, round_robin=False)
    """
    if players < SMALLEST_SWISS:
        return Structure(rounds=max(1, players - 1 + players % 2), round_robin=True)
    table = ADVANCED if advanced else BASIC
    _fewest, rounds, cut = max(row for row in table if row[0] <= players)
    return Structure(rounds, cut)


def round_minutes(stage: Stage, *, final: bool = False) -> int:
    """90 minutes for Swiss is sourced; the lengths for the cut are assumed."""
    return 120 if stage is Stage.CUT and final else 90
