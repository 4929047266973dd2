"""An event's settings, a short form for each topic. `changes()` is what the service takes."""

from typing import TYPE_CHECKING, Any, ClassVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.armies.pack_choice import PackField
from frontend.events.forms import date_input, kind_field, zone_choices
from runewars_core.engine.cards import display_name
from runewars_core.packs.selectors import Visitor
from tournaments import selectors
from tournaments.models import Event
from tournaments.rules import TIEBREAKS
from tournaments.rules.event_types import EVENT_TYPES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _amount(label: "StrOrPromise", initial: int | None, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=initial, min_value=0, **options)


class Section(forms.Form):
    """`names` are the event's fields on this page. A declared field replaces the model's."""

    title: ClassVar["StrOrPromise"]
    names: ClassVar[tuple[str, ...]] = ()

    def __init__(self, event: Event, data: QueryDict | None, user: Visitor = None) -> None:
        super().__init__(data, initial={name: getattr(event, name) for name in self.names})
        self.event, self.user = event, user
        self.fields = {**forms.fields_for_model(Event, self.names), **self.fields}
        self.prepare()

    def prepare(self) -> None:
        """Add what depends on the event."""

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.names}


class Basics(Section):
    title = _("The event")
    names = ("name", "date", "time_zone", "venue")
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices)

    def prepare(self) -> None:
        self.fields["date"].widget = date_input()


class PublicPage(Section):
    title = _("Its page")
    names = ("description", "schedule", "venue_details", "house_rules")

    def changes(self) -> dict[str, Any]:
        return {name: text.replace("\r\n", "\n") for name, text in super().changes().items()}

    def prepare(self) -> None:
        hints = {
            "description": gettext(
                "Anyone with the event's address can read all of this. Markdown works: **bold**, "
                "# headings, - lists, tables and [links](https://example.org). A picture becomes "
                "a link."
            ),
            "venue_details": gettext("The address, parking, food and access."),
            "house_rules": gettext("Your own rules: painting, proxies, prizes, fees."),
        }
        for name, field in self.fields.items():
            field.widget.attrs["rows"] = 6
            field.help_text = hints.get(name, "")


class Structure(Section):
    title = _("Rounds and cut")
    names = ("kind", "swiss_rounds", "cut_size", "separate_clubs")
    kind = kind_field()

    def prepare(self) -> None:
        players = selectors.entrants_to_pair(self.event).count()
        plan = EVENT_TYPES[self.event.kind].suggest(players)
        self.fields["swiss_rounds"].help_text = gettext(
            "Leave it empty to follow the turnout: %(rounds)s for %(players)s players. "
            "The suggestion comes from a sister game and is not official."
        ) % {"rounds": plan.rounds, "players": players}
        self.fields["cut_size"].help_text = gettext("Only for a type of event that has a cut.")


class League(Section):
    title = _("League")
    names = (
        *("league_format", "pools", "swiss_rounds", "round_days", "overdue"),
        *("cut_size", "third_place", "pace", "spectator_delay", "kind"),
    )
    kind = kind_field()

    def prepare(self) -> None:
        texts = {
            "pools": (None, gettext("Not for Swiss, which is one field.")),
            "swiss_rounds": (
                gettext("Swiss rounds"),
                gettext("Only for Swiss. Empty: by the turnout."),
            ),
            "round_days": (None, gettext("Rounds that are published keep their dates.")),
            "overdue": (None, gettext("One that is begun or reported always waits for you.")),
            "cut_size": (gettext("Players in the play-off"), gettext("Empty: no play-off.")),
        }
        for name, (label, help_text) in texts.items():
            self.fields[name].label = label or self.fields[name].label
            self.fields[name].help_text = help_text
        if selectors.published_rounds(self.event).exists():
            for name in ("league_format", "pools", "kind"):
                self.fields[name].disabled = True
            self.fields["kind"].widget = forms.HiddenInput()


class Registration(Section):
    title = _("Sign-up and lists")
    names = (
        *("registration_open", "public_sign_up", "player_cap", "requires_check_in", "points_limit"),
        *("list_deadline", "lists_to_opponents", "lists_shown"),
        *("desk_confirms_names", "player_reports"),
    )

    def prepare(self) -> None:
        self.fields["public_sign_up"].help_text = gettext("Otherwise they need the sign-up link.")
        self.fields["player_cap"].help_text = gettext("Anyone past it joins the waiting list.")
        deadline = self.fields["list_deadline"]
        deadline.widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        deadline.help_text = gettext("With no deadline, lists lock when round 1 is published.")
        if self.event.is_league:
            deadline.help_text = gettext("A list also locks when its player first plays it.")


class RulePack(Section):
    title = _("Rule pack")
    template_name = "events/parts/pack_form.html"

    def prepare(self) -> None:
        self.fields["pack"] = PackField(self.user, self.event.pack)

    def changes(self) -> dict[str, Any]:
        return {"pack": self.cleaned_data["pack"]}


class Clock(Section):
    title = _("Clock")
    names = (
        *("round_minutes", "elimination_minutes", "final_minutes", "warning_minutes"),
        *("no_show_minutes", "spectator_delay"),
    )
    warning_minutes = forms.RegexField(
        r"^[0-9,; ]*$",
        label=_("Warnings, in minutes before the end"),
        required=False,
        max_length=60,
    )

    def prepare(self) -> None:
        self.initial["warning_minutes"] = ", ".join(map(str, self.event.warning_minutes))
        self.fields["round_minutes"].help_text = gettext(
            "For rounds not yet published. Add time to the current one at the desk."
        )

    def clean_warning_minutes(self) -> list[int]:
        typed = self.cleaned_data["warning_minutes"]
        return [int(number) for number in typed.replace(",", " ").replace(";", " ").split()]


