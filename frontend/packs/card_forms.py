"""The form that corrects a card, for each kind of card. Abilities are not edited here."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, get_args

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from runewars_core.engine.cards import Catalogue, builtin_catalogue, display_name, faction_name
from runewars_core.engine.cards.overrides import ANY_FACTION, PART_OF, Document
from runewars_core.engine.cards.pack_limits import LARGEST_COST, LONGEST_NAME, LONGEST_SIDE
from runewars_core.engine.cards.search import KINDS, kind_of
from runewars_core.engine.cards.validation import (
    KEYWORD_TYPES,
    RUNES,
    TERRAIN_KEYWORDS,
    UNIT_KEYWORDS,
)
from runewars_core.engine.cards.wording import keyword_name
from runewars_core.engine.catalogue import model, names
from runewars_core.engine.catalogue.completeness import NEEDS, NOT_NUMBERS
from runewars_core.engine.catalogue.spanish_names import spanish_name
from runewars_core.engine.rulebook.names import word
from runewars_core.engine.value import plain_json

SPARE_ROWS = 2
DICE = get_args(model.DieColour)


class AmountField(forms.CharField):
    """A number, a rune or a sum, with the runes named in either language."""

    def __init__(self, label: str, value: model.Amount | None, *, required: bool = False) -> None:
        widget = forms.TextInput({"autocapitalize": "none", "autocomplete": "off"})
        shown = "" if value is None else re.sub("|".join(RUNES), lambda r: word(r[0]), str(value))
        super().__init__(
            label=label, initial=shown, required=required, max_length=40, widget=widget
        )

    def clean(self, value: Any) -> Any:
        runes = {word(rune): rune for rune in RUNES}
        text = super().clean(value).lower().replace(" ", "")
        text = re.sub(r"\w+", lambda name: runes.get(name[0], name[0]), text)
        return int(text) if text.isdecimal() else text or None


def _number(label: str, value: int | None, least: int = 0, **options: Any) -> forms.IntegerField:
    options = {"required": value is not None, "max_value": LARGEST_COST} | options
    return forms.IntegerField(label=label, initial=value, min_value=least, **options)


def _one(label: str, choices: Iterable[tuple[Any, str]], value: Any) -> forms.ChoiceField:
    options = [(key, capfirst(text)) for key, text in choices]
    return forms.ChoiceField(label=label, choices=options, initial=value, required=value != "")


def _some(label: str, choices: Iterable[tuple[str, str]], chosen: Iterable[str]) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label,
        choices=[(key, capfirst(text)) for key, text in choices],
        initial=list(chosen),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "chips"}),
    )


def _slots(label: str, slots: tuple[str, ...]) -> forms.Field:
    """A slot that a card has twice has two boxes."""
    seconds = [slot for index, slot in enumerate(slots) if slot in slots[:index]]
    choices = [(slot, names.slot_name(slot)) for slot in names.SLOTS]
    choices += [(f"{slot} {n}", names.slot_name(slot)) for n, slot in enumerate(seconds)]
    return _some(label, choices, [*slots, *(key for key, _name in choices[len(names.SLOTS) :])])


def _in_order(chosen: list[str], before: Iterable[str]) -> list[str]:
    """Boxes have an order of their own, which must not look like a change."""
    return list(before) if sorted(chosen) == sorted(before) else chosen


class CardForm(forms.Form):
    """Its fields are named as the card's keys are, but for rows, which `keys` ties to theirs."""

    can_ban: ClassVar = True

    def __init__(self, card: Any, cards: Catalogue, data: QueryDict | None) -> None:
        super().__init__(data)
        self.card, self.cards = card, cards
        self.section = KINDS[kind_of(card)][0]
        self.builtin = getattr(builtin_catalogue(), self.section).get(card.id)
        self.keys: dict[str, str] = {}
        self.add_facts()
        self.facts = [self[name] for name in self.fields if "-" not in name]
        if self.builtin is None:
            self.fields["name"] = forms.CharField(
                label=_("Name"), initial=card.name, max_length=LONGEST_NAME
            )
        self.fields["name_es"] = forms.CharField(
            label=_("Name in Spanish"),
            initial=spanish_name(card),
            required=False,
            max_length=LONGEST_NAME,
        )
        if self.can_ban:
            self.fields["banned"] = forms.BooleanField(
                label=_("Ban this card"), initial=card.banned, required=False
            )
        if doubts := [(part, _(names.PARTS[part])) for part in self._doubts()]:
            self.fields["agrees"] = _some(_("My printed card agrees about"), doubts, ())
            self.fields["agrees"].help_text = _("What you tick is no longer marked as doubtful.")

    def add_facts(self) -> None:
        """Add the fields of this kind of card."""

    def facts_given(self) -> Document:
        """The card's keys as the form has them. None: unknown."""
        return {field.name: self.cleaned_data[field.name] for field in self.facts}

    def _keys_of(self, part: str) -> list[str]:
        parts = PART_OF.get(self.section, {})
        return [key for key in self.card.__struct_fields__ if parts.get(key, key) == part]

    def _doubts(self) -> Iterator[str]:
        """The doubtful parts that this form shows, and that have a value to agree with."""
        shown = {name.partition("-")[0] for name in self.fields}
        marks = dict(self.card.sure)
        if "card" in marks:
            marks.setdefault("configurations", marks["card"])
        for part, mark in marks.items():
            unknown = mark == "missing" and part not in ("restrictions", "unique")
            doubtful = mark in ("single", "recalled", "assumed", "missing") and not unknown
            if doubtful and part in names.PARTS and shown & set(self._keys_of(part)):
                yield part

    def change(self) -> Document:
        """Only what the person changed or agreed with, so that others' changes stand."""
        data, before = self.cleaned_data, self._values(self.card)
        given = self.facts_given() | {key: data[key] for key in ("name", "banned") if key in data}
        agreed = {key for part in data.get("agrees", ()) for key in self._keys_of(part)}
        change = {key: new for key, new in given.items() if new != before[key] or key in agreed}
        if self.builtin:  # What is put back as it was is no longer the pack's.
            original = self._values(self.builtin)
            change |= {k: None for k in change if change[k] == original[k] and k not in agreed}
        if data["name_es"] != spanish_name(self.card):
            unchanged = self.builtin and data["name_es"] == spanish_name(self.builtin)
            change["name_es"] = None if unchanged else data["name_es"] or None
        return {self.section: {self.card.id: change}}

    def _values(self, card: model.Card) -> Document:
        values: Document = plain_json(msgspec.structs.asdict(card))
        if isinstance(card, model.UpgradeCard):
            values["faction"] = card.faction or ANY_FACTION
        return values

    def fields_by_key(self) -> dict[str, str]:
        keys = {name: name for name in self.fields} | self.keys
        return {f"{self.section}.{self.card.id}.{key}": name for key, name in keys.items()}

    def _rows(self, key: str, *columns: str) -> list[list[forms.BoundField]]:
        count = sum(name.startswith(f"{key}-") for name in self.fields) // len(columns)
        return [[self[f"{key}-{row}-{column}"] for column in columns] for row in range(count)]


