"""Reading the built-in data into a catalogue."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from runewars_core.engine.catalogue.model import CARD_TABLES, Catalogue

DATA = files(__package__) / "data"
DATA_FILES = (
    "measurements",
    "components",
    "terrain",
    "scenarios",
    "daqan",
    "waiqar",
    "latari",
    "uthuk",
    "neutral",
)


@cache
def builtin_catalogue() -> Catalogue:
    """The cards and measurements as shipped, whatever the owner has overridden."""
    tables: dict[str, Any] = {}
    for name in DATA_FILES:
        text = (DATA / f"{name}.toml").read_text(encoding="utf-8")
        for key, table in tomllib.loads(text).items():
            if key in CARD_TABLES:
                tables.setdefault(key, {}).update({i: {"id": i, **c} for i, c in table.items()})
            else:
                tables[key] = table
    return msgspec.convert(tables, Catalogue)
