"""Putting each line in the usual order: a unit, and then its upgrades."""

from dataclasses import replace

from runewars_core.engine.armies.reading.headings import Row
from runewars_core.engine.armies.reading.tokenizer import SIZES, Lexeme
from runewars_core.engine.catalogue.model import Catalogue


def arrange(rows: list[Row], catalogue: Catalogue) -> list[Row]:
    rows = [_name_types(row, catalogue) for row in rows]
    upgraded = [row for row in rows if any(map(_is_upgrade, row.items))]
    # A table whose column of upgrades stands left of its units.
    always_first = all(len(row.units) == 1 and row.having("card")[-1].units for row in upgraded)
    # In a list that was merely wrapped so, the first line is a unit's.
    always_first &= bool(rows) and not rows[0].first.units
    return [_unit_first(row, always=always_first) for row in rows]


def _is_upgrade(item: Lexeme) -> bool:
    return bool(item.upgrades) and not item.units


def _name_types(row: Row, catalogue: Catalogue) -> Row:
    """In "4 trays of cavalry", with a size beside it, the word is a unit's name and no heading."""
    if row.units or not row.having(*SIZES):
        return row
    items = []
    for item in row.items:
        named = tuple(u for u in catalogue.units.values() if item.word in u.name.lower().split())
        is_name = item.kind == "type" and named
        items.append(replace(item, kind="card", cards=named, how="short") if is_name else item)
    return Row(row.line, items)


def _unit_first(row: Row, *, always: bool) -> Row:
    """Reorder "Fire Rune on Deepwood Archers" and "2x1 Fire Rune archers"."""
    items = row.items
    unit = next((index for index, item in enumerate(items) if item.units), 0)
    early = [item for item in items[:unit] if item.upgrades]
    if not early:
        return row
    rest = [item for item in items[:unit] if not item.upgrades and item.kind != "and"]
    if always:
        return Row(row.line, [*rest, *items[unit:], *early])
    joined = any(item.kind == "on" for item in rest) or (
        items[unit - 1].upgrades and not items[unit].upgrades
    )
    if not joined or any(item.kind == "number" for item in rest):
        return row
    end = next((i for i in range(unit + 1, len(items)) if items[i].kind == "and"), len(items))
    return Row(row.line, [*rest, *items[unit:end], *early, *items[end:]])