class WithKeywords(CardForm):
    def add_keywords(self, known: Iterable[str]) -> None:
        choices = [("", "—")]
        for keyword in known:
            types = KEYWORD_TYPES.get(keyword, ("",))
            choices += [(f"{keyword} {t}".strip(), keyword_name(keyword, t)) for t in types]
        for row, held in enumerate((*self.card.keywords, None)):
            chosen = f"{held.keyword} {held.type}".strip() if held else ""
            self.fields[f"keywords-{row}-keyword"] = _one(_("Keyword"), choices, chosen)
            self.fields[f"keywords-{row}-keyword"].required = False
            self.fields[f"keywords-{row}-value"] = AmountField(
                _("Value"), held.value if held else None
            )

    def keyword_rows(self) -> list[list[forms.BoundField]]:
        return self._rows("keywords", "keyword", "value")

    def facts_given(self) -> Document:
        keywords: list[model.Keyword] = []
        for which, value in self.keyword_rows():
            keyword, _space, kind = self.cleaned_data[which.name].partition(" ")
            if keyword:
                self.keys[f"keywords[{len(keywords)}]"] = self.keys["keywords"] = value.name
                number = self.cleaned_data[value.name]
                keywords.append(model.Keyword(keyword, 1 if number is None else number, kind))
        return super().facts_given() | {"keywords": plain_json(keywords)}


