"""The field's charts."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.site import view_helpers
from tournaments.publishing.field_statistics import FieldStatistics, field_of
from tournaments.publishing.load_events import public_events_in
from tournaments.publishing.selectors import (
    field_events,
    listed_events,
    listed_seasons,
    served_seasons,
)
from tournaments.selectors.history import imported_events


@require_safe
def charts(request: HttpRequest) -> HttpResponse:
    simulated, season = request.GET.get("simulated") == "true", request.GET.get("season", "")
    event = request.GET.get("event", "")
    events = field_events(simulated=simulated, season=season, event=event)
    field = field_of(events)
    context = {
        "field": field,
        "charts": _charts(field),
        "simulated": simulated or any(one.simulated for one in events),
        "only": events[0] if event else None,
        "season": season,
        "seasons": listed_seasons() | served_seasons().filter(slug=season),
        "has_simulated": listed_events().filter(simulated=True).exists(),
    }
    return render(request, "standings/field.html", context)


@login_required
@require_safe
def imported_charts(request: HttpRequest) -> HttpResponse:
    """An organizer's own history, whether or not it is listed."""
    field = field_of(public_events_in(imported_events(view_helpers.signed_in(request))))
    context = {"field": field, "charts": _charts(field), "imported": True}
    return render(request, "standings/field.html", context)


def _charts(field: FieldStatistics) -> list[dict[str, object]]:
    """A chart of wins is drawn against even odds; the others are shares of a whole."""
    charts = (
        (
            _("Factions played"),
            _("Share of the players whose faction is known."),
            field.factions,
            False,
        ),
        (_("Win rates"), _("Games won against other factions."), field.win_rates, True),
        (_("Match-ups"), _("Games won by the faction named first."), field.match_ups, True),
        (
            _("First-player advantage"),
            _(
                "Games won by the first player, taken to be the one with the cheaper list (OP-41). "
                "Equal or hidden lists are left out."
            ),
            field.first_player,
            True,
        ),
        (
            _("Deployments"),
            _("Share of the games whose deployment is known."),
            field.deployments,
            False,
        ),
        (
            _("Objectives"),
            _("Share of the games whose objective is known."),
            field.objectives,
            False,
        ),
        (
            _("Most used units"),
            _("Share of the public lists with at least one."),
            field.units,
            False,
        ),
        (
            _("Most used upgrades"),
            _("Share of the public lists with at least one."),
            field.upgrades,
            False,
        ),
    )
    return [dict(zip(("title", "about", "shares", "wins"), chart, strict=True)) for chart in charts]
