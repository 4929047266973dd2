"""The organizer's page: what is public, and the event as a static site."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from frontend.events.access import Visit, event_page
from frontend.site import view_helpers
from frontend.standings.static_site import zipped_site
from runewars_core.site.db.snapshots import snapshot
from runewars_core.site.refusals import refusals_on
from tournaments.permissions import Permission
from tournaments.publishing.selectors import (
    listed_events,
    listed_seasons,
    public_event,
    served_seasons,
)
from tournaments.selectors import published_rounds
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


@event_page(Permission.CONFIGURE)
def settings(visit: Visit) -> HttpResponse:
    event, request = visit.event, visit.request
    initial = {name: getattr(event, name) for name in VisibilityForm.base_fields}
    form = VisibilityForm(view_helpers.posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            visit.call(update_event, changes=form.cleaned_data)
            messages.success(request, _("Saved. The public page already shows it."))
            return redirect("standings:settings", event.slug)
    counted = listed_seasons(visit.actor.user).filter(events=event)
    response = visit.render(
        "publishing",
        tab="publishing",
        form=form,
        started=published_rounds(event).exists(),
        counted=counted,
        awaits_trust=event.listed and not listed_events().filter(pk=event.pk).exists(),
        seasons=served_seasons().filter(owner=visit.actor.user).exclude(pk__in=counted),
    )
    response.status_code = 400 if form.errors else 200
    return response


@require_safe
@event_page(Permission.CONFIGURE)
def static_site(visit: Visit) -> HttpResponse:
    slug = visit.event.slug
    headers = {"Content-Disposition": content_disposition_header(True, f"{slug}.zip") or ""}
    with snapshot():
        return HttpResponse(zipped_site(public_event(slug)), "application/zip", headers=headers)
