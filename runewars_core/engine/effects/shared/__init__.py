"""The effects that cards can have. Importing a module adds its classes to the vocabulary."""

from runewars_core.engine.effects.shared import (
    actions,
    attacks,
    boosts,
    cards,
    choices,
    deck,
    flow,
    harm,
    healing,
    orders,
    picking,
    placing,
    terrain,
    tokens,
    trays,
)

__all__ = [
    "actions",
    "attacks",
    "boosts",
    "cards",
    "choices",
    "deck",
    "flow",
    "harm",
    "healing",
    "orders",
    "picking",
    "placing",
    "terrain",
    "tokens",
    "trays",
]
