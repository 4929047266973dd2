"""A worker does not know who will read what it says, so it says it in every language."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from django.conf import settings
from django.utils import translation

T = TypeVar("T")


def in_each_language(say: Callable[[], T]) -> dict[str, T]:
    said = {}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            said[code] = say()
    return said


def in_this_language(said: Mapping[str, T]) -> T:
    return said.get(translation.get_language() or "") or said[settings.LANGUAGE_CODE]
