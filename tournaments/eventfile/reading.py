"""Reading an event file of any size in bounded memory.

Nearly all of a large file is its games and photos. They are left where they lie and read one at
a time, so only the rest, its outline, has to fit in memory.
"""

import mmap
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from uuid import uuid4

import msgspec
from django.core.files.uploadedfile import TemporaryUploadedFile
from django.utils.translation import gettext as _

from runewars_core.engine import gamefile
from runewars_core.engine.decoding import json_encoding
from runewars_core.engine.errors import Unreadable
from tournaments.eventfile.format import FORMAT, VERSION, GameText, Heading, SavedEvent, damaged
from tournaments.models.event import MOST_PLAYERS, MOST_ROUNDS

MOST_OUTLINE_BYTES = 256 * 2**20
#: Each takes far more memory than its text, so bytes alone would be no bound.
MOST_VALUES = 10_000_000
MOST_GAMES = MOST_PLAYERS * MOST_ROUNDS + 100_000  # with their photos

# In base64 a JPEG starts with /9j/.
_GAME = re.compile(
    rb'"(?:game|picture)"\s{0,9}:\s{0,9}("/9j/|"\{\\"format\\":\\"%b\\")' % gamefile.FORMAT.encode()
)
_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"')
_LONGEST_STRING = 3 * gamefile.MAX_BYTES  # with its escapes

Data = bytes | mmap.mmap


@contextmanager
def opened(file: Any) -> Iterator[SavedEvent]:
    """An uploaded file's contents. Its games can be read until this is left."""
    if isinstance(file, TemporaryUploadedFile) and file.size:
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            yield read(data, str(file.name))
    else:
        yield read(file.read(), str(file.name))


def read(data: Data, name: str) -> SavedEvent:
    """The file's contents, in the right shape. `restore_event` checks that they fit together."""
    not_ours = Unreadable(_("%(file)s is not an event file.") % {"file": name})
    try:
        encoding = json_encoding(data[:4])
        if not encoding.startswith("utf-8"):
            if len(data) > MOST_OUTLINE_BYTES:
                raise _too_large(name)
            data = str(data, encoding).encode()
        outline, games = _without_games(data, name)
        text = outline.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise not_ours from None

    def game(_kind: type, value: Any) -> GameText:
        if not isinstance(value, str):
            raise TypeError("Expected `str`")
        return games.pop(value, None) or GameText(lambda: value)

    try:
        heading = msgspec.json.decode(text, type=Heading)
        if heading.format != FORMAT:
            raise not_ours
        if heading.version > VERSION:
            message = _("%(file)s was saved by a newer version. Update this one to open it.")
            raise Unreadable(message % {"file": name})
        if "\\u0000" in text.replace("\\\\", ""):
            raise damaged(name, _("Text may not hold a null character."))
        return msgspec.json.decode(text, type=SavedEvent, dec_hook=game)
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged(name, str(error)) if FORMAT in text[:200] else not_ours from None


def _without_games(data: Data, name: str) -> tuple[bytearray, dict[str, GameText]]:
    """The file with a label in place of each game, and the game that each label stands for."""
    outline, games, position = bytearray(), dict[str, GameText](), 0
    while len(games) < MOST_GAMES:
        found = _GAME.search(data, position, position + MOST_OUTLINE_BYTES - len(outline))
        string = found and _STRING.match(data, found.start(1), found.start(1) + _LONGEST_STRING)
        if not string:
            break
        label = uuid4().hex
        games[label] = GameText(partial(_text_at, data, *string.span()))
        outline += data[position : string.start()] + msgspec.json.encode(label)
        position = string.end()
    if len(outline) + len(data) - position > MOST_OUTLINE_BYTES:
        raise _too_large(name)
    outline += data[position:]
    if sum(map(outline.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise _too_large(name)
    return outline, games


def _text_at(data: Data, start: int, end: int) -> str:
    try:
        return msgspec.json.decode(data[start:end], type=str)
    except msgspec.DecodeError as error:
        raise ValueError(error) from None


def _too_large(name: str) -> Unreadable:
    message = _(
        "%(file)s: besides its games, an event file may hold up to %(size)s MB and "
        "%(values)s million values."
    )
    limits = {"size": MOST_OUTLINE_BYTES // 2**20, "values": MOST_VALUES // 10**6}
    return Unreadable(message % {"file": name, **limits})
