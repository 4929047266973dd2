"""A faction by any of its names, in the words that army lists use."""

from functools import lru_cache
from typing import cast

from runewars_core.engine.armies.reading.words import VOCABULARY
from runewars_core.engine.catalogue.model import Faction
from tournaments.files.sheets import words

_SPELLINGS = {
    words(spelling): cast(Faction, faction)
    for faction, spellings in VOCABULARY["faction"].items()
    for spelling in spellings.split(", ")
}


def faction_named(text: str) -> Faction | None:
    """The one faction that a cell names.

    >>> faction_named("Los Señores de DAQAN"), faction_named("Daqan or Latari")
    ('daqan', None)
    """
    return _named(text) if len(text) <= 60 else None


@lru_cache(maxsize=1000)
def _named(text: str) -> Faction | None:
    said = f" {words(text)} "
    found = {faction for spelling, faction in _SPELLINGS.items() if f" {spelling} " in said}
    return found.pop() if len(found) == 1 else None
