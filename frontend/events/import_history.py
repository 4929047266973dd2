"""The preview and the import of a sheet that holds many events."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.site import view_helpers
from runewars_core.engine.cards import faction_name
from runewars_core.engine.catalogue.names import FACTIONS
from tournaments import services
from tournaments.files import History

SHOWN_CASUAL_GAMES = 300


def preview_context(request: HttpRequest, history: History) -> dict[str, Any]:
    plan = services.preview_history(user=view_helpers.signed_in(request), history=history)
    factions: dict[str, str] = {key: faction_name(key) for key in FACTIONS}
    events = []
    for one in plan.events:
        results = one.past.results
        names = {player.id: player.name for player in results.players}
        standings = services.preview_import(results)
        events.append(
            {
                "plan": one,
                "standings": [
                    (row, factions.get(results.factions.get(row.player.id, "")))
                    for row in standings
                ],
                "games": [
                    (game, names[game.a], game.b and names[game.b]) for game in results.games
                ],
            }
        )
    names = {player.id: player.name for player in history.casual_players}
    new = [history.casual_games[place] for place in plan.casual.new[:SHOWN_CASUAL_GAMES]]
    casual = [(one, names[one.game.a], names[one.game.b or ""]) for one in new]
    return {"plan": plan, "events": events, "casual": casual}


def import_history(request: HttpRequest, history: History, time_zone: str) -> HttpResponse:
    user = view_helpers.signed_in(request)
    plan = services.import_history(user=user, history=history, time_zone=time_zone)
    if plan.new_games or plan.new_events:
        messages.success(request, _("Your history is imported."))
    return redirect("standings:history")
