"""The cards that an organizer names are played even if nothing more is known of them (OP-38).

Without its zones, a deployment lets each player use their half of the mat. Without its rule, an
objective is scored by hand.
"""

from msgspec.structs import replace

from runewars_core.engine.catalogue.model import Catalogue, DeploymentCard, ObjectiveCard
from runewars_core.engine.setup import Settings


def with_named_cards(settings: Settings, cards: Catalogue) -> Catalogue:
    if settings.deployment_name and settings.deployment not in cards.deployments:
        card = DeploymentCard(
            id=settings.deployment,
            name=settings.deployment_name,
            defensive=2,
            dangerous=1,
            sure={"zones": "missing", "terrain": "assumed"},
        )
        cards = replace(cards, deployments={**cards.deployments, card.id: card})
    if objective := _objective(settings, cards):
        cards = replace(cards, objectives={**cards.objectives, objective.id: objective})
    return cards


def _objective(settings: Settings, cards: Catalogue) -> ObjectiveCard | None:
    card = cards.objectives.get(settings.objective)
    if card is None and settings.objective_name:
        name = settings.objective_name
        card = ObjectiveCard(id=settings.objective, name=name, sure={"value": "missing"})
    if card and settings.objective_name and card.scoring is None:
        card = replace(card, scoring="by-hand")
    if card and settings.token_value is not None:
        card = replace(card, value=settings.token_value, sure={**card.sure, "value": "organizer"})
    return card
