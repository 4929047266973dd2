"""The keywords and stats that cards share, and how each reads. The one-offs add their own."""

from collections import ChainMap
from typing import Any, get_args

from runewars_core.engine.catalogue.model import Amount, Colour, MoraleType, PlayedCard
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules.abilities.amounts import amount_words, quantity
from runewars_core.engine.text import _
from runewars_core.engine.text import gettext_noop as N_
from runewars_core.engine.unit import BANES

# Each keyword's name, and what it means. `kind` is the game's word within the stat's name.
KEYWORDS = {
    "brutal": (N_("Brutal"), N_("add that much to this unit's threat")),
    "precise": (N_("Precise"), N_("this unit counts that many more full ranks for rerolls")),
    "lethal": (N_("Lethal"), N_("add that much to the damage of this unit's attacks")),
    "protected": (N_("Protected"), N_("take that much off the damage of attacks on this unit")),
    "impact": (N_("Impact"), N_("an enemy that this unit charges into gains that much panic")),
    "regenerate": (
        N_("Regenerate"),
        N_("at the end of the Activation phase, refill that many empty slots in this unit's trays"),
    ),
    "overgrow": (N_("Overgrow"), N_("at set-up, mark that many pieces of terrain as overgrown")),
    "scout": (
        N_("Scout"),
        N_("this unit deploys after the rest, and may then perform a blue action"),
    ),
    "protector": (
        N_("Protector"),
        N_(
            "an attack that could target this unit cannot target its allies within range 2, "
            "nor those that share an engaged enemy with it"
        ),
    ),
    **{
        f"steadfast-{kind}": (
            N_("Steadfast (%(kind)s)"),
            N_("in this unit's morale tests, %(kind)s cards count that many more icons"),
        )
        for kind in get_args(MoraleType)
    },
    **{
        f"resilient-{bane}": (N_("Resilient (%(kind)s)"), N_("this unit never gains %(kind)s"))
        for bane in BANES
    },
}
_UNNUMBERED = ("scout", "protector", "resilient")

# What a unit can be given. `amount` is signed.
NUMBERS = {
    "defense": N_("%(amount)s defense"),
    "speed": N_("%(amount)s speed"),
    "morale-cards": N_("%(amount)s to the cards drawn in its morale tests (at least 1 is drawn)"),
    **{
        f"{colour}-initiative": N_(
            "%(amount)s initiative when the colour of its action is %(kind)s"
        )
        for colour in get_args(Colour)
    },
}

# What can be true of a unit, as a statement.
PERMISSIONS = {
    "march-charges": N_("%(unit)s treats a march as a charge"),
    "march-may-turn": N_("%(unit)s may turn as it marches"),
    "march-may-wheel": N_("%(unit)s may wheel as it marches"),
    "shift-may-turn": N_("%(unit)s may turn as it shifts"),
    "cannot-shift": N_("%(unit)s cannot shift"),
    "cannot-disengage": N_("%(unit)s cannot disengage"),
    "no-collision-panic": N_("%(unit)s gains no panic for colliding with an enemy"),
    "no-missed-charge-panic": N_("%(unit)s gains no panic for a charge that meets no enemy"),
    "no-disengage-panic": N_("%(unit)s gains no panic for disengaging"),
    "reaches-ahead": N_(
        "%(unit)s may make melee attacks on enemies at range 1 in its front arc, as if front "
        "to front"
    ),
    "guards-flanks": N_("an enemy adds no die for flanking %(unit)s"),
    "borrows-surges": N_(
        "%(unit)s may use any surge ability of its allies within range %(number)s"
    ),
    "surge-discount": N_(
        "each fixed surge cost of %(unit)s is %(number)s lower, to no less than 1"
    ),
}
# How to say that a permission is given for a while.
GRANTED = {
    "march-may-turn": N_("let %(unit)s turn"),
    "march-may-wheel": N_("let %(unit)s wheel"),
    "march-charges": N_("have %(unit)s charge"),
    "cannot-disengage": N_("forbid %(unit)s to disengage"),
}
STATS: ChainMap[str, Any] = ChainMap(KEYWORDS, NUMBERS, PERMISSIONS)


def _kind(stat: str) -> dict[str, str]:
    first, _dash, rest = stat.partition("-")
    return {"kind": word(first if first in get_args(Colour) else rest)}


def stat_words(stat: str, by: Amount, card: PlayedCard | None, unit: str = "") -> str:
    """A keyword or number as a noun phrase; a permission as a statement about `unit`."""
    if stat not in STATS:
        raise ValueError(f"{stat!r} is not a keyword or stat")
    if stat in KEYWORDS:
        name = _(KEYWORDS[stat][0]) % _kind(stat)
        if stat.startswith(_UNNUMBERED):
            return name
        return quantity(by, card, lambda number: f"{name} {number}", name)
    number = amount_words(by, card)
    values = {"amount": number if number[0] == "−" else f"+{number}", "number": number}
    text = _(NUMBERS.get(stat) or PERMISSIONS[stat])
    return text % {**values, **_kind(stat), "unit": unit or _("this unit")}


def keyword_words(stat: str, by: Amount, card: PlayedCard | None) -> str:
    """With a reminder of what it means."""
    name = stat_words(stat, by, card)
    return f"{name}: {_(KEYWORDS[stat][1]) % _kind(stat)}" if stat in KEYWORDS else name
