"""An organizer's events, and the three ways to make one."""

from pathlib import PurePath

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from frontend.events.forms import ImportEventForm, NewEventForm, RestoreForm
from frontend.site import views
from runewars_core.site.models import User
from runewars_core.site.refusals import refusals_on
from runewars_core.site.retries import retry_key
from tournaments import eventfile, selectors, services
from tournaments.files import read_results, read_scoring
from tournaments.models.event import validate_time_zone


def _user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _form_page(request: HttpRequest, form: Form, title: str, lead: str, go: str) -> HttpResponse:
    context = {"form": form, "title": title, "lead": lead, "go": go}
    return render(request, "events/found.html", context)


@views.page
@login_required
def my_events(request: HttpRequest) -> HttpResponse:
    page = Paginator(selectors.events_led_by(_user(request)), 30).get_page(request.GET.get("page"))
    return render(request, "events/mine.html", {"page": page})


@views.page
@login_required
def new_event(request: HttpRequest) -> HttpResponse:
    form = NewEventForm(request.POST or None, initial={"date": timezone.localdate()})
    if form.is_valid():
        settings = form.cleaned_data
        try:
            validate_time_zone(settings["time_zone"])
        except ValidationError:  # The browser chose it, so the organizer could not mend it here.
            settings["time_zone"] = "UTC"
        with refusals_on(form):
            event = services.create_event(
                user=_user(request), key=retry_key(request), settings=settings
            )
            return redirect("events:desk", event.slug)
    lead = _("Rounds and the cut are suggested from the turnout. You can change everything later.")
    return _form_page(request, form, _("New event"), lead, _("Create the event"))


@views.page
@login_required
def import_event(request: HttpRequest) -> HttpResponse:
    form = ImportEventForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        given = form.cleaned_data
        file, rules = given["results"], given["scoring"]
        with refusals_on(form):
            scoring = read_scoring(rules.read(), rules.name) if rules else None
            results = read_results(file.read(), file.name, scoring=scoring)
            event = services.import_event(
                user=_user(request),
                key=retry_key(request),
                results=results,
                finished=not given["in_progress"],
                settings={
                    "name": (given["name"] or results.title or PurePath(file.name).stem)[:120],
                    "date": given["date"] or timezone.localdate(),
                },
            )
            for note in results.notes[:10]:
                messages.warning(request, note)
            return redirect("events:standings", event.slug)
    lead = _("For an event that was run on paper or in another program.")
    return _form_page(request, form, _("Import results"), lead, _("Import the event"))


@views.page
@login_required
def restore_event(request: HttpRequest) -> HttpResponse:
    form = RestoreForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        with refusals_on(form):
            saved = eventfile.read(file.read(), file.name)
            event = eventfile.restore_event(
                user=_user(request), key=retry_key(request), saved=saved
            )
            when = timezone.localtime(saved.saved_at, event.zone)
            messages.success(
                request,
                _("Restored as it was at %(time)s. Players get back in with the code below.")
                % {"time": f"{when:%Y-%m-%d %H:%M}"},
            )
            return redirect("events:links", event.slug)
    lead = _("Carry on from an event file that another laptop saved.")
    return _form_page(request, form, _("Restore an event"), lead, _("Restore the event"))