class PlayedForm(WithKeywords):
    def add_played(self) -> None:
        self.fields["unique_name"] = forms.BooleanField(
            label=_("Unique: an army may have only one"),
            initial=bool(self.card.unique_name),
            required=False,
        )
        self.add_keywords(UNIT_KEYWORDS)
        for need in self._needs():
            label = str(capfirst(_(NEEDS.get(need, need))))
            self.fields[f"values-{need}"] = AmountField(label, self.card.values.get(need))
            self.keys[f"values.{need}"] = f"values-{need}"

    def _needs(self) -> list[str]:
        wanted = dict.fromkeys((*self.card.needs, *self.card.values))
        return [need for need in wanted if need not in NOT_NUMBERS]

    def value_fields(self) -> list[forms.BoundField]:
        return [self[f"values-{need}"] for need in self._needs()]

    def facts_given(self) -> Document:
        given = super().facts_given()
        hero = self.card.unique_name or (self.builtin and self.builtin.unique_name)
        given["unique_name"] = (hero or self.card.name) if given["unique_name"] else ""
        values = {need: self.cleaned_data[f"values-{need}"] for need in self._needs()}
        return given | {"values": _table(values, self.card.values)}


def _table(given: Document, before: Document) -> Document:
    """A table merges, so a value that has been emptied must be taken out by name."""
    return {key: value for key, value in given.items() if value is not None or key in before}


class UnitForm(PlayedForm):
    card: model.UnitCard

    def add_facts(self) -> None:
        card = self.card
        self.fields |= {
            "defense": AmountField(_("Defense"), card.defense, required=True),
            "wound_threshold": _number(_("Wound threshold"), card.wound_threshold, 1),
            "figures_per_tray": forms.TypedChoiceField(
                label=_("Figures on a tray"),
                choices=[(number, number) for number in (1, 2, 4)],
                initial=card.figures_per_tray,
                coerce=int,
            ),
            "type": _one(_("Unit type"), _types(), card.type),
            "faction": _one(_("Faction"), _factions(), card.faction),
        }
        self.add_played()
        missing = [
            kind for kind in ("melee", "ranged") if kind not in [a.kind for a in card.attacks]
        ]
        self.attacks: list[tuple[Any, Document]] = [(a.kind, a.dice) for a in card.attacks]
        self.attacks += [(kind, {}) for kind in missing]
        for row, (_kind, dice) in enumerate(self.attacks):
            for colour in DICE:
                label = str(capfirst(word(colour)))
                self.fields[f"attacks-{row}-{colour}"] = AmountField(label, dice.get(colour))
        for row, size in enumerate((*card.configurations, *[None] * SPARE_ROWS)):
            for column, label, most in (
                ("width", _("Trays wide"), LONGEST_SIDE),
                ("ranks", _("Ranks"), LONGEST_SIDE),
                ("cost", _("Cost"), LARGEST_COST),
            ):
                self.fields[f"configurations-{row}-{column}"] = _number(
                    label, getattr(size, column, None), 1, required=False, max_value=most
                )
            self.fields[f"configurations-{row}-slots"] = _slots(
                _("Upgrade slots"), size.slots if size else ()
            )

    def attack_rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        rows = self._rows("attacks", *DICE)
        return [(word(kind), row) for (kind, _dice), row in zip(self.attacks, rows, strict=True)]

    def size_rows(self) -> list[list[forms.BoundField]]:
        return self._rows("configurations", "width", "ranks", "cost", "slots")

    def clean(self) -> None:
        for *numbers, _boxes in self.size_rows():
            empty = [f.name for f in numbers if self.cleaned_data.get(f.name, 0) is None]
            for name in empty if len(empty) < len(numbers) else ():
                self.add_error(name, _("Give all three numbers of a size, or none."))

    def facts_given(self) -> Document:
        data = self.cleaned_data
        attacks: list[model.Profile] = []
        for row, (kind, _dice) in enumerate(self.attacks):
            fields = {colour: f"attacks-{row}-{colour}" for colour in DICE}
            if dice := {colour: data[name] for colour, name in fields.items() if data[name]}:
                self.keys |= {f"attacks[{len(attacks)}].dice.{c}": n for c, n in fields.items()}
                attacks.append(model.Profile(kind, dice))
        sizes: list[model.Configuration] = []
        for row, (width, ranks, cost, slots) in enumerate(self.size_rows()):
            if data[width.name]:
                before = self.card.configurations[row : row + 1]
                chosen = [slot.split()[0] for slot in data[slots.name]]
                chosen = _in_order(chosen, before[0].slots if before else ())
                self.keys[f"configurations[{len(sizes)}]"] = cost.name
                numbers = (data[field.name] for field in (width, ranks, cost))
                sizes.append(model.Configuration(*numbers, slots=tuple(chosen)))  # type: ignore[misc]
        self.keys["configurations"] = "configurations-0-width"
        given = {"attacks": plain_json(attacks), "configurations": plain_json(sizes)}
        return super().facts_given() | given


