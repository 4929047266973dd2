"""The address of an army in the builder."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse

from runewars_core.engine.armies import Army
from runewars_core.engine.armies.model import STANDARD_POINTS
from runewars_core.engine.armies.reading.builder_link import read_query
from runewars_core.engine.cards import catalogue


class Build(NamedTuple):
    """An army in the builder."""

    army: Army
    title: str = ""
    limit: int = STANDARD_POINTS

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
        }
        return {name: value for name, value in fields.items() if value}

    @property
    def query(self) -> str:
        return urlencode(self.fields)

    def url(self, view: str = "armies:builder") -> str:
        return f"{reverse(view)}?{self.query}"


def builder_url(army: Army, title: str = "", limit: int = STANDARD_POINTS) -> str:
    return Build(army, title, limit).url()


def read_link(query: Mapping[str, object]) -> Build:
    return Build(*read_query(query, catalogue()))
