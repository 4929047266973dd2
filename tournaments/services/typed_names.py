"""Taking an erased name out of what people typed at an event: calls, rulings, its page."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import QuerySet

from replays.services.erase_names import ERASED
from runewars_core.site.triggers import allow_purge
from tournaments.models import Event, Extension, Result
from tournaments.models.event import PAGE_TEXTS

# A letter of a script that puts spaces between words, as Chinese and Japanese do not.
_LETTER = r"[^\W\u2e80-\U0003ffff]"


def erase_from_typed_text(event: Event, names: Collection[str]) -> None:
    typed: list[tuple[QuerySet[Any], str]] = [
        (event.calls.all(), "note"),
        (event.calls.all(), "ruling"),
        (event.penalties.all(), "reason"),
        (Extension.objects.filter(round__event=event), "reason"),
        (Result.objects.filter(table__event=event), "reason"),
        (event.history.all(), "reason"),
        (event.announcements.all(), "text"),
    ]
    _erase(event, names, [form for name in names for form in _forms(name)], typed)


def erase_from_page(event: Event, names: Collection[str]) -> None:
    """Whole names only: "Mark Hall" must not take the hall out of the directions to the venue."""
    row = Event._base_manager.filter(pk=event.pk)
    typed: list[tuple[QuerySet[Any], str]] = [(row, field) for field in PAGE_TEXTS]
    _erase(event, names, filter(None, names), [*typed, (event.awards.all(), "title")])
    event.refresh_from_db(fields=PAGE_TEXTS)


def _erase(
    event: Event,
    names: Collection[str],
    forms: Iterable[str],
    typed: list[tuple[QuerySet[Any], str]],
) -> None:
    """Another player's full name stays, though it shares a word with one of `names`."""
    if not (erased := {*map(_folded, forms)}):
        return
    others = {_folded(name) for name in event.entrants.values_list("name", flat=True)}
    kept = {name for name in others - {*map(_folded, names)} if erased & {*_words(name)}}
    longest_first = sorted(erased | kept, key=len, reverse=True)
    choices = "|".join(r"\s+".join(map(re.escape, form.split())) for form in longest_first)
    pattern = re.compile(f"(?<!{_LETTER})(?:{choices})(?!{_LETTER})")
    for rows, field in typed:
        limit = rows.model._meta.get_field(field).max_length
        for pk, text in list(rows.exclude(**{field: ""}).values_list("pk", field)):
            if (blanked := _blanked(text, pattern, kept)) != text:
                with allow_purge():
                    rows.filter(pk=pk).update(**{field: blanked[:limit]})


def _forms(name: str) -> list[str]:
    """The name, and each part that could stand for it: not an initial, nor the "de" of a name."""
    parts = [word for word in _words(name) if len(word) > 1]
    parts = [word for word in parts if name.islower() or not word.islower() or len(word) > 3]
    return [name, *parts] if name else []


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", name)


def _folded(text: str) -> str:
    """Without case or accents, and letter for letter, so that a match has the same place."""
    return re.sub(_LETTER, lambda letter: unicodedata.normalize("NFD", letter[0].lower())[0], text)


def _blanked(text: str, pattern: re.Pattern[str], kept: Collection[str]) -> str:
    blanked = unicodedata.normalize("NFC", text)
    matches = pattern.finditer(_folded(blanked))
    spans = [match.span() for match in matches if " ".join(match[0].split()) not in kept]
    for start, end in reversed(spans):
        blanked = blanked[:start] + ERASED + blanked[end:]
    return blanked if spans else text
