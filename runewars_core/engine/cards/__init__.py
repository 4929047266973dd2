"""The cards as a site plays them: the built-in `catalogue/`, with the owner's overrides."""

from runewars_core.engine.cards.loading import catalogue
from runewars_core.engine.cards.overrides import apply_overrides
from runewars_core.engine.catalogue.builtin import builtin_catalogue
from runewars_core.engine.catalogue.completeness import (
    is_automatic,
    missing_facts,
    missing_in_play,
    support,
)
from runewars_core.engine.catalogue.model import Catalogue
from runewars_core.engine.catalogue.names import (
    display_name,
    doubts,
    faction_name,
    full_name,
    stand_ins,
)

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
