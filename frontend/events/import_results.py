"""Making an event of a results file, after a look at what was read."""

import datetime
from pathlib import PurePath
from typing import Any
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

from frontend.events.forms import ZonedForm, date_input
from frontend.events.import_history import import_history, preview_context
from frontend.events.sheet_choices import damaged, posted_choices, sheet_context, wants_another_look
from frontend.site import view_helpers
from runewars_core.engine.errors import Unreadable
from runewars_core.site.refusals import refusals_on
from runewars_core.site.web.retry_keys import retry_key
from tournaments import services
from tournaments.files import Choices, History, Reading, Results, read_scoring, results_or_history
from tournaments.selectors.history import known_names

SALT = "results preview"
SHOWN_GAMES = 300


class Upload(msgspec.Struct):
    """What was sent. It comes back in the preview's form, so nothing waits on the server."""

    file: tuple[bytes, str]
    scoring: tuple[bytes, str] | None
    name: str
    date: datetime.date
    time_zone: str
    finished: bool

    def reading(self, choices: Choices | None = None) -> Reading:
        return Reading(*self.file, choices)

    def read(self, request: HttpRequest, reading: Reading) -> Results | History:
        scoring = read_scoring(*self.scoring) if self.scoring else None
        known = known_names(view_helpers.signed_in(request))
        return reading.read(lambda reading: results_or_history(reading, scoring, known))

    def event_name(self, title: str = "") -> str:
        return (self.name or title or PurePath(self.file[1]).stem)[:120]


class ImportEventForm(ZonedForm):
    title = _("Import results")
    lead = _("For an event run on paper or in another program, or a sheet of all your past events.")
    go = _("Preview the event")

    results = forms.FileField(
        label=_("Results file"),
        help_text=_("CSV, xlsx or JSON, with one row for each game."),
    )
    scoring = forms.FileField(
        label=_("Scoring file (optional)"),
        required=False,
        help_text=_("TOML. Without one, the event is scored as Runewars is."),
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
        upload = _sent_again(request)
        reading = upload.reading(posted_choices(request.POST))
        if wants_another_look(request.POST):
            return _preview(request, upload, reading)
        return _import(request, upload, reading)
    form = ImportEventForm(view_helpers.posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            upload = form.upload()
            return _preview(request, upload, upload.reading())
    return render(request, "events/create.html", {"form": form})


def _sent_again(request: HttpRequest) -> Upload:
    try:
        return msgspec.convert(signing.loads(request.POST["upload"], salt=SALT), Upload)
    except signing.BadSignature:
        raise damaged() from None


def _preview(request: HttpRequest, upload: Upload, reading: Reading) -> HttpResponse:
    signed = signing.dumps(msgspec.to_builtins(upload), salt=SALT, compress=True)
    context: dict[str, Any] = {"name": upload.event_name(), "upload": upload, "signed": signed}
    try:
        results = upload.read(request, reading)
    except Unreadable as error:
        if "upload" not in request.POST and not (reading.proposal or reading.questions):
            raise  # nothing that could be chosen would help
        context |= sheet_context(reading, error)
    else:
        if isinstance(results, History):
            context |= sheet_context(reading) | preview_context(request, results)
            return render(
                request, "events/history_preview.html", context | {"notes": reading.notes}
            )
        names = {player.id: player.name for player in results.players}
        context |= sheet_context(reading) | {
            "name": upload.event_name(results.title),
            "results": results,
            "finished": upload.finished and not services.cut_is_under_way(results),
            "rounds": len({game.round for game in results.games}),
            "standings": services.preview_import(results),
            "games": [(g, names[g.a], g.b and names[g.b]) for g in results.games[:SHOWN_GAMES]],
        }
    return render(request, "events/import_preview.html", context)


def _import(request: HttpRequest, upload: Upload, reading: Reading) -> HttpResponse:
    results = upload.read(request, reading)
    if isinstance(results, History):
        return import_history(request, results, upload.time_zone)
    event = services.import_event(
        user=view_helpers.signed_in(request),
        key=retry_key(request),
        results=results,
        finished=upload.finished,
        settings={
            "name": upload.event_name(results.title),
            "date": upload.date,
            "time_zone": upload.time_zone,
        },
    )
    messages.success(
        request, gettext("Imported. It is unlisted until you list it under Publishing.")
    )
    return redirect("events:standings", event.slug)
