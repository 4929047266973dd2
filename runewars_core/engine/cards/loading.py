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
from runewars_core.engine.cards.overrides import CARD_TABLES, apply_overrides
from runewars_core.engine.errors import Unreadable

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


def catalogue() -> Catalogue:
    """The built-in data with the owner's override file applied. The file is read once."""
    return _catalogue(os.environ.get("RUNEWARS_OVERRIDES"), os.environ.get("RUNEWARS_DATA"))


@cache
def _catalogue(named: str | None, data: str | None) -> Catalogue:
    folder = Path(data) if data else user_data_path("runewars", appauthor=False)
    path = (Path(named) if named else folder / "overrides.toml").expanduser()
    if not named and not path.exists():
        return builtin_catalogue()
    try:
        return apply_overrides(builtin_catalogue(), path.read_bytes(), str(path))
    except OSError as error:
        raise Unreadable(f"{path}: {error.strerror}") from None
