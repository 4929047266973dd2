"""The organizer's page: what is public, and the event as a static site."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from frontend.site import views
from frontend.standings.static_site import zipped_site
from runewars_core.site.refusals import refusals_on
from runewars_core.site.retries import retry_key
from tournaments.models import Event
from tournaments.permissions import Actor, Permission, actor_for, require
from tournaments.publishing.selectors import public_event
from tournaments.selectors import event_by_slug
from tournaments.services import update_event


class VisibilityForm(forms.Form):
    standings_public = forms.BooleanField(
        required=False,
        label=gettext_lazy("Show the standings"),
        help_text=gettext_lazy("Places, points and tiebreaks, as each result comes in."),
    )
    pairings_public = forms.BooleanField(
        required=False,
        label=gettext_lazy("Show pairings and results"),
        help_text=gettext_lazy("Each published round, its scenario, its replays and the bracket."),
    )
    lists_shown = forms.BooleanField(
        required=False,
        label=gettext_lazy("Show the army lists"),
        help_text=gettext_lazy("To players too. Most organizers wait until the lists are locked."),
    )
    listed = forms.BooleanField(
        required=False,
        label=gettext_lazy("Put it in the list of events"),
        help_text=gettext_lazy(
            "It then counts in ratings and the field's figures. Otherwise only those who know its "
            "address will find it."
        ),
    )


def _as_organizer(request: HttpRequest, slug: str) -> tuple[Event, Actor]:
    event = event_by_slug(slug)
    actor = actor_for(event, request.user)
    require(event, actor, Permission.CONFIGURE)
    return event, actor


@login_required
@views.page
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    event, actor = _as_organizer(request, slug)
    initial = {name: getattr(event, name) for name in VisibilityForm.base_fields}
    form = VisibilityForm(views.posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            key = retry_key(request)
            update_event(event=event, actor=actor, key=key, changes=form.cleaned_data)
            messages.success(request, _("Saved. The public page already shows it."))
            return redirect("standings:settings", slug)
    context = {"event": event, "form": form}
    return render(request, "standings/publishing.html", context, status=400 if form.errors else 200)


@login_required
@require_safe
def static_site(request: HttpRequest, slug: str) -> HttpResponse:
    _as_organizer(request, slug)
    headers = {"Content-Disposition": content_disposition_header(True, f"{slug}.zip") or ""}
    return HttpResponse(zipped_site(public_event(slug)), "application/zip", headers=headers)
