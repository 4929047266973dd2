"""What the check can say of a game, in the same words wherever it is shown."""

from collections.abc import Collection
from typing import Literal

from runewars_core.engine.text import _, gettext_noop

Status = Literal["verified", "overrides", "older-rules", "other-cards", "newer-rules", "failed"]
Qualification = Literal[
    "other-cards", "older-rules", "overrides", "owner-cards", "corrected-cards", "manual-cards",
    "own-scenario", "army", "table", "amended", "filled-in", "unfinished", "pack",
]  # fmt: skip

NOT_OK = ("failed", "newer-rules")
_GRAVEST_FIRST: tuple[Status, ...] = ("other-cards", "older-rules", "overrides")
_NAMES = {
    "other-cards": gettext_noop("Other card values"),
    "older-rules": gettext_noop("Older rules"),
    "overrides": gettext_noop("Set by hand in part"),
    "pack": gettext_noop("Under a rule pack"),
    "owner-cards": gettext_noop("This site's own card values"),
    "corrected-cards": gettext_noop("Cards since corrected"),
    "manual-cards": gettext_noop("Card text not checked"),
    "own-scenario": gettext_noop("Scenario or token value set by its organizer"),
    "army": gettext_noop("Army not legal at standard points"),
    "table": gettext_noop("Recorded at a table"),
    "amended": gettext_noop("Amended"),
    "filled-in": gettext_noop("Filled in afterwards"),
    "unfinished": gettext_noop("Unfinished"),
}


def passing_status(qualifications: Collection[str]) -> Status:
    """The status of a game with no finding."""
    return next((status for status in _GRAVEST_FIRST if status in qualifications), "verified")


def reservations(status: str, qualifications: Collection[str]) -> list[str]:
    """The names of whatever qualifies a pass, beyond what its status already says."""
    if status in NOT_OK:
        return []
    return [_(name) for key, name in _NAMES.items() if key in qualifications and key != status]
