"""An organizer's imported history: what to do with it next, its records and its casual games."""

from uuid import UUID, uuid5

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.site import view_helpers
from frontend.standings.long_lists import long_list
from runewars_core.site.accounts.trust import is_trusted
from runewars_core.site.models import User
from runewars_core.site.refusals import Invalid
from runewars_core.site.web.retry_keys import retry_key
from tournaments import services
from tournaments.models import CasualGame
from tournaments.publishing.head_to_head import rivalries_at
from tournaments.publishing.models import Season
from tournaments.publishing.services import save_season
from tournaments.selectors import plain_name
from tournaments.selectors.history import casual_holder, imported_events

#: A season's retry key is made from this and its year, so that each is made once.
SEASON_KEYS = UUID("6f1d3c52-7b0e-4f6a-9a55-2c8e41d7b903")


@login_required
@view_helpers.page
def overview(request: HttpRequest) -> HttpResponse:
    user = view_helpers.signed_in(request)
    if request.method == "POST":
        return _act(request, user)
    events, holder = imported_events(user), casual_holder(user)
    games = CasualGame.objects.filter(event=holder).select_related("a", "b").reverse()
    context = {
        "events": long_list(request, "events", events, 30),
        "years": sorted({date.year for date in events.values_list("date", flat=True)}),
        "unlisted": events.filter(listed=False).exists() or (holder and not holder.listed),
        "trusted": is_trusted(user),
        "holder": holder,
        "page": Paginator(games, 30).get_page(request.GET.get("page")),
        "casual_players": holder.entrants.exclude(name="").order_by("name") if holder else (),
    }
    return render(request, "standings/history.html", context)


@login_required
@require_safe
def head_to_head(request: HttpRequest) -> HttpResponse:
    everyone = rivalries_at(view_helpers.signed_in(request))
    chosen = next((one for one in everyone if one.name == request.GET.get("player")), None)
    search = request.GET.get("q", "")
    if wanted := plain_name(search):
        everyone = [one for one in everyone if wanted in plain_name(one.name)]
    context = {
        "everyone": long_list(request, "players", everyone, 100),
        "search": search,
        "chosen": chosen,
        "opponents": chosen and long_list(request, "opponents", chosen.opponents, 50),
    }
    return render(request, "standings/head_to_head.html", context)


def _act(request: HttpRequest, user: User) -> HttpResponse:
    given = request.POST
    if "season" in given:
        return redirect("standings:season", _season(user, given["season"]).slug)
    if "list" in given:
        services.list_history(user=user, key=retry_key(request))
        messages.success(request, _("They are all listed."))
    elif "hide-casual" in given:
        services.show_casual_games(user=user, shown=False)
    elif number := _number(given.get("delete-game")):
        services.delete_casual_game(user=user, game_id=number)
    elif number := _number(given.get("erase-name")):
        services.erase_casual_name(user=user, number=number)
    return redirect("standings:history")


def _number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else 0


def _season(user: User, year: str) -> Season:
    """Of one year's imported events, or of all. A second time, it gains those imported since."""
    events = [event for event in imported_events(user) if year in ("", str(event.date.year))]
    if not events:
        raise Invalid(_("No event has been imported from a history sheet."))
    key = uuid5(SEASON_KEYS, year)
    season = Season.objects.filter(owner=user, key=key).first()
    years = "–".join(dict.fromkeys(str(event.date.year) for event in (events[-1], events[0])))
    settings = {} if season else {"name": _("Season %(years)s") % {"years": years}}
    events += season.events.filter(hidden=False) if season else ()
    return save_season(user=user, key=key, settings=settings, events=events, season=season)
