"""The keywords and stats that cards can give, and how each reads."""

from typing import get_args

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
    "pierced": N_("−%(number)s defense (to no less than 2)"),
    "fixed-defense": N_("a defense equal to %(number)s"),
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
    "curves-keep-speed": N_("turn and wheel modifiers never lower the speed of %(unit)s"),
    "may-stop-short": N_("%(unit)s may stop anywhere along its movement template"),
    "march-charges": N_("%(unit)s treats a march as a charge"),
    "shift-charges": N_("%(unit)s treats a shift as a charge"),
    "march-may-turn": N_("%(unit)s may turn as it marches"),
    "march-may-wheel": N_("%(unit)s may wheel as it marches"),
    "shift-may-turn": N_("%(unit)s may turn as it shifts"),
    "passes-through": N_("%(unit)s may move through units and terrain, if it ends clear of them"),
    "cannot-shift": N_("%(unit)s cannot shift"),
    "cannot-reform": N_("%(unit)s cannot reform"),
    "cannot-disengage": N_("%(unit)s cannot disengage"),
    "no-collision-panic": N_("%(unit)s gains no panic for colliding with an enemy"),
    "no-missed-charge-panic": N_("%(unit)s gains no panic for a charge that meets no enemy"),
    "no-disengage-panic": N_("%(unit)s gains no panic for disengaging"),
    "arrives-late": N_("%(unit)s is not deployed with its army, unless there is no terrain"),
    "white-modifier": N_("the modifier of %(unit)s counts as white"),
    "shifts-initiative": N_(
        "you may exhaust this card to raise or lower the initiative of %(unit)s by 1"
    ),
    "ignores-sight": N_("%(unit)s needs no line of sight for ranged attacks"),
    "side-arcs": N_("%(unit)s may also make ranged attacks from its side arcs"),
    "longest-range": N_("the ranged attacks of %(unit)s reach only to range %(number)s"),
    "shoots-engaged": N_(
        "%(unit)s may make ranged attacks on enemies engaged with it, and takes no morale test "
        "for doing so"
    ),
    "melee-at-range": N_("%(unit)s may make its melee attack as a ranged attack"),
    "reaches-ahead": N_(
        "%(unit)s may make melee attacks on enemies at range 1 in its front arc, as if front "
        "to front"
    ),
    "reaches-sideways": N_(
        "%(unit)s may make melee attacks on enemies at range 1 in its side arcs, as if front "
        "to front"
    ),
    "reaches-around": N_(
        "%(unit)s may make melee attacks on any enemy at range 1, as if front to front"
    ),
    "unseen": N_("%(unit)s cannot be the target of a ranged attack"),
    "guards-flanks": N_("an enemy adds no die for flanking %(unit)s"),
    "no-friendly-fire": N_("%(unit)s takes no morale test when an ally shoots into its melee"),
    "ignores-mortal-strikes": N_(
        "%(unit)s ignores %(number)s of the mortal strikes of each attack"
    ),
    "blight-keeps-dice": N_("blight cannot remove dice from the attacks of %(unit)s"),
    "borrows-surges": N_(
        "%(unit)s may use any surge ability of its allies within range %(number)s"
    ),
    "surge-discount": N_(
        "each fixed surge cost of %(unit)s is %(number)s lower, to no less than 1"
    ),
    "banes-wound": N_("whenever %(unit)s would gain banes, it suffers that many wounds instead"),
    "trays-linger": N_(
        "while %(unit)s has a figure left, its emptied trays stay until the end of the phase"
    ),
    "unstable-trays": N_("the skill of %(unit)s adds up to 1 tray per unstable rune instead"),
    "stays-exhausted": N_("only this card's own text can ready it"),
}
# How to say that a permission is given for a while.
GRANTED = {
    "march-may-turn": N_("let %(unit)s turn"),
    "march-may-wheel": N_("let %(unit)s wheel"),
    "march-charges": N_("have %(unit)s charge"),
    "shift-charges": N_("have %(unit)s charge"),
    "cannot-disengage": N_("forbid %(unit)s to disengage"),
    "white-modifier": N_("count the modifier of %(unit)s as white"),
}
STATS = frozenset({*KEYWORDS, *NUMBERS, *PERMISSIONS})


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
