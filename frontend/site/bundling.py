"""The browser's modules as one script, for a page that is opened from disk.

Such a page may load no other file, and Safari 15 has no import maps.
"""

import posixpath
import re

from frontend.site.assets import static_text

_IMPORT = re.compile(r'^import (?:([^;]*?) from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


def bundle(entry: str) -> str:
    """Each module becomes a function that returns its exports, after those that it imports."""
    done: dict[str, str] = {}

    def add(name: str) -> None:
        def binding(match: re.Match[str]) -> str:
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))
            if imported not in done:
                add(imported)
            names = (match[1] or "{}").removeprefix("* as ").replace(" as ", ": ")
            return f'const {names} = modules["{imported}"];'

        source = _IMPORT.sub(binding, static_text(name))
        exports = ", ".join(match[2] for match in _EXPORT.finditer(source))
        body = _EXPORT.sub(r"\1", source)
        done[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();'

    add(entry)
    return "\n".join(["const modules = {};", *done.values()]).replace("</script", r"<\/script")
