"""The organizer's pages: settings, staff, the shared links and the event file."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.events import drives
from frontend.events.access import Visit, event_page
from frontend.events.settings_forms import LEAGUE_SECTIONS, SECTIONS, TITLES
from runewars_core.site.refusals import refusals_on
from tournaments import selectors, services
from tournaments.permissions import Permission


@event_page(Permission.CONFIGURE)
def settings(visit: Visit, section: str = "event") -> HttpResponse:
    sections = LEAGUE_SECTIONS if visit.event.is_league else SECTIONS
    if section not in sections:
        raise Http404
    form = sections[section](visit.event, visit.request.POST or None, visit.request.user)
    if form.is_valid():
        with refusals_on(form):
            visit.call(services.update_event, changes=form.changes())
            messages.success(visit.request, _("Settings saved."))
            return redirect("events:settings", visit.event.slug, section)
    return visit.render("settings", tab="settings", form=form, section=section, sections=TITLES)


@event_page(Permission.CONFIGURE)
def staff(visit: Visit) -> HttpResponse:
    leaders = visit.event.staff.select_related("user")
    return visit.render("staff", tab="settings", section="staff", sections=TITLES, staff=leaders)


@event_page(Permission.CONFIGURE)
def backup(visit: Visit) -> HttpResponse:
    return visit.render(
        "backup",
        tab="settings",
        section="backup",
        sections=TITLES,
        folder=services.autosave_folder(visit.event),
        drives=drives.plugged_in() if visit.can(Permission.MODERATE) else [],
        recorded=visit.event.tables.filter(game__isnull=False).count(),
    )


@event_page(Permission.SEE_DESK)
def links(visit: Visit) -> HttpResponse:
    return visit.render("links", tab="links", round=selectors.current_round(visit.event))


@event_page(Permission.CONFIGURE)
def restored(visit: Visit) -> HttpResponse:
    return visit.render("restored", tab="round", progress=selectors.progress_of(visit.event))
