"""A game's viewer as one HTML file that needs no server."""

from base64 import b64encode
from functools import cache
from hashlib import sha256

import msgspec
from django.template.loader import render_to_string
from django.utils.translation import get_language

from frontend.site.assets import catalogue_json, static_text
from replays.rendering import page_writers
from runewars_core.engine.present.film import film_of, sights_of
from runewars_core.engine.present.recording import Recording
from runewars_core.site.web.bundling import bundle, joined_sheet


def styles(*names: str) -> str:
    return "\n".join(
        joined_sheet(n, static_text) for n in ("site/all.css", "board/all.css", *names)
    )


@cache
def _scripts() -> dict[str, str]:
    """A page opened from disk may load no other file, and Safari 15 has no import maps."""
    return {
        "old_browser": static_text("site/old-browser.js"),
        "viewer": bundle("review/standalone.js", static_text).replace("</script", r"<\/script"),
    }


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
    context = {
        "recording": recording,
        "styles": styles("review/all.css"),
        "catalogue": catalogue_json(get_language()),
        "film": _in_a_script(film_of(recording)),
        "sights": _in_a_script(sights_of(recording) if lines_of_sight else {}),
        "notes": _in_a_script([note._asdict() for note in recording.notes]),
        "back": back,
        "scripts": " ".join(map(_allowed, _scripts().values())),
        **_scripts(),
    }
    return render_to_string("review/standalone.html", context)


page_writers["html"] = standalone_html