class Scenarios(Section):
    title = _("Scenarios")

    def prepare(self) -> None:
        cards = self.event.cards
        deployments = {
            c.name: display_name(c) for c in cards.deployments.values() if not c.skirmish
        }
        objectives = {card.name: display_name(card) for card in cards.objectives.values()}
        for pool, label, known in (
            ("deployments", gettext("Deployments to draw from"), deployments),
            ("objectives", gettext("Objectives to draw from"), objectives),
        ):
            chosen = getattr(self.event, pool)
            self.fields[pool] = forms.MultipleChoiceField(
                label=label,
                choices={**{name: name for name in chosen}, **known}.items(),
                initial=chosen,
                required=False,
                widget=forms.CheckboxSelectMultiple({"class": "pool"}),
            )
            self.fields[f"other_{pool}"] = forms.CharField(
                label=gettext("Other cards, by name, with commas between"), required=False
            )
        for index, name in enumerate(self.event.objectives):
            self.fields[f"token_{index}"] = _amount(
                gettext("%(card)s: points for each token") % {"card": objectives.get(name, name)},
                self.event.token_values.get(name),
                required=False,
                max_value=1000,
                help_text=gettext("As printed on the card."),
            )

    def changes(self) -> dict[str, Any]:
        given = self.cleaned_data
        changes: dict[str, Any] = {
            pool: [*given[pool], *filter(str.strip, given[f"other_{pool}"].split(","))]
            for pool in ("deployments", "objectives")
        }
        typed = {name: given[f"token_{n}"] for n, name in enumerate(self.event.objectives)}
        values = {**self.event.token_values, **typed}
        return {**changes, "token_values": {k: v for k, v in values.items() if v is not None}}


class Points(Section):
    title = _("Scoring")
    template_name = "events/parts/scoring_form.html"
    # Each number of a scoring file, by its path there.
    NUMBERS = {
        "bye.points": _("Points for a bye"),
        "bye.margin": _("Margin for a bye"),
        "concession.loser_points": _("Points for conceding"),
        "concession.least_margin": _("Least margin after a concession"),
        "no_show.points": _("Points when the opponent does not come"),
        "no_show.margin": _("Margin when the opponent does not come"),
        "no_show.loser_points": _("Points for not coming"),
        "absent_points": _("Points for a missed round"),
        "margin_cap": _("Highest margin of victory"),
        "draw_points": _("Points for a draw"),
    }
    COLUMNS = {
        "from": _("Margin from"),
        "winner": _("Winner's points"),
        "loser": _("Loser's points"),
    }

    def prepare(self) -> None:
        scoring = self.event.scoring_rules.as_dict()
        self.bands = range(len(scoring["bands"]) + 2)
        bands: list[dict[str, int]] = [*scoring["bands"], {}, {}]
        for index, band in enumerate(bands):
            for column, label in self.COLUMNS.items():
                field = _amount(label, band.get(column), required=False)
                field.widget.attrs["aria-label"] = f"{label} ({index + 1})"
                self.fields[f"{column}_{index}"] = field
        self.numbers = dict(self.NUMBERS)
        if "draw_points" not in scoring:  # Only an event that was imported with draws has them.
            del self.numbers["draw_points"]
        for path, label in self.numbers.items():
            group, _dot, name = path.rpartition(".")
            as_bye = path in ("no_show.points", "no_show.margin")
            self.fields[path] = _amount(
                label,
                (scoring[group] if group else scoring).get(name),
                required=not as_bye,
                help_text=gettext("Empty: as for a bye.") if as_bye else "",
            )
        self.tiebreaks = range(min(len(scoring["tiebreaks"]) + 2, len(TIEBREAKS)))
        for index, key in zip(self.tiebreaks, [*scoring["tiebreaks"], "", ""], strict=False):
            self.fields[f"tiebreak_{index}"] = forms.ChoiceField(
                label=gettext("Tiebreak %(number)s") % {"number": index + 1},
                choices=[("", "—"), *((each.key, each.label) for each in TIEBREAKS.values())],
                initial=key,
                required=False,
            )

    def band_rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{column}_{index}"] for column in self.COLUMNS] for index in self.bands]

    def field_groups(self) -> list[list[forms.BoundField]]:
        return [
            [self[name] for name in self.numbers],
            [self[f"tiebreak_{n}"] for n in self.tiebreaks],
        ]

    def changes(self) -> dict[str, Any]:
        given = self.cleaned_data
        rows = [{name: given[f"{name}_{n}"] for name in self.COLUMNS} for n in self.bands]
        bands = [row for row in rows if set(row.values()) != {None}]
        if any(None in band.values() for band in bands):
            raise forms.ValidationError(gettext("Give all three numbers of a band, or none."))
        scoring: dict[str, Any] = {
            "bands": sorted(bands, key=lambda band: band["from"]),
            "tiebreaks": [key for n in self.tiebreaks if (key := given[f"tiebreak_{n}"])],
        }
        for path in self.numbers:
            group, _dot, name = path.rpartition(".")
            (scoring.setdefault(group, {}) if group else scoring)[name] = given[path]
        return {"scoring": scoring}


SECTIONS: dict[str, type[Section]] = {
    "event": Basics,
    "page": PublicPage,
    "structure": Structure,
    "registration": Registration,
    "scoring": Points,
    "scenarios": Scenarios,
    "pack": RulePack,
    "clock": Clock,
}
LEAGUE_SECTIONS: dict[str, type[Section]] = {
    **{name: section for name, section in SECTIONS.items() if section is not Clock},
    "structure": League,
}
TITLES = {name: section.title for name, section in SECTIONS.items()}
