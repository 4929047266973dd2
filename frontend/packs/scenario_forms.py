"""The forms that draw a deployment and compose an objective."""

from collections.abc import Iterator
from typing import Any, ClassVar

import msgspec
from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.packs.number_fields import NumberField
from runewars_core.engine.cards import scenario_checks
from runewars_core.engine.cards.overrides import PART_OF, Document
from runewars_core.engine.cards.wording import SCORING
from runewars_core.engine.catalogue.model import (
    CARD_SECTIONS,
    Card,
    Catalogue,
    DeploymentCard,
    ObjectiveCard,
    Zone,
)
from runewars_core.engine.catalogue.names import PARTS, plain
from runewars_core.engine.catalogue.spanish_names import spanish_name

COLOURS = ("red", "blue")
ANCHORS = {
    "left": _("From that player's left"),
    "right": _("From that player's right"),
    "centre": _("In the middle"),
    "ends": _("The same distance from both ends"),
}
ZONE_NUMBERS = {
    "offset": _("In from the side"),
    "width": _("Width"),
    "gap": _("Out from their edge"),
    "depth": _("Depth"),
}


def supplier_field() -> forms.CharField:
    return forms.CharField(
        label=_("Supplied by"),
        help_text=_("Shown to anyone who can see the pack. If empty, your own name."),
        max_length=80,
        required=False,
    )


