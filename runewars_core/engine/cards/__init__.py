"""Cards, components and measurements."""

from runewars_core.engine.cards.loading import builtin_catalogue, catalogue
from runewars_core.engine.cards.model import Catalogue

__all__ = ["Catalogue", "builtin_catalogue", "catalogue"]
