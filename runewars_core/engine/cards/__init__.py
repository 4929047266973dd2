"""Cards, components and measurements."""

from runewars_core.engine.cards.completeness import (
    is_automatic,
    missing_facts,
    missing_in_play,
    support,
)
from runewars_core.engine.cards.loading import builtin_catalogue, catalogue
from runewars_core.engine.cards.model import Catalogue
from runewars_core.engine.cards.names import (
    display_name,
    doubts,
    faction_name,
    full_name,
    stand_ins,
)
from runewars_core.engine.cards.overrides import apply_overrides

__all__ = [
    "Catalogue",
    "apply_overrides",
    "builtin_catalogue",
    "catalogue",
    "display_name",
    "doubts",
    "faction_name",
    "full_name",
    "is_automatic",
    "missing_facts",
    "missing_in_play",
    "stand_ins",
    "support",
]
