"""Reading the built-in data into a catalogue."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from runewars_core.engine.catalogue.model import CARD_SECTIONS, Catalogue

DATA = files(__package__) / "data"
DATA_FILES = (
    "measurements",
    "components",
    "morale",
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
    sections: dict[str, Any] = {}
    for name in DATA_FILES:
        text = (DATA / f"{name}.toml").read_text(encoding="utf-8")
        for key, section in tomllib.loads(text).items():
            if key in CARD_SECTIONS:
                sections.setdefault(key, {}).update({i: {"id": i, **c} for i, c in section.items()})
            else:
                sections[key] = section
    upgrades = sections["upgrades"]
    for card in upgrades.values():
        if "like" in card:  # Another form of one card states only what differs.
            card.update({**upgrades[card.pop("like")], **card})
    return msgspec.convert(sections, Catalogue)
