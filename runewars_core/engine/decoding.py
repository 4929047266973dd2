"""Turning a person's text file into a string, whichever editor saved it."""

import codecs
import re

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode_text(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark; failing those, Windows-1252."""
    encoding = next((encoding for mark, encoding in MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and data.count(0) * 4 > len(data):
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if CONTROLS.search(text):
        raise Unreadable(_("%(name)s: this is not a text file.") % {"name": name})
    return text
