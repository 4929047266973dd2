"""The `runewars` commands and the engine's public names as plain data, and what breaks them.

A signature maps each parameter to its `place` (if it can be given by position), whether it is
`required`, its `default` if that is a plain value, and for a command its `type` and `choices`.
"""

import ast
import enum
import inspect
import re
from importlib import import_module
from pkgutil import resolve_name

import click

from frontend.cli import cli
from tests.manual_pages import ROOT

ENGINE = "runewars_core.engine"


def breaks(old, new):
    found = []
    for name, before in old.items():
        if name not in new:
            found.append(f"{name}: removed")
            continue
        after = new[name]
        for parameter, was in before.items():
            if change := _change(was, after.get(parameter)):
                found.append(f"{name} {parameter}: {change}")
        found += [
            f"{name} {parameter}: newly required"
            for parameter, now in after.items()
            if now["required"] and not before.get(parameter, {}).get("required")
        ]
    return found


def _change(was, now):
    if now is None:
        return "removed"
    if was["place"] not in (None, now["place"]):
        return "moved"
    if was.get("type") != now.get("type"):
        return "the type changed"
    if lost := [choice for choice in was.get("choices", ()) if choice not in now["choices"]]:
        return f"no longer takes {', '.join(lost)}"
    if "default" in was and not now["required"] and was["default"] != now.get("default"):
        return "the default changed"
    return None


def _default(value):
    return {"default": repr(value)} if isinstance(value, str | int | float | None) else {}


def of_commands(group=cli):
    context = click.Context(group)
    return {
        name: dict(_command_parameters(group.get_command(context, name)))
        for name in group.list_commands(context)
    }


def _command_parameters(command):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        place = arguments.index(each) if each in arguments else None
        # A range only narrows a number, and a path is any text.
        kind = each.type.name.removesuffix(" range")
        kind = "text" if isinstance(each.type, click.Path) else kind
        facts = {
            "place": place,
            "type": f"{kind} x{each.nargs}{' repeated' * each.multiple}",
            "choices": list(getattr(each.type, "choices", ())),
            **_default(each.default),
        }
        spellings = [f"argument {place + 1}"] if each in arguments else each.opts
        for spelling in (*spellings, *each.secondary_opts):
            yield spelling, {**facts, "required": each.required and spelling == spellings[0]}


def public_names():
    """Each name in the modules that the architecture page calls public, and its members."""
    page = (ROOT / "docs/maintainers/architecture.md").read_text(encoding="utf-8")
    table = page.partition("These are the public modules")[2].split("\n\n")[1]
    for cell in re.findall(r"^\| (`.*?) \|", table, re.M):
        for short in re.findall(r"`(\w+)`", cell):
            module = import_module(f"{ENGINE}.{short}")
            for name in getattr(module, "__all__", None) or _defined_in(module):
                yield f"{short}:{name}"
                yield from (f"{short}:{name}.{part}" for part in _members(getattr(module, name)))


def _defined_in(module):
    for node in ast.parse(inspect.getsource(module)).body:
        targets = getattr(node, "targets", [getattr(node, "target", node)])
        for name in (getattr(target, "id", getattr(target, "name", "_")) for target in targets):
            if not name.startswith("_"):
                yield name


def _members(value):
    if not inspect.isclass(value):
        return []
    own = [vars(base) for base in value.__mro__ if base.__module__.startswith(ENGINE)]
    return sorted({name for names in own for name in names if not name.startswith("_")})


def of_python(names):
    """The signatures of those `names` that exist, wherever each is now defined."""
    found = {}
    for name in names:
        try:
            found[name] = signature(resolve_name(f"{ENGINE}.{name}"))
        except (ImportError, AttributeError):
            continue
    return found


def signature(value):
    if not callable(value) or isinstance(value, enum.EnumType):
        return {}
    try:
        parameters = inspect.signature(value).parameters.values()
    except (ValueError, TypeError):  # an alias, or an exception that adds nothing to its base
        return {}
    return {
        each.name: {
            "place": place if each.kind <= each.POSITIONAL_OR_KEYWORD else None,
            "required": each.default is each.empty
            and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD),
            **({} if each.name == "version" else _default(each.default)),  # That one must rise.
        }
        for place, each in enumerate(parameters)
    }
