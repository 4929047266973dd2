"""What cards do: a small vocabulary that the engine both runs and puts into words.

This is its one registry. The rules look a clause up in `VOCABULARY`, and never import an effect.
"""

from typing import Any

from runewars_core.engine.effects import conditions, shared
from runewars_core.engine.rules.abilities.clauses import VOCABULARY, Condition, Effect
from runewars_core.engine.value import subclasses

__all__ = ["conditions", "shared"]


def _register(base: Any) -> None:
    for kind in subclasses(base):
        if kind.words is not base.words:  # A class with no words is only a base for others.
            VOCABULARY[base][kind.__struct_config__.tag] = kind


_register(Condition)
_register(Effect)
