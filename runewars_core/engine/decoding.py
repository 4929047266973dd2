"""Turning a person's text file into a string, whichever editor saved it."""

from charset_normalizer import from_bytes

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _

#: Left to choose among all encodings, the library misreads short files.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]


def decode_text(data: bytes, name: str) -> str:
    """The text, without a byte order mark."""
    # A list of names from several alphabets looks like noise to the library. So the threshold
    # is high, and UTF-8 goes before its best match.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=1)
    match = max(matches, key=lambda one: "utf_8" in one.could_be_from_charset, default=None)
    if match is None or "\0" in str(match).rstrip("\0"):
        raise Unreadable(_("%(name)s: this is not a text file.") % {"name": name})
    return str(match)
