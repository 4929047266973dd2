"""A game's viewer as one HTML file that needs no server."""

import json
import posixpath
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256

import msgspec
from django.template.loader import render_to_string
from django.utils.translation import get_language

from frontend.site.assets import FRONTEND, catalogue_json, stylesheet_text
from frontend.templatetags.board import STYLESHEETS
from replays.rendering import page_writers
from runewars_core.engine.present.film import film_of, sights_of
from runewars_core.engine.present.recording import Recording

_ENTRY_MODULE = "review/standalone.js"
_IMPORT = re.compile(r'^(import [^;]*?from |import )"(\.[^"]+)";', re.MULTILINE)


def _static(name: str) -> str:
    return (FRONTEND / "static" / name).read_text("utf-8")


def styles(*names: str) -> str:
    return "\n".join([stylesheet_text(), *map(_static, (*STYLESHEETS, *names))])


@cache
def _import_map() -> str:
    """The site's own modules as data addresses: a page opened from disk may load no other file."""
    found: dict[str, str] = {}

    def add(name: str) -> None:
        def renamed(match: re.Match[str]) -> str:
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))
            add(imported)
            return f'{match[1]}"{imported}";'

        if name not in found:
            found[name] = ""
            source = _IMPORT.sub(renamed, _static(name)).encode()
            found[name] = f"data:text/javascript;base64,{b64encode(source).decode()}"

    add(_ENTRY_MODULE)
    return json.dumps({"imports": found})


def _allowed(script: str) -> str:
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"


def _in_a_script(data: object) -> str:
    return msgspec.json.encode(data).decode().replace("<", "\\u003c")


def standalone_html(
    recording: Recording, back: tuple[str, str] | None = None, *, lines_of_sight: bool = True
) -> str:
    """`back` is the address and the name of a page to go back to.

    The arcs tool's lines of sight take longer to find than all the rest takes to make.
    """
    starter = f'import "{_ENTRY_MODULE}";'
    context = {
        "recording": recording,
        "styles": styles("review/viewer.css", "review/panels.css"),
        "catalogue": catalogue_json(get_language()),
        "film": _in_a_script(film_of(recording)),
        "sights": _in_a_script(sights_of(recording) if lines_of_sight else {}),
        "notes": _in_a_script([note._asdict() for note in recording.notes]),
        "back": back,
        "import_map": _import_map(),
        "starter": starter,
        "scripts": f"data: {_allowed(_import_map())} {_allowed(starter)}",
    }
    return render_to_string("review/standalone.html", context)


page_writers["html"] = standalone_html
