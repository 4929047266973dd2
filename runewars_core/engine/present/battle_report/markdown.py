"""A report as Markdown, in a zip with its pictures. What people typed is never markup."""

import html
import re
from collections.abc import Callable, Iterator
from io import BytesIO
from zipfile import ZipFile

from runewars_core.engine.present.battle_report.contents import ArmyTable, Chapter, Contents
from runewars_core.engine.text import _

_MARKUP = re.compile(r"[\\`*_\[\]{}#|~$^]")
_BLOCK_OPENER = re.compile(r"^(\d+(?=[.)])|)([-+=:.)])")


def escaped(text: str) -> str:
    """On one line. Older dialects take no backslash before `<` or `&`, so those are entities."""
    line = html.escape(_MARKUP.sub(r"\\\g<0>", " ".join(text.split())), quote=False)
    return _BLOCK_OPENER.sub(r"\1\\\2", line)


def _paragraphs(text: str) -> str:
    lines = "\n".join(map(escaped, text.splitlines()))
    return "\n\n".join([part.replace("\n", "  \n") for part in re.split(r"\n{2,}", lines.strip())])


def markdown_zip(contents: Contents, jpeg_of: Callable[[int], bytes]) -> bytes:
    """`jpeg_of` reads a photo by its id."""
    file = BytesIO()
    with ZipFile(file, "w") as archive:

        def picture(name: str, data: bytes, caption: str) -> str:
            archive.writestr(f"pictures/{name}", data)
            return f"![{escaped(caption)}](pictures/{name})"

        blocks = [f"# {escaped(contents.title)}", escaped(" · ".join(_byline(contents)))]
        if contents.introduction:
            blocks += _chapter(contents.introduction, picture, jpeg_of)
        for army in contents.armies:
            blocks += _army(army, contents)
        for chapter in contents.chapters:
            blocks += [f"## {chapter.heading}", *_chapter(chapter, picture, jpeg_of)]
        blocks.append(escaped(contents.caveat + " " + _("An unofficial fan project.")))
        archive.writestr("report.md", "\n\n".join(filter(None, blocks)) + "\n")
    return file.getvalue()


def _byline(contents: Contents) -> list[str]:
    return [_("By %(author)s") % {"author": contents.author}, *contents.labels]


def _army(army: ArmyTable, contents: Contents) -> Iterator[str]:
    yield f"## {escaped(army.name)}" + (" · " + _("Winner") if army.won else "")
    yield escaped(f"{army.faction} · {contents.status.scored_in.capitalize()}: {army.score}")
    headings = _("Unit"), _("Trays left") if contents.tracked else _("Trays")
    rows = ["| {} | {} |".format(*headings), "|---|--:|"]
    for unit in army.units:
        name = f"{unit.name} ({', '.join(unit.upgrades)})" if unit.upgrades else unit.name
        trays = f"{unit.left} / {unit.trays}" if contents.tracked else unit.trays
        rows.append(f"| {escaped(name)} | {trays} |")
    yield "\n".join(rows)


def _chapter(
    chapter: Chapter, picture: Callable[[str, bytes, str], str], jpeg_of: Callable[[int], bytes]
) -> Iterator[str]:
    stem = f"round-{chapter.name}" if chapter.name.isdigit() else chapter.name
    yield _paragraphs(chapter.text)
    for number, photo in enumerate(chapter.photos, 1):
        yield picture(f"{stem}-photo-{number}.jpg", jpeg_of(photo.id), photo.caption)
    if diagram := chapter.diagram:
        yield picture(f"{stem}-diagram.png", diagram.png(), diagram.title)
        yield f"*{escaped(diagram.caption)}*"
    for number, (note, drawing) in enumerate(chapter.notes, 1):
        if drawing:
            yield picture(f"{stem}-note-{number}.png", drawing.png(), drawing.title)
        quoted = f"{_paragraphs(note.text)}\n\n— {escaped(note.author)}".strip()
        yield "\n".join([f"> {line}" for line in quoted.split("\n")])