class UpgradeForm(PlayedForm):
    card: model.UpgradeCard

    def add_facts(self) -> None:
        card = self.card
        units = sorted(
            ((c.id, display_name(c)) for c in self.cards.units.values()), key=lambda u: u[1]
        )
        factions = [(ANY_FACTION, _("Any faction")), *_factions()]
        self.fields |= {
            "cost": _number(_("Cost"), card.cost),
            "faction": _one(_("Faction"), factions, card.faction or ANY_FACTION),
            "slots": _slots(_("Upgrade slot"), card.slots),
            "unit_types": _some(_("Only for these types"), _types(), card.unit_types),
            "units": _some(_("Only for these units"), units, card.units),
        }
        self.add_played()
        if card.figure:
            self.fields["figure-defense"] = AmountField(
                _("Its figure's defense"), card.figure.defense
            )
            self.fields["figure-wound_threshold"] = _number(
                _("Its figure's wound threshold"), card.figure.wound_threshold, 1
            )
            self.keys |= {f"figure.{key}": f"figure-{key}" for key in _FIGURE}

    def value_fields(self) -> list[forms.BoundField]:
        figure = [self[f"figure-{key}"] for key in _FIGURE] if self.card.figure else []
        return [*figure, *super().value_fields()]

    def facts_given(self) -> Document:
        given = super().facts_given()
        given["slots"] = [slot.split()[0] for slot in given["slots"]]
        for key in ("slots", "unit_types", "units"):
            given[key] = _in_order(given[key], getattr(self.card, key))
        if self.card.figure:
            before = plain_json(self.card.figure)
            stats = {key: self.cleaned_data[f"figure-{key}"] for key in _FIGURE}
            given["figure"] = before | _table(stats, before)
        return given


class TerrainForm(WithKeywords):
    def add_facts(self) -> None:
        self.fields["capacity"] = _number(_("Capacity"), self.card.capacity)
        self.add_keywords(TERRAIN_KEYWORDS)


class DeploymentForm(CardForm):
    def add_facts(self) -> None:
        self.fields["defensive"] = _number(_("Defensive terrain"), self.card.defensive)
        self.fields["dangerous"] = _number(_("Dangerous terrain"), self.card.dangerous)


class ObjectiveForm(CardForm):
    def add_facts(self) -> None:
        self.fields["value"] = _number(_("Points for each token"), self.card.value)


class MoraleForm(CardForm):
    can_ban = False

    def add_facts(self) -> None:
        types = [(kind, word(kind)) for kind in get_args(model.MoraleType)]
        self.fields["type"] = _one(_("Kind"), types, self.card.type)
        self.fields["icons"] = _number(_("Morale icons"), self.card.icons)
        self.fields["copies"] = _number(
            _("Copies in the deck"), self.card.copies, help_text=_("With 0 it is left out.")
        )


class ConditionForm(CardForm):
    can_ban = False


def _types() -> list[tuple[str, str]]:
    return [(kind, names.type_name(kind)) for kind in names.UNIT_TYPES]


def _factions() -> list[tuple[str, str]]:
    return [(faction, faction_name(faction)) for faction in names.FACTIONS]


_FIGURE = ("defense", "wound_threshold")
FORMS: dict[str, type[CardForm]] = {
    "unit": UnitForm,
    "upgrade": UpgradeForm,
    "condition": ConditionForm,
    "morale": MoraleForm,
    "terrain": TerrainForm,
    "deployment": DeploymentForm,
    "objective": ObjectiveForm,
}
