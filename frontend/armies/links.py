"""An army in an address. The link is the whole army, so nothing is stored and no account needed.

`army=daqan~spearmen.3x2.shield-wall~kari-wraithstalker.1x1`, and perhaps `terrain`, `points` and
`title`. People keep these links, so this form must stay readable.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from runewars_core.engine.armies import Army, ArmyUnit
from runewars_core.engine.armies.legality import unknown_cards
from runewars_core.engine.armies.model import STANDARD_POINTS
from runewars_core.engine.armies.reading.limits import check_counts
from runewars_core.engine.cards import catalogue
from runewars_core.engine.catalogue.names import FACTIONS
from runewars_core.engine.errors import Unreadable

LONGEST_TITLE = 100
UNIT = re.compile(r"([a-z0-9-]+)\.([1-9][0-9]?)x([1-9][0-9]?)((?:\.[a-z0-9-]+)*)")


class Build(NamedTuple):
    """An army on the builder's bench."""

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
    named, *entries = str(query.get("army", "")).split("~")
    faction = next((faction for faction in FACTIONS if faction == named), None)
    found = [match for entry in entries if (match := UNIT.fullmatch(entry))]
    points = str(query.get("points") or STANDARD_POINTS)
    terrain = tuple(filter(None, str(query.get("terrain", "")).split(".")))
    sound = re.fullmatch(r"[1-9][0-9]{0,3}", points) and len(terrain) <= 20
    if faction is None or len(found) < len(entries) or not sound:
        raise Unreadable(_("This army's link is damaged or cut short. Ask for it again."))

    units = tuple(ArmyUnit(m[1], int(m[2]), int(m[3]), tuple(m[4].split(".")[1:])) for m in found)
    check_counts(_("This army"), len(units), max((len(u.upgrades) for u in units), default=0))
    army = Army(faction, units, terrain)
    if unknown := unknown_cards(army, catalogue()):
        message = _("This link names a card, “%(card)s”, that this site does not have.")
        raise Unreadable(message % {"card": unknown[0][:LONGEST_TITLE]})
    title = "".join(c for c in str(query.get("title", "")) if c.isprintable())
    return Build(army, title.strip()[:LONGEST_TITLE], int(points))
