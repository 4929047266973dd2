"""What cards do: a small vocabulary that the engine both runs and puts into words.

This is its one registry. The rules look a clause up in `VOCABULARY`, and never import an effect.
"""

# ruff: noqa: F401 (importing a module is what defines its words)

from typing import Any

from runewars_core.engine.effects.one_offs import daqan, latari, morale, neutral, uthuk, waiqar
from runewars_core.engine.effects.shared import (
    actions,
    attacks,
    boosts,
    cards,
    conditions,
    figures,
    flow,
    morale_tests,
    picking,
    placing,
    tokens,
)
from runewars_core.engine.rules.abilities.clauses import VOCABULARY, Condition, Effect
from runewars_core.engine.value import subclasses


def _register(base: Any) -> None:
    for kind in subclasses(base):
        # A class with no words is only a base for others.
        if kind.words is not base.words or (base is Effect and kind.text):
            VOCABULARY[base][kind.__struct_config__.tag] = kind


_register(Condition)
_register(Effect)
