"""The base of every stored value: frozen, compact in JSON, and strict about what it reads."""

from typing import Any, TypeVar

import msgspec


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Frozen values form no cycles, so the garbage collector need not walk every stored game."""


V = TypeVar("V", bound=Value)


def tag_of(class_name: str) -> str:
    """The stored name of a class: `UnitMoved` is `unit-moved`."""
    name = class_name.rpartition(".")[2]
    return "".join(f"-{c.lower()}" if c.isupper() else c for c in name).lstrip("-")


def subclasses(base: type[V]) -> list[type[V]]:
    """Every class below `base` that has been imported."""
    direct = base.__subclasses__()
    return list(dict.fromkeys([*direct, *(kind for sub in direct for kind in subclasses(sub))]))


def plain_json(value: object) -> Any:
    """A value as it reads back from JSON. `to_builtins` would keep its tuples."""
    return msgspec.json.decode(msgspec.json.encode(value))
