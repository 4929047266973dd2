"""The conditions that cards can test. Importing a module adds its classes to the vocabulary."""

from runewars_core.engine.effects.conditions import general, states

__all__ = ["general", "states"]
