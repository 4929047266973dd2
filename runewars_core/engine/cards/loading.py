"""Finding the owner's override file, and the catalogue that results."""

import os
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from runewars_core.engine.cards.overrides import (
    Document,
    apply_overrides,
    read_document,
    split_heading,
)
from runewars_core.engine.catalogue.builtin import builtin_catalogue
from runewars_core.engine.catalogue.model import Catalogue
from runewars_core.engine.errors import Unreadable


def catalogue() -> Catalogue:
    """The built-in data with the owner's override file applied. The file is read once."""
    return _catalogue(os.environ.get("RUNEWARS_OVERRIDES"), os.environ.get("RUNEWARS_DATA"))


def override_changes() -> Document:
    """What the owner's override file changes, for a new rule pack to start from."""
    file = _override_file(os.environ.get("RUNEWARS_OVERRIDES"), os.environ.get("RUNEWARS_DATA"))
    return split_heading(read_document(*file))[1] if file else {}


@cache
def _catalogue(named: str | None, data: str | None) -> Catalogue:
    file = _override_file(named, data)
    return apply_overrides(builtin_catalogue(), *file) if file else builtin_catalogue()


@cache
def _override_file(named: str | None, data: str | None) -> tuple[bytes, str] | None:
    folder = Path(data) if data else user_data_path("runewars", appauthor=False)
    path = (Path(named) if named else folder / "overrides.toml").expanduser()
    if not named and not path.exists():
        return None
    try:
        return path.read_bytes(), str(path)
    except OSError as error:
        raise Unreadable(f"{path}: {error.strerror}") from None
