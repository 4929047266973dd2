"""Our own words for what a card does outside its abilities: army building, terrain, objectives."""

from runewars_core.engine.cards.search import find_cards
from runewars_core.engine.catalogue.building import (
    Ally,
    ArmySlot,
    Building,
    ExtraSlot,
    NextSizeSlots,
    building_rules,
)
from runewars_core.engine.catalogue.builtin import builtin_catalogue
from runewars_core.engine.catalogue.model import (
    Card,
    Catalogue,
    DeploymentCard,
    ObjectiveCard,
    TerrainCard,
    UnitCard,
    UpgradeCard,
)
from runewars_core.engine.catalogue.names import display_name, faction_name, slot_name, type_name
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.rules.abilities.glossary import KEYWORDS
from runewars_core.engine.text import _, gettext_noop

TERRAIN_KEYWORDS = {
    "cover": gettext_noop("Cover %(value)s: +%(value)s defense inside it against ranged attacks."),
    "fortified": gettext_noop(
        "Fortified %(value)s: +%(value)s defense inside it against melee attacks."
    ),
    "taxing": gettext_noop("Taxing %(value)s: colliding with it gives %(value)s panic."),
    "deadly": gettext_noop("Deadly %(value)s: colliding with it deals %(value)s damage."),
    "elevated": gettext_noop("Elevated: a unit inside it sees over terrain and units."),
    "exposed": gettext_noop("Exposed: it blocks no line of sight."),
}
PLACING = {
    "near-enemy-zone": gettext_noop(
        "Tokens: each player places %(tokens)d at range 1-2 of the enemy zone."
    ),
    "enemy-half": gettext_noop("Tokens: each player places %(tokens)d in the enemy's half."),
    "own-zone": gettext_noop("Tokens: each player places %(tokens)d in their own zone."),
    "own-unit": gettext_noop("Each player marks %(tokens)d of their own units."),
}
SCORING = {
    "carried": gettext_noop("At the end, score each token that your units carry."),
    "enemy-destroyed": gettext_noop("Score when the enemy's marked unit is destroyed."),
    "own-survives": gettext_noop("Score if your marked unit survives the game."),
    "enemy-token-reached": gettext_noop("Score when one of your units reaches the enemy's token."),
    "flanking": gettext_noop(
        "Score at the end of each round in which a unit of yours is flanking."
    ),
    "by-hand": gettext_noop("Scored by hand: after each round, the players say what they scored."),
}


def keyword_name(keyword: str, kind: str = "") -> str:
    """A unit's or a terrain piece's keyword, with the type that Steadfast and Resilient take."""
    if keyword in TERRAIN_KEYWORDS:
        return (_(TERRAIN_KEYWORDS[keyword]) % {"value": ""}).partition(":")[0].strip()
    return _(KEYWORDS[f"{keyword}-{kind}" if kind else keyword][0]) % {"kind": word(kind)}


def standing_text(card: Card, catalogue: Catalogue) -> list[str]:
    if isinstance(card, UnitCard | UpgradeCard):
        return [_building(rule, catalogue) for rule in building_rules(card)]
    if isinstance(card, TerrainCard):
        return [_(TERRAIN_KEYWORDS[k.keyword]) % {"value": k.value} for k in card.keywords]
    if isinstance(card, DeploymentCard) and not card.red:
        return [_("Deploy as the real card shows. Any place in your own half is accepted.")]
    return _objective(card) if isinstance(card, ObjectiveCard) else []


def _building(rule: Building, catalogue: Catalogue) -> str:
    match rule:
        case Ally(factions, types):
            kinds = ", ".join([*map(faction_name, factions), *map(type_name, types)])
            if not kinds:
                return _("The army may include one non-unique unit of another faction.")
            return _("The army may include one non-unique ally: %(kinds)s.") % {"kinds": kinds}
        case NextSizeSlots():
            return _("Each unit of the army has the upgrade slots of its next dearer size.")
        case ArmySlot(faction, types, upgrades):
            return _(
                "Each unit of the army that is %(kinds)s has one more slot, for: %(cards)s."
            ) % {
                "kinds": ", ".join([faction_name(faction), *map(type_name, types)]),
                "cards": ", ".join(
                    display_name(catalogue.upgrades[u]) for u in upgrades if u in catalogue.upgrades
                ),
            }
        case ExtraSlot(slot):
            return _("The unit has one more slot: %(slot)s.") % {"slot": slot_name(slot)}


def _objective(card: ObjectiveCard) -> list[str]:
    sentences = card.text.splitlines()
    if card.placing in PLACING:
        sentences.append(_(PLACING[card.placing]) % {"tokens": card.tokens})
    if card.carried:
        sentences.append(
            _("A unit picks up a token that it overlaps, and drops it when destroyed.")
        )
    if card.holds_energy:
        sentences.append(
            _(
                "Energy is not recast in the End phase. As a skill, a unit recasts one energy "
                "token for each token that it carries."
            )
        )
    if card.scoring in SCORING:
        sentences.append(_(SCORING[card.scoring]))
    return sentences


def card_notes() -> list[str]:
    """The notes in the built-in data, for the translators."""
    return [note for card in find_cards(builtin_catalogue()) for note in card.notes]
