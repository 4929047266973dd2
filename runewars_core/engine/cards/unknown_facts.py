"""What is still unknown about the game, in order of how much play it affects."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from runewars_core.engine.cards.credits import credits_of
from runewars_core.engine.cards.overrides import Credits
from runewars_core.engine.cards.wording import standing_text
from runewars_core.engine.catalogue.builtin import builtin_catalogue
from runewars_core.engine.catalogue.completeness import NOT_NUMBERS, missing_in_play
from runewars_core.engine.catalogue.model import (
    CARD_SECTIONS,
    Card,
    Catalogue,
    DeploymentCard,
    ObjectiveCard,
    PlayedCard,
    TerrainCard,
    UnitCard,
    UpgradeCard,
)
from runewars_core.engine.catalogue.names import (
    DOUBTFUL,
    IN_EVERY_GAME,
    MEASURES,
    PARTS,
    full_name,
    supplier,
)
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.text import _, gettext_noop

Reach = Literal["every-game", "full-games", "units", "scenarios", "upgrades", "lists", "little"]
REACH: dict[Reach, str] = {
    "every-game": gettext_noop("Affects every game"),
    "full-games": gettext_noop("Affects most full games"),
    "units": gettext_noop("Keeps a unit from being played online"),
    "scenarios": gettext_noop("Keeps a scenario from being drawn"),
    "upgrades": gettext_noop("Leaves a card to be played by hand"),
    "lists": gettext_noop("Affects only the checking of lists"),
    "little": gettext_noop("Affects little"),
}


class UnknownFact(NamedTuple):
    reach: Reach
    section: str  # of an override document
    card: str  # empty for a measure
    part: str  # as `sure` names it
    subject: str
    what: str
    stand_in: bool  # a value is played meanwhile
    meanwhile: str = ""  # what is played, if a few words can say it
    weight: int = 0  # within its reach, the heavier first

    @property
    def key(self) -> str:
        return f"{self.section}.{self.card}.{self.part}"

    @property
    def can_confirm(self) -> bool:
        """What is played may happen to be right, and whoever has the card can say so."""
        return bool(self.meanwhile)


def unknown_facts(cards: Catalogue) -> list[UnknownFact]:
    """Only what a pack can supply, so that the list can be emptied."""
    found = list(_measures(cards))
    for section in CARD_SECTIONS:
        for card in getattr(cards, section).values():
            found += () if card.banned else _of_card(section, card, cards)
    order = get_args(Reach)
    return sorted(found, key=lambda fact: (order.index(fact.reach), -fact.weight))


def supplied_facts(cards: Catalogue, credits: Credits) -> list[tuple[UnknownFact, str]]:
    """What these cards know and the built-in ones do not, each with who supplied it."""
    found = []
    for fact in unknown_facts(builtin_catalogue()):
        holder = getattr(cards, fact.section)
        if (holder[fact.card] if fact.card else holder).sure.get(fact.part) in ("owner", "single"):
            names = credits_of(credits, fact.section, fact.card)
            name = names.get("values" if fact.part == "effects" else fact.part, "")
            found.append((fact, supplier(cards, name)))
    return found


def beyond_packs(cards: Catalogue) -> list[Card]:
    """The cards that need a rule which the engine lacks, whatever is supplied."""
    played = (*cards.units.values(), *cards.upgrades.values(), *cards.conditions.values())
    return [card for card in played if "vitality" in card.needs]


def _measures(cards: Catalogue) -> Iterator[UnknownFact]:
    for name in MEASURES:
        if cards.measures.sure.get(name) in DOUBTFUL:
            reach: Reach = "every-game" if name in IN_EVERY_GAME else "little"
            yield UnknownFact(reach, "measures", "", name, _(MEASURES[name]), "", stand_in=True)


def _of_card(section: str, card: Card, cards: Catalogue) -> Iterator[UnknownFact]:
    for part, mark in card.sure.items():
        if mark not in DOUBTFUL or part == "core_set" or _is_beyond_packs(card, part):
            continue
        stand_in, meanwhile = mark != "missing", _meanwhile(card, part, cards)
        what = _(PARTS.get(part, part))
        reach, weight = _reach(card, part), _weight(card, cards)
        yield UnknownFact(
            reach, section, card.id, part, full_name(card), what, stand_in, meanwhile, weight
        )


def _meanwhile(card: Card, part: str, cards: Catalogue) -> str:
    match part, card:
        case "name", _:
            return card.name
        case "unique", _:
            unique = getattr(card, "unique_name", "") or getattr(card, "unique", False)
            return _("unique") if unique else _("not unique")
        case "restrictions", UpgradeCard(faction=None, unit_types=(), units=()):
            return _("any unit with the slot")
        case "kind", TerrainCard():
            return word(card.kind)
        case "capacity", TerrainCard():
            return str(card.capacity)
        case "keywords", TerrainCard():
            return " ".join(standing_text(card, cards))
        case "value", ObjectiveCard(value=int()):
            return str(card.value)
    return ""


def _is_beyond_packs(card: Card, part: str) -> bool:
    if part != "effects" or not isinstance(card, PlayedCard):
        return False
    return all(need in NOT_NUMBERS or need in card.values for need in card.needs)


def _reach(card: Card, part: str) -> Reach:
    if part == "name":
        return "little"
    match card:
        case TerrainCard():
            return "full-games"
        case DeploymentCard() | ObjectiveCard():
            return "scenarios" if missing_in_play(card) else "full-games"
        case UnitCard() if part == "dials":
            return "units"
    return "upgrades" if part in ("effects", "figure") else "lists"


def _weight(card: Card, cards: Catalogue) -> int:
    """Roughly, in how many of a hundred games it is met."""
    match card:
        case TerrainCard():
            sides = [side for pair in cards.terrain_deck for side in pair]
            return 300 * sides.count(card.id) // max(1, len(sides))  # three pieces a game
        case DeploymentCard() | ObjectiveCard():
            return 100 // 6 if card.core_set else 0
        case UpgradeCard():
            return sum(_may_take(unit, card) for unit in cards.units.values())
    return 0


def _may_take(unit: UnitCard, upgrade: UpgradeCard) -> bool:
    return (
        upgrade.faction in (None, unit.faction)
        and unit.id in (upgrade.units or (unit.id,))
        and unit.type in (upgrade.unit_types or (unit.type,))
        and any(set(upgrade.slots) <= set(size.slots) for size in unit.configurations)
    )
