"""The game in words: its numbered rules, and its terms in `names`. Pass a rule's text to `_`."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

SECTIONS: dict[str, dict[str, str]] = tomllib.loads(
    files(__name__).joinpath("rules.toml").read_text(encoding="utf-8")
)
RULES = {key: text for rules in SECTIONS.values() for key, text in rules.items()}


def messages() -> Iterator[str]:
    yield from SECTIONS
    yield from RULES.values()
