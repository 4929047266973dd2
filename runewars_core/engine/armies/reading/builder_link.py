"""An army in an address. The link is the whole army, so nothing is stored and no account needed.

`army=daqan~spearmen.3x2.shield-wall~kari-wraithstalker.1x1`, and perhaps `terrain`, `points` and
`title`. People keep these links, so this form must stay readable.
"""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl

from runewars_core.engine.armies.legality import unknown_cards
from runewars_core.engine.armies.model import STANDARD_POINTS, Army, ArmyUnit
from runewars_core.engine.armies.reading.limits import check_counts
from runewars_core.engine.catalogue.model import Catalogue
from runewars_core.engine.catalogue.names import FACTIONS
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _

LONGEST_TITLE = 100
UNIT = re.compile(r"([a-z0-9-]+)\.([1-9][0-9]?)x([1-9][0-9]?)((?:\.[a-z0-9-]+)*)")
# As a chat pastes it: perhaps after a few words, or in angle brackets.
LINK = re.compile(r"[^\n]{0,200}?/armies/[\w./]*\?((?:[^\s#<>]*&)?army=[^\s#<>]*)(?:#\S*)?>?")


def query_of_link(text: str) -> dict[str, str] | None:
    """The link's fields, if the text is nothing more than a link to an army."""
    link = LINK.fullmatch(text.strip())
    return dict(parse_qsl(link[1])) if link else None


def read_query(query: Mapping[str, object], catalogue: Catalogue) -> tuple[Army, str, int]:
    """The army, its title and its points limit."""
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
    if unknown := unknown_cards(army, catalogue):
        message = _("This link names a card, “%(card)s”, that this site does not have.")
        raise Unreadable(message % {"card": unknown[0][:LONGEST_TITLE]})
    title = "".join(c for c in str(query.get("title", "")) if c.isprintable())
    return army, title.strip()[:LONGEST_TITLE], int(points)
