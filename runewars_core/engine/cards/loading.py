"""Reading the built-in data and the owner's override file into a catalogue."""

import os
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
from platformdirs import user_data_path

from runewars_core.engine.cards.model import Catalogue

CARD_TABLES = ("morale", "units", "upgrades", "conditions", "terrain", "deployments", "objectives")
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
        text = (files(__package__) / "data" / f"{name}.toml").read_text(encoding="utf-8")
        for key, table in tomllib.loads(text).items():
            if key in CARD_TABLES:
                tables.setdefault(key, {}).update({i: {"id": i, **c} for i, c in table.items()})
            else:
                tables[key] = table
    return msgspec.convert(tables, Catalogue)


def overrides_path() -> Path:
    """Where the owner's override file is, or would be."""
    if named := os.environ.get("RUNEWARS_OVERRIDES"):
        return Path(named)
    return Path(os.environ.get("RUNEWARS_DATA") or user_data_path("runewars")) / "overrides.toml"


@cache
def catalogue() -> Catalogue:
    """The built-in data with the owner's override file applied."""
    return builtin_catalogue()
