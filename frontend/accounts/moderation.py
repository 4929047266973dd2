"""The owner's page for hiding or removing what people have posted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from frontend.accounts.owner import owner_only, search_text
from frontend.site.view_helpers import signed_in
from replays import services as games
from replays.access import site_access
from replays.models import BattleReport, Note, ReportSection, Seat, StoredGame
from runewars_core.packs import services as packs
from runewars_core.packs.models import STAGED, Pack
from runewars_core.site.models import User
from runewars_core.site.refusals import Invalid
from runewars_core.site.web.retry_keys import retry_key
from tournaments import services as events
from tournaments.models import Event
from tournaments.permissions import actor_for
from tournaments.publishing import services as publishing
from tournaments.publishing.models import Profile, Season


class Summary(NamedTuple):
    title: str
    detail: str
    url: str


@dataclass(frozen=True)
class Kind:
    """One kind of thing that can be moderated. Its rows have a `hidden` field."""

    label: str | Promise
    search: Callable[[str], QuerySet[Any]]
    summary: Callable[[Any], Summary]
    hide: Callable[[Any, User, UUID, bool], object]
    remove: Callable[[Any, User], object]


def _games(text: str) -> QuerySet[StoredGame]:
    seated = Seat.objects.filter(name__icontains=text).values("game")
    found = StoredGame.objects.filter(
        Q(title__icontains=text) | Q(public_id=text) | Q(pk__in=seated)
    )
    found = found.exclude(hidden=True, table__event__staged=True)
    return found.select_related("owner").prefetch_related("seats").order_by("-pk")


def _notes(text: str) -> QuerySet[Note]:
    found = Note.objects.filter(public=True, text__icontains=text)
    return found.select_related("author", "game").prefetch_related("game__seats").order_by("-pk")


def _reports(text: str) -> QuerySet[BattleReport]:
    words = Q(text__icontains=text) | Q(
        note_picks__own=True, note_picks__note__text__icontains=text
    )
    written = ReportSection.objects.filter(words).values("report")
    found = BattleReport.objects.filter(Q(title__icontains=text) | Q(pk__in=written), shared=True)
    return found.select_related("author", "game").prefetch_related("game__seats").order_by("-pk")


def _seasons(text: str) -> QuerySet[Season]:
    words = Q(name__icontains=text) | Q(description__icontains=text)
    return Season.objects.filter(words | Q(owner__username__iexact=text)).select_related("owner")


def _packs(text: str) -> QuerySet[Pack]:
    found = Pack.objects.filter(Q(name__icontains=text) | Q(owner__username__iexact=text))
    return found.exclude(slug__startswith=STAGED).select_related("owner").order_by("-pk")


def _profiles(text: str) -> QuerySet[Profile]:
    found = Profile.objects.filter(Q(name__icontains=text) | Q(user__username__iexact=text))
    return found.select_related("user").order_by("-pk")


KINDS = {
    "events": Kind(
        gettext_lazy("Events"),
        search=lambda text: Event.objects.filter(name__icontains=text).order_by("-pk"),
        summary=lambda event: Summary(
            event.name, event.venue, reverse("standings:event", args=[event.slug])
        ),
        hide=lambda event, user, key, hidden: events.hide_event(
            event=event, actor=actor_for(event, user), key=key, hidden=hidden
        ),
        remove=lambda event, user: events.delete_event(event=event, actor=actor_for(event, user)),
    ),
    "games": Kind(
        gettext_lazy("Games"),
        search=_games,
        summary=lambda game: Summary(
            game.display_title, game.event_label or str(game.owner or ""), game.get_absolute_url()
        ),
        hide=lambda game, user, key, hidden: games.update_game(
            access=site_access(game), changes={"hidden": hidden}
        ),
        remove=lambda game, user: games.purge_game(access=site_access(game)),
    ),
    "notes": Kind(
        gettext_lazy("Public notes"),
        search=_notes,
        summary=lambda note: Summary(
            note.text or _("A drawing with no text"),
            f"{note.author_name} · {note.game.display_title}",
            f"{note.game.get_absolute_url()}?at={note.sequence}",
        ),
        hide=lambda note, user, key, hidden: games.hide_note(
            access=site_access(note.game), note=note, hidden=hidden
        ),
        remove=lambda note, user: games.delete_note(access=site_access(note.game), note=note),
    ),
    "reports": Kind(
        gettext_lazy("Battle reports"),
        search=_reports,
        summary=lambda report: Summary(str(report), report.author_name, report.get_absolute_url()),
        hide=lambda report, user, key, hidden: games.hide_report(
            access=site_access(report.game), report=report, hidden=hidden
        ),
        remove=lambda report, user: games.delete_report(
            access=site_access(report.game), report=report
        ),
    ),
    "seasons": Kind(
        gettext_lazy("Seasons"),
        search=_seasons,
        summary=lambda season: Summary(
            season.name,
            f"{season.owner or ''} · {season.description[:160]}",
            reverse("standings:season", args=[season.slug]),
        ),
        hide=lambda season, user, key, hidden: publishing.hide_season(season=season, hidden=hidden),
        remove=lambda season, user: publishing.delete_season(user=user, season=season),
    ),
    "packs": Kind(
        gettext_lazy("Rule packs"),
        search=_packs,
        summary=lambda pack: Summary(pack.name, str(pack.owner or ""), pack.get_absolute_url()),
        hide=lambda pack, user, key, hidden: packs.hide_pack(pack=pack, hidden=hidden),
        remove=lambda pack, user: packs.delete_pack(pack=pack, user=user),
    ),
    "profiles": Kind(
        gettext_lazy("Profiles"),
        search=_profiles,
        summary=lambda profile: Summary(
            profile.name, profile.user.username, reverse("standings:profile", args=[profile.slug])
        ),
        hide=lambda profile, user, key, hidden: publishing.hide_profile(
            profile=profile, hidden=hidden
        ),
        remove=lambda profile, user: publishing.delete_profile(user=profile.user),
    ),
}


def _kind(name: str) -> Kind:
    if name not in KINDS:
        raise Http404
    return KINDS[name]


@require_safe
@owner_only
def content(request: HttpRequest, kind: str) -> HttpResponse:
    chosen, text = _kind(kind), search_text(request)
    shown = Paginator(chosen.search(text), 30).get_page(request.GET.get("page"))
    rows = [(item, chosen.summary(item)) for item in shown]
    context = {"kinds": KINDS, "kind": kind, "q": text, "page": shown, "rows": rows}
    return render(request, "accounts/moderation.html", context)


@require_POST
@owner_only
def moderate(request: HttpRequest, kind: str, item_id: str) -> HttpResponse:
    chosen, user, action = _kind(kind), signed_in(request), request.POST.get("action")
    try:
        item = chosen.search("").filter(pk=item_id).first()
    except (ValueError, ValidationError) as error:
        raise Http404 from error
    if action == "remove":
        if item:  # Otherwise this is a retry.
            chosen.remove(item, user)
        messages.success(request, _("It has been removed."))
    elif item is None:
        raise Http404
    elif action in ("hide", "show"):
        hidden = action == "hide"
        chosen.hide(item, user, retry_key(request), hidden)
        messages.success(request, _("It is now hidden.") if hidden else _("It is shown again."))
    else:
        raise Invalid(_("Choose one of the options offered."))
    return redirect(f"{reverse('accounts:content', args=[kind])}?{request.GET.urlencode()}")
