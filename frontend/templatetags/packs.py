"""`{% load packs %}`: an event's rule pack on its pages."""

from typing import Any
from uuid import UUID

from django import template

from frontend.armies.pack_choice import PackChoice, choice_of
from replays.selectors import has_other_cards
from runewars_core.engine.cards import builtin_catalogue
from runewars_core.packs import selectors
from tournaments.models import Event, Round, Table
from tournaments.selectors import deployment_card, objective_card
from tournaments.selectors.list_checks import last_list_check, lists_being_checked
from tournaments.selectors.table_packs import pack_for_game

register = template.Library()
register.filter("pack_version", selectors.version_by_id)


@register.filter
def pack_choice(version_id: UUID | None) -> PackChoice:
    return choice_of(selectors.version_by_id(version_id))


@register.filter
def is_under_other_cards(table: Table) -> bool:
    if table.game is None:
        return False
    pack_id = table.pack_id if table.game.event_label else pack_for_game(table)
    return has_other_cards(table.game, selectors.pack_cards(pack_id))


@register.inclusion_tag("events/parts/newer_pack.html", takes_context=True)
def newer_pack(context: template.Context, event: Event) -> dict[str, Any]:
    version = None if event.finished_at else selectors.version_by_id(event.pack_id)
    shown = {"version": version, "newer": selectors.newer_version(version), "event": event}
    return shown | {key: context.get(key) for key in ("request", "csrf_token")}


@register.inclusion_tag("events/parts/lists_checked.html")
def lists_checked(event: Event) -> dict[str, Any]:
    return {"event": event, "busy": lists_being_checked(event), "check": last_list_check(event)}


@register.inclusion_tag("events/parts/own_scenario.html")
def own_scenario(round: Round) -> dict[str, Any]:
    """Links to the round's cards that its pack made or changed, which nobody has in print."""
    if round.pack_id is None:
        return {}
    builtin = builtin_catalogue()
    named = (
        (deployment_card(round.deployment, round.cards), builtin.deployments),
        (objective_card(round.objective, round.cards), builtin.objectives),
    )
    cards = [card for card, printed in named if card and card != printed.get(card.id)]
    return {"cards": cards, "ref": selectors.ref_of(round.pack_id)}
