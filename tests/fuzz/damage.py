"""Ways to damage a file. Most keep its shape, since those get past the reader's first checks."""

import copy
import io
import json
import re
import tomllib
import zipfile
from datetime import date

import tomli_w
from msgspec import inspect

WORDS = re.compile(r"([\s()\[\]:,x×]+)")
CELLS = re.compile(r"([,\r\n]+)")
MARKUP = re.compile(r'([<>"=]+)')
SETTINGS = re.compile(r'([\s=\[\]{},."]+)')
NUMBERS = [
    *(-1, 0, 0, 1, 1, 2, 3, 5, 9, 40, 99, 1000, 32_768, 99_999, -99_999),
    *(2**31, 2**63, 10**30),
]
FRACTIONS = [0.0, 1e-9, 0.5, -0.5, 90.0, 360.0, 99_999.0, -99_999.0, 1e308]
TEXTS = [
    *("", " ", "0", "-1", "x", "9" * 30, "9" * 5000, "²", "٣", "1e999", "nan", "1+", "stable*99"),
    *("\0", "\n", "\x1b[2J", "\ufffe", "\u202e", "😀", "%(x)s", "{0}", "<b>&", "=1+1", '"', "../x"),
    *("0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00", "0001-01-01", "9999-12-31"),
    "x" * 300,
]


def places(value, name=""):
    """Every (container, key, name of the nearest field) inside a JSON value."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            field = key if isinstance(key, str) else f"{name}[]"
            yield value, key, field
            yield from places(inner, field)


def values_by_field(value):
    found = {}
    for container, key, field in places(value):
        found.setdefault(field, []).append(container[key])
    return found


def mutate(rng, value, known):
    """Change one place in `value`. `known` has what each field holds elsewhere in the file."""
    by_field = {}
    for container, key, field in places(value):
        by_field.setdefault(field, []).append((container, key))
    if not by_field:
        return
    field = rng.choice(list(by_field))  # by field, or coordinates would crowd out the rest
    container, key = rng.choice(by_field[field])
    way = rng.random()
    if way < 0.12:
        del container[key]
    elif way < 0.35 and field in known:
        container[key] = copy.deepcopy(rng.choice(known[field]))
    elif way < 0.42:
        container[key] = copy.deepcopy(rng.choice([None, True, [], {}, [[]], "x", 1, 0.5]))
    else:
        container[key] = _like(rng, container[key], known.get(field, ()))


def _like(rng, value, others):
    match value:
        case bool():
            return not value
        case int():
            return rng.choice([*NUMBERS, *[value + 1, value - 1] * 3])
        case float():
            return rng.choice([*FRACTIONS, -value, value + 30, value * 10])
        case str():
            return rng.choice(TEXTS)
        case list():
            longer = [*value, *value[:1] * rng.choice([1, 1, 30, 400])]
            return copy.deepcopy(rng.choice([[], value[:1], value[1:], value[::-1], longer]))
        case dict() if value and rng.random() < 0.4:
            key = rng.choice(list(value))
            return {rng.choice(TEXTS) if name == key else name: v for name, v in value.items()}
        case dict():  # brings in fields that were left out for having their default
            other = rng.choice([other for other in (*others, {}) if isinstance(other, dict)])
            return {**copy.deepcopy(other), **value}
    return rng.choice([0, 1, "x"])


def invented(rng, kind, known, field="", depth=0):
    """A JSON value of a msgspec type, of words that the file uses where it has some."""

    def inner(kind, name=f"{field}[]"):
        return invented(rng, kind, known, name, depth + 1)

    def some():
        return range(rng.choice([0, 1, 1, 2, 3]) if depth < 5 else 0)

    match kind:
        case inspect.StructType():
            fields = [f for f in kind.fields if f.required or rng.random() < 0.6]
            tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
            return tag | {f.encode_name: inner(f.type, f.encode_name) for f in fields}
        case inspect.UnionType():
            return inner(rng.choice(kind.types), field)
        case inspect.LiteralType():
            return rng.choice(kind.values)
        case inspect.TupleType():
            return [inner(item) for item in kind.item_types]
        case inspect.CollectionType():
            return [inner(kind.item_type) for _ in some()]
        case inspect.DictType():
            return {str(inner(kind.key_type, "unit")): inner(kind.value_type) for _ in some()}
        case inspect.StrType():
            sources = [field] * 4 + ["unit", "unit", "card", "id"]
            words = [word for word in known.get(rng.choice(sources), ()) if isinstance(word, str)]
            return rng.choice(words or TEXTS[:5])
        case inspect.IntType():
            return rng.choice([0, 1] * 8 + NUMBERS[:15])
        case inspect.FloatType():
            return rng.choice(FRACTIONS[:8])
        case inspect.BoolType():
            return rng.random() < 0.5
    return None


def scramble(rng, data):
    """As a bad disk, a cut download or the wrong editor would."""
    at, other = sorted(rng.randrange(len(data) + 1) for _ in range(2))
    match rng.randrange(5):
        case 0:
            return data[:at]
        case 1:
            return data[:at] + rng.randbytes(rng.choice([1, 1, 8])) + data[at + 1 :]
        case 2:
            return data[:at] + data[other:]
        case 3:
            return data[:at] + rng.choice([b"[", b'{"a":', b"<a>", b"(", b'"']) * 3000 + data[at:]
    return data.decode(errors="replace").encode(rng.choice(["utf-16", "utf-16-le", "utf-32"]))


def reword(rng, text, splitter):
    """Change a few of the pieces that the regular expression's one group finds between."""
    pieces = splitter.split(text)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(0, len(pieces), 2) if rng.random() < 0.8 else rng.randrange(len(pieces))
        others = [rng.choice(TEXTS), str(rng.choice(NUMBERS)), rng.choice(pieces[::2]), ""]
        pieces[at] = rng.choice([*others, "".join(pieces[at : at + 12]) * rng.choice([2, 50])])
    return "".join(pieces)


def overwrite(rng, data):
    """Change a few bytes and move none, most often among a binary file's headers."""
    changed = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at = int(len(data) * rng.random() ** 2)
        changed[at] = rng.choice([0, 1, 127, 255, data[at] ^ 1, rng.randrange(256)])
    return bytes(changed)


def repacked(rng, data, change):
    """An archive with one of its larger files changed by `change(text)`."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        names = old.namelist()
        chosen = rng.choice(names + [name for name in names if "sheet" in name] * 6)
        for name in names:
            new.writestr(
                name, change(old.read(name).decode()) if name == chosen else old.read(name)
            )
    return out.getvalue()


def damaged_json(rng, data):
    if rng.random() < 0.1:
        return scramble(rng, data)
    value = json.loads(data)
    known = values_by_field(value)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        mutate(rng, value, known)
    return json.dumps(value).encode()


def damaged_text(rng, data, splitter):
    if rng.random() < 0.15:
        return scramble(rng, data)
    if data.startswith(b"PK"):
        return repacked(rng, data, lambda text: reword(rng, text, splitter))
    return reword(rng, data.decode(), splitter).encode()


def damaged_toml(rng, data):
    if rng.random() < 0.25:
        return damaged_text(rng, data, SETTINGS)
    value = tomllib.loads(data.decode())
    known = values_by_field(value)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        mutate(rng, value, known)
    for container, key, _field in list(places(value)):
        if container[key] is None:  # TOML has no null, but it has dates.
            container[key] = date(2024, 4, 6)
    return tomli_w.dumps(value).encode()
