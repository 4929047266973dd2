"""Seasons: the list, a season's table, and the form that makes or changes one."""

from typing import Any, cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from frontend.site import view_helpers
from frontend.standings.long_lists import long_list
from replays.access import user_of
from runewars_core.site.refusals import NotFound, refusals_on
from runewars_core.site.web.retry_keys import retry_key
from tournaments.cache import StampedCache
from tournaments.files import MEDIA_TYPES, write_csv
from tournaments.models import Event
from tournaments.publishing import selectors, services
from tournaments.publishing.models import Season
from tournaments.publishing.seasons import SeasonRow, counts_in_season, season_table
from tournaments.selectors import plain_name

ROWS_A_PAGE = 50
FINISHES_IN_A_ROW = 6  # A player with more has a page for them.

_files = StampedCache[bytes](10)


class EventBoxes(forms.CheckboxSelectMultiple):
    """One template for all the boxes. Django's two for each made 300 events take 150 ms."""

    template_name = "standings/seasons/event_choices.html"

    def optgroups(self, name: str, value: list[str], attrs: Any = None) -> list[Any]:
        ticked = set(value)
        return [(str(key), label, str(key) in ticked) for key, label in self.choices]


class EventsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Event) -> str:
        return f"{obj.name} ({obj.date})" + (" · " + _("Simulated") if obj.simulated else "")


def _model_field(name: str, **options: Any) -> Any:
    return cast("Any", Season._meta.get_field(name)).formfield(**options)


class SeasonForm(forms.Form):
    name = _model_field("name")
    description = _model_field("description", widget=forms.Textarea({"rows": 2}))
    events = EventsField(
        Event.objects.none(),
        label=gettext_lazy("Events"),
        help_text=gettext_lazy("Each counts once its standings are final."),
        required=False,
        widget=EventBoxes,
    )
    best_of = _model_field("best_of", help_text=gettext_lazy("Leave it empty to count them all."))
    place_points = forms.CharField(
        label=gettext_lazy("Points by place"),
        help_text=gettext_lazy("For first place, second place and so on, with commas between."),
        required=False,
        max_length=2000,
    )
    attendance_points = _model_field("attendance_points")
    win_points = _model_field("win_points")
    tp_points = _model_field("tp_points")
    field_points = _model_field("field_points")

    def clean_place_points(self) -> list[int]:
        words = self.cleaned_data["place_points"].replace(",", " ").replace(";", " ").split()
        if not all(word.isdecimal() for word in words):
            raise forms.ValidationError(_("Write whole numbers, such as 10, 8, 6."))
        return [int(word) for word in words]


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    seasons = (
        selectors.listed_seasons(user_of(request))
        .order_by("-id")
        .annotate(
            size=Count("events", filter=Q(events__hidden=False)),
            simulated=Count("events", filter=Q(events__simulated=True)),
        )
    )
    page = Paginator(seasons, 30).get_page(request.GET.get("page"))
    return render(request, "standings/seasons/index.html", {"page": page})


@require_safe
def detail(request: HttpRequest, slug: str) -> HttpResponse:
    season = selectors.season_by_slug(slug)
    events = selectors.season_events(season)
    rows = season_table(season, events)
    if "player" in request.GET:
        return _one_player(request, season, rows)
    search = request.GET.get("q", "")
    wanted = plain_name(search)
    found = [row for row in rows if wanted in plain_name(row.label)] if wanted else rows
    page = Paginator(found, ROWS_A_PAGE).get_page(request.GET.get("page"))
    final = [(event, counts_in_season(event)) for event in reversed(events)]
    context = {
        "season": season,
        "simulated": any(event.simulated for event in events),
        "events": long_list(request, "events", final, 20),
        "rows": rows,
        "page": page,
        "search": search,
        "most_finishes": FINISHES_IN_A_ROW,
        "may_edit": selectors.may_edit(season, user_of(request)),
    }
    return render(request, "standings/seasons/detail.html", context)


def _one_player(request: HttpRequest, season: Season, rows: list[SeasonRow]) -> HttpResponse:
    """Named by any one of their entries, so that the address holds no name."""
    slug, _dot, id_ = request.GET["player"].rpartition(".")
    for row in rows:
        if any(finish.entrant.id == id_ and finish.event.slug == slug for finish in row.finishes):
            finishes = long_list(request, "finishes", row.finishes[::-1], 20)
            context = {"season": season, "row": row, "finishes": finishes}
            return render(request, "standings/seasons/player.html", context)
    raise NotFound(_("There is no such player."))


@require_safe
def download(request: HttpRequest, slug: str) -> HttpResponse:
    season = selectors.season_by_slug(slug)
    table = season_table(season, selectors.season_events(season))
    content = _files.get_or_set(slug, table, lambda: _csv(table))
    headers = {"Content-Disposition": content_disposition_header(True, f"{slug}.csv") or ""}
    return HttpResponse(content, MEDIA_TYPES["csv"], headers=headers)


def _csv(table: list[SeasonRow]) -> bytes:
    rows = [
        {"rank": row.rank, "player": row.label, "points": row.points}
        | {f"event {finish.event.slug}": finish.points for finish in row.finishes}
        for row in table
    ]
    return write_csv(rows, ("rank", "player", "points"))  # type: ignore[arg-type]


@login_required
@view_helpers.page
def edit(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    user = view_helpers.signed_in(request)
    season = selectors.season_by_slug(slug) if slug else None
    if season:
        services.require_owner(season, user)
    shown = season or Season()
    initial = {name: getattr(shown, name) for name in services.SEASON_SETTINGS} | {
        "place_points": ", ".join(map(str, shown.place_points)),
        # An event's own page leads here with that event ticked.
        "events": [
            *(season.events.values_list("pk", flat=True) if season else ()),
            *Event.objects.filter(slug=request.GET.get("event")).values_list("pk", flat=True),
        ],
    }
    form = SeasonForm(view_helpers.posted(request), initial=initial)
    offered = selectors.events_for_season(user, season).only("name", "date", "simulated")
    cast("EventsField", form.fields["events"]).queryset = offered
    if form.is_valid():
        with refusals_on(form):
            saved = services.save_season(
                user=user,
                key=retry_key(request),
                season=season,
                settings=form.cleaned_data,
                events=list(form.cleaned_data["events"]),
            )
            return redirect("standings:season", saved.slug)
    context = {"form": form, "season": season}
    status = 400 if form.errors else 200
    return render(request, "standings/seasons/edit.html", context, status=status)


@login_required
@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    if season := Season.objects.filter(slug=slug).first():
        services.delete_season(user=view_helpers.signed_in(request), season=season)
    return redirect("standings:seasons")
