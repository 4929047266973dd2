"""A rule pack as a document: changing it, checking it, and reading and writing its file.

A pack is an override file with a name. It is laid over the built-in cards, never over a site's
override file, so that it means the same on every site.
"""

import re
from itertools import count
from pathlib import PurePath
from typing import Any

import msgspec
import tomli_w

from runewars_core.engine.cards.credits import credited
from runewars_core.engine.cards.overrides import (
    Document,
    apply_document,
    read_document,
    split_heading,
)
from runewars_core.engine.cards.pack_limits import LONGEST_NAME, card_limits, document_limits
from runewars_core.engine.cards.search import KINDS, kind_of
from runewars_core.engine.catalogue.builtin import builtin_catalogue
from runewars_core.engine.catalogue.model import CARD_SECTIONS, Card, Catalogue
from runewars_core.engine.catalogue.names import plain
from runewars_core.engine.errors import Mistakes, Unreadable, refuse_mistakes
from runewars_core.engine.text import _

MAX_PACK_BYTES = 500_000  # three times all the built-in cards


def changed(document: Document, change: Document, supplied_by: str = "") -> Document:
    """The document with a fragment merged in, as in RFC 7396: None takes a value out.

    >>> changed({"upgrades": {"trumpets": {"cost": 1}}}, {"upgrades": {"trumpets": {"cost": None}}})
    {}
    """
    return credited(document, _patched(document, change), change, supplied_by)


def _patched(old: Document, patch: Document, depth: int = 0) -> Document:
    new = dict(old)
    for key, value in patch.items():
        if isinstance(value, dict):
            inner: Any = old.get(key)
            merged = _patched(inner if isinstance(inner, dict) else {}, value, depth + 1)
            # Within a card an empty table may be meant: `figure = {}` is a figure with no stats.
            value = merged if merged or (depth > 1 and not value) else None
        if value is None:
            new.pop(key, None)
        else:
            new[key] = value
    return new


def copy_of(card: Card, name: str, cards: Catalogue) -> tuple[str, Document]:
    """The id of a new card that is like `card`, and the fragment that adds it."""
    stem = "-".join(re.findall("[a-z0-9]+", " ".join(map(plain, name.split()))))[:60] or "card"
    taken = {key for section in CARD_SECTIONS for key in getattr(cards, section)}
    ids = (stem.strip("-") + (f"-{number}" if number > 1 else "") for number in count(1))
    card_id = next(key for key in ids if key not in taken)
    values = msgspec.json.decode(msgspec.json.encode(card))
    values = {key: value for key, value in values.items() if key not in Card.__struct_fields__}
    if values.get("unique_name"):
        values["unique_name"] = name
    # What was a stand-in or unknown on the original still is.
    sure = {part: mark for part, mark in card.sure.items() if mark in ("assumed", "missing")}
    sure.pop("core_set", None)
    section = KINDS[kind_of(card)][0]
    return card_id, {section: {card_id: {"name": name, **values, "sure": sure}}}


def pack_catalogue(document: Document) -> Catalogue:
    """The cards of a pack that nobody has checked yet. Raises `Mistakes`."""
    refuse_mistakes(document_limits(document))
    cards = apply_document(builtin_catalogue(), document)
    refuse_mistakes(card_limits(cards, split_heading(document)[1]))
    return cards


def read_pack(data: bytes, file_name: str) -> tuple[Document, Catalogue]:
    """A pack's file, as a document and as cards. Raises `Unreadable`.

    An override file that has no `name` takes its file's.
    """
    require_small(len(data))
    if not (document := read_document(data, file_name)):
        raise Unreadable(_("%(file)s holds no rule pack: it is empty.") % {"file": file_name})
    document = {"name": PurePath(file_name).stem[:LONGEST_NAME]} | document
    try:
        return document, pack_catalogue(document)
    except Mistakes as error:
        raise Mistakes(error.causes, file_name) from None


def write_pack(document: Document) -> str:
    return tomli_w.dumps(document, indent=2)


def require_small(size: int) -> None:
    if size > MAX_PACK_BYTES:
        raise Unreadable(
            _("A rule pack can be up to %(size)s kB.") % {"size": MAX_PACK_BYTES // 1000}
        )
