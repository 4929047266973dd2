"""The address of an army in the builder."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse

from frontend.armies.pack_choice import PackChoice, named_pack
from runewars_core.engine.armies import MAX_CHARACTERS, Army
from runewars_core.engine.armies.model import STANDARD_POINTS
from runewars_core.engine.armies.reading.builder_link import query_of_link, read_query


class Build(NamedTuple):
    """An army in the builder."""

    army: Army
    title: str = ""
    limit: int = STANDARD_POINTS
    pack: PackChoice = PackChoice()

    @property
    def fields(self) -> dict[str, str]:
        units = (
            ".".join((unit.card, f"{unit.width}x{unit.ranks}", *unit.upgrades))
            for unit in self.army.units
        )
        fields = {
            "army": "~".join((self.army.faction, *units)),
            "terrain": ".".join(self.army.terrain),
            "points": "" if self.limit == STANDARD_POINTS else str(self.limit),
            "title": self.title,
            "pack": self.pack.ref,
        }
        return {name: value for name, value in fields.items() if value}

    @property
    def query(self) -> str:
        return urlencode(self.fields)

    def url(self, view: str = "armies:builder") -> str:
        return f"{reverse(view)}?{self.query}"


def pack_of_list(text: str, otherwise: PackChoice) -> PackChoice:
    """The pack that a pasted link to an army names."""
    ref = (query_of_link(text[:MAX_CHARACTERS]) or {}).get("pack")
    return named_pack(ref) if ref else otherwise


def read_link(query: Mapping[str, object]) -> Build:
    pack = named_pack(str(query.get("pack", "")))
    return Build(*read_query(query, pack.cards), pack)
