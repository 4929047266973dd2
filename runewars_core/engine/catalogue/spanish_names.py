"""What a card is called in Spanish, and whether that is only this project's translation."""

import tomllib
from functools import cache

from runewars_core.engine.catalogue.builtin import DATA
from runewars_core.engine.catalogue.model import Card


@cache
def _names() -> dict[str, dict[str, str]]:
    return tomllib.loads((DATA / "spanish-names.toml").read_text(encoding="utf-8"))


def spanish_name(card: Card) -> str:
    official = card.name_es or _names()["official"].get(card.name)
    return official or _names()["unofficial"].get(card.name, card.name)


def is_unofficial(card: Card) -> bool:
    return not card.name_es and card.name in _names()["unofficial"]
