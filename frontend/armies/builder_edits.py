"""What the builder's buttons do. Each sends the army and one edit, such as `fit:2:trumpets`."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from frontend.armies.links import Build, read_link
from runewars_core.engine.armies import ArmyUnit
from runewars_core.engine.armies.options import with_unit, with_upgrade
from runewars_core.engine.errors import Unreadable


def edit(build: Build, action: str) -> tuple[Build, int | None]:
    """The army after the edit, and the index of the unit that the player should now see."""
    try:
        changed, focus = _apply(build, action.split(":"))
    except (ValueError, IndexError):
        raise Unreadable(_("That change does not fit this army. Reload the page.")) from None
    return read_link(changed.fields), focus  # An edit is no more trusted than a link.


def _apply(build: Build, action: list[str]) -> tuple[Build, int | None]:
    army, focus = build.army, None
    match action:
        case ["add", card, width, ranks]:
            focus = len(army.units)
            army = with_unit(army, focus, ArmyUnit(card, int(width), int(ranks)))
        case ["resize", index, width, ranks]:
            unit = replace(army.units[int(index)], width=int(width), ranks=int(ranks))
            army = with_unit(army, int(index), unit)
        case ["copy", index]:
            focus = len(army.units)
            army = with_unit(army, focus, army.units[int(index)])
        case ["remove", index]:
            army = with_unit(army, int(index), None)
        case ["fit", index, upgrade]:
            focus = int(index)
            army = with_upgrade(army, focus, upgrade)
        case ["unfit", index, upgrade]:
            focus = int(index)
            upgrades = list(army.units[focus].upgrades)
            upgrades.remove(upgrade)
            army = with_unit(army, focus, replace(army.units[focus], upgrades=tuple(upgrades)))
        case ["bring", piece]:
            army = replace(army, terrain=(*army.terrain, piece))
        case ["leave", piece]:
            terrain = list(army.terrain)
            terrain.remove(piece)
            army = replace(army, terrain=tuple(terrain))
        case ["points", limit]:
            return build._replace(limit=int(limit)), None
        case ["show", index]:
            focus = int(index)
        case ["save"]:
            pass
        case _:
            raise ValueError(action)
    return build._replace(army=army), focus
