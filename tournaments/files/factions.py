"""A faction by any of its names, in the words that army lists use."""

import re
from functools import lru_cache
from typing import cast

from rapidfuzz.distance import OSA

from runewars_core.engine.armies.reading.words import VOCABULARY
from runewars_core.engine.catalogue.model import Faction
from runewars_core.engine.catalogue.names import FACTIONS
from tournaments.files.sheets import words

_SPELLINGS = {
    words(spelling): cast(Faction, faction)
    for faction, spellings in VOCABULARY["faction"].items()
    for spelling in spellings.split(", ")
}
_WORDS = {*" ".join(_SPELLINGS).split(), "los", "y", "llan"}
_DENIAL = re.compile(
    r" (not?|non|never|but|except|other than|anti|against|vs|ni|nunca|menos|salvo|excepto|contra)"
    r" (?!muertos? )"
)
_BESIDE_NAME = re.compile(r"(.{1,100}?)(?: [-–—] |, | ?[(\[])([^()\[\]]{1,40})[)\]]?")


def is_faction(text: str) -> bool:
    """Whether a cell is a faction and no more, as a list that starts with one is not."""
    return bool(faction_named(text)) and _WORDS.issuperset(words(text.partition("(")[0]).split())


def name_and_faction(text: str) -> tuple[str, str]:
    """
    >>> name_and_faction("Ida Vega (Daqan)"), name_and_faction("Ida (North)")
    (('Ida Vega', 'Daqan'), ('Ida (North)', ''))
    """
    parts = _BESIDE_NAME.fullmatch(text)
    return (parts[1], parts[2]) if parts and is_faction(parts[2]) else (text, "")


def faction_named(text: str) -> Faction | None:
    """The one faction that a cell names, with a slip of one letter at most.

    >>> faction_named("Los Señores de DAQAN"), faction_named("Daqan or Latari")
    ('daqan', None)
    """
    return _named(text) if len(text) <= 60 else None


@lru_cache(maxsize=1000)
def _named(text: str) -> Faction | None:
    said = f" {words(text)} "
    if (denial := _DENIAL.search(said)) and not _named(said[: denial.start()]):
        return None  # "not Daqan", unlike "Daqan, not painted"
    found = {faction for spelling, faction in _SPELLINGS.items() if f" {spelling} " in said}
    found = found or {
        faction
        for faction in FACTIONS
        for word in said.split()
        if OSA.distance(word, faction) <= 1 or _SPELLINGS.get(f"{word}s") == faction
    }
    return found.pop() if len(found) == 1 else None
