"""How far the engine plays a card, and which facts about it nobody has sourced."""

from typing import Literal

from runewars_core.engine.catalogue.model import (
    Card,
    DeploymentCard,
    ObjectiveCard,
    PlayedCard,
    UnitCard,
    UpgradeCard,
)
from runewars_core.engine.text import _, gettext_noop

Support = Literal["automatic", "manual"]

NEEDS = {
    "range": gettext_noop("the range of its effect"),
    "surges": gettext_noop("its cost in surges"),
    "protected": gettext_noop("its Protected value"),
    "vitality": gettext_noop("the rule for vitality tokens"),
    "other-dials": gettext_noop("the dials of its other form"),
}
# These are not numbers, so no entry in `values` supplies them.
NOT_NUMBERS = ("vitality", "other-dials")


def missing_in_play(card: Card) -> list[str]:
    """The unknown facts without which the card cannot be played."""
    missing = []
    if isinstance(card, UnitCard) and not (card.actions and card.modifiers):
        missing.append(_("its dials"))
    if isinstance(card, UpgradeCard) and card.figure is not None:
        if card.figure.defense is None:
            missing.append(_("its figure's defense"))
        if card.figure.wound_threshold is None:
            missing.append(_("its figure's wound threshold"))
    if isinstance(card, PlayedCard):
        unmet = [need for need in card.needs if need in NOT_NUMBERS or need not in card.values]
        missing += [_(NEEDS.get(need, need)) for need in unmet]
    if isinstance(card, DeploymentCard) and not (card.red and card.blue):
        missing.append(_("its zones"))
    if isinstance(card, ObjectiveCard):
        if card.scoring is None:
            missing.append(_("its rule"))
        if card.value is None:
            missing.append(_("its value"))
    return missing


def missing_facts(card: Card) -> list[str]:
    """Every unknown fact, including those that matter only in army building."""
    missing = missing_in_play(card)
    if isinstance(card, UpgradeCard):
        if card.cost is None:
            missing.append(_("its cost"))
        if card.sure.get("restrictions") == "missing":
            missing.append(_("who may take it"))
        if card.sure.get("unique") == "missing":
            missing.append(_("whether it is unique"))
    return missing


def is_automatic(card: Card) -> bool:
    if isinstance(card, PlayedCard) and card.abilities is None:
        return False
    return not missing_in_play(card)


def support(card: Card) -> Support:
    return "automatic" if is_automatic(card) else "manual"
