"""Turning a person's text file into a string, whichever editor saved it."""

import json
import re
from contextlib import suppress
from math import inf

from charset_normalizer import CharsetMatch, from_bytes

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _

#: Left to choose among all encodings, the library misreads short files.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]
_NOT_TEXT = re.compile(r"\0.?\0", re.DOTALL)  # One alone is a stray.


def decode_text(data: bytes, name: str, encoding: str = "") -> str:
    """The text, without a byte order mark. A person who knows the `encoding` may give it."""
    matches = from_bytes(data, cp_isolation=[encoding] if encoding else ENCODINGS, threshold=inf)
    texts = [match for match in matches if not _NOT_TEXT.search(str(match).rstrip("\0"))]
    match = max(texts, key=_likelihood, default=None)
    if match is None:
        raise Unreadable(_("%(name)s: this is not a text file.") % {"name": name})
    return str(match)


def _likelihood(match: CharsetMatch) -> tuple[bool, bool, bool]:
    """On a few names the library's ranking is weak, so the usual encodings win a close call."""
    could_be = match.could_be_from_charset
    return "utf_8" in could_be, not match.chaos and match.coherence > 0, "cp1252" in could_be


def json_encoding(start: bytes) -> str:
    """For our own files, which an editor may have saved again with a byte order mark."""
    return json.detect_encoding(start[:4])


def repair_mojibake(text: str) -> str:
    """Forums hold pasted UTF-8 that was once read as Windows-1252."""
    with suppress(UnicodeError):
        return text.encode("cp1252").decode()
    return text
