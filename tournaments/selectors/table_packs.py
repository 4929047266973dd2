"""Which version of its event's rule pack a table's recorded game is played under."""

from uuid import UUID

from runewars_core.engine.armies import Army
from runewars_core.engine.armies.legality import unknown_cards
from runewars_core.engine.cards import Catalogue
from runewars_core.packs.selectors import pack_cards
from tournaments.models import Round, Table
from tournaments.selectors.entrants import army_of
from tournaments.selectors.scenarios import deployment_card, objective_card
from tournaments.selectors.stages import list_at


def pack_for_game(table: Table) -> UUID | None:
    """Its round's, unless that would change what a list that has been played is worth.

    A game has one set of cards. So it then takes a list's own version, if that one leaves both
    lists their prices and can play the round.
    """
    round, holders = table.round, [list_at(table, player) for player in table.players]
    lists = [(army, holder.cards) for holder in holders if (army := army_of(holder))]
    for pack_id in dict.fromkeys((round.pack_id, *(holder.pack_id for holder in holders))):
        cards = pack_cards(pack_id)
        if _has_scenario(cards, round) and all(
            _prices(army, cards) == _prices(army, own)
            and _without_dials(army, cards) <= _without_dials(army, round.cards)
            for army, own in lists
        ):
            return pack_id
    return round.pack_id


def _prices(army: Army, cards: Catalogue) -> list[object] | None:
    """All that its score can depend on: a unit that has lost trays is worth a smaller size."""
    if unknown_cards(army, cards):
        return None
    return [
        (
            {
                (size.width, size.ranks, size.cost)
                for size in cards.units[unit.card].configurations
                if size.width * size.ranks <= unit.width * unit.ranks
            },
            [cards.upgrades[upgrade].cost for upgrade in unit.upgrades],
        )
        for unit in army.units
    ]


def _without_dials(army: Army, cards: Catalogue) -> set[str]:
    held = ((unit.card, cards.units.get(unit.card)) for unit in army.units)
    return {key for key, card in held if not (card and card.actions and card.modifiers)}


def _has_scenario(cards: Catalogue, round: Round) -> bool:
    def scenario(cards: Catalogue) -> tuple[object, object]:
        return deployment_card(round.deployment, cards), objective_card(round.objective, cards)

    return scenario(cards) == scenario(round.cards)
