"""Narration set in rows for a picture, with its dice and runes drawn among the words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from runewars_core.engine.geometry import Point
from runewars_core.engine.present.drawing.fonts import fitted, width_of
from runewars_core.engine.present.drawing.palette import (
    DIALS,
    GOLD,
    INK,
    MUTED,
    PAPER,
    RUNES,
    ink_on,
)
from runewars_core.engine.present.drawing.shapes import Box, Glyph, Shape, Text
from runewars_core.engine.present.narration import Chip, Line
from runewars_core.engine.present.narration.passages import without_repeated_names

_MOST_CHIPS = 12
_MOST_LINES = 16


def _pieces(lines: Sequence[Line]) -> Iterator[str | Chip]:
    for line in without_repeated_names(lines):
        text = line.text
        drawn = [chip for chip in line.chips if chip.kind in ("die", "rune")]
        # A whole army's orders are too long for a caption, and the board shows them.
        named = [c.text for c in line.chips if c.kind in ("dial", "card") and c.text not in text]
        if named and (line.units or line.chips[0].kind == "card"):
            text = f"{text.removesuffix('.')}: {', '.join(named)}."
        yield from text.split()
        yield from drawn[:_MOST_CHIPS]


def _chip_width(chip: Chip, size: float) -> float:
    return size * (0.45 + 0.85 * max(1, len(chip.icons)))


def _chip(chip: Chip, left: float, y: float, size: float) -> Iterator[Shape]:
    width = _chip_width(chip, size)
    fill, rim = DIALS.get(chip.colour, INK), GOLD if chip.marked else MUTED
    yield Box((left + width / 2, y), (width, size * 1.25), size / 4, fill, rim, 1 + chip.marked)
    for index, icon in enumerate(chip.icons):
        ink = RUNES.get(icon) or ink_on(chip.colour)
        yield Glyph((left + size * (0.65 + 0.85 * index), y), icon, size * 0.85, ink)


def _rows(lines: Sequence[Line], size: float, room: float) -> list[list[str | Chip]]:
    rows: list[list[str | Chip]] = [[]]
    used = 0.0
    for piece in _pieces(lines):
        if isinstance(piece, str):
            piece = fitted(piece, size, False, room)
        width = width_of(piece, size) if isinstance(piece, str) else _chip_width(piece, size)
        if rows[-1] and used + width > room:
            rows.append([])
            used = 0
        row = rows[-1]
        if row and isinstance(row[-1], str) and isinstance(piece, str):
            row[-1] += f" {piece}"
        else:
            row.append(piece)
        used += width + size * 0.27
    return rows


class Caption(NamedTuple):
    lines: Sequence[Line]
    earlier: Sequence[Line] = ()  # shown too, as far as there is room


def _fitting(told: Caption, size: float, room: float, most: int) -> list[list[str | Chip]]:
    kept = [line for line in told.lines if line.weight != "minor"] or list(told.lines)
    kept = kept[-_MOST_LINES:]
    while len(rows := _rows(kept, size, room)) > most and len(kept) > 1:
        lesser = [line for line in kept if line.weight in ("plain", "inferred")]
        kept.remove(lesser[-1] if lesser else kept[0])
    for line in reversed(told.earlier[-_MOST_LINES:]):
        kept[:0] = [line] * (line.weight != "minor")
        if len(longer := _rows(kept, size, room)) > most:
            break
        rows = longer
    return rows


def caption(
    told: Caption, at: Point, size: float, room: float, most: int, ink: str = PAPER
) -> list[Shape]:
    """From the middle of the first row's left end. Lesser lines go first when space is short."""
    rows = _fitting(told, size, room, most)
    art: list[Shape] = []
    for number, row in enumerate(rows[:most]):
        x, y = at[0], at[1] + number * size * 1.4
        for piece in row:
            if isinstance(piece, str):
                width = width_of(piece, size)
                art.append(Text((x, y), piece, size, ink, anchor="start", length=width))
            else:
                width = _chip_width(piece, size)
                art += _chip(piece, x, y, size)
            x += width + size * 0.27
    return art
