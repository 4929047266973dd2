"""Finding the marked messages in Python, templates and browser modules.

GNU gettext is not used, so that the check for missing translations runs wherever the tests do.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.utils.translation.template import templatize

from runewars_core.engine.errors import Unreadable

# What each marking function's leading arguments are.
ARGUMENTS = {
    "_": ("text",),
    "gettext": ("text",),
    "gettext_noop": ("text",),
    "N_": ("text",),
    "ngettext": ("text", "plural"),
    "pgettext": ("context", "text"),
    "npgettext": ("context", "text", "plural"),
}
_STRING = r"""u?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_JOINED = rf"{_STRING}(?:\s*\+\s*{_STRING})*"
_CALL = re.compile(rf"(?<![\w$])({'|'.join(ARGUMENTS)})\(\s*((?:{_JOINED}\s*,?\s*)+|`)")
_COMMENT = re.compile(r"^\s*(?:/?\*|//).*$", re.MULTILINE)


class Message(NamedTuple):
    text: str
    plural: str = ""
    context: str = ""

    @property
    def key(self) -> str:
        return f"{self.context}\x04{self.text}" if self.context else self.text


def messages_in(path: Path) -> Iterator[Message]:
    source = path.read_text("utf-8")
    if path.suffix == ".py":
        calls = _python_calls(source, path)
    elif path.suffix == ".js":
        calls = _written_calls(_COMMENT.sub("", source), path)
    else:
        calls = _written_calls(templatize(source), path)
    for function, strings in calls:
        names = ARGUMENTS[function]
        if len(strings) >= len(names) and all(strings[: len(names)]):
            yield Message(**dict(zip(names, strings, strict=False)))


def _python_calls(source: str, path: Path) -> Iterator[tuple[str, list[str]]]:
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Call):
            continue
        name = getattr(node.func, "id", getattr(node.func, "attr", "")).removesuffix("_lazy")
        if name in ARGUMENTS:
            leading = node.args[: len(ARGUMENTS[name])]
            if any(isinstance(argument, ast.JoinedStr) for argument in leading):
                raise Unreadable(f"{path}, line {node.lineno}: an f-string cannot be translated.")
            yield name, [str(part.value) for part in leading if isinstance(part, ast.Constant)]


def _written_calls(source: str, path: Path) -> Iterator[tuple[str, list[str]]]:
    for function, arguments in _CALL.findall(source):
        if arguments == "`":
            raise Unreadable(f"{path}: a template literal cannot be translated.")
        yield (
            function,
            [
                "".join(map(ast.literal_eval, re.findall(_STRING, joined)))
                for joined in re.findall(_JOINED, arguments)
            ],
        )
