"""The forms that fill an event's roster, and the fields that other forms share."""

import re
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from replays.models import StoredGame
from runewars_core.engine.armies import MAX_CHARACTERS
from tournaments.models import Table
from tournaments.models.event import time_zones, validate_time_zone
from tournaments.rules.event_types import EVENT_TYPES, EventType


def date_input() -> forms.DateInput:
    return forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")


def zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]


def _described(kind: EventType) -> str:
    markup = '<span><strong>{}</strong><br><span class="muted small">{}</span></span>'
    return format_html(markup, kind.label, kind.summary)


def kind_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Event type"),
        choices=lambda: [(kind.key, _described(kind)) for kind in EVENT_TYPES.values()],
        widget=forms.RadioSelect({"class": "kinds"}),
        initial=next(iter(EVENT_TYPES)),
    )


class ZonedForm(forms.Form):
    """The browser fills in the organizer's time zone."""

    time_zone = forms.CharField(
        required=False, initial="UTC", widget=forms.HiddenInput({"data-own-zone": True})
    )

    def clean_time_zone(self) -> str:
        try:
            validate_time_zone(self.cleaned_data["time_zone"])
        except forms.ValidationError:  # The browser chose it, so nobody could mend it here.
            return "UTC"
        return str(self.cleaned_data["time_zone"])


class ArmyForm(forms.Form):
    army = forms.CharField(
        label=_("Army list"),
        required=False,
        max_length=MAX_CHARACTERS,
        help_text=_(
            "Paste it as you have it. It stays hidden until the organizer shows the lists."
        ),
        widget=forms.Textarea({"rows": 7}),
    )
    army_file = forms.FileField(label=_("Or a list file"), required=False)

    def the_list(self) -> str | bytes:
        file = self.cleaned_data["army_file"]
        given: str | bytes = file.read() if file else self.cleaned_data["army"]
        return given


class SignUpForm(ArmyForm):
    name = forms.CharField(
        label=_("Your name"), max_length=80, widget=forms.TextInput({"autocomplete": "name"})
    )
    club = forms.CharField(label=_("Club (optional)"), max_length=80, required=False)
    contact = forms.CharField(
        label=_("Phone or email (optional)"),
        max_length=200,
        required=False,
        help_text=_("Only the event's staff see it."),
    )
    field_order = ["name", "club", "contact"]


class AvailabilityForm(forms.Form):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices)
    shared_contact = forms.CharField(
        label=_("How opponents can reach you (optional)"),
        max_length=200,
        required=False,
        help_text=_(
            "A chat name, an email or a phone. Staff see it, and so does whoever has a fixture to "
            "play with you."
        ),
    )


class LeagueSignUpForm(SignUpForm):
    shared_contact = AvailabilityForm.base_fields["shared_contact"]
    time_zone = ZonedForm.base_fields["time_zone"]
    field_order = ["name", "club", "contact", "shared_contact"]

    def clean_time_zone(self) -> str:
        """The browser chose it. If it is unknown here, the event's stands."""
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else ""


class AttachGameForm(forms.Form):
    game = forms.CharField(label=_("Link to a game on this site"), required=False, max_length=500)
    file = forms.FileField(label=_("Or a game file"), required=False)
    accept = forms.BooleanField(
        label=_("Use its result, if the table has none"), required=False, initial=True
    )

    def __init__(self, table: Table, *given: Any) -> None:
        super().__init__(*given)
        self.fields["seat_of_a"] = forms.TypedChoiceField(
            label=_("Who is named first in the game?"),
            choices=list(enumerate(map(str, table.players))),
            coerce=int,
        )
        self.order_fields(["game", "file", "seat_of_a"])

    def clean_game(self) -> StoredGame | None:
        words = re.findall(r"\w+", self.cleaned_data["game"], re.ASCII)
        game = StoredGame.objects.filter(public_id__in=words).first()
        if words and game is None:
            raise forms.ValidationError(_("No game on this site has that link."))
        return game

    def clean(self) -> dict[str, Any]:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["game"]):
            raise forms.ValidationError(_("Give a link or choose a file, but not both."))
        return self.cleaned_data


class RosterForm(forms.Form):
    file = forms.FileField(
        label=_("Roster file"),
        required=False,
        help_text=_("CSV or xlsx, such as the responses to a sign-up form."),
    )
    names = forms.CharField(
        label=_("Or names, one on each line"),
        required=False,
        max_length=200_000,
        help_text=_("Cells pasted from a spreadsheet work too."),
        widget=forms.Textarea({"rows": 8}),
    )

    def clean(self) -> dict[str, Any]:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["names"]):
            raise forms.ValidationError(_("Choose a file or type names, but not both."))
        return self.cleaned_data
