"""The cards with their missing facts filled in, as an override file would.

The values are made up for tests. They are not facts about the game.
"""

from functools import cache

from runewars_core.engine.cards import apply_overrides, builtin_catalogue

DIALS = """
actions = [
  { kind = "march", speed = 2, initiative = 3, colour = "blue" },
  { kind = "march", speed = 3, initiative = 4, colour = "blue" },
  { kind = "shift", speed = 1, initiative = 5, colour = "green" },
  { kind = "reform", initiative = 3, colour = "green" },
  { kind = "melee", initiative = 4, colour = "red" },
  { kind = "ranged", initiative = 5, colour = "red" },
  { kind = "skill", initiative = 2, colour = "red" },
]
modifiers = [
  { kind = "turn", colour = "blue" },
  { kind = "charge", colour = "blue" },
  { kind = "enhance", icons = ["surge"], colour = "red" },
  { kind = "bonus_action", action = "melee", colour = "red" },
  { kind = "bonus_action", action = "skill", colour = "white" },
]
"""
VALUES = """
[upgrades]
hedge-shroud.values.range = 2
frontline-aymhelin-scion.values.surges = 2
aim-of-the-serpent.values.surges = 1
front-line-obscene.values.protected = 1
marching-drummer.figure.wound_threshold = 1
raven-standard-bearer.figure.wound_threshold = 1
rallying-starling.figure = { defense = 1, wound_threshold = 1 }
"""


@cache
def supplied():
    cards = builtin_catalogue()
    dials = "".join(f"[units.{k}]{DIALS}" for k, unit in cards.units.items() if not unit.actions)
    return apply_overrides(cards, (dials + VALUES).encode(), "test values")
