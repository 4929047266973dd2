"""`{% load packs %}`: an event's rule pack on its pages."""

from typing import Any
from uuid import UUID

from django import template

from frontend.armies.pack_choice import PackChoice, choice_of
from replays.selectors import has_other_cards
from runewars_core.packs import selectors
from tournaments.models import Event, Table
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
