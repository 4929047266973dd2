"""The forms for a new game, and for a friend who brings an army to one."""

from random import Random
from typing import Any
from uuid import uuid4

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.armies.pack_choice import PackField
from replays.models import BotLevel, Pace, Visibility
from replays.selectors.challenges import Terms
from replays.services import SeatHolder
from runewars_core.engine import armies, cards
from runewars_core.engine.armies import Army
from runewars_core.engine.armies.model import SKIRMISH_POINTS, STANDARD_POINTS
from runewars_core.engine.catalogue.model import Card, Catalogue
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.setup import Settings
from runewars_core.site.web.retry_keys import FIELD

WAYS = {
    "bot": _("Against the bot"),
    "friend": _("Against a friend, by a link"),
    "alone": _("Both sides on this screen"),
    "table": _("At a real table"),
}
KINDS = {
    "introductory": _("The introductory battle: fixed armies, no set-up"),
    "skirmish": _("A skirmish of 100 points"),
    "standard": _("A standard game of 200 points"),
}
DEPTHS = {
    "photos": _("One photo a round"),
    "activation": _("Every activation"),
    "round": _("A checkpoint each round"),
    "result": _("The result only"),
}
LISTS = ("list_0", "list_1")


def _list_field(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        required=False,
        max_length=armies.MAX_CHARACTERS,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )


class NewGameForm(forms.Form):
    way = forms.ChoiceField(label=_("How will you play?"), choices=WAYS, widget=forms.RadioSelect)
    kind = forms.ChoiceField(label=_("Which game?"), choices=KINDS, widget=forms.RadioSelect)
    level = forms.TypedChoiceField(
        label=_("The bot’s level"), choices=BotLevel, required=False, empty_value=BotLevel.EASY
    )
    pace = forms.TypedChoiceField(
        label=_("Pace"),
        help_text=_("Whoever takes longer can be made to forfeit. It cannot be changed later."),
        choices=Pace,
        required=False,
        empty_value=Pace.LIVE,
    )
    name_0 = forms.CharField(label=_("Your name"), required=False, max_length=120)
    name_1 = forms.CharField(label=_("Your opponent’s name"), required=False, max_length=120)
    list_0 = _list_field(_("Your army"))
    list_1 = _list_field(_("Your opponent’s army"))
    anyway = forms.BooleanField(label=_("Play with these lists anyway"), required=False)
    deployment = forms.ChoiceField(label=_("Deployment"), required=False)
    objective = forms.ChoiceField(label=_("Objective"), required=False)
    depth = forms.ChoiceField(
        label=_("How much will you record?"),
        help_text=_("You can change this during the game."),
        choices=DEPTHS,
        required=False,
        initial="photos",
        widget=forms.RadioSelect,
    )
    advanced = forms.BooleanField(
        label=_("Add rerolls, flanking and closing in to the introductory battle"), required=False
    )
    path_previews = forms.BooleanField(
        label=_("Show paths while orders are set"),
        help_text=_("Tournament games never do, as it is a kind of measuring."),
        required=False,
        initial=True,
    )
    visibility = forms.ChoiceField(
        label=_("Who may watch?"),
        choices={
            Visibility.UNLISTED: _("Anyone with the link"),
            Visibility.PRIVATE: _("Only the players"),
            Visibility.PUBLIC: _("Everyone: list it, if the site's owner trusts you"),
        },
        required=False,
    )

    def __init__(self, *args: Any, pack: PackField, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["pack"] = pack
        self.catalogue = catalogue = pack.current.cards if pack.current else cards.catalogue()
        self.doubtful = False  # a list breaks a rule, or could not be read whole
        deployments = [card for card in catalogue.deployments.values() if not card.skirmish]
        for name, deck in ("deployment", deployments), ("objective", catalogue.objectives.values()):
            named = sorted(
                [(card.id, _marked(card)) for card in deck if not card.banned], key=lambda c: c[1]
            )
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [("", gettext("Choose during set-up")), *named]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("kind") in ("skirmish", "standard") and not self.errors:
            limit = SKIRMISH_POINTS if data["kind"] == "skirmish" else STANDARD_POINTS
            data["armies"] = tuple(self._army(name, limit) for name in LISTS)
        return data

    def _army(self, name: str, limit: int) -> Army | None:
        text = self.cleaned_data[name]
        if not text:
            if (self.cleaned_data["way"], name) == ("friend", "list_1"):
                return None  # They bring their own.
            if self.cleaned_data["way"] != "table":
                return _random_army(self, name, self.catalogue, limit)
            self.add_error(name, gettext("Enter the army that is on the table."))
            return None
        try:
            result = armies.assess(
                armies.read_list(text, self.catalogue), self.catalogue, limit=limit
            )
        except (Unreadable, ValueError) as error:
            self.add_error(name, str(error))
            return None
        if result.problems and not self.cleaned_data["anyway"]:
            self.doubtful = True
            for problem in result.problems:
                self.add_error(name, problem.text)
        return result.army

    @property
    def settings(self) -> Settings:
        data = self.cleaned_data
        return Settings(
            kind=data["kind"],
            mode="table" if data["way"] == "table" else "online",
            advanced=data["advanced"],
            deployment=data["deployment"] if data["kind"] == "standard" else "",
            objective=data["objective"] if data["kind"] != "introductory" else "",
            path_previews=data["path_previews"],
        )

    @property
    def players(self) -> tuple[SeatHolder, SeatHolder]:
        data = self.cleaned_data
        opponent = SeatHolder(data["name_1"], mine=data["way"] in ("alone", "table"))
        if data["way"] == "bot":
            opponent = SeatHolder(bot=data["level"])
        return SeatHolder(data["name_0"], mine=True), opponent


class GuestForm(forms.Form):
    name = forms.CharField(label=_("Your name"), required=False, max_length=120)
    army = _list_field(_("Your army"))

    def __init__(self, *args: Any, terms: Terms, catalogue: Catalogue, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.terms, self.catalogue = terms, catalogue

    def clean_army(self) -> Army:
        text, limit = self.cleaned_data["army"], self.terms.points or STANDARD_POINTS
        if "random" in self.data:
            return _random_army(self, "army", self.catalogue, limit)
        if not text:
            raise forms.ValidationError(gettext("Bring your own army to take this seat."))
        try:
            reading = armies.read_list(text, self.catalogue)
            result = armies.assess(reading, self.catalogue, limit=limit)
        except (Unreadable, ValueError) as error:
            raise forms.ValidationError(str(error)) from None
        # There is no second chance, so a line that was not understood is never passed over.
        unread = [problem for problem in reading.problems if problem.severity != "note"]
        if unread or not (result.legal or self.terms.any_list):
            raise forms.ValidationError([problem.text for problem in result.problems])
        return result.army


def _random_army(form: forms.Form, name: str, catalogue: Catalogue, limit: int) -> Army:
    """Seeded by the form, so that sending it twice makes one game."""
    rng = Random(f"{form.data.get(FIELD) or uuid4()} {name}")
    return armies.random_army(rng, catalogue, limit)


def _marked(card: Card) -> str:
    name = cards.display_name(card)
    return gettext("%(card)s (stand-in)") % {"card": name} if cards.stand_ins(card) else name
