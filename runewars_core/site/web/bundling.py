"""Making our own scripts and styles smaller to send, with no Node and no build step."""

import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^import (?:([^;]*?) from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_SHEET_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)
# Only one that begins its line, so that a string or a regular expression is not taken for one.
_COMMENT = re.compile(r"^ *(?:/\*.*?\*/|//[^\n]*)?", re.MULTILINE | re.DOTALL)


def without_comments(source: str) -> str:
    """And without indents: a third of the compressed size. Each line keeps its number."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def joined_sheet(name: str, read: Callable[[str], str]) -> str:
    """A stylesheet with those that it imports inside it."""
    return _SHEET_IMPORT.sub(lambda match: read(_beside(name, match[1])), read(name))


def bundle(entry: str, read: Callable[[str], str], apart: tuple[str, ...] = ()) -> str:
    """A module and all that it imports, as one. Each becomes a function that returns its exports.

    Those in the folders `apart` stay imports, because the page's other scripts share their state.
    """
    done: dict[str, str] = {}

    def add(name: str) -> None:
        def binding(match: re.Match[str]) -> str:
            imported = _beside(name, match[2])
            if imported not in done:
                add(imported)
            names = (match[1] or "{}").removeprefix("* as ").replace(" as ", ": ")
            return f'const {names} = modules["{imported}"];'

        if name.startswith(apart):
            value, address = f"module{len(done)}", "../" * entry.count("/") + name
            done[name] = f'import * as {value} from "{address}";\nmodules["{name}"] = {value};'
            return
        source = _IMPORT.sub(binding, without_comments(read(name)))
        exports = ", ".join(match[2] for match in _EXPORT.finditer(source))
        body = _EXPORT.sub(r"\1", source)
        done[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();'

    add(entry)
    return "\n".join(["const modules = {};", *done.values()])
