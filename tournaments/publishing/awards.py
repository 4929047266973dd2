"""A finished event's awards: the best player of each faction, then those the organizer named."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from runewars_core.engine.catalogue.model import Faction
from tournaments.publishing.public_event import PublicEntrant, PublicEvent, placed_on_merit


class PublicAward(NamedTuple):
    title: str
    entrant: PublicEntrant
    faction: Faction | None  # None for one that the organizer named


def awards_of(event: PublicEvent) -> list[PublicAward]:
    named = [PublicAward(title, event.entrants[id_], None) for title, id_ in event.named_awards]
    return [*best_in_factions(event), *named] if event.finished_at else []


def best_in_factions(event: PublicEvent) -> list[PublicAward]:
    """By the standings, cut included, among those who played a game and were not disqualified."""
    best: dict[Faction, PublicAward] = {}
    for standing in event.standings:
        entrant = event.entrants[standing.player.id]
        played = standing.record.opponents or standing.cut_round
        faction = entrant.faction
        if faction and faction not in best and played and placed_on_merit(standing):
            title = _("Best in faction: %(faction)s") % {"faction": entrant.faction_name}
            best[faction] = PublicAward(title, entrant, faction)
    return list(best.values())
