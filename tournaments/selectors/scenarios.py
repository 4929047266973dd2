"""A round's cards, and the value of an objective token."""

from collections.abc import Mapping
from typing import TypeVar

from runewars_core.engine.armies.model import SKIRMISH_POINTS
from runewars_core.engine.cards import Catalogue, display_name
from runewars_core.engine.cards.scenario_checks import deployment_mistakes
from runewars_core.engine.catalogue.model import Card, DeploymentCard, ObjectiveCard
from runewars_core.engine.catalogue.names import DOUBTFUL, plain
from runewars_core.engine.catalogue.spanish_names import spanish_name
from runewars_core.engine.setup import GameKind, Mode, Settings
from tournaments.models import Event, Round
from tournaments.selectors.stages import points_limit_of

SomeCard = TypeVar("SomeCard", bound=Card)


def _named(cards: Mapping[str, SomeCard], name: str) -> SomeCard | None:
    """A name as it is written wins. Failing that, accents, spaces and hyphens may differ."""
    for form in (str.casefold, plain):
        for card in cards.values() if (wanted := form(name)) else ():
            if wanted in map(form, (card.id, card.name, spanish_name(card))):
                return card
    return None


def deployment_card(name: str, cards: Catalogue) -> DeploymentCard | None:
    return _named(cards.deployments, name)


def objective_card(name: str, cards: Catalogue) -> ObjectiveCard | None:
    return _named(cards.objectives, name)


def pools_of(event: Event) -> tuple[list[str], ...]:
    """The deployments and the objectives to draw from: the event's, less any that its pack bans."""
    decks: tuple[Mapping[str, Card], ...] = (event.cards.deployments, event.cards.objectives)
    return tuple(
        [name for name in pool if not ((card := _named(deck, name)) and card.banned)]
        for pool, deck in zip((event.deployments, event.objectives), decks, strict=True)
    )


def suggested_cards(event: Event, round: Round) -> tuple[list[str], ...]:
    """The deployments and the objectives to offer: the event's pool, then the rest of its pack."""
    decks: tuple[Mapping[str, Card], ...] = (round.cards.deployments, round.cards.objectives)
    return tuple(
        list(dict.fromkeys([*pool, *sorted(c.name for c in deck.values() if not c.banned)]))
        for pool, deck in zip(pools_of(event), decks, strict=True)
    )


def scenario_of(round: Round) -> str:
    """The round's deployment and objective, in the reader's language where the cards allow."""
    cards = (
        deployment_card(round.deployment, round.cards),
        objective_card(round.objective, round.cards),
    )
    names = zip(cards, (round.deployment, round.objective), strict=True)
    return " · ".join(display_name(card) if card else name for card, name in names if name)


def token_value(event: Event, objective: str, cards: Catalogue) -> int | None:
    """The organizer's value, or else the card's if that is no stand-in (SCO-4)."""
    if objective in event.token_values:
        return int(event.token_values[objective])
    card = objective_card(objective, cards)
    return card.value if card and card.sure.get("value") not in DOUBTFUL else None


def game_settings(event: Event, round: Round, mode: Mode) -> Settings:
    """What the round's games play. A card that is only a name is played by hand (OP-38)."""
    deployment = deployment_card(round.deployment, round.cards)
    objective = objective_card(round.objective, round.cards)
    value = event.token_values.get(round.objective) if round.objective else None
    return Settings(
        _game_kind(points_limit_of(event, round), deployment, round.cards),
        mode,
        tournament=True,
        deployment=deployment.id if deployment else round.deployment and "named-deployment",
        objective=objective.id if objective else round.objective and "named-objective",
        deployment_name="" if deployment and deployment.red else round.deployment,
        objective_name="" if objective and objective.scoring else round.objective,
        token_value=None if value is None else int(value),
    )


def _game_kind(points_limit: int, deployment: DeploymentCard | None, cards: Catalogue) -> GameKind:
    """Small armies play on the small mat, unless the round's zones need the large one."""
    if deployment and deployment.skirmish and points_limit <= SKIRMISH_POINTS:
        return "skirmish"
    too_large = deployment and any(deployment_mistakes(deployment, cards, "skirmish"))
    return "standard" if points_limit > SKIRMISH_POINTS or too_large else "skirmish"
