"""The owner's override file, laid over the built-in data.

TOML tables merge key by key; any other value, a list included, replaces the built-in one.
Each part that the file sets is marked as the owner's. docs/measuring.md describes the file.
"""

import re
import tomllib
from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from rapidfuzz import process

from runewars_core.engine.cards.validation import mistakes
from runewars_core.engine.catalogue import model
from runewars_core.engine.catalogue.model import CARD_SECTIONS, Card, Catalogue, Measures
from runewars_core.engine.decoding import decode_text
from runewars_core.engine.effects.validation import check_abilities
from runewars_core.engine.errors import Unreadable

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
        ("tokens", "placing", "carried", "holds_energy", "scoring"), "rule"
    ),
}
NOT_FACTS = {"id", "sure", "notes", "aliases", "sources", "needs"}


class _Mistake(Exception):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")


def apply_overrides(base: Catalogue, data: bytes, name: str) -> Catalogue:
    """`base` with the TOML in `data` applied. A mistake raises `Unreadable`, naming its key."""
    try:
        changes = tomllib.loads(decode_text(data, name))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Unreadable(f"{name}: not valid TOML: {error}") from None
    try:
        result = _with_both_forms(_apply(base, changes))
        for key, cause in mistakes(result):
            raise _Mistake(key, cause)
        check_abilities(result)
    except (_Mistake, Unreadable) as error:
        raise Unreadable(f"{name}: {error}") from None
    return result


def _with_both_forms(cards: Catalogue) -> Catalogue:
    """A hero who changes form waits only until every form has its dials."""
    units = dict(cards.units)
    for card in cards.units.values():
        forms = [form for form in cards.units.values() if form.unique_name == card.unique_name]
        if "other-dials" in card.needs and all(form.actions for form in forms):
            needs = tuple(need for need in card.needs if need != "other-dials")
            units[card.id] = msgspec.structs.replace(card, needs=needs)
    return msgspec.structs.replace(cards, units=units)


def _apply(base: Catalogue, changes: dict[str, Any]) -> Catalogue:
    fields = {field.name: field.type for field in msgspec.structs.fields(Catalogue)}
    replaced: dict[str, Any] = {}
    for key, change in changes.items():
        if key not in fields:
            raise _Mistake(key, "no such section." + _suggest(key, fields))
        if key in CARD_SECTIONS:
            cards = dict(getattr(base, key))
            for card_id, values in _toml_table(change, key).items():
                cards[card_id] = _card(key, card_id, values, cards)
            replaced[key] = cards
        elif key == "measures":
            merged = _merge(msgspec.to_builtins(base.measures), _toml_table(change, key))
            measures = _convert(merged, Measures, key)
            owned = {part: "owner" for part in change if part != "sure"}
            sure = measures.sure | owned | change.get("sure", {})
            replaced[key] = msgspec.structs.replace(measures, sure=sure)
        elif key == "dice":
            replaced[key] = dict(base.dice)
            for colour, faces in _toml_table(change, key).items():
                replaced[key] |= _convert({colour: faces}, fields[key], f"{key}.{colour}")
        else:
            replaced[key] = _convert(change, fields[key], key)
    return msgspec.structs.replace(base, **replaced)


def _card(section: str, card_id: str, values: object, known: dict[str, Card]) -> Card:
    key = f"{section}.{card_id}"
    change = _toml_table(values, key)
    old = known.get(card_id)
    if old is None and "name" not in change:
        raise _Mistake(key, f"no such card.{_suggest(card_id, known)} A new card needs a name.")
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", card_id):
        raise _Mistake(key, "an id is lower-case letters and digits, joined by hyphens.")
    merged = _merge(msgspec.to_builtins(old) if old else {}, change) | {"id": card_id}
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
    # The built-in notes of an incomplete card describe its holes.
    filled = old and "missing" in old.sure.values() and "missing" not in sure.values()
    notes = () if filled and "notes" not in change else card.notes
    return msgspec.structs.replace(card, sure=sure, notes=notes)


def _toml_table(value: object, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _Mistake(key, f"must be a table, written [{key}].")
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
        cause, _, path = str(error).partition(" - at `")
        path = path.partition("$")[2].rstrip("`").replace("[...]", "")
        if field := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", cause):
            names = () if path else getattr(shape, "__struct_fields__", ())
            path += f".{field[2]}"
            unknown = field[1] == "contains unknown"
            cause = "no such key." + _suggest(field[2], names) if unknown else "must be given."
        elif word := re.fullmatch(r"Invalid enum value (.*)", cause):
            cause = f"{word[1]} is not one of the words allowed here."
        raise _Mistake(key + path, cause) from None


def _suggest(word: str, choices: Iterable[str]) -> str:
    near = process.extractOne(word, list(choices), score_cutoff=75)
    return f" Did you mean {near[0]}?" if near else ""
