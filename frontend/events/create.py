"""An organizer's events, and making one from nothing or from an event file."""

from typing import TYPE_CHECKING, Any, ClassVar
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.armies.pack_choice import asked_pack_field
from frontend.events.forms import ZonedForm, date_input, kind_field
from frontend.site import view_helpers
from runewars_core.site.models import User
from runewars_core.site.refusals import refusals_on
from runewars_core.site.web.retry_keys import retry_key
from tournaments import eventfile, selectors, services
from tournaments.selectors.history import casual_holder, imported_events

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class CreateForm(forms.Form):
    title: ClassVar["StrOrPromise"]
    lead: ClassVar["StrOrPromise"]
    go: ClassVar["StrOrPromise"]

    def offer(self, request: HttpRequest) -> None:
        """Add what depends on the visitor."""

    def found(self, request: HttpRequest, *, user: User, key: UUID) -> str:
        """Make the event, and give the address to go on to."""
        raise NotImplementedError


class NewEventForm(ZonedForm, CreateForm):
    title = _("New event")
    lead = _("Rounds and the cut are suggested from the turnout. You can change everything later.")
    go = _("Create the event")

    name = forms.CharField(
        label=_("Name of the event"), max_length=120, widget=forms.TextInput({"autofocus": True})
    )
    date = forms.DateField(label=_("Date"), widget=date_input(), initial=timezone.localdate)
    kind = kind_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["date"].widget.attrs["data-own-day"] = not self.is_bound

    def offer(self, request: HttpRequest) -> None:
        self.fields["pack"] = asked_pack_field(request)

    def found(self, request: HttpRequest, *, user: User, key: UUID) -> str:
        event = services.create_event(user=user, key=key, settings=self.cleaned_data)
        return reverse("events:desk", args=[event.slug])


class RestoreForm(CreateForm):
    title = _("Restore an event")
    lead = _("Carry on from an event file that another laptop saved.")
    go = _("Restore the event")

    file = forms.FileField(
        label=_("Event file"),
        help_text=_("There is one for each round, ending in .runewars.json. Choose the latest."),
    )

    def found(self, request: HttpRequest, *, user: User, key: UUID) -> str:
        file = self.cleaned_data["file"]
        with eventfile.opened(file) as saved:
            event = eventfile.restore_event(user=user, key=key, saved=saved)
        when = date_format(timezone.localtime(saved.saved_at, event.zone), "j M, H:i")
        messages.success(request, gettext("Restored as it was on %(time)s.") % {"time": when})
        return reverse("events:restored", args=[event.slug])


@view_helpers.page
@login_required
def my_events(request: HttpRequest) -> HttpResponse:
    page = Paginator(selectors.events_led_by(view_helpers.signed_in(request)), 30).get_page(
        request.GET.get("page")
    )
    user = view_helpers.signed_in(request)
    has_history = imported_events(user).exists() or casual_holder(user)
    return render(request, "events/mine.html", {"page": page, "has_history": has_history})


@view_helpers.page
@login_required
def create_event(request: HttpRequest, way: type[CreateForm]) -> HttpResponse:
    form = way(view_helpers.posted(request), request.FILES or None)
    form.offer(request)
    if form.is_valid():
        with refusals_on(form):
            return redirect(
                form.found(request, user=view_helpers.signed_in(request), key=retry_key(request))
            )
    return render(request, "events/create.html", {"form": form})
