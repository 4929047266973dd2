"""Reading a number or a length as a person types it."""

import re
import unicodedata
from typing import Literal

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _

LengthUnit = Literal["mm", "in"]
MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": 25.4, '"': 25.4, "″": 25.4, "”": 25.4}

_DECIMAL = re.compile(r"-?(\d{1,6}([.,]\d{0,15})?|[.,]\d{1,15})")
_FRACTION = re.compile(r"(?:(\d{1,4})[ -]+)?(\d{1,3})[/⁄]([1-9]\d{0,2})")


def read_number(text: str) -> float:
    """With a decimal point or comma, or a fraction.

    >>> [read_number(text) for text in ("63,5", "2 1/2", "2½")]
    [63.5, 2.5, 2.5]
    """
    spaced = re.sub("(?=[¼-¾⅐-⅞])", " ", text.replace("−", "-"))
    text = unicodedata.normalize("NFKC", spaced).strip()
    if _DECIMAL.fullmatch(text):
        return float(text.replace(",", "."))
    if fraction := _FRACTION.fullmatch(text):
        whole, above, below = map(int, fraction.groups("0"))
        return whole + above / below
    raise Unreadable(_("Enter a number, such as 63.5 or 2 1/2."))


def read_length(text: str, unit: LengthUnit) -> float:
    """Millimetres. A unit typed after the number counts before `unit`.

    >>> read_length("2,5", "in"), read_length("6.35 cm", "in")
    (63.5, 63.5)
    """
    text = text.strip().lower()
    typed = next((name for name in MILLIMETRES if text.endswith(name)), "")
    return read_number(text.removesuffix(typed)) * MILLIMETRES[typed or unit]
