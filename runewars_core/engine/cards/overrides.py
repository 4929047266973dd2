"""An override file or a rule pack, laid over the built-in data.

TOML tables merge key by key; any other value, a list included, replaces the built-in one.
Each part that the file sets is marked as the owner's. docs/measuring.md describes the file.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from rapidfuzz import process

from runewars_core.engine.cards.validation import mistakes
from runewars_core.engine.catalogue import model
from runewars_core.engine.catalogue.model import CARD_SECTIONS, Card, Catalogue, Measures, PackLabel
from runewars_core.engine.catalogue.names import DOUBTFUL
from runewars_core.engine.decoding import decode_text
from runewars_core.engine.effects.validation import check_abilities
from runewars_core.engine.errors import Mistakes, Unreadable, refuse_mistakes
from runewars_core.engine.text import _, gettext_noop
from runewars_core.engine.value import Value

T = TypeVar("T")

# The key in `sure` that speaks for a field, where that is not the field's own name.
PART_OF = {
    "units": {"actions": "dials", "modifiers": "dials", "abilities": "effects"},
    "upgrades": {
        "abilities": "effects",
        "faction": "restrictions",
        "unit_types": "restrictions",
        "units": "restrictions",
        "unique_name": "unique",
    },
    "conditions": {"abilities": "effects"},
    "deployments": {
        "red": "zones",
        "blue": "zones",
        "defensive": "terrain",
        "dangerous": "terrain",
    },
    "objectives": dict.fromkeys(
        ("tokens", "placing", "carried", "holds_energy", "scoring", "text"), "rule"
    ),
}
NOT_FACTS = {"id", "sure", "notes", "aliases", "sources", "needs", "banned", "name_es"}
SECTIONS = {f.name: f.type for f in msgspec.structs.fields(Catalogue) if f.name != "pack"}
# TOML has no null, so this word lifts an upgrade's restriction to one faction.
ANY_FACTION = "any"
_EXPECTED = {
    "int": gettext_noop("a whole number"),
    "float": gettext_noop("a number"),
    "str": gettext_noop("text"),
    "bool": gettext_noop("true or false"),
    "array": gettext_noop("a list"),
    "object": gettext_noop("a table"),
}

Document = dict[str, Any]
Credits = dict[str, dict[str, dict[str, str]]]  # see `credits.py`


class Heading(Value, frozen=True):
    """The top-level keys that make an override file a rule pack."""

    name: str = ""
    version: int = 1
    description: str = ""


def apply_overrides(base: Catalogue, data: bytes, name: str) -> Catalogue:
    """`base` with the TOML in `data` applied. A mistake raises `Unreadable`, naming its key."""
    document = read_document(data, name)
    try:
        return apply_document(base, document)
    except Mistakes as error:
        raise Mistakes(error.causes, name) from None


def read_document(data: bytes, name: str) -> Document:
    try:
        return tomllib.loads(decode_text(data, name))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        message = _("%(file)s: not valid TOML: %(cause)s")
        raise Unreadable(message % {"file": name, "cause": error}) from None


def split_heading(document: Document) -> tuple[Heading, Document]:
    keys = Heading.__struct_fields__
    heading = _convert({key: document[key] for key in keys if key in document}, Heading, "")
    return heading, {key: value for key, value in document.items() if key not in keys}


def apply_document(base: Catalogue, document: Document) -> Catalogue:
    """`base` with the changes applied. Raises `Mistakes`."""
    heading, changes = split_heading(document)
    _convert(changes.pop("credits", {}), Credits, "credits")
    result = _with_both_forms(_apply(base, changes))
    refuse_mistakes(mistakes(result))
    check_abilities(result)
    if heading.name:
        return msgspec.structs.replace(result, pack=PackLabel(heading.name, heading.version))
    return result


@contextmanager
def _gathered(found: dict[str, str]) -> Iterator[None]:
    """Go on to the next card after a mistake, so that all are told at once."""
    try:
        yield
    except Mistakes as error:
        found.update(error.causes)


def _with_both_forms(cards: Catalogue) -> Catalogue:
    """A hero who changes form waits only until every form has its dials."""
    units = dict(cards.units)
    for card in cards.units.values():
        forms = [form for form in cards.units.values() if form.unique_name == card.unique_name]
        if "other-dials" in card.needs and all(form.actions for form in forms):
            needs = tuple(need for need in card.needs if need != "other-dials")
            units[card.id] = msgspec.structs.replace(card, needs=needs)
    return msgspec.structs.replace(cards, units=units)


def _apply(base: Catalogue, changes: Document) -> Catalogue:
    replaced: dict[str, Any] = {}
    found: dict[str, str] = {}
    for key, change in changes.items():
        with _gathered(found):
            replaced[key] = _section(base, key, change, found)
    if found:
        raise Mistakes(found)
    return msgspec.structs.replace(base, **replaced)


def _section(base: Catalogue, key: str, change: Any, found: dict[str, str]) -> object:
    if key not in SECTIONS:
        raise Mistakes({key: _("no such section.") + _suggest(key, SECTIONS)})
    if key in CARD_SECTIONS:
        cards = dict(getattr(base, key))
        for card_id, values in _toml_table(change, key).items():
            with _gathered(found):
                cards[card_id] = _card(key, card_id, values, cards)
        return cards
    if key == "measures":
        merged = _merge(msgspec.to_builtins(base.measures), _toml_table(change, key))
        measures = _convert(merged, Measures, key)
        owned = {part: "owner" for part in change if part != "sure"}
        sure = measures.sure | owned | change.get("sure", {})
        return msgspec.structs.replace(measures, sure=sure)
    if key == "dice":
        dice = dict(base.dice)
        for colour, faces in _toml_table(change, key).items():
            dice |= _convert({colour: faces}, SECTIONS[key], f"{key}.{colour}")
        return dice
    return _convert(change, SECTIONS[key], key)


def _card(section: str, card_id: str, values: object, known: dict[str, Card]) -> Card:
    key = f"{section}.{card_id}"
    change = _toml_table(values, key)
    old = known.get(card_id)
    if old is None and "name" not in change:
        cause = _("no such card.") + _suggest(card_id, known)
        raise Mistakes({key: cause + " " + _("A new card needs a name.")})
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", card_id):
        raise Mistakes({key: _("an id is lower-case letters and digits, joined by hyphens.")})
    merged = _merge(msgspec.to_builtins(old) if old else {}, change) | {"id": card_id}
    if section == "upgrades" and merged.get("faction") == ANY_FACTION:
        merged["faction"] = None
    card = _convert(merged, CARD_SECTIONS[section], key)

    sure = dict(card.sure)
    parts = PART_OF.get(section, {})
    sure.update({parts.get(field, field): "owner" for field in change if field not in NOT_FACTS})
    if old is None:
        sure = {"card": "owner"}
    elif isinstance(card, model.PlayedCard) and sure.get("effects") == "missing":
        complete = set(card.needs) <= set(card.values)
        sure["effects"] = "single" if complete else "missing"  # The rest still has one source.
    sure.update(change.get("sure", {}))
    notes = () if old and _is_filled(old.sure, sure) and "notes" not in change else card.notes
    return msgspec.structs.replace(card, sure=sure, notes=notes)


def _is_filled(old: Mapping[str, str], new: Mapping[str, str]) -> bool:
    """The built-in notes of a card describe its holes and stand-ins, other than its outline."""
    doubted = [
        p for p, mark in old.items() if mark in DOUBTFUL and p not in ("outline", "core_set")
    ]
    return bool(doubted) and all(new[part] not in DOUBTFUL for part in doubted)


def _toml_table(value: object, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Mistakes({key: _("must be a table, written [%(key)s].") % {"key": key}})
    return value


def _merge(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    merged = dict(old)
    for key, value in new.items():
        both_tables = isinstance(value, dict) and isinstance(old.get(key), dict)
        merged[key] = _merge(old[key], value) if both_tables else value
    return merged


def _convert(value: object, shape: type[T], key: str) -> T:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        cause, _at, path = str(error).partition(" - at `")
        path = path.partition("$")[2].rstrip("`").replace("[...]", "")
        if field := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", cause):
            names = () if path else getattr(shape, "__struct_fields__", ())
            path += f".{field[2]}"
            unknown = field[1] == "contains unknown"
            cause = (
                _("no such key.") + _suggest(field[2], names) if unknown else _("must be given.")
            )
        elif word := re.fullmatch(r"Invalid enum value (.*)", cause):
            cause = _("%(word)s is not one of the words allowed here.") % {"word": word[1]}
        elif wanted := re.fullmatch(r"Expected `([a-z |]+)`, got .*", cause):
            kinds = [_(_EXPECTED[kind]) for kind in wanted[1].split(" | ") if kind in _EXPECTED]
            cause = _("must be %(kind)s.") % {"kind": " / ".join(kinds)}
        raise Mistakes({(key + path).lstrip("."): cause}) from None


def _suggest(word: str, choices: Iterable[str]) -> str:
    near = process.extractOne(word, list(choices), score_cutoff=75)
    return " " + _("Did you mean %(word)s?") % {"word": near[0]} if near else ""
