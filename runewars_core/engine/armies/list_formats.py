"""Our own two forms of a list. `read_list` reads both back to the same army."""

import msgspec

from runewars_core.engine.armies.model import STANDARD_POINTS, Army
from runewars_core.engine.armies.pricing import army_points, configuration_of
from runewars_core.engine.catalogue.model import Catalogue
from runewars_core.engine.catalogue.names import FACTIONS, is_hero

FORMAT = "runewars-army"
VERSION = 1


def write_text(
    army: Army, catalogue: Catalogue, title: str = "", limit: int = STANDARD_POINTS
) -> str:
    """The list for people, always in English, as the cards are."""
    lines = [f"Title: {' '.join(title.split())}"] if title.strip() else []
    lines.append(f"Faction: {FACTIONS[army.faction]}")
    lines.append(f"Total: {army_points(army, catalogue)}/{limit}")
    for unit in army.units:
        name, cost = catalogue.units[unit.card].name, configuration_of(unit, catalogue).cost
        lines += ["", f"{name} {unit.width}x{unit.ranks} [{cost}]"]
        for upgrade in (catalogue.upgrades[upgrade] for upgrade in unit.upgrades):
            version = f" ({upgrade.unit_types[0]})" if is_hero(upgrade) else ""
            price = "?" if upgrade.cost is None else upgrade.cost
            lines.append(f"- {upgrade.name}{version} [{price}]")
    if army.terrain:
        lines += ["", "Terrain: " + ", ".join(catalogue.terrain[t].name for t in army.terrain)]
    return "\n".join(lines) + "\n"


def write_json(army: Army, title: str = "", limit: int = STANDARD_POINTS) -> str:
    head = {"format": FORMAT, "version": VERSION, "title": title, "limit": limit}
    document = msgspec.json.encode(head | msgspec.to_builtins(army))
    return msgspec.json.format(document, indent=2).decode() + "\n"
