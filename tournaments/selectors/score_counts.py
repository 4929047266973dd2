"""Scores worked out from what is left on the table (SCO-4 to SCO-6)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from runewars_core.engine.armies import Army
from runewars_core.engine.armies.legality import unknown_cards
from runewars_core.engine.cards import Catalogue, display_name
from runewars_core.engine.rules.score import unit_value
from runewars_core.site.refusals import Invalid
from tournaments.models import Event, Table
from tournaments.permissions import Actor
from tournaments.rules import Ending
from tournaments.selectors.entrants import army_of
from tournaments.selectors.scenarios import token_value
from tournaments.selectors.stages import list_at, may_see_army_at
from tournaments.slips import Slip


@dataclass(frozen=True)
class UnitLeft:
    trays: int
    discarded: Sequence[str] = ()  # upgrade ids


@dataclass(frozen=True)
class ArmyLeft:
    """One side's army at the end, unit by unit in the order of its list."""

    units: Sequence[UnitLeft]
    tokens: int = 0


@dataclass(frozen=True)
class UnitWorth:
    name: str
    by_trays: list[int]  # its worth with 0, 1, 2… trays left
    upgrades: list[tuple[str, int]]  # name and cost


def unit_worths(army: Army, cards: Catalogue) -> list[UnitWorth]:
    """Everything a tally can come to, so that a phone can add one up with no connection."""
    worths = []
    for unit in army.units:
        card, bought = cards.units[unit.card], unit.width * unit.ranks
        upgrades = [cards.upgrades[upgrade] for upgrade in unit.upgrades]
        worths.append(
            UnitWorth(
                display_name(card),
                [unit_value(card, left, bought) for left in range(bought + 1)],
                [(display_name(upgrade), upgrade.cost or 0) for upgrade in upgrades],
            )
        )
    return worths


def tally_score(army: Army, tally: ArmyLeft, token: int | None, cards: Catalogue) -> int:
    """What is left of an army, with its upgrades, plus its objective tokens (OP-1 to OP-3)."""
    if len(tally.units) != len(army.units):
        raise Invalid(_("Give the trays left for every unit in the list."))
    if tally.tokens and token is None:
        raise Invalid(
            _("The organizer has not yet said what an objective token is worth. Type the scores.")
        )
    score = tally.tokens * (token or 0)
    for unit, left in zip(army.units, tally.units, strict=True):
        if left.trays:
            score += unit_value(cards.units[unit.card], left.trays, unit.width * unit.ranks)
            kept = list(unit.upgrades)
            for upgrade in left.discarded:
                if upgrade not in kept:
                    raise Invalid(_("That upgrade is not on the unit."))
                kept.remove(upgrade)
            score += sum(cards.upgrades[upgrade].cost or 0 for upgrade in kept)
    return score


def with_tallies(
    event: Event, actor: Actor, table: Table, slip: Slip, tallies: Mapping[str, ArmyLeft]
) -> Slip:
    """The slip with the score of each tallied side, "a" or "b", worked out."""
    token = token_value(event, table.round.objective, table.cards)
    for side, tally in tallies.items():
        counted = army_to_tally(event, actor, table, side)
        if counted is None:
            raise Invalid(_("There is no list to count from. Type that score."))
        army, cards = counted
        score = tally_score(army, tally, token, cards)
        slip = replace(slip, score_a=score) if side == "a" else replace(slip, score_b=score)
        if slip.ending == Ending.CONCESSION and side != slip.winner:
            slip = replace(slip, kept=tally.tokens * (token or 0))
    return slip


def army_to_tally(
    event: Event, actor: Actor, table: Table, side: str
) -> tuple[Army, Catalogue] | None:
    """A side's army and the cards that priced it, if it has a list that the actor may see."""
    entrant = table.player_on(side)
    if entrant and may_see_army_at(event, actor, table, entrant):
        holder = list_at(table, entrant)
        if (army := army_of(holder)) and not unknown_cards(army, holder.cards):
            return army, holder.cards
    return None
