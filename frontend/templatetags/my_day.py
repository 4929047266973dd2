"""`{% load my_day %}`: what the parts of a player's page need."""

import json
from collections.abc import Hashable
from functools import lru_cache
from typing import Any
from uuid import UUID

from django import template
from django.template.loader import render_to_string
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language

from frontend.events import wording
from runewars_core.engine.armies import Army, Assessment
from runewars_core.engine.armies.legality import unknown_cards
from runewars_core.engine.cards import catalogue
from runewars_core.packs.models import pack_cards
from tournaments import selectors
from tournaments.models.event import MOST_PLAYERS
from tournaments.my_day.shown import ArmyList, BlankSlip, Game, ListText, Person
from tournaments.rules import Ending

register = template.Library()


@register.simple_tag
def once(name: str, shown: Hashable) -> str:
    """A template that is given nothing but `shown`, and is drawn once for all who see the same."""
    return _drawn(name, shown, get_language(), get_current_timezone_name(), id(catalogue()))


@lru_cache(MOST_PLAYERS)
def _drawn(name: str, shown: Hashable, _language: str, _zone: str, _site_cards: int) -> str:
    return render_to_string(name, {"shown": shown})


@register.filter
def assessed(handed_in: ListText | None) -> Assessment | None:
    if handed_in is None:
        return None
    return selectors.assess_text(handed_in.text, handed_in.pack_id, handed_in.points_limit)


@register.filter
def under_pack(army: Army, pack_id: UUID | None) -> ArmyList:
    """So that the sheet on its owner's page is ready when their opponent is shown it."""
    return ArmyList(army, pack_id)


@register.filter
def blank_slip_form(slip: BlankSlip) -> dict[str, Any]:
    """`my-slip.js` puts in the names, the units and what was typed before."""
    sides = [
        {"side": side, "entrant": Person(0, 0, f"{{{side}}}", False), "blank": True}
        for side in sorted("ab", key=lambda side: side != slip.side)
    ]
    endings = wording.endings("{a}", "{b}", draws=slip.draws, timed=slip.timed)
    return {"sides": sides, "endings": endings, "token": slip.token_value}


@register.filter
def slip_json(game: Game) -> str:
    reporting, table = game.reporting, game.table
    assert reporting
    side = reporting.slip.side
    lists = {side: reporting.my_list, "b" if side == "a" else "a": game.their_list}
    values: dict[str, object] = {}
    if typed := reporting.typed:
        named = "" if typed.ending in (Ending.PLAYED, Ending.TIME) else typed.winner
        values = {"score_a": typed.score_a, "score_b": typed.score_b, "winner": typed.winner}
        values["way"] = f"{typed.ending}:{named}"
        values["kept"] = typed.kept if typed.ending == Ending.CONCESSION else ""
    slip = {
        "version": reporting.version,
        "side": side,
        "names": {"a": table.a.label, "b": table.b.label},
        "units": {
            side: _units(army, get_language(), id(catalogue())) for side, army in lists.items()
        },
        "values": values,
    }
    return json.dumps(slip, separators=(",", ":"))


@lru_cache(MOST_PLAYERS)
def _units(held: ArmyList | None, _language: str, _site_cards: int) -> list[dict[str, Any]]:
    if held is None or unknown_cards(held.army, cards := pack_cards(held.pack_id)):
        return []
    return [vars(unit) for unit in selectors.unit_worths(held.army, cards)]
