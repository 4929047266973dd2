from collections.abc import Iterable
from typing import Any, get_args

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from replays.models import BotLevel, Pace, Visibility
from replays.models.game import LONGEST_DELAY
from replays.rendering import FORMS
from runewars_core.engine.cards import catalogue, display_name, faction_name
from runewars_core.engine.catalogue.model import Card, Faction

ANY = ("", pgettext_lazy("search", "Any"))
SEEN_BY = [
    (Visibility.PRIVATE, _("Private: only its players and their event's staff")),
    (Visibility.UNLISTED, _("Unlisted: anyone who has the link")),
    (Visibility.PUBLIC, _("Public: anyone, and it is listed if the site's owner trusts you")),
]


def _named(cards: Iterable[Card]) -> list[tuple[str, str]]:
    return sorted(((card.id, display_name(card)) for card in cards), key=lambda pair: pair[1])


def _factions() -> list[Any]:
    return [ANY, *((faction, faction_name(faction)) for faction in get_args(Faction))]


def _units() -> list[Any]:
    units = catalogue().units.values()
    return [
        ANY,
        *(
            (faction_name(faction), _named(card for card in units if card.faction == faction))
            for faction in get_args(Faction)
        ),
    ]


def _scenarios() -> list[Any]:
    cards = catalogue()
    return [
        ANY,
        (_("Deployments"), _named(cards.deployments.values())),
        (_("Objectives"), _named(cards.objectives.values())),
    ]


def _visibility() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Who can see it"),
        choices=SEEN_BY,
        initial=Visibility.UNLISTED,
        widget=forms.RadioSelect,
        help_text=_("Its pictures and files follow this too."),
    )


class SearchForm(forms.Form):
    player = forms.CharField(label=_("Player"), required=False, max_length=120)
    faction = forms.ChoiceField(label=_("Faction"), required=False, choices=_factions)
    unit = forms.ChoiceField(label=_("Unit"), required=False, choices=_units)
    scenario = forms.ChoiceField(label=_("Scenario"), required=False, choices=_scenarios)
    event = forms.CharField(label=_("Event"), required=False, max_length=200)
    status = forms.ChoiceField(
        label=pgettext_lazy("game", "State"),
        required=False,
        choices=[
            ANY,
            ("live", _("Being played")),
            ("finished", pgettext_lazy("game", "Finished")),
            ("verified", _("Verified")),
        ],
    )


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Game file"),
        help_text=_("A .jsonl file, from this site, another one or the command line."),
    )
    title = forms.CharField(
        label=_("Title"), required=False, max_length=120, help_text=_("By default, the file's own.")
    )
    visibility = _visibility()


class SettingsForm(forms.Form):
    title = forms.CharField(label=_("Title"), required=False, max_length=120)
    name_0 = forms.CharField(required=False, max_length=120)
    name_1 = forms.CharField(required=False, max_length=120)
    visibility = _visibility()
    spectator_delay = forms.IntegerField(
        label=_("Seconds that spectators lag behind"),
        min_value=0,
        max_value=LONGEST_DELAY,
        help_text=_("So that nobody who watches can advise a player. It ends with the game."),
    )
    hidden = forms.BooleanField(
        label=_("Hide it from everyone but the site's owner"), required=False
    )


class BranchForm(forms.Form):
    at = forms.TypedChoiceField(label=_("Play on from"), coerce=int)
    opponent = forms.ChoiceField(
        label=_("Opponent"),
        initial="bot",
        widget=forms.RadioSelect,
        choices=[
            ("bot", _("The bot")),
            ("friend", _("A friend, by a link")),
            ("alone", _("Nobody: I play both sides")),
        ],
    )
    level = forms.TypedChoiceField(
        label=_("The bot’s level"), choices=BotLevel, required=False, empty_value=BotLevel.EASY
    )
    pace = forms.TypedChoiceField(
        label=_("Pace"), choices=Pace, required=False, empty_value=Pace.LIVE
    )
    seat = forms.TypedChoiceField(label=_("Your side"), coerce=int, widget=forms.RadioSelect)


class RenderForm(forms.Form):
    form = forms.ChoiceField(choices=[(name, kind.label) for name, kind in FORMS.items()])
    at = forms.IntegerField(required=False, min_value=0)
    start = forms.IntegerField(required=False, min_value=0)
    end = forms.IntegerField(required=False, min_value=0)
    width = forms.IntegerField(required=False, min_value=320, max_value=3840)
    flipped = forms.BooleanField(required=False)


class JoinForm(forms.Form):
    name = forms.CharField(label=_("Your name"), required=False, max_length=120)
