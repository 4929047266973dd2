"""Text as lines, without the markup of the forum, page or chat that it was copied from."""

import html
import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from runewars_core.engine.armies.reading.lexicon import Lexicon, words_of
from runewars_core.engine.decoding import repair_mojibake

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
# What stands around a line break, marked by a newline, that fell inside a phrase.
BROKEN_PHRASE = re.compile(
    r"\b(of|de)\n|\nof |\d\n(trays?|pts|points)\b(?!:)|\btotal\nunit cost|total unit\ncost"
    r"|\b(cost|total):\n\d",
    re.I,
)
TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*m")
WIDTH_OF_TAB = 4


class ListLine(NamedTuple):
    number: int  # 0: not from a text file
    prefix: str  # indentation and bullet, which show what belongs under what
    text: str
    gap: bool = False  # set off from the line before


def split_lines(text: str) -> list[ListLine]:
    text = repair_mojibake(text)
    text = BREAKS.sub("\n", HIDDEN.sub("", TERMINAL_COLOURS.sub("", text)))
    text = html.unescape(TAGS.sub("", CELLS.sub("|", text)).replace("[*]", "* "))
    text = EMPHASIS.sub("", LINK.sub(r"\1", INVISIBLE.sub("", text)))
    text = unicodedata.normalize("NFKC", text.replace("´", "'"))

    lines: list[ListLine] = []
    for number, raw in enumerate(re.sub(r"\r+\n", "\n", text).splitlines(), 1):
        if not any(character.isalnum() for character in raw):
            continue
        prefix = _matched(PREFIX, raw)
        rest = raw[len(prefix) :]
        if numbering := _matched(NUMBERING, rest):
            prefix += "1." if any(c.isdigit() for c in numbering) else "a."
            rest = rest[len(numbering) :]
        lines.append(ListLine(number, prefix.expandtabs(WIDTH_OF_TAB), rest.strip()))
    return _mark_gaps(_drop_row_numbers(lines))


def rejoin(lines: list[ListLine], lexicon: Lexicon) -> list[ListLine]:
    """Mend lines that were wrapped in the middle of a name or a phrase."""
    joined = lines[:1]
    for line in lines[1:]:
        end, start = joined[-1].text[-80:], line.text[:80]
        before, after = words_of(end)[-4:], words_of(start)[:4]
        broken_name = (end[-1:] + start[:1]).isalpha() and any(
            lexicon.is_name(before[left:] + after[: right + 1])
            for left in range(len(before))
            for right in range(len(after))
        )
        if not line.prefix.strip() and (broken_name or BROKEN_PHRASE.search(f"{end}\n{start}")):
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return joined


def _matched(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return found[0] if found else ""


def _drop_row_numbers(lines: list[ListLine]) -> list[ListLine]:
    """Lines that start 1, 2, 3 are numbered, not counted."""
    numbers = [int(found[1]) for line in lines if (found := BARE_NUMBER.match(line.text))]
    if len(numbers) < 3 or numbers != list(range(1, len(numbers) + 1)):
        return lines
    return [
        line._replace(text=line.text[len(_matched(BARE_NUMBER, line.text)) :]) for line in lines
    ]


def _mark_gaps(lines: list[ListLine]) -> list[ListLine]:
    """A gap is more space than usual: some pastes have a blank line after every line."""
    spaces = [after.number - line.number for line, after in pairwise(lines)]
    usual = min(spaces, default=1)
    spaced = zip(lines[1:], spaces, strict=True)
    return lines[:1] + [line._replace(gap=space > usual) for line, space in spaced]
