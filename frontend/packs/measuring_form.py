"""The form that takes what was measured on the real components."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.packs.number_fields import NumberField
from frontend.packs.scenario_forms import supplier_field
from runewars_core.engine.cards.overrides import Document
from runewars_core.engine.catalogue.model import Catalogue, TerrainCard
from runewars_core.engine.catalogue.names import DOUBTFUL
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.measuring import outlines, quantities
from runewars_core.engine.measuring.lengths import LengthUnit


class MeasuringForm(forms.Form):
    unit = forms.ChoiceField(
        label=_("I measure in"),
        choices={"mm": _("Millimetres"), "in": _("Inches")},
        initial="mm",
        widget=forms.RadioSelect,
    )
    anyway = forms.BooleanField(label=_("I have checked them: save as they are"), required=False)
    supplied_by = supplier_field()

    def __init__(self, data: Any, cards: Catalogue) -> None:
        super().__init__(data)
        self.cards = cards
        self.wanted = quantities.quantities(cards.measures)
        self.warned = False
        self.change: Document = {}
        self.length_unit: LengthUnit = "in" if data and data.get("unit") == "in" else "mm"
        known = quantities.supplied(cards.measures)
        for key, quantity in self.wanted.items():
            field = self._add(key, quantity.label, quantity.now, quantity.likely)
            if key in known:
                field.initial = round(known[key], 1)
                field.widget.attrs["data-known"] = not data
        for kind in quantities.CURVES:
            longest = self.wanted[quantities.longest_curve(cards.measures, kind)].label
            self._add(
                f"{kind}_bulge", gettext("Or the bulge of %(template)s") % {"template": longest}
            )
        for piece in cards.terrain.values():
            length, width = outlines.size_of(piece.outline)
            self._add(f"{piece.id}.length", gettext("Length"), length, outlines.LIKELY_SIDE)
            self._add(f"{piece.id}.width", gettext("Width"), width, outlines.LIKELY_SIDE)
            self.fields[f"{piece.id}.corners"] = forms.CharField(
                label=_("Or its corners, in millimetres"),
                help_text=_("A photo fills this in. Or use squared paper: 0 0; 120 10; 90 80…"),
                max_length=1500,
                required=False,
            )

    def _add(
        self, key: str, label: str, now: float = 0, likely: tuple[float, float] | None = None
    ) -> NumberField:
        field = NumberField(label=label, unit=None if key.endswith("angle") else self.length_unit)
        field.widget.attrs["data-now"] = f"{now:g}"
        if likely:
            field.widget.attrs |= {"data-least": likely[0], "data-most": likely[1]}
        self.fields[key] = field
        return field

    def readings_of(self, *measures: str) -> list[forms.BoundField]:
        return [self[key] for key, each in self.wanted.items() if each.measure in measures]

    def clean(self) -> dict[str, Any]:
        numbers = {k: v for k, v in self.cleaned_data.items() if isinstance(v, float)}
        for key in [key for key, value in numbers.items() if value <= 0]:
            self.add_error(key, gettext("It must be more than 0."))
        if self.errors:
            return self.cleaned_data
        measures = self.cards.measures
        readings = quantities.with_angles(measures, numbers)
        readings = {key: value for key, value in readings.items() if key in self.wanted}
        needed = quantities.left_out(measures, readings)
        for kind in quantities.CURVES:
            if f"{kind}_bulge" in numbers:
                needed += {quantities.longest_curve(measures, kind)} - {*readings, *needed}
        for key in needed:
            self.add_error(key, gettext("Measure this one too: the set is saved together."))
        if self.errors:
            return self.cleaned_data
        table = quantities.worked_out(measures, readings)
        warnings = quantities.unlikely(measures, readings)
        warnings = {
            key: text for key, text in warnings.items() if self.wanted[key].measure in table
        }
        terrain = dict(self._terrain(warnings))
        if warnings and not self.cleaned_data["anyway"]:
            self.warned = True
            for key, text in warnings.items():
                self.add_error(key, text)
        self.change = {key: v for key, v in (("measures", table), ("terrain", terrain)) if v}
        if not self.change and not self.errors:
            self.add_error(None, gettext("Nothing new has been measured yet."))
        return self.cleaned_data

    def _terrain(self, warnings: dict[str, str]) -> Iterator[tuple[str, Document]]:
        for piece in self.cards.terrain.values():
            field = (
                f"{piece.id}.{'corners' if self.cleaned_data[f'{piece.id}.corners'] else 'length'}"
            )
            try:
                change = self._outline(piece)
            except Unreadable as error:
                self.add_error(field, str(error))
                continue
            if change:
                least, most = outlines.LIKELY_SIDE
                for side in outlines.size_of(change["outline"]):
                    if not least <= side <= most:
                        warnings[field] = quantities.out_of_range(side, (least, most))
                yield piece.id, change

    def _outline(self, piece: TerrainCard) -> Document | None:
        length, width, corners = (
            self.cleaned_data[f"{piece.id}.{name}"] for name in ("length", "width", "corners")
        )
        mark = piece.sure.get("outline")
        if corners:
            outline, mark = outlines.read_corners(corners), None
        elif length and width:
            outline = outlines.stretched(piece.outline, (length, width))
        elif length or width:
            raise Unreadable(gettext("Give both its length and its width."))
        else:
            return None
        # A stand-in shape of the right size is still a stand-in.
        sure = {"outline": mark if mark in DOUBTFUL else None}
        return {"outline": [list(corner) for corner in outline], "sure": sure}

    def fields_by_key(self) -> dict[str, str]:
        fields = {f"measures.{each.measure}": key for key, each in self.wanted.items()}
        return fields | {f"terrain.{key}.outline": f"{key}.corners" for key in self.cards.terrain}
