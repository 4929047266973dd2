"""Translation for the engine's sentences, without depending on Django.

The engine marks text with `_` and `ngettext` as Django code does, so one extractor finds it all.
Whoever hosts the engine plugs its catalogue in with `use_translations`. Nothing translated is
ever stored in a game.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import Protocol


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...

    def get_language(self) -> str | None: ...


class _English(NullTranslations):
    def get_language(self) -> str:
        return "en"


_translations: Translations = _English()
_untranslated = ContextVar("untranslated", default=False)


def use_translations(translations: Translations) -> None:
    global _translations
    _translations = translations


@contextmanager
def untranslated() -> Iterator[None]:
    """For work whose words nobody will read: looking them up can be a tenth of it."""
    before = _untranslated.set(True)
    try:
        yield
    finally:
        _untranslated.reset(before)


def language() -> str:
    """The code of the language that `_` now gives, such as "es"."""
    return "en" if _untranslated.get() else (_translations.get_language() or "en").partition("-")[0]


def _(message: str) -> str:
    return message if _untranslated.get() else _translations.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translations.ngettext(singular, plural, number)


def gettext_noop(message: str) -> str:
    """Mark a message in a constant; pass it to `_` when it is shown."""
    return message
