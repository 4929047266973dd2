"""Form fields that take a decimal point, a decimal comma or a fraction, in any language."""

from typing import Any

from django import forms
from django.utils.formats import number_format

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.measuring.lengths import LengthUnit, read_length, read_number


class NumberField(forms.Field):
    """Optional. With a `unit`, it is a length, and is cleaned to millimetres."""

    def __init__(self, *, unit: LengthUnit | None = None, **kwargs: Any) -> None:
        self.unit = unit
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "maxlength": 20})
        super().__init__(required=False, widget=widget, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return number_format(f"{value:g}") if isinstance(value, int | float) else value

    def to_python(self, value: Any) -> float | None:
        text = str(value or "").strip().rstrip("°º")
        if not text:
            return None
        try:
            return read_length(text, self.unit) if self.unit else read_number(text)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None
