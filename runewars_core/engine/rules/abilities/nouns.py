"""The things that cards count, in the singular and the plural."""

from typing import get_args

from runewars_core.engine.catalogue.builtin import builtin_catalogue
from runewars_core.engine.catalogue.model import Icon
from runewars_core.engine.catalogue.names import display_name
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import BANES, BOONS

_NOUNS = {
    "trays": (N_("tray"), N_("trays")),
    "wounds": (N_("wound"), N_("wounds")),
    "damage": (N_("point of damage"), N_("points of damage")),
    "banes": (N_("bane"), N_("banes")),
    "boons": (N_("boon"), N_("boons")),
    "surges": (N_("surge"), N_("surges")),
    "figures": (N_("figure"), N_("figures")),
    "counters": (N_("counter"), N_("counters")),
    "chosen": (N_("bane of that kind"), N_("banes of that kind")),
    "dice": (N_("die"), N_("dice")),
    "red": (N_("red die"), N_("red dice")),
    "blue": (N_("blue die"), N_("blue dice")),
    "white": (N_("white die"), N_("white dice")),
    "energy": (N_("energy token"), N_("energy tokens")),
    "times": (N_("time"), N_("times")),
    "cards": (N_("card"), N_("cards")),
    **dict.fromkeys(BANES + BOONS, (N_("%(kind)s token"), N_("%(kind)s tokens"))),
    **dict.fromkeys(get_args(Icon), (N_("%(kind)s icon"), N_("%(kind)s icons"))),
}


def noun(thing: str, *, plural: bool = False) -> str:
    return _(_NOUNS[thing][plural]) % {"kind": word(thing)}


def cited(card_id: str) -> str:
    """The name of a card that another card's text mentions."""
    cards = builtin_catalogue()
    card = cards.units.get(card_id) or cards.upgrades.get(card_id) or cards.conditions.get(card_id)
    return display_name(card) if card else card_id


def either(choices: list[str]) -> str:
    if len(choices) < 2:
        return "".join(choices)
    return _("%(one)s or %(another)s") % {"one": ", ".join(choices[:-1]), "another": choices[-1]}
