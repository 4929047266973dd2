"""What can be made from a game, and the key under which each file is kept.

A render shows what a spectator sees, whoever asks for it: a file is made to be passed on.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import Literal, NamedTuple

import msgspec
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from replays import store
from replays.models import StoredGame
from runewars_core import __version__
from runewars_core.engine.history.amendments import moment_now
from runewars_core.engine.present.drawing import pictures
from runewars_core.engine.present.recording import PinnedNote, Recording
from runewars_core.engine.view import seen_entries

Form = Literal["png", "svg", "preview", "thumbnail", "gif", "mp4", "report", "html"]


class FileFormat(NamedTuple):
    label: Promise
    suffix: str
    content_type: str
    width: int = 0  # by default; 0 if it has no choice of width


HTML = "text/html; charset=utf-8"
FORMS: dict[Form, FileFormat] = {
    "png": FileFormat(_("Picture (PNG)"), ".png", "image/png", 1280),
    "svg": FileFormat(_("Drawing (SVG)"), ".svg", "image/svg+xml", 1280),
    "preview": FileFormat(_("Link preview"), "-preview.png", "image/png"),
    "thumbnail": FileFormat(_("Thumbnail"), "-thumbnail.png", "image/png"),
    "gif": FileFormat(_("Animation (GIF)"), ".gif", "image/gif", 960),
    "mp4": FileFormat(_("Video (MP4)"), ".mp4", "video/mp4", 960),
    "report": FileFormat(_("Printable battle report"), "-report.html", HTML),
    "html": FileFormat(_("Viewer that needs no server"), ".html", HTML),
}
STILLS = ("png", "svg", "preview", "thumbnail")
ANIMATIONS = ("gif", "mp4")
# The app that owns the templates registers a writer for each HTML form when it starts.
page_writers: dict[Form, Callable[[Recording], str]] = {}


class Render(msgspec.Struct, frozen=True):
    """All that decides a file's content, apart from the game and its names."""

    form: Form
    language: str
    end: int  # the last entry shown
    start: int = 1
    width: int = 0
    flipped: bool = False
    all_orders: bool = False


def recording_of(game: StoredGame, render: Render) -> Recording:
    entries = store.load(game).entries[: render.end]
    with translation.override(render.language):
        return Recording(
            tuple(seen_entries(entries, None, all_orders=render.all_orders)),
            players=game.names,
            title=game.title,
            simulated=game.simulated,
            notes=public_notes(game, render.end) if render.form == "html" else (),
        )


def public_notes(game: StoredGame, end: int) -> tuple[PinnedNote, ...]:
    notes = game.notes.filter(public=True, hidden=False, sequence__lte=end).select_related("author")
    now = moment_now(store.load(game).entries[:end])
    pinned = [
        PinnedNote(now(n.sequence), n.author_name, n.text, n.marks, n.concealed) for n in notes
    ]
    return tuple(sorted(pinned, key=lambda note: note.sequence))


def content_key(recording: Recording, render: Render) -> str:
    """From what is shown, never from the log's hashes: those tell of dials, and can be forged."""
    content = (__version__, pictures.DRAWING_VERSION, render, tuple(recording))
    return sha256(msgspec.json.encode(content)).hexdigest()


def draw(
    recording: Recording, render: Render, progress: Callable[[float], None] = lambda done: None
) -> bytes:
    with translation.override(render.language):
        match render.form:
            case "png" | "svg":
                still = pictures.png if render.form == "png" else pictures.svg
                return still(recording, width=render.width, flipped=render.flipped)
            case "preview":
                return pictures.preview(recording)
            case "thumbnail":
                return pictures.thumbnail(recording)
            case "gif" | "mp4":
                animate = pictures.gif if render.form == "gif" else pictures.mp4
                return animate(
                    recording,
                    start=render.start,
                    width=render.width,
                    flipped=render.flipped,
                    progress=lambda done, total: progress(done / max(1, total)),
                )
        return page_writers[render.form](recording).encode()
