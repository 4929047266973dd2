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


def decode_text(data: bytes, name: str, encoding: str = "") -> str:
    """The text, without a byte order mark. A person who knows the `encoding` may give it."""
    matches = from_bytes(data, cp_isolation=[encoding] if encoding else ENCODINGS, threshold=inf)
    match = max(filter(_is_text, matches), key=_likelihood, default=None)
    if match is None:
        raise Unreadable(_("%(name)s: this is not a text file.") % {"name": name})
    return str(match)


def _is_text(match: CharsetMatch) -> bool:
    """Bytes are seldom valid UTF-8 by chance, so there a lone NUL is a stray."""
    nuls = r"\0.?\0" if "utf_8" in match.could_be_from_charset else r"\0"
    return not re.search(nuls, str(match).rstrip("\0"), re.DOTALL)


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
