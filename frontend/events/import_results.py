"""Making an event of a results file, after a look at what was read."""

import datetime
from pathlib import PurePath
from zoneinfo import ZoneInfo

import msgspec
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.events.forms import ZonedForm, accepting, date_input
from frontend.site import view_helpers
from runewars_core.site.refusals import Invalid, refusals_on
from runewars_core.site.web.retry_keys import retry_key
from tournaments import services
from tournaments.files import Results, read_results, read_scoring

SALT = "results preview"


class Upload(msgspec.Struct):
    """What was sent. It comes back in the preview's form, so nothing waits on the server."""

    file: tuple[bytes, str]
    scoring: tuple[bytes, str] | None
    name: str
    date: datetime.date
    time_zone: str
    finished: bool

    def read(self) -> Results:
        scoring = read_scoring(*self.scoring) if self.scoring else None
        return read_results(*self.file, scoring=scoring)

    def event_name(self, results: Results) -> str:
        return (self.name or results.title or PurePath(self.file[1]).stem)[:120]


class ImportEventForm(ZonedForm):
    title = _("Import results")
    lead = _("For an event that was run on paper or in another program.")
    go = _("Preview the event")

    results = forms.FileField(
        label=_("Results file"),
        help_text=_("CSV, xlsx or JSON, with one row for each game."),
        widget=accepting(".csv,.tsv,.txt,.xlsx,.json"),
    )
    scoring = forms.FileField(
        label=_("Scoring file (optional)"),
        required=False,
        help_text=_("TOML. Without one, the event is scored as Runewars is."),
        widget=accepting(".toml"),
    )
    name = forms.CharField(label=_("Name of the event"), max_length=120, required=False)
    date = forms.DateField(label=_("Date"), widget=date_input(), required=False)
    in_progress = forms.BooleanField(label=_("It has more rounds to play"), required=False)

    def upload(self) -> Upload:
        given = self.cleaned_data
        file, rules = given["results"], given["scoring"]
        return Upload(
            file=(file.read(), file.name),
            scoring=(rules.read(), rules.name) if rules else None,
            name=given["name"],
            date=given["date"] or timezone.localdate(timezone=ZoneInfo(given["time_zone"])),
            time_zone=given["time_zone"],
            finished=not given["in_progress"],
        )


@view_helpers.page
@login_required
def import_results(request: HttpRequest) -> HttpResponse:
    if "upload" in request.POST:
        return _import(request)
    form = ImportEventForm(view_helpers.posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            return _preview(request, form.upload())
    return render(request, "events/create.html", {"form": form})


def _preview(request: HttpRequest, upload: Upload) -> HttpResponse:
    results = upload.read()
    context = {
        "name": upload.event_name(results),
        "upload": upload,
        "results": results,
        "rounds": len({game.round for game in results.games}),
        "standings": services.preview_import(results),
        "signed": signing.dumps(msgspec.to_builtins(upload), salt=SALT, compress=True),
    }
    return render(request, "events/import_preview.html", context)


def _import(request: HttpRequest) -> HttpResponse:
    try:
        upload = msgspec.convert(signing.loads(request.POST["upload"], salt=SALT), Upload)
    except signing.BadSignature:
        message = gettext("The preview was damaged on its way. Choose the file again.")
        raise Invalid(message) from None
    results = upload.read()
    event = services.import_event(
        user=view_helpers.signed_in(request),
        key=retry_key(request),
        results=results,
        finished=upload.finished,
        settings={
            "name": upload.event_name(results),
            "date": upload.date,
            "time_zone": upload.time_zone,
        },
    )
    messages.success(
        request, gettext("Imported. It is unlisted until you list it under Publishing.")
    )
    return redirect("events:standings", event.slug)
