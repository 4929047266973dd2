"""BattleScribe rosters: `.ros` is XML, and `.rosz` a zip archive that holds one.

A roster has forces, a force has selections, and a selection has its own cost and further
selections. Only names and costs are used, as ids differ between catalogues. Each top selection
becomes a line, with what it holds indented below, and is then read like typed text.
"""

import io
import math
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from runewars_core.engine.armies.reading.limits import MAX_BYTES, MAX_CHARACTERS, too_large
from runewars_core.engine.armies.reading.lines import ListLine
from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _


def unpack_roster(data: bytes, name: str) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            rosters = [
                member
                for member in archive.infolist()
                if member.filename.lower().endswith(".ros")
                and not member.filename.startswith("__MACOSX")
            ]
            if len(rosters) != 1:
                message = _("%(name)s: a .rosz holds one .ros file, and this has %(count)d.")
                raise Unreadable(message % {"name": name, "count": len(rosters)})
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise too_large(name)
            # Other methods are unpacked without a bound, whatever size the archive declares.
            if rosters[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise NotImplementedError
            with archive.open(rosters[0]) as roster:
                return roster.read(MAX_BYTES)
    except Unreadable:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        message = _("%(name)s: this archive is damaged, locked or packed in an unusual way.")
        raise Unreadable(message % {"name": name}) from None


def roster_lines(text: str, name: str) -> list[ListLine]:
    try:
        roster = ElementTree.fromstring(text.strip(), forbid_dtd=True)
    except ParseError as error:
        message = _("%(name)s, line %(line)d: this XML is damaged or cut short.")
        raise Unreadable(message % {"name": name, "line": error.position[0]}) from None
    except (DefusedXmlException, ValueError):
        roster = None
    if roster is None or roster.tag.rpartition("}")[2] != "roster":
        raise Unreadable(_("%(name)s: this XML is not a BattleScribe roster.") % {"name": name})

    lines = [ListLine(0, "", f"Title: {roster.get('name', '')}")]
    forces = roster.findall(".//{*}force")
    if forces:
        # "Daqan Lords (2017)": the year is the catalogue's.
        lines.append(ListLine(0, "", forces[0].get("catalogueName", "").partition("(")[0]))
    if total := _cost(roster):
        lines.append(ListLine(0, "", f"Total: {total}"))
    if limit := _cost(roster, "{*}costLimits/{*}costLimit"):
        lines.append(ListLine(0, "", f"Limit: {limit}"))
    length = 0
    for force in forces:
        for selection in force.iterfind("{*}selections/{*}selection"):
            for line in _selection_lines(selection):
                lines.append(line)
                length += len(line.text) + 1
                if length > MAX_CHARACTERS:
                    raise too_large(name, text=True)
    return lines


def _selection_lines(selection: Element) -> Iterator[ListLine]:
    parts = selection.findall(".//{*}selection")
    total = _cost(selection) + sum(map(_cost, parts))
    yield ListLine(0, "", _entry(selection, total), gap=True)
    for part in parts:
        if part.get("name") != selection.get("name"):  # a unit's own model entry
            yield ListLine(0, "- ", _entry(part, _cost(part)))


def _entry(selection: Element, cost: int) -> str:
    number = selection.get("number", "1")
    count = "" if number == "1" else f"{number}x "
    return count + selection.get("name", "") + (f" [{cost}]" if cost else "")


def _cost(element: Element, path: str = "{*}costs/{*}cost") -> int:
    """The element's points. The game has one kind of cost; no limit is written as -1."""
    for cost in element.iterfind(path):
        try:
            value = float(cost.get("value", "0"))
        except ValueError:
            continue
        if math.isfinite(value) and value > 0:
            return round(value)
    return 0
