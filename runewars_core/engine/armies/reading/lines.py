"""Text as lines, without the markup of the forum, page or chat that it was copied from."""

import html
import re
import unicodedata
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

HIDDEN = re.compile(r"<(head|style|script)\b[^<>]*>.*?(</\1>|\Z)", re.I | re.S)
BREAKS = re.compile(r"(<br ?/?>|</(p|li|tr|div|h\d)>|(?=<[uo]l>))\n?", re.I)
TAGS = re.compile(
    r"</?(a|b|i|u|p|em|strong|span|div|font|[uo]l|li|h\d|table|tbody|thead|tr|html|body|!doctype)"
    r"(\s[^<>]*)?>"
    r"|\[/?(b|u|list|url|size|color|font|quote|code|spoiler|center|indent)(=[^\[\]]*)?\]"
    r"|\[i\](?=.{0,200}\[/i\])|\[/i\]",
    re.I,
)
CELLS = re.compile(r"</?t[dh](\s[^<>]*)?>", re.I)
LINK = re.compile(r"\[([^\[\]]+)\]\(https?://[^()\s]+\)")
INVISIBLE = re.compile(
    "[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff\x00-\x08\x1a\x1b]"
)
EMPHASIS = re.compile(r"\*\*|__")
NUMBERING = re.compile(r"(unit |unidad |#)\d{1,2}\b[.):]?\s*|(\d{1,2}|[a-z])(\.(?!\d)|\))\s*", re.I)
BARE_NUMBER = re.compile(r"(\d{1,2})\b(?!\s*[x×]\s)[\s:,;|-]+")
PREFIX = re.compile(r"(?:[^\w\[(\"'“‘«]|o\s)*")
WIDTH_OF_TAB = 4


class Line(NamedTuple):
    number: int  # 0: not from a text file
    prefix: str  # indentation and bullet, which show what belongs under what
    text: str
    gap: bool = False  # set off from the line before


def split_lines(text: str) -> list[Line]:
    with suppress(UnicodeError):  # UTF-8 that was once read as Windows-1252
        text = text.encode("cp1252").decode("utf-8")
    text = BREAKS.sub("\n", HIDDEN.sub("", text))
    text = html.unescape(TAGS.sub("", CELLS.sub("|", text)).replace("[*]", "* "))
    text = EMPHASIS.sub("", LINK.sub(r"\1", INVISIBLE.sub("", text)))
    text = unicodedata.normalize("NFKC", text.replace("´", "'"))

    lines: list[Line] = []
    for number, raw in enumerate(re.sub(r"\r+\n", "\n", text).splitlines(), 1):
        if not any(character.isalnum() for character in raw):
            continue
        prefix = _matched(PREFIX, raw)
        rest = raw[len(prefix) :]
        if numbering := _matched(NUMBERING, rest):
            prefix += "1." if any(c.isdigit() for c in numbering) else "a."
            rest = rest[len(numbering) :]
        lines.append(Line(number, prefix.expandtabs(WIDTH_OF_TAB), rest.strip()))
    return _mark_gaps(_drop_row_numbers(lines))


def _matched(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return found[0] if found else ""


def _drop_row_numbers(lines: list[Line]) -> list[Line]:
    """Lines that start 1, 2, 3 are numbered, not counted."""
    numbers = [int(found[1]) for line in lines if (found := BARE_NUMBER.match(line.text))]
    if len(numbers) < 3 or numbers != list(range(1, len(numbers) + 1)):
        return lines
    return [
        line._replace(text=line.text[len(_matched(BARE_NUMBER, line.text)) :]) for line in lines
    ]


def _mark_gaps(lines: list[Line]) -> list[Line]:
    """A gap is more space than usual: some pastes have a blank line after every line."""
    spaces = [after.number - line.number for line, after in pairwise(lines)]
    usual = min(spaces, default=1)
    spaced = zip(lines[1:], spaces, strict=True)
    return lines[:1] + [line._replace(gap=space > usual) for line, space in spaced]