class ScenarioForm(forms.Form):
    """For a card of the pack, or for a new one if `card` is None."""

    section: ClassVar[str]
    parts: ClassVar[tuple[str, ...]]  # those that can be confirmed here

    name = forms.CharField(label=_("Name"), max_length=80)
    confirmed = forms.MultipleChoiceField(
        label=_("My printed card agrees about"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    supplied_by = supplier_field()

    def __init__(self, data: Any, cards: Catalogue, card: Card | None) -> None:
        self.cards, self.card = cards, card
        super().__init__(data, initial=self.starting_values())
        doubted = [p for p in self.parts if card and card.sure.get(p) in ("assumed", "recalled")]
        self.fields["confirmed"].choices = [  # type: ignore[attr-defined]
            (part, gettext(PARTS[part])) for part in doubted
        ]

    def starting_values(self) -> dict[str, Any]:
        return msgspec.structs.asdict(self.card) if self.card else {}

    def card_values(self) -> Document:
        raise NotImplementedError

    def clean_name(self) -> str:
        """An event names its cards, so two of a kind must not share a name."""
        name = " ".join(self.cleaned_data["name"].split())
        others = [c for c in getattr(self.cards, self.section).values() if c is not self.card]
        taken = {plain(each) for card in others for each in (card.name, spanish_name(card))}
        if plain(name) in taken and not (self.card and self.card.name == name):
            raise forms.ValidationError(gettext("Another card of this kind has that name."))
        return name

    @property
    def card_id(self) -> str:
        if self.card:
            return self.card.id
        taken = {"new", *(key for name in CARD_SECTIONS for key in getattr(self.cards, name))}
        stem = slugify(self.cleaned_data["name"].replace("_", " "))[:60].strip("-") or "card"
        ids = (stem if number == 1 else f"{stem}-{number}" for number in range(1, len(taken) + 2))
        return next(key for key in ids if key not in taken)

    def change(self) -> Document:
        """Only what differs or is confirmed, so that no other stand-in passes for a fact."""
        values = {"name": self.cleaned_data["name"], **self.card_values()}
        if self.card:
            old = msgspec.to_builtins(self.card)
            new = msgspec.to_builtins(msgspec.convert(old | values, type(self.card)))
            part = {key: PART_OF[self.section].get(key, key) for key in values}
            supplied = {part[key] for key in values if new.get(key) != old.get(key)}
            supplied.update(self.cleaned_data["confirmed"])
            values = {key: value for key, value in values.items() if part[key] in supplied}
        return {self.section: {self.card_id: values}}

    def fields_by_key(self) -> dict[str, str]:
        return {f"{self.section}.{self.card_id}.{name}": name for name in self.fields}


class DeploymentForm(ScenarioForm):
    section = "deployments"
    parts = ("zones", "terrain")
    card: DeploymentCard | None

    defensive = forms.IntegerField(label=_("Defensive terrain"), min_value=0, max_value=20)
    dangerous = forms.IntegerField(label=_("Dangerous terrain"), min_value=0, max_value=20)
    same = forms.BooleanField(label=_("Blue is the same as red, from its own side"), required=False)
    # These two only carry the mistakes of a whole side.
    red = forms.Field(required=False)
    blue = forms.Field(required=False)

    def __init__(self, data: Any, cards: Catalogue, card: Card | None) -> None:
        super().__init__(data, cards, card)
        self.zones: dict[str, dict[str, Document]] = {}  # by colour, then by row
        for row in (row for colour in COLOURS for row in _rows(colour)):
            anchor = forms.ChoiceField(label=_("Where it lies"), choices=ANCHORS, required=False)
            self.fields[f"{row}-anchor"] = anchor
            self.fields |= {f"{row}-{k}": NumberField(label=v) for k, v in ZONE_NUMBERS.items()}

    def starting_values(self) -> dict[str, Any]:
        card = self.card
        if card is None:
            return {"same": True, "defensive": 1, "dangerous": 1}
        values = super().starting_values() | {"same": card.red == card.blue}
        for colour in COLOURS if card.red != card.blue else ("red",):
            for row, zone in zip(_rows(colour), getattr(card, colour) or (), strict=False):
                values |= {f"{row}-{key}": value for key, value in _typed(zone).items()}
        return values

    def sides(self) -> Iterator[dict[str, Any]]:
        """For the template."""
        for colour in COLOURS:
            rows = [
                (row, [self[f"{row}-{key}"] for key in ("anchor", *ZONE_NUMBERS)])
                for row in _rows(colour)
            ]
            yield {"colour": colour, "rows": rows, "errors": self[colour].errors}

    def clean(self) -> dict[str, Any]:
        for colour in ("red",) if self.cleaned_data.get("same") else COLOURS:
            zones = {row: self._zone(row) for row in _rows(colour)}
            self.zones[colour] = {row: zone for row, zone in zones.items() if zone}
            if not self.zones[colour]:
                self.add_error(colour, gettext("Draw at least one zone."))
        self.zones.setdefault("blue", self.zones["red"])
        return self.cleaned_data

    def _zone(self, row: str) -> Document | None:
        typed = {key: self.cleaned_data.get(f"{row}-{key}") for key in ZONE_NUMBERS}
        anchor: Any = self.cleaned_data.get(f"{row}-anchor") or "left"
        if all(value is None for value in typed.values()):
            return None
        for key in ("depth",) if anchor == "ends" else ("width", "depth"):
            if typed[key] is None and f"{row}-{key}" not in self.errors:
                self.add_error(f"{row}-{key}", forms.Field.default_error_messages["required"])
        offset, width, gap, depth = (typed[key] or 0.0 for key in ZONE_NUMBERS)
        zone = Zone(depth, inset=offset, gap=gap)
        if anchor != "ends":
            zone = Zone(depth, anchor, width, offset=0.0 if anchor == "centre" else offset, gap=gap)
        usual = msgspec.structs.asdict(Zone(-1))
        return {
            k: v for k, v in msgspec.structs.asdict(zone).items() if v != usual[k] or k == "depth"
        }

    def card_values(self) -> Document:
        counts = {key: self.cleaned_data[key] for key in ("defensive", "dangerous")}
        return counts | {colour: list(self.zones[colour].values()) for colour in COLOURS}

    def fields_by_key(self) -> dict[str, str]:
        fields, card = super().fields_by_key(), f"deployments.{self.card_id}"
        for colour in COLOURS:
            for index, row in enumerate(self.zones[colour]):
                fields[f"{card}.{colour}[{index}]"] = f"{row}-anchor"
        if self.cleaned_data["same"]:
            fields[f"{card}.blue"] = "red"
        return fields


def _rows(colour: str) -> list[str]:
    return [f"{colour}-{number}" for number in range(1, scenario_checks.MOST_ZONES + 1)]


def _typed(zone: Zone) -> dict[str, Any]:
    values = msgspec.structs.asdict(zone)
    return values | {"anchor": "ends", "offset": zone.inset} if zone.width is None else values


def _ways_to_score() -> list[tuple[str, str]]:
    by_hand = gettext("By hand: after each round, the players say what they scored.")
    played = [(key, gettext(text)) for key, text in SCORING.items() if key != "by-hand"]
    return [("by-hand", by_hand), *played, ("none", gettext("Nothing is scored."))]


class ObjectiveForm(ScenarioForm):
    section = "objectives"
    parts = ("rule", "value")
    card: ObjectiveCard | None

    value = forms.IntegerField(
        label=_("Points for each token"), min_value=0, max_value=scenario_checks.HIGHEST_VALUE
    )
    text = forms.CharField(
        label=_("Its text"),
        help_text=_("In your own words. The players see it during the game."),
        max_length=scenario_checks.LONGEST_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    scoring = forms.ChoiceField(
        label=_("How is it scored?"), choices=_ways_to_score, widget=forms.RadioSelect
    )
    placing = forms.ChoiceField(
        label=_("Where do tokens start?"),
        required=False,
        choices={
            "none": _("There are none on the table"),
            "enemy-half": _("In the enemy's half"),
            "near-enemy-zone": _("At range 1-2 of the enemy's zone"),
            "own-zone": _("In the player's own zone"),
            "own-unit": _("On the player's own units"),
        },
    )
    tokens = forms.IntegerField(
        label=_("Tokens for each player"),
        min_value=0,
        max_value=scenario_checks.MOST_TOKENS,
        required=False,
    )
    carried = forms.BooleanField(
        label=_("A unit picks up a token that it overlaps, and drops it when destroyed."),
        required=False,
    )
    holds_energy = forms.BooleanField(
        label=_("Energy is recast only by units that carry tokens, as a skill."), required=False
    )

    def starting_values(self) -> dict[str, Any]:
        values = super().starting_values()
        return values | {"scoring": values.get("scoring") or "by-hand"}

    def clean_text(self) -> str:
        return "\n".join(" ".join(line.split()) for line in self.cleaned_data["text"].splitlines())

    def card_values(self) -> Document:
        data = self.cleaned_data
        placing = data["placing"] or "none"
        return {
            **{key: data[key] for key in ("value", "text", "scoring", "carried", "holds_energy")},
            "placing": placing,
            "tokens": 0 if placing == "none" else data["tokens"] or 0,
        }
