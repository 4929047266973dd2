"""Our own JSON: what `write_json` writes and `runewars army --json` prints."""

import json
from typing import Annotated

import msgspec

from runewars_core.engine.armies.legality import unknown_cards
from runewars_core.engine.armies.list_formats import FORMAT, VERSION
from runewars_core.engine.armies.model import Army, ArmyUnit, Reading
from runewars_core.engine.armies.reading.limits import check_counts
from runewars_core.engine.catalogue.model import Catalogue, Faction
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _

TrayCount = Annotated[int, msgspec.Meta(ge=1, le=99)]


class _Unit(msgspec.Struct, forbid_unknown_fields=True):
    card: str
    width: TrayCount
    ranks: TrayCount
    upgrades: tuple[str, ...] = ()
    points: int | None = None  # never trusted: prices come from the cards


class _Document(msgspec.Struct):
    faction: Faction
    units: tuple[_Unit, ...]
    terrain: Annotated[tuple[str, ...], msgspec.Meta(max_length=20)] = ()
    title: Annotated[str, msgspec.Meta(max_length=200)] = ""
    limit: Annotated[int, msgspec.Meta(ge=1, le=9999)] | None = None
    format: str = FORMAT
    version: int = VERSION


def read_document(text: str, catalogue: Catalogue, name: str) -> Reading:
    try:
        document = msgspec.convert(json.loads(text), _Document, strict=False)
    except json.JSONDecodeError as error:
        message = _("%(name)s, line %(line)d: not valid JSON: %(cause)s.")
        values = {"name": name, "line": error.lineno, "cause": error.msg}
        raise Unreadable(message % values) from None
    except (msgspec.ValidationError, RecursionError, ValueError) as error:
        message = _("%(name)s: this JSON is not an army list: %(cause)s.")
        raise Unreadable(message % {"name": name, "cause": error}) from None
    if document.format != FORMAT or document.version > VERSION:
        message = _("%(name)s: only format %(format)s, up to version %(version)d, can be read.")
        raise Unreadable(message % {"name": name, "format": FORMAT, "version": VERSION})

    units = tuple(ArmyUnit(u.card, u.width, u.ranks, u.upgrades) for u in document.units)
    check_counts(name, len(units), max((len(unit.upgrades) for unit in units), default=0))
    army = Army(document.faction, units, document.terrain)
    if unknown := unknown_cards(army, catalogue):
        message = _("%(name)s: no card has the id “%(card)s”.")
        raise Unreadable(message % {"name": name, "card": ascii(unknown[0][:80])[1:-1]})
    return Reading(army, document.title.encode(errors="replace").decode(), document.limit)
