"""Reading an army list in whatever form a player has it.

Text goes through four steps, none of which knows a layout: `lines` strips markup, `tokenizer`
finds card names, sizes and numbers, `grouping` gives each to a unit, and `resolving` settles
what is still open against the cards. A BattleScribe roster joins after the first step.
"""

import re
from pathlib import Path

from runewars_core.engine.armies.model import SKIRMISH_POINTS, Reading
from runewars_core.engine.armies.reading.battlescribe import roster_lines, unpack_roster
from runewars_core.engine.armies.reading.builder_link import query_of_link, read_query
from runewars_core.engine.armies.reading.grouping import group
from runewars_core.engine.armies.reading.json_list import read_document
from runewars_core.engine.armies.reading.limits import MAX_BYTES, MAX_CHARACTERS, too_large
from runewars_core.engine.armies.reading.lines import split_lines
from runewars_core.engine.armies.reading.resolving import resolve
from runewars_core.engine.catalogue.model import Catalogue
from runewars_core.engine.decoding import decode_text
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _

__all__ = ["MAX_BYTES", "MAX_CHARACTERS", "read_list", "read_list_file"]


def read_list(data: bytes | str, catalogue: Catalogue, *, name: str = "") -> Reading:
    """Read pasted or typed text, our JSON, the builder's link, or a BattleScribe `.ros` or `.rosz`.

    The content decides which; `name` is only for messages. Raises `Unreadable`.

    >>> from runewars_core.engine.cards import builtin_catalogue
    >>> read_list("6 trays of spearmen with shield wall", builtin_catalogue()).army.units
    (ArmyUnit(card='spearmen', width=3, ranks=2, upgrades=('shield-wall',)),)
    """
    name = name or _("The list")
    if len(data) > MAX_BYTES:
        raise too_large(name)
    if isinstance(data, bytes):
        data = decode_text(unpack_roster(data, name) if data[:4] == b"PK\x03\x04" else data, name)
    text = data.lstrip("\ufeff")
    if len(text) <= MAX_CHARACTERS and (query := query_of_link(text)):
        army, title, limit = read_query(query, catalogue)
        # A list may ask for the skirmish, but it cannot raise its own limit.
        return Reading(army, title, limit if limit == SKIRMISH_POINTS else None, ())
    if re.match(r"\s*(%PDF|\{\\rtf)", text):
        message = _("%(name)s: this kind of document cannot be read. Paste its text instead.")
        raise Unreadable(message % {"name": name})
    text = re.sub(r"(?m)^ *```\w*", "", text)  # a code block, as chats and forums want
    if start := re.search(r'(?m)^[ \t]*(\[\s*)?\{\s*["}]', text[:2000]):
        # Whatever stands above is a comment; blank lines keep the line numbers right.
        above = "\n" * text.count("\n", 0, start.start())
        return read_document(above + text[start.start() :], catalogue, name)
    if re.match(r"\s*<(\?xml|!DOCTYPE roster|(\w+:)?(roster|catalogue|gameSystem)\b)", text):
        lines = roster_lines(text, name)
    elif len(text) > MAX_CHARACTERS:
        raise too_large(name, text=True)
    else:
        lines = split_lines(text)
    return resolve(group(lines, catalogue), catalogue, name)


def read_list_file(path: Path, catalogue: Catalogue) -> Reading:
    """`read_list` of a file, of which no more than the limit is ever loaded."""
    with path.open("rb") as file:
        return read_list(file.read(MAX_BYTES + 1), catalogue, name=str(path))
